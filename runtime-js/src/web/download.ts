// A request to the host, and the body of its response as the host hands it over.
import type { FetchEvent, FetchHead, FetchRequest, WireBody } from "../../generated/host";
import { callAsync } from "../host";
import { current } from "../session";
import { AbortController, type AbortSignal } from "./abort";

export class Download {
  readonly head: Promise<FetchHead>;
  #pieces: WireBody[] = [];
  #controller = new AbortController();
  #end?: { error?: unknown };
  #wake?: () => void;
  #session = current();

  constructor(request: FetchRequest, signal: AbortSignal) {
    const abort = () => this.#controller.abort(signal.reason);
    signal.addEventListener("abort", abort);
    this.head = new Promise((resolve, reject) => {
      const onEvent = (event: FetchEvent): void => {
        if ("head" in event) {
          this.#session.unread ??= new Set();
          this.#session.unread.add(this.#discardRest);
          resolve(event.head);
        } else {
          this.#pieces.push(event.piece);
          this.#wake?.();
        }
      };
      const finish = (end: { error?: unknown }): void => {
        signal.removeEventListener("abort", abort);
        this.#session.unread?.delete(this.#discardRest);
        this.#end = end;
        reject(end.error);
        this.#wake?.();
      };
      callAsync("fetch.pieces", request, { signal: this.#controller.signal, onEvent }).then(
        () => finish({}),
        // On the web a network failure is a TypeError, and retry loops test for that.
        (error) => finish({ error: isNetworkFailure(error) ? asTypeError(error) : error }),
      );
    });
  }

  /** Nothing at the end of the body. */
  async next(): Promise<WireBody | undefined> {
    this.#session.unread?.delete(this.#discardRest);
    while (this.#pieces.length === 0 && !this.#end) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    this.#controller.signal.throwIfAborted();
    if (this.#pieces.length === 0 && this.#end && "error" in this.#end) throw this.#end.error;
    return this.#pieces.shift();
  }

  /** Closes the connection. */
  cancel(): void {
    this.#controller.abort();
  }

  #discardRest = async (): Promise<void> => {
    while (await this.next().catch(() => undefined));
  };
}

/** Whether the request failed or was refused. Any other error from the host ends the run. */
export function isNetworkFailure(error: unknown): error is Error & { code: string } {
  return error instanceof Error && "code" in error && (error.code === "tool_error" || error.code === "forbidden");
}

function asTypeError({ message, code }: Error & { code: string }): TypeError {
  return Object.assign(new TypeError(message), { code });
}
