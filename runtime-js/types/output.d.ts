import type { Fields, Open } from "./common";
import type { Content } from "./messages";

/** The props of the message types that clients know. Any other type is passed on with props of its own. */
export interface MessageProps {
  /** Markdown. */
  text: TextProps;
  /** Reasoning, which clients show apart from the answer. */
  thinking: TextProps;
  /** A progress note. */
  loading: {
    /** What is going on. */
    message?: string;
    /** Dismisses the note. */
    done?: boolean;
  };
  /** A notice of a failure. Sending one does not fail the run. */
  error: {
    /** What went wrong. */
    message?: string;
    /** A name for programs to match. */
    code?: string | number;
    /** More about it. */
    details?: unknown;
  };
  /** A model's request for a tool. */
  tool_call: {
    /** The call's id. */
    id?: string;
    /** The tool's name. */
    name?: string;
    /** The arguments, as JSON text. */
    arguments?: string;
  };
  /** A picture. */
  image: MediaProps & {
    /** Its description. */
    alt?: string;
  };
  /** A sound. */
  audio: MediaProps & {
    /** What is said in it. */
    transcript?: string;
  };
  /** A film. */
  video: MediaProps & {
    /** The address of a still. */
    thumbnail?: string;
  };
  /** Something for a CUI client to do, such as to navigate. */
  action: {
    /** The action. */
    name?: string;
    /** Its arguments. */
    payload?: Fields;
  };
  /** A signal for CUI clients, which is neither shown nor stored. */
  event: {
    /** The event's name. */
    event?: string;
    /** Its label. */
    message?: string;
    /** Its data. */
    data?: Fields;
  };
  /** What the user said, as history holds it. */
  user_input: {
    /** Text or parts. */
    content?: Content;
  };
}

/** The props of `text` and `thinking`. */
export interface TextProps {
  /** The text, or in a delta the piece to add. */
  content?: string;
}

/** The props that `image`, `audio` and `video` share. */
export interface MediaProps {
  /** Where it is. */
  url?: string;
  /** Its width in pixels. */
  width?: number;
  /** Its height in pixels. */
  height?: number;
}

/** A message for the client, or a change to one. */
export interface Chunk<Type extends string = Open<keyof MessageProps>> {
  /** A built-in type or one of the app's own. */
  type: Type;
  /** The message's data. */
  props?: [Type] extends [keyof MessageProps] ? MessageProps[Type] & Fields : Fields;
  /** `C1`, `C2`…, unless given. */
  chunk_id?: string;
  /** `M1`, `M2`…, unless given. All chunks of one message share it. */
  message_id?: string;
  /** Groups messages that belong together. */
  block_id?: string;
  /** Tells concurrent lines of work apart. A nested run has one of its own. */
  thread_id?: string;
  /** Whether this changes an earlier message. */
  delta?: boolean;
  /** How it changes that message. The default is `append`. */
  delta_action?: "append" | "replace" | "merge" | "set";
  /** The prop that it changes, such as `rows.0.name`. */
  delta_path?: string;
  /** Whether it also changes that message's type. */
  type_change?: boolean;
  /** Passed on to the client. */
  metadata?: {
    /** Unix milliseconds. */
    timestamp?: number;
    /** A position among other chunks. */
    sequence?: number;
    /** A trace that the chunk belongs to. */
    trace_id?: string;
  };
}

/** Sends messages to the client while the hook runs. A string stands for a `text` message. */
export interface Output {
  /** Sends a whole message, and gives its id. */
  Send<Type extends Open<keyof MessageProps>>(message: string | Chunk<Type>, blockId?: string): string;
  /** Opens a message for later changes, and gives its id. It is closed by `End`, or when the run ends. */
  SendStream<Type extends Open<keyof MessageProps>>(message: string | Chunk<Type>, blockId?: string): string;
  /** Adds to a message's text, or to the string or list at `path`. Gives `id`. */
  Append(id: string, message: string | Chunk, path?: string): string;
  /** Replaces a message's props. Gives `id`. */
  Replace<Type extends Open<keyof MessageProps>>(id: string, message: string | Chunk<Type>): string;
  /** Merges a message, or bare data, into a message's props or into the object at `path`. Gives `id`. */
  Merge(id: string, data: string | Chunk | Fields, path?: string): string;
  /** Writes a message's props, or bare data, at `path`. Gives `id`. */
  Set(id: string, data: unknown, path: string): string;
  /** Closes a message, after adding `finalText` to it. Gives `id`. */
  End(id: string, finalText?: string): string;
  /** Closes a block. */
  EndBlock(blockId: string): void;
  /** Takes the request's next message id: `M1`, `M2`… */
  MessageID(): string;
  /** Takes the request's next block id: `B1`, `B2`… */
  BlockID(): string;
  /** Takes the request's next thread id: `T1`, `T2`… */
  ThreadID(): string;
}
