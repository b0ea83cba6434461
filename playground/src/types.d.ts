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

export interface StoredMessage extends Omit<Chunk, "metadata"> {
  id: number;
  request_id?: string;
  role: string;
  metadata?: { unfinished?: { status: Turn["status"]; error?: string; finish_reason?: string } };
}

/** A frame of a run that is read from the store. One with no number is no event of the run's. */
export interface Frame extends Chunk {
  sequence_number?: number;
}

export interface UnendedRun {
  id: string;
  status: "in_progress" | "waiting";
  input: { role: string; content?: unknown }[];
  after_id?: number;
}

export interface Approval {
  id: string;
  user_id: string;
  tool: string;
  server: string | null;
  arguments: unknown;
  reason: string | null;
  scope: string | null;
  expires_at: number;
}

export interface Decision {
  approved: boolean;
  reason?: string | null;
  arguments?: unknown;
}

export interface ApprovalRecord extends Approval {
  status: "waiting" | "approved" | "denied" | "expired" | "cancelled";
  decision: (Decision & { decided_by: string }) | null;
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
  /** Set if it stands for a call that needs, or needed, an approval. */
  approvalId?: string;
}

/** What the user says. */
export interface Question {
  input: string;
  /** The parts that are not text, as the API has them. */
  attachments: Fields[];
}

/** One request: what the user said, and all that came back. */
export interface Turn extends Question {
  /** Tells it from the chat's other turns. */
  key: string;
  /** Unknown until the server has accepted it. */
  requestId?: string;
  /** The stored message from which another turn would take its place, if that is known. */
  replaceFrom?: number;
  messages: Message[];
  status: "running" | "waiting" | "completed" | "cancelled" | "error";
  /** Set if something other than the model ended the answer. */
  finishReason?: string;
  /** How often it has paused for approvals. */
  pauses?: number;
  /** Whether the page has lost its server, and is trying to reach it. */
  isOffline?: boolean;
  error?: string;
  stack?: string;
  next?: unknown;
  usage?: Usage;
  durationMs?: number;
}

export interface PricedUsage extends Usage {
  cost: number | null;
  estimated?: boolean;
}

/** What a trace had no room for. */
export interface Cut {
  spans: number;
  logs: number;
  usage?: PricedUsage;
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
  stack?: string;
  usage?: PricedUsage;
  logs?: { level: string; text: string }[];
  attributes?: Fields;
  cut?: Cut;
}

export interface RunSummary {
  id: string;
  assistant_id: string;
  chat_id: string;
  status: string;
  created_at: number;
  duration_ms: number;
  preview: string;
}

export interface RunList {
  data: RunSummary[];
  next: number | null;
  recording: boolean;
}

export interface Run extends Omit<RunSummary, "preview"> {
  messages: Fields[];
  spans: Span[];
  text: string;
  next: unknown;
  error: string | null;
  finishing: boolean;
}

export interface Replay {
  changed: boolean;
  diff: string;
  error?: string | null;
  notes: string[];
  not_recorded: boolean;
  spans: Span[];
}

export interface Diagnostics {
  dev: boolean;
  loaded_at: number;
  errors: { path: string; line: number; column: number; message: string; source: string | null }[];
  error_count: number;
  broken: string[];
  last_good: { kind: "app" | "hooks" | "assistant" | "connector" | "mcp_server"; id?: string }[];
}

export interface UsageRow extends Partial<Record<"assistant" | "model" | "connector" | "user" | "team", string>> {
  day: string;
  requests: number;
  model_calls: number;
  unpriced_calls: number;
  total_tokens: number;
  cost: number | null;
}
