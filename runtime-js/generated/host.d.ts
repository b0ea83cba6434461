// Generated from the Rust types by `./dev generate`. The list of calls is crates/engine/src/host/calls.rs.

export interface HostCalls {
  "context": { params: null; reply: ContextFields };
  "requestId": { params: null; reply: string };
  "usage": { params: null; reply: RequestUsage };
  "log": { params: Log; reply: null };
  "ignored": { params: Ignored; reply: null };
  "clock": { params: null; reply: number };
  "random": { params: null; reply: number };
  "random.bytes": { params: Count; reply: Array<number> };
  "random.outcome": { params: Outcome; reply: string };
  "sleep": { params: number; reply: null };
  "process.resolve": { params: string; reply: [number, string] };
  "process.extractJson": { params: string; reply: JsonValue | null };
  "output.send": { params: Chunk; reply: string };
  "output.open": { params: Chunk; reply: string };
  "output.end": { params: string; reply: null };
  "output.endBlock": { params: string; reply: null };
  "output.id": { params: Counter; reply: string };
  "output.passed": { params: Array<string>; reply: null };
  "memory": { params: [ScopeName, MemoryOp]; reply: JsonValue };
  "memory.hasTeam": { params: null; reply: boolean };
  "recall.find": { params: Find; reply: Array<Recalled> };
  "recall.add": { params: Add; reply: Array<string> };
  "recall.remove": { params: Remove; reply: null };
  "agent": { params: Batch<RunOptions>; reply: Array<Called<Response> | null> };
  "llm": { params: Batch<ModelOptions>; reply: Array<Called<Completion>> };
  "llm.object": { params: TypedQuestion; reply: TypedAnswer };
  "search": { params: Searches; reply: Array<Searched | null> };
  "mcp.call": { params: McpCalls; reply: Array<McpCalled | null> };
  "mcp.query": { params: [string, McpQuery]; reply: JsonValue };
  "mcp.samples": { params: SamplesOf; reply: Array<{ [key in string]: JsonValue }> };
  "trace.begin": { params: null; reply: [string, number | null] };
  "trace.add": { params: NewNode; reply: number | null };
  "trace.update": { params: NodeUpdate; reply: null };
  "trace.note": { params: JsonValue; reply: null };
  "trace.threw": { params: Thrown; reply: null };
  "class.prompt": { params: PromptFile; reply: string };
  "class.step": { params: StepRequest; reply: boolean };
  "class.chat": { params: Chat; reply: Chatted };
  "class.tool": { params: RequestedTool; reply: ScriptOutput };
  "class.cost": { params: Tokens; reply: number | null };
  "class.embed": { params: Embed; reply: Array<number> | null };
  "fetch": { params: FetchRequest; reply: FetchResponse };
  "fetch.lines": { params: FetchRequest; reply: Fetched };
  "fetch.pieces": { params: FetchRequest; reply: null };
  "files": { params: FileRequest; reply: JsonValue };
  "shell": { params: ShellRequest; reply: ScriptOutput };
  "env.keys": { params: null; reply: Array<string> };
  "env.withheld": { params: Variable; reply: null };
  "env.get": { params: Variable; reply: string | null };
}

export type Accept = "standard" | "cui-web" | "cui-native" | "cui-desktop";

export type Add = { entries: Array<NewEntry>, shared?: boolean, };

export type ApprovalNeed = { reason?: string,
/**
 * Words that whoever decides must have. With none, the run's owner decides.
 */
scope?: string, };

export type Batch<Options> = { mode: BatchMode, requests: Array<BatchRequest<Options>>, hasOnChunk: boolean, };

export type BatchMode = "one" | "sequence" | "all" | "any" | "race";

export type BatchRequest<Options> = { target: string, messages: unknown[], options?: Options, };

export type Called<T> = { response?: T, content?: string, error?: string, } & ({ "agent_id": string } | { "connector": string });

export type Chat = { provider: Provider, sampling: ClassSampling, tools: Array<ToolSpec>, messages: Array<Message>, };

export type Chatted = { message: Message, usage: ClassUsage | null, };

