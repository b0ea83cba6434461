// node bench/train.js puts the binary through each kind of work, for scripts/build-guided. What is left out here is
// compiled for size and not for speed, so this is wider than the rows that have peers.
import * as growth from "./rows/growth.js";
import * as knowledge from "./rows/knowledge.js";
import { askRepeatedly, flood } from "./support/load.js";
import { startMix } from "./support/mix.js";
import { APP, startModel, startYaoAgent } from "./support/servers.js";
import { appWithCopies, appWithRules, COMPARED, COMPUTE, modelUrls, RULES, VARIANTS } from "./support/work.js";

const MIXED_REQUESTS = 3000;

const model = await startModel();
const urls = modelUrls(model);

async function train(app, works, seconds) {
  const server = await startYaoAgent(urls.hooks, { app });
  for (const work of works) {
    console.log(work.title);
    await (work.isPaced ? askRepeatedly(server, work, 3 * seconds) : flood(server, work, seconds));
  }
  await server.stop();
}

async function trainOnMix() {
  console.log("Tools, approvals, background runs and faults");
  const { server, sendUntil } = await startMix(urls.hooks, { connections: 16 });
  await sendUntil(MIXED_REQUESTS);
  await server.stop();
}

await train(appWithCopies(urls), Object.values(COMPARED), 5);
await train(APP, [...Object.values(VARIANTS).flat(), COMPUTE], 2);
for (const [name, work] of Object.entries(RULES)) await train(appWithRules(name), [work], 2);
await trainOnMix();
for (const group of [growth, knowledge]) {
  const wanted = (name) => name !== "startup";
  for await (const { title } of group.measure({ model, wanted, quick: true })) console.log(title);
}
process.exit(0);
