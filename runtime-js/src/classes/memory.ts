// `this.memory`: texts that an agent keeps in the host's store, and finds again by meaning or by their words.

import type { NewEntry, Remove } from "../../generated/host";
import type { ForgetSelector, MemoryReach } from "../../types/classes";
import { expectArray, expectString } from "../errors";
import { callAsync, type Method, type Params, type Reply } from "../host";
import { checkOptions } from "../ignored";
import { assertRunning, current } from "../session";

export class VectorMemory {
  readonly #session = current();

  async recall(query: string, options: object = {}): Promise<unknown[]> {
    checkOptions("recall", options);
    return this.#ask("recall.find", { ...options, query: expectString(query, "recall's query") });
  }

  async remember(text: string, { shared, ...options }: MemoryReach = {}): Promise<string | undefined> {
    const [id] = await this.rememberMany([{ ...options, text: expectString(text, "remember's text") }], { shared });
    return id;
  }

  async rememberMany(entries: object[], { shared }: MemoryReach = {}): Promise<string[]> {
    for (const entry of expectArray(entries, "rememberMany's entries")) checkOptions("remember", entry);
    return this.#ask("recall.add", { entries: entries as NewEntry[], shared });
  }

  async forget(selector: ForgetSelector = {}): Promise<void> {
    checkOptions("forget", selector);
    // JSON would drop the condition, and without it more is forgotten: perhaps everything.
    for (const [name, value] of Object.entries(selector.where ?? {})) {
      if (value === undefined) throw new TypeError(`forget's where.${name} is undefined`);
    }
    await this.#ask("recall.remove", selector as Remove);
  }

  #ask<M extends Method>(method: M, params: Params<M>): Promise<Reply<M>> {
    assertRunning(this.#session);
    return callAsync(method, params);
  }
}

export class VectorStore {
  constructor() {
    throw new Error("a VectorStore of your own is not supported: this.memory is kept in the host's store");
  }
}
