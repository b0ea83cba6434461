// `ctx.trace`: a hook's own nodes in the run's trace. With tracing off, nodes are inert.

import type { LogLevel, MemoryOp, NodeUpdate } from "../../generated/host";
import { ignored, messageOf } from "../errors";
import { callSync, type Method, type Params, type Reply } from "../host";
import { assertRunning, type Session } from "../session";
import { currentSpan } from "../spans";

interface Option {
  label?: string;
}

export function members(session: Session): object {
  const [traceId, span] = callSync("trace.begin", null);
  return { trace: new Trace(session, traceId, () => currentSpan() ?? span) };
}

function ask<M extends Method>(session: Session, method: M, params: Params<M>): Reply<M> {
  assertRunning(session);
  return callSync(method, params);
}

class Node {
  readonly #session: Session;
  readonly #span: () => number | null;

  constructor(
    session: Session,
    readonly id: string,
    span: () => number | null,
  ) {
    this.#session = session;
    this.#span = span;
  }

  Add(input: unknown, option?: Option): Node {
    const parent = this.#span();
    const span = parent === null ? null : ask(this.#session, "trace.add", { parent, input, option });
    return new Node(this.#session, String(span ?? ""), () => span);
  }

  Parallel(steps: { input: unknown; option?: Option }[]): Node[] {
    return steps.map(({ input, option }) => this.Add(input, option));
  }

  Debug(text: string): this {
    return this.#log("debug", text);
  }

  Info(text: string): this {
    return this.#log("info", text);
  }

  Warn(text: string): this {
    return this.#log("warn", text);
  }

  Error(text: string): this {
    return this.#log("error", text);
  }

  SetOutput(output: unknown): this {
    return this.#update({ output });
  }

  SetMetadata(key: string, value: unknown): this {
    return this.#update({ attributes: { [key]: value } });
  }

  Complete(output?: unknown): this {
    return this.#update({ output, ends: true });
  }

  Fail(reason: unknown): this {
    return this.#update({ error: messageOf(reason), ends: true });
  }

  #log(level: LogLevel, text: unknown): this {
    return this.#update({ log: { level, text: String(text) } });
  }

  #update(change: Omit<NodeUpdate, "span">): this {
    const span = this.#span();
    if (span !== null) ask(this.#session, "trace.update", { span, ...change });
    return this;
  }
}

/** Spaces and the completion mark last for the request, whether or not it is traced. */
class Trace extends Node {
  readonly #session: Session;

  constructor(session: Session, id: string, span: () => number | null) {
    super(session, id, span);
    this.#session = session;
  }

  MarkComplete(): this {
    this.#keep({ op: "Set", key: "complete", value: true });
    return this;
  }

  IsComplete(): boolean {
    return this.#keep({ op: "Has", key: "complete" });
  }

  CreateSpace(option?: Option): object {
    if (option) ignored().ignore("an argument of CreateSpace()");
    const id = `S${this.#keep({ op: "Incr", key: "spaces", by: 1 })}`;
    this.#keep({ op: "Set", key: id, value: {} });
    return this.#space(id);
  }

  GetSpace(id: string): object | null {
    return /^S\d+$/.test(id) && this.#keep({ op: "Has", key: id }) ? this.#space(id) : null;
  }

  Release(): void {
    ignored().ignore("Release()");
  }

  #keep<T>(op: MemoryOp): T {
    return ask(this.#session, "memory", ["trace", op]) as T;
  }

  #space(id: string): object {
    const read = () => new Map(Object.entries(this.#keep<object>({ op: "Get", key: id })));
    const change = (edit: (entries: Map<string, unknown>) => unknown): object => {
      const entries = read();
      edit(entries);
      this.#keep({ op: "Set", key: id, value: Object.fromEntries(entries) });
      return space;
    };
    const space = {
      id,
      Set: (key: string, value: unknown) => change((entries) => entries.set(key, value)),
      Delete: (key: string) => change((entries) => entries.delete(key)),
      Clear: () => change((entries) => entries.clear()),
      Get: (key: string) => read().get(key) ?? null,
      Has: (key: string) => read().has(key),
      Keys: () => [...read().keys()],
    };
    return space;
  }
}
