// How the four hooks around a request are called, and what their return values mean.

import type { Ending } from "../generated/host";
import { createContext } from "./context/context";
import { expectArray, fromHost, isRecord, typeName } from "./errors";
import { callSync } from "./host";
import { Given } from "./messages";
import { functionOf } from "./modules";
import type { Session } from "./session";

type Fields = Record<string, unknown>;

export function onRequest(entry: number, ctx: object): Promise<Fields> {
  return changed(entry, "onRequest", {}, ctx);
}

export async function beforeModel(entry: number, call: object, ctx: object): Promise<Fields> {
  const { connector, model, messages, tools, ...sampling } = await changed(entry, "beforeModel", call, ctx);
  return { connector, model, messages, tools: tools ?? [], sampling };
}

/** Each sentence is a call of its own, with fresh modules, however many arrived together. */
export async function onText(entry: number, sentences: string[], session: Session): Promise<string[]> {
  const passed: string[] = [];
  try {
    for (const sentence of sentences) {
      session.modules.clear();
      const returned = sentence.trim() ? await functionOf(entry, "onText")(sentence, createContext(session)) : null;
      const text = returned ?? sentence;
      if (typeof text !== "string") throw new TypeError(`it returned ${typeName(text)}; expected a string or nothing`);
      passed.push(text);
    }
  } catch (error) {
    if (passed.length > 0) callSync("output.passed", passed);
    throw error;
  }
  return passed;
}

export async function onFinish(entry: number, { error, code, ...rest }: Ending, ctx: object): Promise<void> {
  // Enumerable, so that an audit that sends the error as JSON has its message.
  const failure = error && Object.defineProperty(fromHost(error, code ?? undefined), "message", { enumerable: true });
  await functionOf(entry, "onFinish")({ ...rest, error: failure }, ctx);
}

/** `fields` and the messages, with what the hook returned or changed in place. */
async function changed(entry: number, name: string, fields: object, ctx: object): Promise<Fields> {
  const given = new Given();
  const value = { ...fields, messages: given.messages };
  const returned = (await functionOf(entry, name)(value, ctx)) ?? {};
  if (!isRecord(returned)) {
    throw new TypeError(`it returned ${typeName(returned)}; expected an object such as { messages }, or nothing`);
  }
  const messages = expectArray(returned.messages ?? value.messages, "messages");
  if (messages.length === 0) throw new TypeError("it left no messages; to refuse, throw an Exception");
  return { ...value, ...returned, messages: given.pack(messages, "messages") };
}
