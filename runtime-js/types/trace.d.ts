import type { Data } from "./common";

/** What the trace and its nodes have in common. None of it changes the run or its output. */
export interface TraceNode {
  /** Its id. */
  id: string;
  /** Starts a step below this one. */
  Add(input: unknown, option?: TraceOption): TraceNode;
  /** Starts several steps below this one. */
  Parallel(steps: readonly TraceStep[]): TraceNode[];
  /** Adds a line to the step's log. */
  Debug(text: string): this;
  /** Adds a line to the step's log. */
  Info(text: string): this;
  /** Adds a warning to the step's log. */
  Warn(text: string): this;
  /** Adds an error to the step's log. */
  Error(text: string): this;
  /** Records the step's result. */
  SetOutput(output: unknown): this;
  /** Records a fact about the step. */
  SetMetadata(key: string, value: unknown): this;
  /** Ends the step. */
  Complete(output?: unknown): this;
  /** Ends the step as failed. */
  Fail(reason: string | Error): this;
}

/** The request's trace. The steps that a hook adds show in the playground, below the hook. */
export interface Trace extends TraceNode {
  /** Marks the hook's own tracing as finished. */
  MarkComplete(): this;
  /** Whether `MarkComplete` was called. */
  IsComplete(): boolean;
  /** Makes a space for notes. */
  CreateSpace(option?: TraceOption): TraceSpace;
  /** Finds a space by its id. */
  GetSpace(id: string): TraceSpace | null;
  /** Does nothing. Hooks written for Yao call it. */
  Release(): void;
}

/** How a step is shown. */
export interface TraceOption {
  /** Its name. */
  label?: string;
  /** More about it. */
  description?: string;
  /** Its kind, in the app's own words. */
  type?: string;
  /** An icon's name, for clients that have icons. */
  icon?: string;
}

/** One of the steps that `Parallel` starts. */
export interface TraceStep {
  /** What the step works on. */
  input: unknown;
  /** How it is shown. */
  option?: TraceOption;
}

/** Notes by key, kept beside a trace. */
export interface TraceSpace {
  /** What `GetSpace` takes. */
  id: string;
  /** Stores a note. */
  Set(key: string, value: unknown): this;
  /** Reads a note. */
  Get<T = Data>(key: string): T | null;
  /** Whether there is such a note. */
  Has(key: string): boolean;
  /** Removes a note. */
  Delete(key: string): this;
  /** Removes every note. */
  Clear(): this;
  /** Every key. */
  Keys(): string[];
}
