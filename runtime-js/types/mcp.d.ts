import type { Calls, Data, Fields, Waited } from "./common";

/**
 * Calls any of the app's MCP servers, whether or not the assistant offers it to the model. A tool's result is
 * decoded: text that is JSON is parsed, several content items make a list, and none gives `null`.
 * A result's `structuredContent` takes their place, unless it only repeats them.
 */
export interface Mcp<C extends Calls = "blocking"> {
  /** One page of a server's tools. */
  ListTools(server: string, cursor?: string): Waited<McpPage<"tools", McpTool>, C>;
  /** Calls one tool, and gives its result. It throws if the call fails. */
  CallTool<T = Data>(server: string, tool: string, args?: Fields): Waited<T, C>;
  /** Calls tools one after another, and gives their results in order. */
  CallTools<T = Data>(server: string, calls: readonly McpCall[]): Waited<T[], C>;
  /** Calls tools at once, and gives their results in order. */
  CallToolsParallel<T = Data>(server: string, calls: readonly McpCall[]): Waited<T[], C>;
  /** Calls tools of several servers at once. A failure is reported in `error`, not thrown. */
  All(requests: readonly McpRequest[]): Waited<McpResult[], C>;
  /** Returns at the first success and cancels the rest, whose slots are `null`. */
  Any(requests: readonly McpRequest[]): Waited<(McpResult | null)[], C>;
  /** Returns when the first one ends, even in failure, and cancels the rest, whose slots are `null`. */
  Race(requests: readonly McpRequest[]): Waited<(McpResult | null)[], C>;
  /** One page of a server's resources. */
  ListResources(server: string, cursor?: string): Waited<McpPage<"resources", McpResource>, C>;
  /** Reads a resource. Its contents are not decoded. */
  ReadResource(server: string, uri: string): Waited<McpResourceContents, C>;
  /** One page of a server's prompts. */
  ListPrompts(server: string, cursor?: string): Waited<McpPage<"prompts", McpPrompt>, C>;
  /** Fills in a prompt. */
  GetPrompt(server: string, name: string, args?: Fields): Waited<McpPromptMessages, C>;
  /** The samples of a `process` server's tool or resource. */
  ListSamples(server: string, kind: "tool" | "resource", name: string): Waited<McpSamples, C>;
  /** One sample, counted from 0. */
  GetSample(server: string, kind: "tool" | "resource", name: string, index: number): Waited<McpSample, C>;
}

/** A list under its own name, and the way to its next page. */
export type McpPage<Name extends string, Item> = Record<Name, Item[]> & {
  /** The `cursor` of the next page, if there is one. */
  nextCursor?: string;
};

/** A tool that a server has. */
export interface McpTool {
  /** Its name, without the server's. */
  name: string;
  /** What it does. */
  description?: string;
  /** A JSON Schema of its arguments. */
  inputSchema: Fields;
}

/** One call among several to the same server. */
export interface McpCall {
  /** The tool's name. */
  name: string;
  /** Its arguments. */
  arguments?: Fields;
}

/** One member of a `ctx.mcp` batch. */
export interface McpRequest {
  /** The server's id. */
  mcp: string;
  /** The tool's name. */
  tool: string;
  /** Its arguments. */
  arguments?: Fields;
}

/** How one member of a batch ended. */
export interface McpResult {
  /** The server's id. */
  mcp: string;
  /** The tool's name. */
  tool: string;
  /** What the tool gave. */
  result?: Data;
  /** Why the call failed. */
  error?: string;
}

/** A resource that a server has. */
export interface McpResource {
  /** What `ReadResource` takes. */
  uri: string;
  /** Its name. */
  name: string;
  /** What it holds. */
  description?: string;
  /** Its media type. */
  mimeType?: string;
}

/** A resource that has been read. */
export interface McpResourceContents {
  /** Its pieces. */
  contents: {
    /** The piece's address. */
    uri: string;
    /** Its media type. */
    mimeType?: string;
    /** The piece, if it is text. */
    text?: string;
    /** The piece in Base64, if it is binary. */
    blob?: string;
  }[];
}

/** A prompt that a server has. */
export interface McpPrompt {
  /** What `GetPrompt` takes. */
  name: string;
  /** What it is for. */
  description?: string;
  /** Its blanks. */
  arguments?: {
    /** The blank's name. */
    name: string;
    /** What goes into it. */
    description?: string;
    /** Whether it must be given. */
    required?: boolean;
  }[];
}

/** A prompt that has been filled in. */
export interface McpPromptMessages {
  /** What it is for. */
  description?: string;
  /** Its messages. */
  messages: {
    /** Who the message is from. */
    role: string;
    /** What it says. */
    content: {
      /** The kind of content, usually `text`. */
      type: string;
      /** The text. */
      text: string;
    };
  }[];
}

/** The samples of one tool or resource. */
export interface McpSamples {
  /** The samples, in file order. */
  samples: McpSample[];
  /** How many there are. */
  total: number;
}

/** An example of a tool's or a resource's use. */
export interface McpSample {
  /** Its position, from 0. */
  index: number;
  /** Its own name. */
  name?: string;
  /** The tool or resource. */
  item_name: string;
  /** A tool's arguments. */
  input?: Fields;
  /** A tool's result. */
  output?: Data;
  /** A resource's address. */
  uri?: string;
  /** A resource's contents. */
  data?: Data;
}
