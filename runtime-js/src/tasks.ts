// What the host can ask a session to do.

import type { Task } from "../generated/host";
import { load } from "./boot";
import { createContext } from "./context/context";
import { ignored, isRecord, typeName } from "./errors";
import { after } from "./host";
import { Given } from "./messages";
import { evaluate, functionOf } from "./modules";
import type { Session } from "./session";

type Fields = Record<string, unknown>;

export function perform(task: Task, entry: number, session: Session): unknown {
  const ctx = createContext(session);
  switch (task.task) {
    case "create":
      return create(functionOf(entry, "Create"), ctx, task.options);
    case "next":
      return after(functionOf(entry, "Next")(ctx, withMessages(task.payload), task.options), objectOrNull);
    case "turnHook": {
      const { callTurnHook } = load<typeof import("./turn-hooks")>("turn-hooks");
      return callTurnHook(task.event, functionOf(entry, task.event.on), ctx);
    }
    case "onRequest":
      return requestHooks().onRequest(entry, ctx);
    case "beforeModel":
      return requestHooks().beforeModel(entry, task.call, ctx);
    case "onText":
      return requestHooks().onText(entry, task.sentences, session);
    case "onFinish":
      return requestHooks().onFinish(entry, task.ending, ctx);
    case "inspectHooks":
      evaluate(entry);
      return void task.names.map((name) => functionOf(entry, name));
    case "prepare":
      return load<typeof import("./prepare")>("prepare").prepare(task.modules, task.builtins, session);
    case "function":
      return functionOf(entry, task.name)(...task.args, ...(task.withContext ? [ctx] : []));
    case "test": {
      const { runTest } = load<{ runTest(test: unknown, name: string, ctx: unknown): unknown }>("testing");
      return runTest(functionOf(entry, task.name), task.name, ctx);
    }
    case "inspectTools":
      return load<typeof import("./tools/catalog")>("tools/catalog").inspectTools(entry);
    case "checkTool":
      return toolCalls().checkTool(entry, task.name, task.args);
    case "parseToolArguments":
      return toolCalls().parsedArguments(entry, task.name, task.args);
    case "runTool":
      return toolCalls().runTool(entry, task.name, task.args, ctx);
    case "serveClass":
    case "inspectClass":
      return load<typeof import("./classes/serve")>("classes/serve")[task.task](evaluate(entry).exports);
  }
}

function requestHooks(): typeof import("./request-hooks") {
  return load("request-hooks");
}

function toolCalls(): typeof import("./tools/call") {
  return load("tools/call");
}

function create(hook: (...args: unknown[]) => unknown, ctx: object, options: object): unknown {
  const given = new Given();
  return after(hook(ctx, given.messages, options), (returned) => {
    const result = objectOrNull(returned);
    if (!result) return null;
    const packed: Fields = { ...result, messages: given.pack(result.messages, "messages") };
    if (result.search != null && typeof result.search !== "boolean" && !isRecord(result.search)) {
      ignored().warn(`Create's search is ignored: expected a boolean or an object, not ${typeName(result.search)}`);
      packed.search = undefined;
    }
    if (isRecord(result.delegate)) {
      packed.delegate = { ...result.delegate, messages: given.pack(result.delegate.messages, "delegate.messages") };
    }
    return packed;
  });
}

function objectOrNull(returned: unknown): Fields | null {
  if (returned === undefined || returned === null || isRecord(returned)) return returned ?? null;
  throw new TypeError(`it returned ${typeName(returned)}; expected an object, null or nothing`);
}

/** Few Next hooks read `payload.messages`, so the conversation is copied in only for those that do. */
function withMessages(payload: object): object {
  let messages: unknown;
  return Object.defineProperty(payload, "messages", {
    get: () => {
      messages ??= new Given().messages;
      return messages;
    },
    set: (replacement) => {
      messages = replacement;
    },
    enumerable: true,
    configurable: true,
  });
}
