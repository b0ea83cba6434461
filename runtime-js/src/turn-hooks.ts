// How the five turn hooks are called and what their return values mean, for methods and top-level functions alike.

import type { ScriptOutput, ToolUse, ToolVerdict, TurnEvent } from "../generated/host";
import { needOf, refuseNearMisses } from "./approval";
import { FatalToolError, fromHost, ignored, isRecord, messageOf, typeName } from "./errors";
import { traceThrow } from "./spans";

/** `thrown` is the value behind the error of an `onError`, if this script threw it. */
export type HookEvent = TurnEvent & { thrown?: unknown };

export type Hook = (value: unknown, ctx: object) => unknown;

/** Gives the host its instruction. `null` means keep. A promise costs more than most hooks, so it makes one only if need be. */
export function callTurnHook(event: HookEvent, hook: Hook, ctx: object): unknown {
  if (event.on === "beforeTool") return beforeTool(event, hook, ctx);
  const returned = hook(argumentOf(event), ctx);
  const isPending = typeof (returned as PromiseLike<unknown> | undefined)?.then === "function";
  return isPending
    ? Promise.resolve(returned).then((value) => instruction(event, value))
    : instruction(event, returned);
}

function argumentOf(event: Exclude<HookEvent, { on: "beforeTool" }>): unknown {
  switch (event.on) {
    case "beforePrompt":
      return event.prompt;
    case "afterResponse":
      return event.text;
    case "onError":
      return "thrown" in event ? event.thrown : fromHost(event.error, event.code);
    case "afterTool":
      return { ...callOf(event), output: event.output, isError: event.isError };
  }
}

function instruction(event: HookEvent, returned: unknown): unknown {
  return event.on === "afterTool" ? afterTool(returned, event.isError) : textOrKeep(returned, event.on);
}

function callOf({ name, server, args }: ToolUse): object {
  return server ? { name, server, args } : { name, args };
}

function textOrKeep(returned: unknown, hook: string): string | null {
  if (returned === undefined || returned === null || typeof returned === "string") return returned ?? null;
  throw wrongValue(hook, returned, "a string");
}

async function beforeTool(event: ToolUse, hook: Hook, ctx: object): Promise<ToolVerdict> {
  let returned: unknown;
  try {
    returned = await hook(callOf(event), ctx);
  } catch (error) {
    if (error instanceof FatalToolError) throw error;
    traceThrow(error);
    return { cancel: messageOf(error) };
  }
  if (returned === false) return { cancel: `The call to ${event.name} was refused.` };
  // The hook may have changed them in place.
  if (returned === undefined || returned === null) return { proceed: event.args };
  if (isRecord(returned)) {
    refuseNearMisses(returned, "what beforeTool returned");
    if ((returned.name ?? event.name) !== event.name) ignored().ignore("a name that beforeTool returns");
    const args = "approval" in returned ? (returned.args ?? event.args) : returned.args;
    const need = needOf(returned.approval, "beforeTool's approval");
    if (isRecord(args)) return need ? { ask: { args, need } } : { proceed: args };
  }
  throw wrongValue("beforeTool", returned, "the call with an object as its args, { approval }, false");
}

function afterTool(returned: unknown, wasError: boolean): ScriptOutput | null {
  if (returned === undefined || returned === null) return null;
  if (typeof returned === "string") return { content: returned, isError: wasError };
  if (isRecord(returned)) {
    const content = returned.content ?? returned.output;
    if (typeof content === "string") return { content, isError: Boolean(returned.isError) };
  }
  throw wrongValue("afterTool", returned, "a string, { content, isError } with a string as its content");
}

function wrongValue(hook: string, returned: unknown, expected: string): TypeError {
  return new TypeError(`${hook} returned ${typeName(returned)}; expected ${expected} or nothing`);
}
