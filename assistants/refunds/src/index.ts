import type { BeforeToolResult, ToolCall } from "@yao/runtime";

const MOST_WITHOUT_A_MANAGER = 5000;

/** It sees an approver's edit too, so nobody can edit a small refund into a large one. */
export function beforeTool({ name, args }: ToolCall<{ cents: number }>): BeforeToolResult | null {
  if (name !== "refund" || args.cents <= MOST_WITHOUT_A_MANAGER) return null;
  return { approval: { reason: "a refund of more than 50.00 needs a manager", scope: "refunds" } };
}
