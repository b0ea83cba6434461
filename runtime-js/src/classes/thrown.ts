// What an agent's code threw last while the host was calling it. The host's error has only the message, and
// `onError` and the agent's caller should get the very same value.

import { describe } from "../errors";

export class LastThrown {
  private thrown: { value: unknown; message: string } | undefined;

  during(work: () => unknown): unknown {
    try {
      const result = work();
      return result instanceof Promise ? result.catch((value) => this.keep(value)) : result;
    } catch (value) {
      return this.keep(value);
    }
  }

  /** The value, if that is what the host's error reports. */
  originOf(error: { message?: string } | undefined): { value: unknown } | undefined {
    return this.thrown && error?.message?.endsWith(this.thrown.message) ? this.thrown : undefined;
  }

  /** The result of a host call, whose failure is the value itself where that caused it. */
  async rethrowing<T>(call: Promise<T>): Promise<T> {
    try {
      return await call;
    } catch (error) {
      throw this.originOf(error as Error)?.value ?? error;
    }
  }

  clear(): void {
    this.thrown = undefined;
  }

  private keep(value: unknown): never {
    this.thrown = { value, message: JSON.parse(describe(value) || "{}").message };
    throw value;
  }
}
