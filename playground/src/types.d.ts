// The shapes that the server sends, and the playground's own state.

import type { Chunk, Usage } from "../../runtime-js/types/agent";
import type { Fields } from "../../runtime-js/types/common";

export type { Chunk, Fields, Usage };

export interface Assistant {
  assistant_id: string;
  name?: string;
  description?: string;
  placeholder?: { title?: string; description?: string; prompts?: string[] };
}

export interface Chat {
  chat_id: string;
  assistant_id: string;
  title?: string;
  created_at: string;
  last_message_at?: string;
}

export interface StoredMessage extends Chunk {
  id: number;
  request_id?: string;
  role: string;
}

export interface Reference {
  index: number;
  title: string;
  url?: string;
}

/** A message with its deltas applied. */
export interface Message {
  key: string;
  type: string;
  props: Fields;
  /** Whether a delegate, a called assistant or a workflow's step sent it. */
  nested: boolean;
}

/** One request: what the user said, and all that came back. */
export interface Turn {
  /** Unknown until the stream has started. */
  requestId?: string;
  input: string;
  messages: Message[];
  status: "running" | "completed" | "cancelled" | "error";
  error?: string;
  stack?: string;
  next?: unknown;
  usage?: Usage;
  durationMs?: number;
}

export interface Span {
  id: number;
  parent: number | null;
  kind: "run" | "step" | "hook" | "model" | "embedding" | "tool" | "search" | "fetch" | "node";
  name: string;
  start_us: number;
  duration_us: number;
  input?: Fields;
  output?: unknown;
  error?: string;
  usage?: Usage;
  logs?: { level: string; text: string }[];
  attributes?: Fields;
}

export interface Run {
  id: string;
  status: string;
  duration_ms: number;
  spans: Span[];
  error?: string | null;
}

export interface Replay {
  changed: boolean;
  diff: string;
  error?: string | null;
  spans: Span[];
}
