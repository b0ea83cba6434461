// A search by words over a large knowledge/, timed by the client, with the request and the hook around it.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROUTE } from "../support/load.js";
import { scratchFolder, startYaoAgent } from "../support/servers.js";
import { median, percentile, whole } from "../support/statistics.js";

const VOCABULARY = 50_000;
const LIMIT_MS = 20;
const HOOK = `export function Create(ctx, messages) {
  const { total, error } = ctx.search.KB(messages[0].content);
  ctx.Send(error ?? String(total));
}`;

export const names = ["knowledge"];

export async function* measure({ model, quick }) {
  const [pages, searches] = quick ? [100, 10] : [10_000, 300];
  const [words, app] = [zipfWords(), scratchFolder()];
  const write = (path, text) => {
    const file = join(app, "assistants/library", path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  };
  write("package.yao", JSON.stringify({ name: "Library", knowledge: true }));
  write("src/index.ts", HOOK);
  for (let page = 0; page < pages; page++) {
    const sections = Array.from({ length: 3 }, () => `## ${words(3)}\n\n${words(100)}.\n`);
    write(`knowledge/${page % 100}/${page}.md`, `# ${words(4)}\n\n${sections.join("\n")}`);
  }

  const store = join(scratchFolder(), "store.db");
  const firstAnswer = async () => {
    const began = performance.now();
    const server = await startYaoAgent(model.url, { app, store });
    await search(server, words(6));
    return { server, seconds: ((performance.now() - began) / 1000).toFixed(1) };
  };
  const fresh = await firstAnswer();
  await fresh.server.stop();
  const { server, seconds } = await firstAnswer();
  const durations = [];
  while (durations.length < searches) durations.push(await search(server, words(6)));
  await server.stop();

  yield {
    title: `A search of ${whole(pages)} pages, with its request`,
    cells: [`${median(durations).toFixed(1)} ms`],
    result: `p99 ${percentile(durations, 0.99).toFixed(1)} ms`,
    target: `under ${LIMIT_MS} ms`,
    met: median(durations) < LIMIT_MS,
  };
  yield {
    title: "From start to their first search",
    cells: [`${fresh.seconds} s`],
    result: `${seconds} s when no page has changed`,
  };
}

/** Gives a function from a count to that many words, drawn by Zipf's law, the same in every run. */
function zipfWords() {
  let seed = 1;
  const word = () => {
    seed = (seed * 48_271) % 0x7fff_ffff;
    return `w${Math.floor(VOCABULARY ** (seed / 0x7fff_ffff)).toString(36)}`;
  };
  return (count) => Array.from({ length: count }, word).join(" ");
}

/** Gives the milliseconds that it took. Throws unless it found something. */
async function search(server, query) {
  const body = JSON.stringify({ model: "library", messages: [{ role: "user", content: query }] });
  const began = performance.now();
  const reply = await (await fetch(server.url + ROUTE, { method: "POST", body })).json();
  const took = performance.now() - began;
  if (!(Number(reply.choices?.[0].message.content) > 0)) throw new Error(`no hits: ${JSON.stringify(reply)}`);
  return took;
}
