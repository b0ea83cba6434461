// The kinds of request that are measured, and that a profile-guided build is trained on.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { connect, mergeApps } from "./apps.js";
import { conversation, GREETING, payload, TOKENS } from "./load.js";
import { APP, BENCH } from "./servers.js";

export const SHORT = { body: payload("hooks"), connections: 32 };

/** Work that all the servers do. `least` is the target, as a multiple of the fastest peer's figure. */
export const COMPARED = {
  short: { ...SHORT, title: "Short prompt, 32 connections", least: 1.2 },
  long: { ...SHORT, title: "200 KB prompt, 32 connections", body: payload("hooks", conversation(101)), least: 1.1 },
  single: { ...SHORT, title: "Short prompt, 1 connection", connections: 1, least: 1 },
  local: { ...SHORT, title: "Short prompt, model on plain HTTP", body: payload("local"), least: 1.2 },
  paced: {
    title: "200 streams of 30 tokens a second",
    body: payload("paced"),
    connections: 200,
    rampSeconds: 0.5,
    isPaced: true,
    least: 2,
  },
};
export const COMPUTE = { title: "A hook that sieves 200,000 numbers", body: payload("compute"), connections: 4 };

const response = (store) => ({
  ...SHORT,
  route: "/v1/responses",
  body: JSON.stringify({ model: "hooks", stream: true, store, input: GREETING }),
});
const UI_MESSAGES = GREETING.map(({ role, content }) => ({ id: "q", role, parts: [{ type: "text", text: content }] }));
const UI = { ...SHORT, route: "/v1/ui/hooks", body: JSON.stringify({ messages: UI_MESSAGES }) };

/** The short work in other forms. `least` is a share of its plain rate. */
export const VARIANTS = {
  chat: [
    { ...SHORT, title: "Short prompt, stored in a new chat", chats: 1e9, least: 0.7 },
    { ...SHORT, title: "Short prompt, stored in one of 500 chats, with its history", chats: 500 },
  ],
  class: [{ ...SHORT, title: "Short prompt, as a class agent", body: payload("class"), least: 0.7 }],
  formats: [
    { ...response(false), title: "Short prompt, as a response with `store: false`", least: 0.7 },
    { ...response(true), title: "Short prompt, as a stored response" },
    { ...UI, title: "Short prompt, as a UI stream with no chat", least: 0.7 },
    { ...UI, title: "Short prompt, as a UI stream stored in a new chat", chats: 1e9, least: 0.7 },
  ],
};

/** The short work in an app that has the files of that folder in `rules/` too. */
export const RULES = {
  redact: { ...SHORT, title: "Short prompt, with five `redact` rules", least: 0.9 },
  "on-text": { ...SHORT, title: "Short prompt, with an `onText` for its six sentences", least: 0.5 },
  quota: { ...SHORT, title: "Short prompt, under a quota" },
};

/** The address of each assistant's model, by the assistant's id. */
export function modelUrls(model) {
  const url = `${model.url}/instant/${TOKENS}/v1`;
  const [local, paced] = [`${model.plainUrl}/instant/${TOKENS}/v1`, `${model.url}/steady/${TOKENS}/30/v1`];
  return { hooks: url, compute: url, local, paced };
}

/** The app, with a copy of the assistant `hooks` for each of the other two models. */
export function appWithCopies({ local, paced }) {
  const app = mergeApps(APP);
  for (const [id, modelUrl] of Object.entries({ local, paced })) {
    cpSync(join(app, "assistants/hooks"), join(app, "assistants", id), { recursive: true });
    connect(app, id, modelUrl);
  }
  return app;
}

export const appWithRules = (name) => mergeApps(APP, join(BENCH, "rules", name));
