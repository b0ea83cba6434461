// `ctx.agent`, `ctx.llm` and `ctx.search`. A single call is a batch of one.

import type { BatchMode, BatchRequest, ChunkEvent, WantedSearch } from "../../generated/host";
import { load } from "../boot";
import { console } from "../console";
import { expectArray, expectString, ignored, isRecord, unsupported } from "../errors";
import { after, call, type Eventually } from "../host";
import type { Owner } from "../ignored";
import type { Session } from "../session";
import { guarded } from "./context";

type Fields = Record<string, unknown>;

interface Options {
  onChunk?: (...args: unknown[]) => unknown;
}

/** `All`, `Any` and `Race`, from one function that runs a batch. */
export function batches(run: (mode: BatchMode, requests: unknown[], options?: Options) => unknown) {
  const method = (mode: BatchMode) => (requests: unknown, options?: Options) => {
    checkOptions("a batch", options);
    return run(mode, expectArray(requests, "the requests"), options);
  };
  return { All: method("all"), Any: method("any"), Race: method("race") };
}

export function members(session: Session): Fields {
  const agents = conversations("agent", "agent");
  const models = conversations("llm", "connector");
  return {
    agent: guarded(session, { Call: agents.one, ...agents.many }),
    llm: guarded(session, {
      Stream: models.one,
      Object: (...args: [unknown, unknown, unknown, object?]) =>
        load<typeof import("./typed-answer")>("context/typed-answer").askForObject(...args),
      ...models.many,
      GenerateImage: unsupported("ctx.llm.GenerateImage"),
    }),
    search: guarded(session, search),
  };
}

/** Assistants and models are called alike: a name under the key `target`, messages, and options with `onChunk`. */
function conversations(method: "agent" | "llm", target: string) {
  const one = (name: unknown, messages: unknown, options?: Options) => {
    const request = {
      target: expectString(name, `the ${target}'s id`),
      messages: expectArray(messages, "the messages"),
      options,
    };
    checkOptions(method === "agent" ? "ctx.agent.Call" : "ctx.llm.Stream", options);
    const onChunk = options?.onChunk;
    const listener = onChunk && (({ chunk }: ChunkEvent) => withholds(() => onChunk(chunk)));
    return first(call(method, { mode: "one", requests: [request], hasOnChunk: Boolean(onChunk) }, listener));
  };
  const many = batches((mode, written, options) => {
    const requests = written
      .filter(isRecord)
      .filter((request) => typeof request[target] === "string" && Array.isArray(request.messages))
      .map(
        (request) =>
          ({ target: request[target], messages: request.messages, options: request.options }) as BatchRequest<object>,
      );
    if (requests.length < written.length) ignored().ignore("a request that is not whole");
    for (const request of requests) checkOptions(`a ctx.${method} request`, request.options);
    const onChunk = options?.onChunk;
    const listener =
      onChunk &&
      (({ index, chunk }: ChunkEvent) =>
        after(
          withholds(() => onChunk(requests[index]?.target, index, chunk)),
          (isWithheld) => {
            if (isWithheld) ignored().ignore("what a batch's onChunk returns");
            return false;
          },
        ));
    return call(method, { mode, requests, hasOnChunk: Boolean(onChunk) }, listener);
  });
  return { one, many };
}

function checkOptions(owner: Owner, options: unknown): void {
  if (!isRecord(options)) return;
  ignored().checkOptions(owner, options);
  const wantsHistory = owner.includes("ctx.agent") && isRecord(options.skip) && options.skip.history === false;
  if (wantsHistory) ignored().ignore("skip.history: false in a ctx.agent call");
}

/** A handler withholds its chunk by returning a number other than 0, or by throwing. The call itself goes on. */
function withholds(handle: () => unknown): Eventually<boolean> {
  const failed = (error: unknown) => {
    console.error("onChunk threw:", error);
    return true;
  };
  try {
    return after(handle(), (returned) => typeof returned === "number" && returned !== 0, failed);
  } catch (error) {
    return failed(error);
  }
}

function first(results: Eventually<readonly unknown[]>): unknown {
  return after(results, (settled) => settled[0]);
}

function checkSearch(type: string, options: Fields | undefined): void {
  if (type === "web") checkOptions("a web search", options);
  if (type === "kb") checkOptions("a search of the knowledge", options);
}

function searchIn(type: "web" | "kb") {
  return (query: unknown, options?: Fields): unknown => {
    checkSearch(type, options);
    const request = { ...options, type, query: expectString(query, "the query") };
    return first(call("search", { mode: "one", requests: [request] }));
  };
}

const search = {
  Web: searchIn("web"),
  KB: searchIn("kb"),
  DB: unsupported("ctx.search.DB"),
  ...batches((mode, written) => {
    const isWhole = (request: Fields): request is WantedSearch =>
      typeof request.type === "string" && typeof request.query === "string";
    const requests = written.filter(isRecord).filter(isWhole);
    if (requests.length < written.length) ignored().ignore("a request that is not whole");
    for (const request of requests) checkSearch(request.type, request);
    return call("search", { mode, requests });
  }),
};
