// Runs that wait for an approval. Each is on disk, and should hold nothing in memory.
import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import { GREETING, ROUTE } from "../support/load.js";
import { APPROVALS_APP, startYaoAgent } from "../support/servers.js";
import { whole } from "../support/statistics.js";

const CONNECTIONS = 32;
const LIMIT_MB = 20;

export const names = ["paused"];

export async function* measure({ model, quick }) {
  const count = quick ? 100 : 10_000;
  const [server, agent] = [
    await startYaoAgent(`${model.url}/calling/v1`, { app: APPROVALS_APP }),
    new Agent({ keepAlive: true }),
  ];
  const body = JSON.stringify({ model: "shop", messages: GREETING });
  const pause = () =>
    new Promise((answered, failed) =>
      request(server.url + ROUTE, { method: "POST", agent }, answered)
        .on("error", failed)
        .end(body),
    )
      .then(json)
      .then((reply) => reply.approvals?.length === 1);

  // One run first, so that what any request loads is not counted.
  await pause();
  const [before, started] = [server.residentMb, performance.now()];
  let [sent, waiting] = [0, 0];
  const client = async () => {
    while (sent++ < count) if (await pause()) waiting++;
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, client));
  const [added, seconds] = [server.residentMb - before, (performance.now() - started) / 1000];
  agent.destroy();
  await server.stop();
  yield {
    title: `${whole(count)} runs waiting for an approval`,
    cells: [`${whole(added)} MB more`],
    result: `${count - waiting} dropped, at ${whole(count / seconds)} a second`,
    target: `under ${LIMIT_MB} MB, none dropped`,
    met: added < LIMIT_MB && waiting === count,
  };
}
