import type { Awaitable, Data, Fields, Nothing } from "./common";
import type { Context } from "./context";
import type { Role } from "./messages";
import type { RunUsage } from "./usage";

/** The five hooks of a turn, as methods of an agent. A returned value replaces; returning nothing keeps. */
export interface AgentHooks {
  /** Gets the system prompt before each model call. */
  beforePrompt?(prompt: string, ctx: AgentContext): Awaitable<string | Nothing>;
  /** Gets a call whose arguments are valid. Throwing, or returning `false`, cancels that call alone. */
  beforeTool?(call: ToolCall, ctx: AgentContext): Awaitable<BeforeToolResult | false | Nothing>;
  /** Gets a tool's result before the model does. A string keeps the error mark; an object sets it. */
  afterTool?(result: ToolResult, ctx: AgentContext): Awaitable<string | ToolOutput | Partial<ToolResult> | Nothing>;
  /** Gets the model's answer, which is held back from the client until this returns. */
  afterResponse?(text: string, ctx: AgentContext): Awaitable<string | Nothing>;
  /** Gets the failure of a turn. A returned text becomes the answer; otherwise the run fails. */
  onError?(error: Error, ctx: AgentContext): Awaitable<string | Nothing>;
}

/** A call that is about to run. */
export interface ToolCall<Args = Fields> {
  /** The tool's name. An MCP tool's is without its server's. */
  name: string;
  /** The arguments, checked against the tool's schema. */
  args: Args;
  /** The MCP server that has the tool. */
  server?: string;
}

/** New arguments for a call, a request for its approval, or both. */
export type BeforeToolResult = (Partial<ToolCall> & Pick<ToolCall, "args">) | AskForApproval;

/** With `args`, the person is asked about those. */
export interface AskForApproval extends Partial<ToolCall> {
  /** Why the call has to wait, and for whom. */
  approval: Approval;
}

/** Makes a call wait until a person has approved it. `true` asks the run's owner, and gives no reason. */
export type Approval = boolean | ApprovalRequest;

/** Why a call needs an approval, and whose. */
export interface ApprovalRequest {
  /** Shown to whoever decides, and to the user. */
  reason?: string;
  /** The word that whoever decides must have in their scope. Without it, the run's owner decides. */
  scope?: string;
}

/** A call that has run. */
export interface ToolResult<Args = Fields> extends ToolCall<Args> {
  /** The text that the model will read. */
  output: string;
  /** Whether the tool failed. */
  isError: boolean;
}

/** A tool's result with its error mark. */
export interface ToolOutput {
  /** The text that the model will read. */
  content: string;
  /** Whether the tool failed. */
  isError?: boolean;
  /** Not shown to the model. */
  data?: unknown;
}

/** A class agent's handle on its run: one object for every hook, step and loop. Calls that take time give promises. */
export interface AgentContext extends Context<"async"> {
  /** The conversation, and notes that go to the model with it. */
  state: AgentState;
  /** The latest step's output. */
  output?: Data;
  /** What the latest finished turn did. */
  turn?: Turn;
  /** How the latest loop ended. */
  loop?: LoopResult;
  /** What the run had used after its latest model call. */
  budget?: RunUsage;
  /** The run's id. */
  runId: string;
  /** Data for the whole run, which the model never sees. */
  data: Fields;
  /** A list for the app's own notes. */
  logs: unknown[];
  /** Aborts when the run is cancelled. */
  signal: AbortSignal;
  /** Lets this turn finish, skips the later ones, and answers with the output so far. */
  stop(): void;
  /** Fails the run. */
  abort(reason?: unknown): void;
  /** Registers a clean-up for the end of the run. The last one registered runs first. */
  onDispose(cleanUp: () => unknown): void;
  /** Records facts in the run's trace. */
  meta(facts: Fields): void;
  /** Any other field is the app's own, for later hooks and loops to read. */
  [field: string]: Data;
}

/** What the model is sent after the prompt. Changes made in `beforePrompt` apply to the same call. */
export interface AgentState {
  /** The chat's history, the input, and the turns of this run so far. */
  history: HistoryMessage[];
  /** Things to do, sent as a list in a system message. */
  tasks: string[];
  /** Things to know, sent in a system message. */
  memory: string[];
  /** Adds to one of the three lists. */
  append<Key extends StateKey>(key: Key, item: AgentState[Key][number]): void;
  /** Reads one of the three lists. */
  get<Key extends StateKey>(key: Key): AgentState[Key];
  /** Replaces one of the three lists. */
  set<Key extends StateKey>(key: Key, items: AgentState[Key]): void;
  /** The three lists as messages. */
  toMessages(): HistoryMessage[];
}

/** The name of one of the lists in `ctx.state`. */
export type StateKey = "history" | "tasks" | "memory";

/** One entry of `ctx.state.history`. */
export interface HistoryMessage {
  /** Who it is from. */
  role: Role;
  /** Its text. The content of a user who sent images or files is a list of parts. */
  content: string;
  /** In an `assistant` entry: the tools that the model asked for. */
  toolCalls?: RequestedCall[];
  /** In a `tool` entry: the tool. */
  toolName?: string;
  /** In a `tool` entry: the call that it answers. */
  toolCallId?: string;
  /** In a `tool` entry: whether the tool failed. */
  isError?: boolean;
}

/** A call as the model made it, before validation and `beforeTool`. */
export interface RequestedCall {
  /** Matches the result's `toolCallId`. */
  id?: string;
  /** The tool's name. */
  name: string;
  /** The arguments. */
  arguments: Data;
  /** `rescued` if the call was found in the reply's text. */
  source?: "native" | "rescued";
}

/** What a turn did. */
export interface Turn {
  /** Whether the model asked for a tool. */
  calledTool: boolean;
  /** The tool. */
  toolName?: string;
  /** Whether it failed. */
  toolError?: boolean;
  /** `rescued` if the call was found in the reply's text. */
  toolCallSource?: "native" | "rescued";
  /** The model's answer, or the tool's text. */
  response: string;
}

/** How a loop ended. */
export interface LoopResult {
  /** How many passes it made. */
  iterations: number;
  /** Whether it ended at `maxIterations` or `maxFails`. */
  exhausted: boolean;
  /** Its cap. */
  maxIterations: number;
}
