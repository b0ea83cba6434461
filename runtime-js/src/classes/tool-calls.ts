// The script's side of the calls that a model asks for. The host decides what runs, and asks for each part.

import type { ClassEvent, Members, Parsed, ToolUse, TurnEvent } from "../../generated/host";
import { needOf } from "../approval";
import { isZod, parse } from "../schema";
import { isDefined } from "../tools/define";
import { callTurnHook, type Hook } from "../turn-hooks";
import { type BoundTool, execute } from "./tools";

const HOOKS = ["beforePrompt", "beforeTool", "afterTool", "afterResponse", "onError"];

export type ToolEvent = Extract<ClassEvent | TurnEvent, ToolUse>;

/** The agent whose hooks the calls pass. */
export interface HookOwner {
  readonly tools: BoundTool[];
  readonly ctx: object;
  has(name: string): boolean;
  method(name: string): Hook | undefined;
}

export class ToolCalls {
  /** Validated arguments by call id. A zod transform can make values that JSON cannot carry. */
  private readonly parsed = new Map<string, unknown>();

  constructor(
    private readonly tools: BoundTool[],
    private readonly owner: HookOwner | undefined,
  ) {}

  members(): Members {
    const members: Members = { hooks: [], checksItself: [], hosted: [], approvals: [] };
    for (const name of HOOKS) if (this.owner?.has(name)) members.hooks.push(name);
    for (const tool of this.tools) {
      const need = needOf(tool.approval, `the approval of the tool "${tool.name}"`);
      if (isZod(tool.schema)) members.checksItself.push(tool.name);
      if (isDefined(tool)) members.hosted.push(tool.name);
      if (need) members.approvals.push([tool.name, need]);
    }
    return members;
  }

  handle(event: ToolEvent): unknown {
    if (event.on === "parse") return this.parse(event);
    const args = this.parsed.has(event.id) ? this.parsed.get(event.id) : event.args;
    if (event.on === "execute") return execute(this.tool(event), args);
    const { owner } = this;
    const method = owner?.method(event.on);
    return owner && method ? callTurnHook({ ...event, args }, method, owner.ctx) : null;
  }

  endTurn(): void {
    this.parsed.clear();
  }

  private async parse(event: ToolUse): Promise<Parsed> {
    const result = await parse(this.tool(event).schema, event.args);
    if ("args" in result) this.parsed.set(event.id, result.args);
    return result;
  }

  private tool({ name }: ToolUse): BoundTool {
    return this.tools.find((tool) => tool.name === name) as BoundTool;
  }
}
