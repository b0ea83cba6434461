// Requests a second, tokens for each second of CPU, and the peak memory that they took.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { connect, mergeApps } from "../support/apps.js";
import { ask, askRepeatedly, conversation, flood, GREETING, payload, TOKENS } from "../support/load.js";
import { Rounds } from "../support/rounds.js";
import { APP, BENCH, PEERS, startPeer, startYaoAgent } from "../support/servers.js";
import { times, whole } from "../support/statistics.js";

const SHORT = { body: payload("hooks"), connections: 32 };
const PEER_NAMES = Object.keys(PEERS);
/** Many times slower than the others, so they get a longer warm-up, and one round to keep the run short. */
const FRAMEWORKS = { names: ["AI SDK", "Mastra"], rounds: [2, 3] };

/** Work that all the servers do. `least` is the target, as a multiple of the fastest peer's figure. */
const COMPARED = {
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
const RULES = {
  redact: { ...SHORT, title: "Short prompt, with five `redact` rules", least: 0.9 },
  "on-text": { ...SHORT, title: "Short prompt, with an `onText` for its six sentences", least: 0.5 },
  quota: { ...SHORT, title: "Short prompt, under a quota" },
};

export const charted = Object.keys(COMPARED);
export const names = [...charted, ...Object.keys(VARIANTS), "rules", "compute"];

export async function* measure({ model, wanted, quick, before }) {
  const url = `${model.url}/instant/${TOKENS}/v1`;
  const copies = { local: `${model.plainUrl}/instant/${TOKENS}/v1`, paced: `${model.url}/steady/${TOKENS}/30/v1` };
  const app = withCopiesOfHooks(copies);
  const ours = await startYaoAgent(url, { app });
  const servers = [ours];
  for (const name of [...charted, "compute"].some(wanted) ? PEER_NAMES : []) {
    const peer = await startPeer(name, { hooks: url, compute: url, ...copies });
    servers.push(Object.assign(peer, { isFramework: FRAMEWORKS.names.includes(name) }));
  }

  const rounds = new Rounds(model, quick);
  const rates = (pairs) => rounds.medians(pairs.map(([server, work]) => trial(server, work)));

  const compared = charted.filter(wanted).map((name) => COMPARED[name]);
  for (const work of compared) yield await beside(servers, work, rates);
  if (compared.length > 0) yield* [memory(servers.map((server) => server.peakMb)), await protocols(servers, model)];

  if (before) {
    const earlier = await startYaoAgent(url, { app, binary: before });
    for (const work of compared) {
      const [then, now] = await rates([earlier, ours].map((server) => [server, work]));
      const result = `${times(now / then)} the earlier binary's ${figure(then, work)}`;
      yield { title: work.title, cells: [figure(now, work)], result };
    }
    await earlier.stop();
  }

  const variants = Object.entries(VARIANTS).flatMap(([name, works]) => (wanted(name) ? works : []));
  if (variants.length > 0) {
    const [plain, ...measured] = await rates([SHORT, ...variants].map((work) => [ours, work]));
    yield* variants.map((work, index) => share(work, measured[index], plain));
  }
  if (wanted("rules")) yield* underRules(url, ours, rates);
  if (wanted("compute")) yield await beside(servers, COMPUTE, rates);
  yield mockLoad(rounds.busiestMock);
  await Promise.all(servers.map((server) => server.stop()));
}

/** The app, with a copy of the assistant `hooks` for each of those models. */
function withCopiesOfHooks(modelUrls) {
  const app = mergeApps(APP);
  for (const [id, modelUrl] of Object.entries(modelUrls)) {
    cpSync(join(app, "assistants/hooks"), join(app, "assistants", id), { recursive: true });
    connect(app, id, modelUrl);
  }
  return app;
}

function trial(server, work) {
  const run = (seconds) => (work.isPaced ? tokensPerCpuSecond : requestsPerSecond)(server, work, seconds);
  return { run, rounds: server.isFramework ? FRAMEWORKS.rounds : undefined };
}

async function requestsPerSecond(server, work, seconds) {
  if (server.isFramework) return (await askRepeatedly(server, work, seconds)).rate;
  const rate = await flood(server, work, seconds);
  // wrk checks only how each answer ends.
  await ask(server, work.body, TOKENS, work.route);
  return rate;
}

async function tokensPerCpuSecond(server, work, seconds) {
  const before = server.cpuSeconds;
  const { answers } = await askRepeatedly(server, work, seconds);
  return (answers * TOKENS) / (server.cpuSeconds - before);
}

async function* underRules(url, plainServer, rates) {
  for (const [name, work] of Object.entries(RULES)) {
    const server = await startYaoAgent(url, { app: mergeApps(APP, join(BENCH, "rules", name)) });
    const [plain, rate] = await rates([plainServer, server].map((either) => [either, work]));
    await server.stop();
    yield share(work, rate, plain);
  }
}

const figure = (value, { isPaced }) => `${whole(value)}${isPaced ? " tokens/CPU s" : "/s"}`;

/** Our figure as a multiple of the peer's that `pick` picks, and that peer's name. */
function against(pick, [ours, ...peers]) {
  const best = pick(...peers);
  return { ratio: ours / best, peer: PEER_NAMES[peers.indexOf(best)] };
}

async function beside(servers, work, rates) {
  const values = await rates(servers.map((server) => [server, work]));
  const { ratio, peer } = against(Math.max, values);
  const unit = work.isPaced ? "tokens for each second of CPU" : "requests a second";
  return {
    title: work.title,
    cells: values.map((value) => figure(value, work)),
    result: `${times(ratio)} the fastest peer (${peer})`,
    ...(work.least && {
      target: `${work.least}x or more`,
      met: ratio >= work.least,
      panel: { unit: `${unit}; more is better`, values },
    }),
  };
}

function memory(values) {
  const { ratio, peer } = against(Math.min, values);
  return {
    title: "Peak memory over those runs",
    cells: values.map((mb) => `${whole(mb)} MB`),
    result: `${times(ratio)} the leanest peer (${peer})`,
    target: "1x or less",
    met: ratio <= 1,
    panel: { unit: "MB; less is better", values },
  };
}

async function protocols(servers, model) {
  const cells = [];
  for (const server of servers) {
    await ask(server, SHORT.body);
    cells.push(await (await fetch(`${model.plainUrl}/protocol`)).text());
  }
  return { title: "The protocol that each picked over TLS", cells };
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
