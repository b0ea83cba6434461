import type { Class, Data, Fields } from "./common";
import type { ProviderChoice, Providers, SamplingParams } from "./providers";
import type { DefinedTool } from "./tools";
import type { AgentContext, AgentHooks, Approval, ToolOutput } from "./turn";

/** A class decorator, in either of TypeScript's two styles. */
export type ClassMarker = <Target extends Class>(target: Target, context?: unknown) => Target;

/** Makes a class an agent. It declares only the hooks that it needs, and has one instance for each run. */
export function Agent(config: AgentConfig): ClassMarker;

/** What `@Agent` takes. */
export interface AgentConfig {
  /** The file that holds the system prompt, relative to this source file. */
  prompt: string | URL;
  /** The model. The default is the assistant's connector. */
  provider?: ProviderChoice;
  /** Offered to the model beside the assistant's MCP tools. */
  tools?: readonly (Class<ToolInstance> | ToolType | DefinedTool)[];
  /** Overrides the provider's sampling, key by key. */
  sampling?: SamplingParams;
}

/** An optional base class that declares what the host puts on `this`. None of it is there in the constructor. */
export abstract class AgentBase {
  /** The agent's model, for calls of its own. */
  provider: Providers;
  /** The agent's tools. */
  tools: ToolType[];
  /** The text of the prompt file. */
  prompt: string;
  /** This assistant's long-term memory of this user. */
  memory: VectorMemory;
  /** The run's `ctx`. */
  context: AgentContext;
}

/** What an agent may declare, for `implements`. */
export interface AgentMethods extends AgentHooks {
  /**
   * Takes the whole turn, so the only hooks called are those around a tool of `provider.chat`.
   * `input` is the user's latest text; in a workflow, the last step's.
   */
  run?(input: string, ctx: AgentContext): unknown;
}

/** Makes a class with an `execute` method a tool. */
export function Tool(config: ToolConfig): ClassMarker;

/** What a tool is declared with. */
export interface ToolConfig {
  /** The name that it calls. */
  name: string;
  /** What the tool does, and when to use it. */
  description: string;
  /** The arguments: a zod schema or a JSON Schema. */
  schema: object;
  /** Makes every call that a model asks for wait for a person. */
  approval?: Approval;
}

/** An instance of a `@Tool` class. */
export interface ToolInstance {
  /** Does the work. A throw becomes an error result that the model reads. */
  execute(...parameters: never[]): unknown;
}

/** A tool as a plain object. */
export interface ToolType<Args = Data> extends ToolConfig {
  /** Does the work, and gives a string, a `ToolOutput` or any JSON value. The model reads a throw as an error. */
  execute(args: Args): Data;
}

/** Thrown by a tool or by `beforeTool` to end the run, through `onError`, instead of telling the model. */
export class FatalToolError extends Error {}

/** The tool `shell`, which runs `{ command }`. It needs `permissions.run`. */
export class ShellTool {
  /** Runs the command, and reports its stdout, stderr and exit code. */
  execute(args: ShellArguments): Promise<ToolOutput>;
}

/** Makes a `shell` tool with options. */
export function shellTool(options?: ShellToolOptions): ToolType<ShellArguments>;

/** The arguments of the `shell` tool. */
export interface ShellArguments {
  /** The command line. */
  command: string;
}

/** What `shellTool` takes. */
export interface ShellToolOptions {
  /** When to kill the command and all that it started. The default is 30 seconds. */
  timeoutMs?: number;
  /** The working folder, relative to the app. */
  cwd?: string;
  /** Where to cut the output. The default is 8,000 characters. */
  maxChars?: number;
  /** Only these programs, with no shell syntax. It narrows `permissions.run`, and never widens it. */
  allow?: readonly string[];
}

/** On a parameter of `execute`: the validated arguments. */
export function input(): ParameterDecorator;

/** On a parameter of `execute`: the run's `ctx`. Called during a run, it gives that `ctx`. */
export function context(): ParameterDecorator & AgentContext;

/** On a parameter of `execute` or of an agent's constructor: the instance of the workflow's `state`. */
export function state(): ParameterDecorator;

/** On a parameter of `execute` or of an agent's constructor: the `VectorMemory`. */
export function memory(): ParameterDecorator;

/** Long-term memory. It ranks by embeddings if agent.yml sets `system.embedding`, and by full-text search if not. */
export class VectorMemory {
  /** The entries that best match a text, best first. */
  recall(query: string, options?: RecallOptions): Promise<RecallHit[]>;
  /** Stores a text, and gives its id. */
  remember(text: string, options?: RememberOptions): Promise<string>;
  /** Stores several texts, and gives their ids. */
  rememberMany(entries: readonly MemoryEntry[], options?: MemoryReach): Promise<string[]>;
  /** Removes the entries that match, or with no selector all of them. */
  forget(selector?: ForgetSelector): Promise<void>;
}

/** Whose memory a call reaches. */
export interface MemoryReach {
  /** The assistant's common memory, in place of this user's. */
  shared?: boolean;
}

/** What `recall` takes. */
export interface RecallOptions extends MemoryReach {
  /** The most entries. The default is 5. */
  limit?: number;
  /** The dataset to look in: `default` unless given, and `null` for all. */
  dataset?: string | null;
  /** The least score. */
  scoreThreshold?: number;
  /** Payload fields that must be equal. */
  where?: Fields;
}

/** What `remember` takes. */
export interface RememberOptions extends MemoryReach {
  /** Replaces the entry with this id. The default is a new UUID. */
  id?: string;
  /** A named group of entries. The default is `default`. */
  dataset?: string;
  /** Fields to keep with the text. */
  payload?: Fields;
}

/** One of the entries that `rememberMany` takes. */
export interface MemoryEntry extends Omit<RememberOptions, "shared"> {
  /** What to remember. */
  text: string;
}

/** What `forget` takes. */
export interface ForgetSelector extends MemoryReach {
  /** Only these entries. */
  ids?: readonly string[];
  /** Only this dataset. */
  dataset?: string;
  /** Payload fields that must be equal. One that is `undefined` is an error. */
  where?: Fields;
}

/** An entry that `recall` found. */
export interface RecallHit {
  /** Its id. */
  id: string;
  /** How well it matches. Higher is better. */
  score: number;
  /** What was remembered. */
  text: string;
  /** Its dataset. */
  dataset: string;
  /** Its fields, with `text` and `dataset`. */
  payload: Fields;
}
