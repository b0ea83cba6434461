// `ctx.trace`: a hook's own nodes in the run's trace. With tracing off, nodes are inert.

import { messageOf } from "../errors";
import { callSync } from "../host";
import { assertRunning, type Session } from "../session";

interface Option {
  label?: string;
}

export function members(session: Session): object {
  const [traceId, span] = callSync<[string, number | null]>("trace.begin");
  return { trace: new Trace(session, traceId, span) };
}

function ask<T>(session: Session, method: string, params: unknown): T {
  assertRunning(session);
  return callSync(method, params);
}

class Node {
  readonly #session: Session;
  readonly #span: number | null;

  constructor(
    session: Session,
    readonly id: string,
    span: number | null,
  ) {
    this.#session = session;
    this.#span = span;
  }

  Add(input: unknown, option?: Option): Node {
    const step = { parent: this.#span, input, option };
    const span = this.#span === null ? null : ask<number>(this.#session, "trace.add", step);
    return new Node(this.#session, String(span ?? ""), span);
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

  #log(level: string, text: unknown): this {
    return this.#update({ log: { level, text: String(text) } });
  }

  #update(change: object): this {
    if (this.#span !== null) ask(this.#session, "trace.update", { span: this.#span, ...change });
    return this;
  }
}

/** Spaces and the completion mark last for the request, whether or not it is traced. */
class Trace extends Node {
  readonly #session: Session;

  constructor(session: Session, id: string, span: number | null) {
    super(session, id, span);
    this.#session = session;
  }

  MarkComplete(): this {
    this.#keep("Set", "complete", { value: true });
    return this;
  }

  IsComplete(): boolean {
    return this.#keep("Has", "complete");
  }

  CreateSpace(): object {
    const id = `S${this.#keep("Incr", "spaces", { by: 1 })}`;
    this.#keep("Set", id, { value: {} });
    return this.#space(id);
  }

  GetSpace(id: string): object | null {
    return /^S\d+$/.test(id) && this.#keep("Has", id) ? this.#space(id) : null;
  }

  Release(): void {}

  #keep<T>(op: string, key: string, more?: object): T {
    return ask(this.#session, "memory", ["trace", { op, key, ...more }]);
  }

  #space(id: string): object {
    const read = () => new Map(Object.entries(this.#keep<object>("Get", id)));
    const change = (edit: (entries: Map<string, unknown>) => unknown): object => {
      const entries = read();
      edit(entries);
      this.#keep("Set", id, { value: Object.fromEntries(entries) });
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
