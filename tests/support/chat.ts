import { randomUUID } from "node:crypto";
import type { App, AskOptions } from "./app";
import type { Json, Reply } from "./http";
import { sessionPath } from "./store";

/** The `auth` of an app that Open WebUI calls, and any other client with the key `plain`. */
export const FRONT_END_AUTH = {
  keys: [
    { key: "front-end", user_id: "ui", chat_header: "X-OpenWebUI-Chat-Id" },
    { key: "plain", user_id: "ann" },
  ],
};

/** One new chat in an app with `FRONT_END_AUTH`. */
export class Chat {
  readonly id = randomUUID();
  readonly #options: AskOptions;

  constructor(
    readonly app: App,
    owner: "client" | "server",
    public assistant = "plain",
  ) {
    const header = owner === "client" ? "x-openwebui-chat-id" : "x-yao-chat";
    this.#options = { key: owner === "client" ? "front-end" : "plain", headers: { [header]: this.id } };
  }

  /** Texts and lists of parts are the user's and the assistant's in turn. Other objects are whole messages. */
  send(contents: unknown[], options: AskOptions = {}): Promise<Reply> {
    const messages = contents.map((content, at) =>
      typeof content === "string" || Array.isArray(content)
        ? { role: at % 2 ? "assistant" : "user", content }
        : (content as object),
    );
    return this.app.ask(this.assistant, messages, { stream: true, ...this.#options, ...options });
  }

  async rows(query = ""): Promise<Json[]> {
    return (await this.app.get(`${sessionPath(this.id)}/messages${query}`, this.#options)).json.messages;
  }

  /** The `content` of each row that has one. */
  async listed(query = ""): Promise<Json[]> {
    return (await this.rows(query)).flatMap((row) => (row.props.content ? [row.props.content] : []));
  }
}
