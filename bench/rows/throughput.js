// Requests a second, tokens for each second of CPU, and the peak memory that they took.
import { ask, askRepeatedly, flood, TOKENS } from "../support/load.js";
import { Rounds } from "../support/rounds.js";
import { PEERS, startPeer, startYaoAgent } from "../support/servers.js";
import { times, whole } from "../support/statistics.js";
import { appWithCopies, appWithRules, COMPARED, COMPUTE, modelUrls, RULES, SHORT, VARIANTS } from "../support/work.js";

const PEER_NAMES = Object.keys(PEERS);
/** Many times slower than the others, so they get a longer warm-up, and one round to keep the run short. */
const FRAMEWORKS = { names: ["AI SDK", "Mastra"], rounds: [2, 3] };

export const charted = Object.keys(COMPARED);
export const names = [...charted, ...Object.keys(VARIANTS), "rules", "compute"];

export async function* measure({ model, wanted, quick, before }) {
  const urls = modelUrls(model);
  const [url, app] = [urls.hooks, appWithCopies(urls)];
  const ours = await startYaoAgent(url, { app });
  const servers = [ours];
  for (const name of [...charted, "compute"].some(wanted) ? PEER_NAMES : []) {
    const peer = await startPeer(name, urls);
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
    const server = await startYaoAgent(url, { app: appWithRules(name) });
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
