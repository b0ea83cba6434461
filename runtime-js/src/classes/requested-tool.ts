// The tool that `provider.chat` runs. The host dispatches it like any other, past `beforeTool` and `afterTool`.

import type { ScriptOutput, ToolCall } from "../../generated/host";
import { type CallOptions, callAsync } from "../host";
import { current, type Session } from "../session";
import { inSpan } from "../spans";
import { LastThrown } from "./thrown";
import { type HookOwner, ToolCalls, type ToolEvent } from "./tool-calls";
import { type BoundTool, specOf } from "./tools";

/** The agents whose steps have begun and not ended, the latest last. */
const underWay = new WeakMap<Session, HookOwner[]>();

export async function duringStepOf<T>(agent: HookOwner, step: () => Promise<T>): Promise<T> {
  const agents = underWay.get(current()) ?? [];
  underWay.set(current(), agents);
  agents.push(agent);
  try {
    return await step();
  } finally {
    agents.splice(agents.lastIndexOf(agent), 1);
  }
}

/** A provider that was made by hand knows no agent. Its caller is the one that has the tool, or else the latest. */
export function callerOffering(tools: BoundTool[]): HookOwner | undefined {
  const agents = underWay.get(current()) ?? [];
  return agents.findLast((agent) => tools.some((tool) => agent.tools.includes(tool))) ?? agents.at(-1);
}

export function runRequested(
  call: ToolCall,
  tools: BoundTool[],
  caller: HookOwner | undefined,
  signal: CallOptions["signal"],
): Promise<ScriptOutput> {
  const [calls, thrown] = [new ToolCalls(tools, caller), new LastThrown()];
  const onEvent = (event: ToolEvent & { span?: number }) =>
    thrown.during(() => inSpan(event.span, () => calls.handle(event)));
  const params = { call, tools: tools.map(specOf), members: calls.members() };
  return thrown.rethrowing(callAsync("class.tool", params, { signal, onEvent }));
}
