import type { Data, Fields, Open } from "./common";

/** Who a message is from. */
export type Role = Open<"system" | "developer" | "user" | "assistant" | "tool">;

/**
 * One message of a conversation. Its `content` is typed as text. A hook whose clients send images or files
 * takes `Message<Content>`, and tells the two forms apart with `typeof message.content`.
 */
export interface Message<C extends Content | null = string> {
  /** Who the message is from. */
  role: Role;
  /** What it says. */
  content: C;
  /** The speaker's name, where several share a role. */
  name?: string;
  /** In a `tool` message: the call that it answers. */
  tool_call_id?: string;
  /** In an `assistant` message: the tools that the model asked for. */
  tool_calls?: ToolCall[];
  /** The model's reasoning before it answered. */
  reasoning_content?: string;
  /** Signed reasoning that a provider wants back untouched. */
  reasoning_blocks?: unknown[];
  /** Why the model declined to answer. */
  refusal?: string;
}

/** A message as a hook may write it: with text, parts, or no content at all. */
export interface MessageInput extends Omit<Message, "content"> {
  /** What it says. */
  content?: Content | null;
}

/** Text, or a list of parts. */
export type Content = string | ContentPart[];

/** One part of multi-part content. */
export type ContentPart = TextPart | ImagePart | AudioPart | FilePart | DataPart | RefusalPart;

/** Text among other parts. */
export interface TextPart {
  /** The kind of part. */
  type: "text";
  /** The text. */
  text: string;
}

/** An image. A model without vision gets a description in its place. */
export interface ImagePart {
  /** The kind of part. */
  type: "image_url";
  /** Where the image is. */
  image_url: {
    /** A `data:` or `https:` URL. */
    url: string;
    /** How closely the model looks. */
    detail?: Open<"auto" | "low" | "high">;
  };
}

/** A sound recording. */
export interface AudioPart {
  /** The kind of part. */
  type: "input_audio";
  /** The recording. */
  input_audio: {
    /** The bytes, in Base64. */
    data: string;
    /** Their encoding. */
    format: Open<"wav" | "mp3">;
  };
}

/** A file. A text file that is given as data is put into the message. */
export interface FilePart {
  /** The kind of part. */
  type: "file";
  /** The file, by one of `url`, `file_data` and `file_id`. */
  file: {
    /** Its address, or a `data:` URL. */
    url?: string;
    /** Its bytes, as a `data:` URL. */
    file_data?: string;
    /** Its id at the provider. */
    file_id?: string;
    /** Its name. */
    filename?: string;
  };
}

/** Structured data that a client attaches for hooks to read. */
export interface DataPart {
  /** The kind of part. */
  type: "data";
  /** The data. */
  data: Data;
}

/** A model's refusal, as a client sends it back. */
export interface RefusalPart {
  /** The kind of part. */
  type: "refusal";
  /** Why the model declined. */
  refusal: string;
}

/** A model's request for a tool. `beforeTool` gets the simpler `ToolCall` that "@yao/runtime" itself exports. */
export interface ToolCall {
  /** Matches the result's `tool_call_id`. */
  id: string;
  /** The kind of tool. */
  type: Open<"function">;
  /** What to call. */
  function: {
    /** The name under which the tool was offered. */
    name: string;
    /** JSON text as the model wrote it, which may be malformed. */
    arguments: string;
  };
}

/** One whole reply of a model. */
export interface Completion {
  /** The provider's id for the reply. */
  id: string;
  /** Always `chat.completion`. */
  object: string;
  /** When it was made, in Unix seconds. */
  created: number;
  /** The model that made it. */
  model: string;
  /** Always `assistant`. */
  role: Role;
  /** The text, which is empty if the model only asked for tools. */
  content: string;
  /** Why the model stopped. */
  finish_reason: "stop" | "length" | "tool_calls" | "content_filter";
  /** The tools that it asked for. */
  tool_calls?: ToolCall[];
  /** Its reasoning before it answered. */
  reasoning_content?: string;
  /** Signed reasoning that the provider wants back untouched. */
  reasoning_blocks?: unknown[];
  /** Why it declined to answer. */
  refusal?: string;
  /** The connector that answered, if the one that was asked has fallbacks. */
  connector?: string;
  /** The tokens used, if the provider reports them. */
  usage?: Usage;
}

/** Token counts. */
export interface Usage {
  /** Tokens read. */
  prompt_tokens: number;
  /** Tokens written. */
  completion_tokens: number;
  /** Both together. */
  total_tokens: number;
  /** The provider's breakdown, such as `cached_tokens`. */
  prompt_tokens_details?: Fields;
  /** The provider's breakdown, such as `reasoning_tokens`. */
  completion_tokens_details?: Fields;
  /** The connector that answered, if the one that was asked has fallbacks. */
  connector?: string;
}
