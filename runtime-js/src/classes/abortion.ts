// Whether a run has been aborted. Every run has to know, and few hand out an `AbortSignal`, which is slow to make.

import type { Signal } from "../host";
import { AbortController, abortError } from "../web/abort";

export class Abortion implements Signal {
  aborted = false;
  reason: unknown;
  private listeners: (() => void)[] = [];
  private controller: AbortController | undefined;

  get signal(): AbortController["signal"] {
    if (!this.controller) {
      this.controller = new AbortController();
      if (this.aborted) this.controller.abort(this.reason);
    }
    return this.controller.signal;
  }

  abort(reason: unknown = abortError()): void {
    if (this.aborted) return;
    this.aborted = true;
    this.reason = reason;
    this.controller?.abort(reason);
    for (const listener of this.listeners.splice(0)) listener();
  }

  addEventListener(_: "abort", listener: () => void): void {
    this.listeners.push(listener);
  }

  removeEventListener(_: "abort", listener: () => void): void {
    const at = this.listeners.indexOf(listener);
    if (at >= 0) this.listeners.splice(at, 1);
  }
}
