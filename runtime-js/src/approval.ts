// The `approval` of a tool's declaration, or of what `beforeTool` returns.

import type { ApprovalNeed } from "../generated/host";
import { isRecord, typeName } from "./errors";

/** A slip could let the wrong person decide, or nobody be asked, so each one throws. `owner` names the value. */
export function needOf(approval: unknown, owner: string): ApprovalNeed | undefined {
  if (approval === undefined || approval === null || approval === false) return undefined;
  if (approval === true) return {};
  if (!isRecord(approval)) throw new TypeError(`${owner} is ${typeName(approval)}; expected true or { reason, scope }`);

  const { reason, scope, ...others } = approval;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw new TypeError(`${owner} has the unknown key "${unknown}"; expected reason or scope`);
  if (reason != null && typeof reason !== "string") throw new TypeError(`${owner} needs a string as its reason`);
  if (scope != null && (typeof scope !== "string" || !scope.trim() || scope.includes(","))) {
    throw new TypeError(`${owner} needs a word as its scope, or several with spaces between them`);
  }
  return { reason: reason ?? undefined, scope: scope ?? undefined };
}

/** For an object that may have an `approval`. A key such as `aproval` or `needsApproval` would ask nobody. */
export function refuseNearMisses(holder: object, owner: string): void {
  for (const key in holder) {
    if (key !== "approval" && /ap+r?ov+al/i.test(key)) {
      throw new TypeError(`${owner} has the key "${key}", which asks nobody; did you mean "approval"?`);
    }
    if ("approval" in holder && (key === "scope" || key === "reason")) {
      throw new TypeError(`${owner} has "${key}" beside its approval; write approval: { ${key} }`);
    }
  }
}
