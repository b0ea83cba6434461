// Start-up, and what ten times the size costs.
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, conversation, payload } from "../support/load.js";
import { APP, scratchFolder, startPeer, startYaoAgent } from "../support/servers.js";
import { median, times, whole } from "../support/statistics.js";

export const names = ["startup", "scale"];

export async function* measure({ model, wanted, quick }) {
  const instant = (tokens) => `${model.url}/instant/${tokens}/v1`;
  const [starts, requests, size] = quick ? [1, 2, 5] : [5, 60, 100];
  const withAssistants = (count) => {
    const app = appOf(count);
    return coldStarts(() => startYaoAgent(instant(64), { app }), starts);
  };

  if (wanted("startup")) {
    const startSdk = () => startPeer("AI SDK", { hooks: instant(64) });
    yield* startup(size, await withAssistants(size), await coldStarts(startSdk, starts));
  }
  if (wanted("scale")) {
    const withMessages = (count) => warmRequests(instant(64), payload("hooks", conversation(count)), 64, requests);
    const withTokens = (count) => warmRequests(instant(count), payload("hooks"), count, requests);
    yield await tenfold("messages of 2 KB", size, withMessages);
    yield await tenfold("tokens", size * 10, withTokens);
    yield await tenfold("assistants, to the first answer", size, withAssistants);
  }
}

/** Copies of `hooks`, each with a source of its own. */
function appOf(count) {
  const root = scratchFolder();
  cpSync(join(APP, "connectors"), join(root, "connectors"), { recursive: true });
  for (let index = 0; index < count; index++) {
    const folder = join(root, "assistants", index === 0 ? "hooks" : `copy${index}`);
    cpSync(join(APP, "assistants/hooks"), folder, { recursive: true });
    appendFileSync(join(folder, "src/work.js"), `export const copy = ${index};\n`);
  }
  return root;
}

/** The time from spawning a server to the end of its first answer, and its memory when idle after that. */
async function coldStarts(start, count) {
  const [durations, sizes] = [[], []];
  while (durations.length < count) {
    const began = performance.now();
    const server = await start();
    await ask(server, payload("hooks"));
    durations.push(performance.now() - began);
    await sleep(300);
    sizes.push(server.residentMb);
    await server.stop();
  }
  return { ms: median(durations), mb: median(sizes) };
}

async function warmRequests(modelUrl, body, tokens, count) {
  const [server, durations] = [await startYaoAgent(modelUrl), []];
  while (durations.length < count) durations.push(await ask(server, body, tokens));
  const mb = server.peakMb;
  await server.stop();
  return { ms: median(durations), mb };
}

function* startup(count, ours, peer) {
  yield {
    title: `From start to the first answer, with ${count} assistants`,
    cells: [`${whole(ours.ms)} ms`, "", "", `${whole(peer.ms)} ms`],
    result: `${times(ours.ms / peer.ms)} the AI SDK`,
    target: "under 0.5x",
    met: ours.ms < peer.ms / 2,
  };
  const cells = [`${whole(ours.mb)} MB`, "", "", `${whole(peer.mb)} MB`];
  yield { title: "Idle memory after it", cells, target: "under 40 MB", met: ours.mb < 40 };
}

async function tenfold(what, size, cost) {
  const [small, large] = [await cost(size), await cost(size * 10)];
  const [time, memory] = [large.ms / small.ms, large.mb / small.mb];
  return {
    title: `${whole(size)} → ${whole(size * 10)} ${what}`,
    cells: [`${small.ms.toFixed(1)} → ${large.ms.toFixed(1)} ms, ${whole(small.mb)} → ${whole(large.mb)} MB`],
    result: `${times(time)} the time, ${times(memory)} the memory`,
    target: "10x or less",
    met: time <= 10 && memory <= 10,
  };
}
