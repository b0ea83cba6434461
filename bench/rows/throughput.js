// Requests a second, and the peak memory that they took.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ask, conversation, flood, GREETING, payload } from "../support/load.js";
import { APP, BENCH, scratchFolder, startPeer, startYaoAgent } from "../support/servers.js";
import { median, times, whole } from "../support/statistics.js";

const SHORT = { body: payload("hooks"), connections: 32 };

/** Work that all three servers do. `least` is the target, as a multiple of the Node proxy's rate. */
const COMPARED = {
  short: { ...SHORT, title: "Short prompt, 32 connections", least: 1.5 },
  long: { ...SHORT, title: "200 KB prompt, 32 connections", body: payload("hooks", conversation(101)), least: 1.5 },
  single: { ...SHORT, title: "Short prompt, 1 connection", connections: 1, least: 1.2 },
};
const COMPUTE = { title: "A hook that sieves 200,000 numbers", body: payload("compute"), connections: 4 };

const response = (store) => ({
  ...SHORT,
  route: "/v1/responses",
  body: JSON.stringify({ model: "hooks", stream: true, store, input: GREETING }),
});
const UI_MESSAGES = GREETING.map(({ role, content }) => ({ id: "q", role, parts: [{ type: "text", text: content }] }));
const UI = { ...SHORT, route: "/v1/ui/hooks", body: JSON.stringify({ messages: UI_MESSAGES }) };

/** The short work in other forms. `least` is a share of its plain rate. */
const VARIANTS = {
  chat: [
    { ...SHORT, title: "Short prompt, stored in a new chat", chats: 1e9, least: 0.4 },
    { ...SHORT, title: "Short prompt, stored in one of 500 chats, with its history", chats: 500 },
  ],
  class: [{ ...SHORT, title: "Short prompt, as a class agent", body: payload("class") }],
  formats: [
    { ...response(false), title: "Short prompt, as a response with `store: false`", least: 0.7 },
    { ...response(true), title: "Short prompt, as a stored response" },
    { ...UI, title: "Short prompt, as a UI stream with no chat", least: 0.7 },
    { ...UI, title: "Short prompt, as a UI stream stored in a new chat", chats: 1e9, least: 0.7 },
  ],
};

/** The short work in an app that has the files of that folder in `rules/` too. */
const RULES = {
  redact: { ...SHORT, title: "Short prompt, with five `redact` rules", least: 0.9 },
  "on-text": { ...SHORT, title: "Short prompt, with an `onText` for its six sentences", least: 0.5 },
  quota: { ...SHORT, title: "Short prompt, under a quota" },
};

export const names = [...Object.keys(COMPARED), ...Object.keys(VARIANTS), "rules", "compute"];

export async function* measure({ model, wanted, quick, before }) {
  const url = `${model.url}/instant/64/v1`;
  const ours = await startYaoAgent(url);
  const servers = [ours, await startPeer("proxy", url), await startPeer("ai-sdk", url)];

  const mockShares = [];
  const rates = (trials) => takeTurns(trials, { model, mockShares, quick });

  const compared = Object.entries(COMPARED).filter(([name]) => wanted(name));
  for (const [, work] of compared) yield await beside(servers, work, rates);
  if (compared.length > 0) yield memory(servers.map((server) => server.peakMb));

  if (before) {
    const earlier = await startYaoAgent(url, { binary: before });
    for (const [, work] of compared) {
      const [then, now] = await rates([earlier, ours].map((server) => [server, work]));
      const result = `${times(now / then)} the earlier binary's ${whole(then)}/s`;
      yield { title: work.title, cells: [`${whole(now)}/s`], result };
    }
    await earlier.stop();
  }

  const variants = Object.entries(VARIANTS).flatMap(([name, works]) => (wanted(name) ? works : []));
  if (variants.length > 0) {
    const trials = [SHORT, ...variants].map((work) => [ours, work]);
    const [plain, ...measured] = await rates(trials);
    yield* variants.map((work, index) => share(work, measured[index], plain));
  }
  if (wanted("rules")) yield* underRules(url, ours, rates);
  if (wanted("compute")) yield await beside(servers, COMPUTE, rates);
  yield mockLoad(Math.max(...mockShares));
  await Promise.all(servers.map((server) => server.stop()));
}

/** The trials take turns, so that a change in the machine's speed touches them all. The first round warms up. */
async function takeTurns(trials, { model, mockShares, quick }) {
  const samples = trials.map(() => []);
  for (const [round, seconds] of (quick ? [1] : [1, 3, 3, 3]).entries()) {
    for (const [index, [server, work]] of trials.entries()) {
      const before = model.cpuSeconds;
      samples[index].push(await flood(server, work, seconds));
      if (quick || round > 0) mockShares.push((model.cpuSeconds - before) / seconds);
      await ask(server, work.body, 64, work.route);
    }
  }
  return samples.map((all) => median(quick ? all : all.slice(1)));
}

async function* underRules(url, plainServer, rates) {
  for (const [name, work] of Object.entries(RULES)) {
    const app = scratchFolder();
    for (const files of [APP, join(BENCH, "rules", name)]) cpSync(files, app, { recursive: true });
    const server = await startYaoAgent(url, { app });
    const [plain, rate] = await rates([plainServer, server].map((either) => [either, work]));
    await server.stop();
    yield share(work, rate, plain);
  }
}

async function beside(servers, work, rates) {
  const trials = servers.map((server) => [server, work]);
  const values = await rates(trials);
  const ratio = values[0] / values[1];
  return {
    title: work.title,
    cells: values.map((rate) => `${whole(rate)}/s`),
    result: `${times(ratio)} the proxy`,
    ...(work.least && {
      target: `${work.least}x or more`,
      met: ratio >= work.least,
      panel: { unit: "requests a second; more is better", values },
    }),
  };
}

function memory(values) {
  return {
    title: "Peak memory over those runs",
    cells: values.map((mb) => `${whole(mb)} MB`),
    result: `${times(values[0] / values[1])} the proxy`,
    target: "0.5x or less",
    met: values[0] <= values[1] / 2,
    panel: { unit: "MB; less is better", values },
  };
}

/** The mock has one thread. If that were always busy, a rate would be the mock's and not the server's. */
function mockLoad(share) {
  return {
    title: "The mock model in its busiest round",
    cells: [],
    result: `${whole(100 * share)}% of one core`,
    target: "under 75%",
    met: share < 0.75,
  };
}

function share({ title, least }, rate, plain) {
  return {
    title,
    cells: [`${whole(rate)}/s`],
    result: `${whole((100 * rate) / plain)}% of the plain rate`,
    ...(least && { target: `${least * 100}% or more`, met: rate >= least * plain }),
  };
}
