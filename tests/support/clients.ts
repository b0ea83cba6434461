/** The real clients of each protocol, and one way to ask through any of them. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  AbstractChat,
  type ChatState,
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
  type UIMessage,
  validateUIMessages,
} from "ai";
import OpenAI from "openai";
import { expect, onTestFinished } from "vitest";
import type { App } from "./app";
import type { Json } from "./http";
import { newChat } from "./shop";

export function openai(app: App, key = "ann"): OpenAI {
  return new OpenAI({ baseURL: `${app.url}/v1`, apiKey: key, maxRetries: 0 });
}

export async function mcpClient(transport: Transport): Promise<Client> {
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

export function mcpOverHttp(app: App, key = "ann"): Promise<Client> {
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  return mcpClient(new StreamableHTTPClientTransport(new URL(`${app.url}/mcp`), { requestInit }));
}

function chatState(messages: UIMessage[]): ChatState<UIMessage> {
  const state: ChatState<UIMessage> = {
    status: "ready",
    error: undefined,
    messages,
    snapshot: (value) => structuredClone(value),
    popMessage: () => void state.messages.pop(),
    pushMessage: (message) => state.replaceMessage(state.messages.length, message),
    replaceMessage(at, message) {
      state.messages[at] = structuredClone(message);
    },
  };
  return state;
}

interface PageOptions {
  id?: string;
  key?: string;
  messages?: UIMessage[];
  /** Sends only the last message, as `message`. */
  lastOnly?: boolean;
}

/** The class behind `useChat`, with both of the AI SDK's rules for sending by itself. */
export class Page extends AbstractChat<UIMessage> {
  /** The method and status of each request. */
  readonly requests: string[];

  constructor(
    readonly app: App,
    readonly assistant: string,
    readonly options: PageOptions = {},
  ) {
    const requests: string[] = [];
    const transport = new DefaultChatTransport({
      api: `${app.url}/v1/ui/${assistant}`,
      headers: { authorization: `Bearer ${options.key ?? "ann"}` },
      async fetch(url, init) {
        const response = await fetch(url, init);
        requests.push(`${init?.method} ${response.status}`);
        return response;
      },
      ...(options.lastOnly && {
        prepareSendMessagesRequest: ({ id, messages, trigger, messageId }) => ({
          body: { id, trigger, messageId, message: messages.at(-1) },
        }),
      }),
    });
    super({
      id: options.id ?? newChat(),
      state: chatState(options.messages ?? []),
      transport,
      sendAutomaticallyWhen: (now) =>
        requests.length < 20 &&
        (lastAssistantMessageIsCompleteWithApprovalResponses(now) || lastAssistantMessageIsCompleteWithToolCalls(now)),
    });
    this.requests = requests;
  }

  get path(): string {
    return `/v1/ui/${this.assistant}/${this.id}`;
  }

  get texts(): string[] {
    return this.messages.map(({ parts }) => parts.map((part) => (part.type === "text" ? part.text : "")).join(""));
  }

  /** Those of the last message, but for the steps' marks. */
  get parts(): Json[] {
    return this.messages.at(-1)?.parts.filter((part) => part.type !== "step-start") ?? [];
  }

  get states(): string[] {
    return this.parts.map((part) => part.state);
  }

  /** What those parts show, which a reload must not change. */
  get shown(): Json[] {
    return this.parts.map((part) =>
      ["type", "text", "state", "input", "output", "data", "url"].map((key) => part[key]),
    );
  }

  say(text: string): Promise<void> {
    return this.sendMessage({ text });
  }

  async shows(text: string): Promise<void> {
    await expect.poll(() => this.texts.at(-1)).toContain(text);
  }

  /** Answers every approval that waits, and reads the reply that the page then asks for by itself. */
  async decide(approved: boolean, reason?: string): Promise<void> {
    const sent = this.requests.length;
    for (const { state, approval } of this.parts) {
      if (state === "approval-requested") await this.addToolApprovalResponse({ id: approval.id, approved, reason });
    }
    await expect.poll(() => this.requests.length > sent && ["ready", "error"].includes(this.status)).toBe(true);
  }

  /** Another page, which has only what the server gives it. */
  async reloaded(app = this.app): Promise<Page> {
    const { messages } = (await app.get(this.path, { key: this.options.key ?? "ann" })).json;
    const valid = messages.length > 0 ? await validateUIMessages({ messages }) : [];
    return new Page(app, this.assistant, { ...this.options, id: this.id, messages: valid });
  }
}

export interface Asked {
  chat?: string;
  key?: string;
}

export interface Heard {
  text: string;
  /** The ids of the approvals that wait. */
  approvals: string[];
  /** All that the client was given. */
  whole: unknown;
}

/** Says one thing to an assistant. Rejects with the server's message if that fails. */
type Ask = (app: App, assistant: string, text: string, options?: Asked) => Promise<Heard>;

function responses(streamed: boolean): Ask {
  return async (app, model, input, { chat, key } = {}) => {
    const { responses } = openai(app, key);
    const [body, events] = [{ model, input, conversation: chat }, [] as unknown[]];
    const response = await (streamed
      ? responses
          .stream(body)
          .on("event", (event) => events.push(event))
          .finalResponse()
      : responses.create(body));
    if (response.error) throw new Error(response.error.message);
    const requests = response.output.filter((item) => item.type === "mcp_approval_request");
    return {
      text: response.output_text,
      approvals: requests.map(({ id }) => String(id)),
      whole: [response, events],
    };
  };
}

export const PROTOCOLS: Record<string, Ask> = {
  async "Chat Completions"(app, model, content, { chat, key } = {}) {
    const body = { model, messages: [{ role: "user" as const, content }] };
    const whole: Json = await openai(app, key).chat.completions.create(body, { headers: { "x-yao-chat": chat } });
    const approvals = (whole.approvals ?? []).map(({ id }: Json) => id);
    return { text: whole.choices[0].message.content, approvals, whole };
  },
  "a whole response": responses(false),
  "a streamed response": responses(true),
  async useChat(app, assistant, text, { chat, key } = {}) {
    const page = new Page(app, assistant, { id: chat, key });
    await page.say(text);
    if (page.error) throw page.error;
    const approvals = page.parts.flatMap((part) => part.approval?.id ?? []);
    return { text: page.texts.at(-1) ?? "", approvals, whole: page.messages.at(-1) };
  },
  async MCP(app, name, message, { chat, key } = {}) {
    const [client, progress] = [await mcpOverHttp(app, key), [] as unknown[]];
    const call = { name, arguments: { message, chat_id: chat } };
    const result: Json = await client.callTool(call, undefined, { onprogress: (report) => progress.push(report) });
    if (result.isError) throw new Error(result.content[0].text);
    const approvals = (result.structuredContent?.approvals ?? []).map(({ id }: Json) => id);
    return { text: result.content[0].text, approvals, whole: [result, progress] };
  },
};
