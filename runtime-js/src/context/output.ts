// `ctx.Send` and its kin. The host gives the ids, keeps the messages and emits the events.

import type { Chunk, DeltaAction } from "../../generated/host";
import { expectString, ignored, isRecord, typeName } from "../errors";
import { callSync } from "../host";
import type { Session } from "../session";
import { guarded } from "./context";

type Fields = Record<string, unknown>;

const methods = {
  Send: (message: unknown, blockId?: string) => callSync("output.send", inBlock(message, blockId)),
  SendStream: (message: unknown, blockId?: string) => callSync("output.open", inBlock(message, blockId)),
  Append: (id: string, message: unknown, path?: string) => delta(id, chunkOf(message), "append", path),
  Replace(id: string, message: unknown, path?: string): string {
    if (path) ignored().ignore("the path of ctx.Replace");
    return delta(id, chunkOf(message), "replace");
  },
  Merge(id: string, data: unknown, path?: string): string {
    return delta(id, isRecord(data) && !isChunk(data) ? bare(data, path) : chunkOf(data), "merge", path);
  },
  Set(id: string, data: unknown, path: string): string {
    if (!expectString(path, "the path")) throw new TypeError("the path must not be empty");
    if (data === undefined) throw new TypeError("Set needs a value");
    return delta(id, typeof data === "string" || isChunk(data) ? chunkOf(data) : bare(data, path), "set", path);
  },
  End(id: string, finalText?: string): string {
    if (typeof finalText === "string" && finalText) delta(id, chunkOf(finalText), "append");
    callSync("output.end", expectString(id, "a message's id"));
    return id;
  },
  EndBlock: (blockId: string) => void callSync("output.endBlock", expectString(blockId, "a block's id")),
  MessageID: () => callSync("output.id", "message"),
  BlockID: () => callSync("output.id", "block"),
  ThreadID: () => callSync("output.id", "thread"),
};

export function members(session: Session): Fields {
  return guarded(session, methods);
}

function isChunk(value: unknown): value is Chunk & Fields {
  return isRecord(value) && typeof value.type === "string";
}

function chunkOf(message: unknown): Chunk {
  if (typeof message === "string") return { type: "text", props: { content: message } };
  if (!isChunk(message)) {
    throw new TypeError(`a message must be a string or an object with a string type, not ${typeName(message)}`);
  }
  // An empty field counts as absent.
  const chunk: Chunk & Fields = { type: message.type };
  let isPlain = true;
  for (const key in message) {
    if (message[key]) chunk[key] = message[key];
    isPlain &&= key === "type" || key === "props";
  }
  if (!isPlain) ignored().checkOptions("a message", message);
  return chunk;
}

function inBlock(message: unknown, blockId: unknown): Chunk {
  const chunk = chunkOf(message);
  if (typeof blockId === "string" && blockId) chunk.block_id ||= blockId;
  return chunk;
}

/** Bare data as a chunk whose props hold it at `path`. With no type, it takes that of its message. */
function bare(data: unknown, path = ""): Chunk {
  const keys = path.replace(/^props(\.|$)/, "").split(".");
  const props = keys.filter(Boolean).reduceRight((inner, key) => ({ [key]: inner ?? null }), data);
  return { type: "", props: props as Fields };
}

function delta(id: string, chunk: Chunk, action: DeltaAction, path?: string): string {
  chunk.message_id = expectString(id, "a message's id");
  chunk.delta = true;
  chunk.delta_action = action;
  chunk.delta_path = path || undefined;
  return callSync("output.send", chunk);
}
