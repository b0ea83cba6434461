/** What all the model calls of a request have used, with those of its nested runs and those that failed. */
export interface RequestUsage {
  /** Tokens read. */
  prompt_tokens: number;
  /** Tokens written. */
  completion_tokens: number;
  /** Both together. */
  total_tokens: number;
  /** Those read from a provider's cache. */
  cached_tokens: number;
  /** Those spent on reasoning. */
  reasoning_tokens: number;
  /** In dollars, or `null` if a model has no known price. */
  cost: number | null;
  /** Whether a provider left some of it unreported, as they do when a call is cut off. */
  estimated: boolean;
}

/** What a class agent's run has used. In a function hook, what the whole request has. */
export interface RunUsage {
  /** Model calls. */
  chatCalls: number;
  /** Tool calls. */
  toolCalls: number;
  /** Tokens read and written. */
  tokens: number;
  /** Their price in dollars, or 0 if that is not known. */
  costUsd: number;
  /** The time since the run began. */
  elapsedMs: number;
}
