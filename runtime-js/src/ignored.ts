// The options of calls and decorators that are accepted and have no effect, each with what to write instead.
// Settings, and what Create and Next return, have a table of their own in crates/app/src/ignored.rs.

import { isRecord } from "./errors";
import { callSync } from "./host";

interface Options {
  /** Those that take effect, with spaces between them. */
  takes: string;
  /** The advice for some that do not. Any other is told what is taken. */
  ignores?: Record<string, string>;
}

const SAMPLING =
  "temperature max_tokens max_completion_tokens top_p n stop presence_penalty frequency_penalty logit_bias user seed " +
  "reasoning_effort";
const RUN = "connector mode locale metadata skip search disable_global_prompts";
const ENTRY = "id dataset payload";

const ON_THE_BATCH = { onChunk: "pass it in the batch's second argument" };
const BY_CONNECTOR = { model: "name the model in the connector, as in openai/<model>" };
const HOST_WAITS = "the host chooses its own waits; set maxAttempts and timeoutMs";
const SEE_THE_TRACE = "the run's trace has its events: see `serve --dev`, or `record.enabled` in agent.yml";

const OPTIONS = {
  "a message": {
    takes: "type props chunk_id message_id block_id thread_id delta delta_action delta_path type_change metadata",
    ignores: each("content text message url", "put it in `props`"),
  },
  "ctx.agent.Call": { takes: `${RUN} onChunk` },
  "a ctx.agent request": { takes: RUN, ignores: ON_THE_BATCH },
  "ctx.llm.Stream": {
    takes: `${SAMPLING} audio response_format tools tool_choice onChunk`,
    ignores: { ...BY_CONNECTOR, ...each("skip stream", "to keep the reply from the client, pass onChunk: () => 1") },
  },
  "a ctx.llm request": {
    takes: `${SAMPLING} audio response_format tools tool_choice`,
    ignores: { ...BY_CONNECTOR, ...ON_THE_BATCH },
  },
  "ctx.llm.Object": {
    takes: SAMPLING,
    ignores: {
      ...BY_CONNECTOR,
      response_format: "the schema is the third argument",
      ...each("tools tool_choice audio onChunk", "use ctx.llm.Stream"),
    },
  },
  "a batch": { takes: "onChunk" },
  "a web search": { takes: "type query limit sites time_range rerank" },
  "a search of the knowledge": {
    takes: "type query limit threshold rerank",
    ignores: each("collections graph", "it searches all of this assistant's knowledge/"),
  },

  "@Agent": {
    takes: "prompt provider tools sampling",
    ignores: { contract: "it came after ThenaJS 0.9; shape the messages in beforePrompt" },
  },
  "@Tool": { takes: "name description schema approval" },
  "a tool's result": {
    takes: "content isError",
    ignores: { data: "the model reads only `content`; keep data on ctx, or note it with ctx.meta" },
  },
  "@Workflow": { takes: "steps state output" },
  loop: { takes: "steps until maxIterations maxFails onExhausted onFail" },
  "Thena.create": {
    takes: "",
    ignores: {
      memory: "this.memory is built in, and `system.embedding` in agent.yml ranks it by meaning",
      redact: "write the patterns under `redact` in agent.yml",
      ...each("log report", SEE_THE_TRACE),
    },
  },
  "a workflow's run": { takes: "input memory data budget signal", ignores: { observe: SEE_THE_TRACE } },
  "a budget": { takes: "maxChatCalls maxToolCalls maxTokens maxCostUsd maxDurationMs mode onExceeded" },
  "a provider": { takes: "apiKey host model embedModel sampling raw rescueToolCalls costPer1kTokens retry" },
  "a provider's retry": {
    takes: "maxAttempts timeoutMs",
    ignores: each("initialDelayMs factor maxDelayMs", HOST_WAITS),
  },
  "the retry of provider.request": {
    takes: "maxAttempts initialDelayMs factor maxDelayMs",
    ignores: { timeoutMs: "pass signal: AbortSignal.timeout(ms) to request" },
  },
  sampling: {
    takes: "temperature topP seed maxTokens stop",
    ignores: each(
      "topK numCtx repeatPenalty",
      "set it in the model's Modelfile, or send your server's own key in `raw`",
    ),
  },
  shellTool: { takes: "timeoutMs cwd maxChars allow" },
  recall: { takes: "limit dataset scoreThreshold where shared" },
  remember: { takes: `${ENTRY} text` },
  forget: { takes: "ids dataset where shared" },
} satisfies Record<string, Options>;

/** Calls, arguments and members, where the above are keys. */
const ADVICE = {
  "Release()": "nothing has to be freed, so remove the call",
  "ctx.sandbox, computer or workspace": "its fields are undefined; use tools, with grants in `permissions`",
  "the path of ctx.Replace": "use ctx.Set to write at a path",
  "a ttl that is no number": "give it in milliseconds, as in Set(key, value, 60_000)",
  "an argument of Keys()": "filter the list that it gives",
  "an argument of CreateSpace()": "keep notes with the space's Set",
  "skip.history: false in a ctx.agent call": "a callee has no history; pass the messages, or delegate",
  "a request that is not whole": "it is left out of its batch; give it its target, and its messages or query",
  "what a batch's onChunk returns": "only a single call's onChunk can withhold a chunk",
  "a name that beforeTool returns": "only `args` can be changed; throw to have the model call another tool",
  "a turn hook beside run": "run takes the whole turn, so move beforePrompt, afterResponse and onError into it",
  "a second tool of one name": "only the first is offered, so rename it",
  "the store in @memory(Store)": "there is one store; keep entries apart with `dataset`",
  "a run's runId": "read ctx.runId inside the run",
  "a run's signal or abort": "pass a `signal` of your own to run",
  "listening to a run": SEE_THE_TRACE,
};

export type Owner = keyof typeof OPTIONS;

function each(keys: string, advice: string): Record<string, string> {
  return Object.fromEntries(keys.split(" ").map((key) => [key, advice]));
}

const takenBy: Partial<Record<Owner, Set<string>>> = Object.create(null);

/** Warns of each key of `options` that has no effect on `owner`. */
export function checkOptions(owner: Owner, options: unknown): void {
  if (!isRecord(options)) return;
  const { takes, ignores = {} }: Options = OPTIONS[owner];
  for (const key of Object.keys(options)) {
    takenBy[owner] ??= new Set(takes.split(" "));
    if (takenBy[owner].has(key) || options[key] === undefined) continue;
    const usual = takes ? `it takes ${takes.replaceAll(" ", ", ")}` : "remove it";
    warn(`\`${key}\` has no effect in ${owner}: ${Object.hasOwn(ignores, key) ? ignores[key] : usual}`);
  }
}

export function ignore(what: keyof typeof ADVICE): void {
  warn(`${what} has no effect: ${ADVICE[what]}`);
}

/** At load it shows in `check`, with its place. Later it is logged, once for each assistant. */
export function warn(warning: string, at = new Error()): void {
  callSync("ignored", { warning, stack: at.stack ?? "" });
}
