// Many requests open at once. The model answers none until all have reached it, so they truly overlap.
import { crowd, payload, ROUTE } from "../support/load.js";
import { startYaoAgent } from "../support/servers.js";
import { percentile, whole } from "../support/statistics.js";

export const names = ["streams", "waiting"];

export async function* measure({ model, wanted, quick }) {
  if (wanted("streams")) yield* streams(model, quick ? 50 : 5000, quick ? 10 : 200);
  if (wanted("waiting")) yield await waitingClassAgents(model, quick ? 50 : 1000);
}

async function through(modelUrl, assistant, count, tokens) {
  const server = await startYaoAgent(modelUrl);
  const result = await crowd(server.url + ROUTE, payload(assistant), count, tokens);
  const peakMb = server.peakMb;
  await server.stop();
  return { ...result, peakMb };
}

function held(title, count, measured, limitMb) {
  return {
    title,
    cells: [`${whole(measured.peakMb)} MB`],
    result: `${count - measured.whole} dropped`,
    target: `under ${limitMb} MB, none dropped`,
    met: measured.peakMb < limitMb && measured.whole === count,
  };
}

/** The same crowd twice: straight to the model, and through the server. */
async function paced(model, count, tokens) {
  const url = `${model.url}/paced/${count}/${tokens}/20/v1`;
  const direct = await crowd(`${url}/chat/completions`, payload("mock"), count, tokens);
  return { direct, served: await through(url, "hooks", count, tokens) };
}

function delay(title, { direct, served }) {
  const [alone, ours] = [direct, served].map(({ delays }) => percentile(delays, 0.99) ?? Number.NaN);
  return {
    title,
    cells: [`${ours.toFixed(1)} ms`],
    result: `${(ours - alone).toFixed(1)} ms over the ${alone.toFixed(1)} ms with no server between`,
  };
}

async function* streams(model, count, tokens) {
  const all = await paced(model, count, tokens);
  const line = held(`${whole(count)} open streams, 20 tokens a second each`, count, all.served, 350);
  yield { ...line, result: `${line.result}, at ${all.served.rate.toFixed(1)} tokens a second` };
  yield delay("Their p99 delay, from the model's write to the client's read", all);
  yield delay(`The same delay with ${whole(count / 5)} streams`, await paced(model, count / 5, tokens));
}

async function waitingClassAgents(model, count) {
  const served = await through(`${model.url}/paced/${count}/4/2/v1`, "class", count, 4);
  return held(`${whole(count)} class agents waiting on a slow model`, count, served, 400);
}