export type Chunk = { type: string, props?: { [key in string]: JsonValue }, chunk_id?: string | null, message_id?: string | null, block_id?: string | null, thread_id?: string | null, delta?: boolean, delta_path?: string | null, delta_action?: DeltaAction | null, type_change?: boolean, metadata?: ChunkMetadata | null, };

export type ChunkEvent = {
/**
 * Which member of the batch it is from.
 */
index: number, chunk: JsonValue, };

export type ChunkMetadata = object;

export type ClassEvent = { "on": "prepare" } | { "on": "chat", messages: Array<Message>, tools: Array<ToolSpec>, } | { "on": "more" } | { "on": "parse" } & ToolUse | { "on": "execute" } & ToolUse | { "on": "added", messages: Array<Message>, } | { "on": "finished", messages: Array<Message>, tools: Array<FinishedTool>,
/**
 * Stands for the message of the results' images, among those that `Prepare` is answered with.
 */
images: number | null, };

export type ClassPrice = { input: number, output: number, cachedInput?: number, };

export type ClassSampling = { temperature?: number, topP?: number, seed?: number, maxTokens?: number, stop?: JsonValue, };

export type ClassUsage = { promptTokens?: number, completionTokens?: number, };

export type Client = object;

export type Completion = object;

export type ContextFields = { chat_id: string, assistant_id: string, root_assistant_id: string, locale: string, theme: string, route: string, referer: string, accept: Accept, client: Client, metadata: { [key in string]: JsonValue }, authorized: Identity, };

export type Count = { count: number, };

export type Counter = "message" | "chunk" | "block" | "thread";

export type DeltaAction = "append" | "replace" | "merge" | "set";

export type Embed = { provider: Provider, text: string, };

export type Ending = { status: string, error: Failure | null, code: string | null, text: string, usage: ScriptUsage, };

export type Executed = { "output": ScriptOutput } | { "fatal": string };

export type Failure = { kind: unknown, message: string,
/**
 * A script's stack, in TypeScript lines. It is logged, and sent to clients only under `--dev`.
 */
stack?: string,
/**
 * What the client is told, in place of the kind's status and of `message`.
 */
exception?: { status: number, message: string, }, };

export type FetchEvent = { "head": FetchHead } | { "piece": WireBody };

export type FetchHead = { status: number, statusText: string,
/**
 * Where the last redirect led.
 */
url: string, redirected: boolean, headers: Array<[string, string]>, };

export type FetchRequest = { url: string,
/**
 * `GET` when absent.
 */
method?: string | null, headers: Array<[string, string]>, body?: WireBody | null, redirect?: Redirect, };

export type FetchResponse = { body: WireBody, status: number, statusText: string,
/**
 * Where the last redirect led.
 */
url: string, redirected: boolean, headers: Array<[string, string]>, };

export type Fetched = { status: number, };

export type FileRequest = { "op": "cwd" } | { "op": "readFile", path: string, } | { "op": "writeFile", path: string, body: WireBody, mode: WriteMode, } | { "op": "readdir", path: string, } | { "op": "stat", path: string, } | { "op": "mkdir", path: string, recursive: boolean, };

export type Find = { query: string, limit?: number | null,
/**
 * `null` is every dataset.
 */
dataset?: string | null, scoreThreshold?: number | null, where?: { [key in string]: JsonValue } | null, shared?: boolean | null, };

export type FinishedTool = { name: string, isError: boolean, };

export type FoundTool = { spec: ToolSpec, approval?: ApprovalNeed, checksItself: boolean, isListed: boolean,
/**
 * Of the call that made it.
 */
stack: string, };

export type FunctionCall = { name: string,
/**
 * JSON text as the model wrote it, which may be malformed.
 */
arguments: string, };

export type Identity = object;

export type Ignored = { warning: string, stack: string, };

export type JsonValue = unknown;

export type Log = {
/**
 * `None` is `console.log`.
 */
level: LogLevel | null, text: string, span?: number, };

export type LogLevel = "trace" | "debug" | "info" | "warn" | "error";

export type LogLine = { level: LogLevel, text: string, };

export type McpCall = { mcp: string, tool: string, arguments?: { [key in string]: JsonValue }, };

export type McpCalled = { mcp: string, tool: string, result?: JsonValue, error?: string, };

export type McpCalls = { mode: BatchMode, requests: Array<McpCall>,
/**
 * The server of `CallTools`, which throws if it is unknown.
 */
server?: string, };

export type McpQuery = { "ask": "ListTools", cursor?: string, } | { "ask": "ListResources", cursor?: string, } | { "ask": "ReadResource", uri: string, } | { "ask": "ListPrompts", cursor?: string, } | { "ask": "GetPrompt", name: string, arguments: { [key in string]: JsonValue }, };

export type Members = { hooks: Array<string>,
/**
 * The tools whose arguments zod checks.
 */
checksItself: Array<string>,
/**
 * The tools that were made with `tool()`, and so run in sessions of their own.
 */
hosted: Array<string>,
/**
 * The tools that are declared with `approval`.
 */
approvals: Array<[string, ApprovalNeed]>, };

export type MemoryOp = { "op": "Get", key: string, } | { "op": "Set", key: string, value: JsonValue, ttl?: number, } | { "op": "Has", key: string, } | { "op": "Del", key: string, } | { "op": "GetDel", key: string, } | { "op": "Keys" } | { "op": "Len" } | { "op": "Clear" } | { "op": "Incr", key: string, by: number, } | { "op": "Push", key: string, values: Array<JsonValue>, } | { "op": "Pop", key: string, position: number, } | { "op": "Pull", key: string, value: JsonValue, } | { "op": "PullAll", key: string, values: Array<JsonValue>, } | { "op": "AddToSet", key: string, values: Array<JsonValue>, } | { "op": "ArrayLen", key: string, } | { "op": "ArrayGet", key: string, index: number, } | { "op": "ArraySet", key: string, index: number, value: JsonValue, } | { "op": "ArraySlice", key: string, skip: number, limit: number, } | { "op": "ArrayPage", key: string, page: number, page_size: number, } | { "op": "ArrayAll", key: string, };

export type Message = { role: string, content?: JsonValue, name?: string, tool_call_id?: string, tool_calls?: Array<ToolCall>, reasoning_content?: string,
/**
 * Signed reasoning that a provider wants back, untouched, within a tool loop.
 */
reasoning_blocks?: Array<JsonValue>, refusal?: string, };

export type ModelOptions = object;

export type NewEntry = { text: string, id?: string, dataset?: string, payload?: { [key in string]: JsonValue }, };

export type NewNode = { parent: number, input: JsonValue, option: JsonValue, };

export type NextPayload = { completion: Completion | null, tools: Array<ToolResult> | null,
/**
 * Always empty, as a failure ends the run before Next. Hooks written for Yao read it.
 */
error: string, final: boolean, };

export type NodeUpdate = { ends?: boolean, span: number, output?: JsonValue, error?: string, attributes?: { [key in string]: JsonValue }, log?: LogLine, };

export type Outcome = { question: string, fresh: string, };

export type Parsed = { args?: JsonValue, problem?: string, };

export type Part = "whole" | "last" | "aside";

export type Piece = { "tokens": string } | { "reply": { message: Message, usage?: ClassUsage, } };

export type PlannedCall = object;

export type Prepared = { prompt: string, messages: Array<number | Message>, };

export type PromptFile = { from: string, path: string, };

export type Provider = { kind: ProviderKind,
/**
 * Whether the replies come from the author's own `chatInternal`.
 */
scripted?: boolean, callsSuper?: boolean, connector?: string, apiKey?: string, host?: string, model?: string, embedModel?: string, raw?: { [key in string]: JsonValue }, rescueToolCalls?: boolean, retry?: Retry, price?: ClassPrice, };

export type ProviderKind = "connector" | "openai" | "ollama" | "custom";

export type Recalled = { id: string,
/**
 * At most 1; higher is closer.
 */
score: number, text: string, dataset: string, payload: { [key in string]: JsonValue }, };

export type Redirect = "follow" | "manual" | "error";

export type Remove = { ids?: Array<string>, dataset?: string, where?: { [key in string]: JsonValue }, shared?: boolean, };

export type RequestUsage = { chatCalls: number, toolCalls: number, tokens: number, costUsd: number, elapsedMs: number, prompt_tokens: number, completion_tokens: number, total_tokens: number, cached_tokens: number, reasoning_tokens: number, cost: number | null, estimated: boolean, };

export type RequestedTool = { call: ToolCall, tools: Array<ToolSpec>, members: Members, };

export type Response = object;

export type Retry = boolean | { maxAttempts?: number, timeoutMs?: number, };

export type RunOptions = object;

export type SampleKind = "tool" | "resource";

export type SamplesOf = { server: string, kind: SampleKind, name: string, };

export type ScopeName = "user" | "team" | "chat" | "context" | "trace";

export type ScriptOutput = { content: string, isError: boolean, };

export type ScriptUsage = { prompt_tokens: number, completion_tokens: number, total_tokens: number, cached_tokens: number, reasoning_tokens: number, cost: number | null, estimated: boolean, };

export type Searched = object;

export type Searches = { mode: BatchMode, requests: Array<WantedSearch>, };

export type Served = {
/**
 * The text to answer with. It is never a tool's output.
 */
answer?: string,
/**
 * Whether the client has had it already.
 */
streamed: boolean, };

export type ShellRequest = { command: string, timeoutMs?: number,
/**
 * Relative to the app's folder.
 */
cwd?: string, maxChars?: number,
/**
 * The tool's own list of programs, which can only narrow the grant.
 */
allow?: Array<string>, };

export type Spent = { tokens: number, costUsd: number, };

export type StepRequest = { name: string, part: Part,
/**
 * Whether its answer may turn out to be the workflow's, as that of a step in the last loop may.
 */
mayAnswer: boolean,
/**
 * Names the parallel branch that the step is on.
 */
lane: string, provider: Provider, sampling: ClassSampling, tools: Array<ToolSpec>, members: Members, };

export type Task = { "task": "create", options: RunOptions, } | { "task": "next", payload: NextPayload, options: RunOptions, } | { "task": "turnHook", event: TurnEvent, } | { "task": "onRequest" } | { "task": "beforeModel", call: PlannedCall, } | { "task": "onText", sentences: Array<string>, } | { "task": "onFinish", ending: Ending, } | { "task": "function", name: string, args: Array<JsonValue>, withContext: boolean, } | { "task": "test", name: string, } | { "task": "checkTool", name: string, args: JsonValue, } | { "task": "parseToolArguments", name: string, args: JsonValue, } | { "task": "runTool", name: string, args: JsonValue, } | { "task": "prepare", modules: Array<number>, builtins: Array<string>, } | { "task": "serveClass" } | { "task": "inspectClass" } | { "task": "inspectTools" } | { "task": "inspectHooks", names: Array<string>, };

export type Thrown = {
/**
 * The hook or tool of a class that threw it.
 */
span?: number, stack: string, };

export type Tokens = { provider: Provider, prompt: number, completion: number, };

export type ToolCall = { id: string, type?: string, function: FunctionCall, };

export type ToolFunction = { name: string, description?: string, parameters?: JsonValue, strict?: boolean, };

export type ToolKind = "function";

export type ToolResult = object;

export type ToolSpec = { type: ToolKind, function: ToolFunction, };

export type ToolUse = {
/**
 * Empty unless a model asked for the call.
 */
id: string, name: string, server?: string, args: JsonValue, };

export type ToolVerdict = { "proceed": JsonValue } | { "ask": { args: JsonValue, need: ApprovalNeed, } } | { "cancel": string };

export type TurnEvent = { "on": "beforePrompt", prompt: string, } | { "on": "beforeTool" } & ToolUse | { "on": "afterTool", output: string, isError: boolean,
/**
 * Empty unless a model asked for the call.
 */
id: string, name: string, server?: string, args: JsonValue, } | { "on": "afterResponse", text: string, } | { "on": "onError", error: Failure, code: string, };

export type TypedAnswer = { "value": JsonValue } | { "error": string };

export type TypedQuestion = { connector: string,
/**
 * Read later, as a malformed message is the call's failure and no exception.
 */
messages: unknown[], schema: JsonValue,
/**
 * Whether the script checks each answer, with zod. It is sent the value, and says what is wrong or `null`.
 */
checksItself: boolean, options: object, };

export type Variable = { name: string, };

export type WantedSearch = { type: string, query: string, };

export type WireBody = { "text": string } | { "base64": string };

export type WriteMode = "replace" | "append" | "createNew";
