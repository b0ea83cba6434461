// The model of the app in approvals/, and the bank that its tools call, as one server in this process.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { ending, newId, opening, token, toolCall } from "./chunks.js";

/** The tools that the model calls for the question `N`, in order. `pay` needs an approval. */
export const toolsFor = (question) => (question % 2 ? ["note"] : ["note", "pay"]);

/** The tools' results, which the model's answer repeats. */
export const resultsIn = (answer) => Array.from(answer.matchAll(/<(.*?)>/g), ([, result]) => result);

async function answer(body, response, pause) {
  const { messages } = JSON.parse(body);
  const [id, question] = [newId(), messages.find(({ role }) => role === "user").content];
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  const tool = toolsFor(question)[results.length];
  response.writeHead(200, { "content-type": "text/event-stream" }).write(opening(id));
  await pause(30);
  if (tool)
    return response.end(toolCall(id, `bank__${tool}`, { entry: `${tool} ${question}` }) + ending(id, 1, "tool_calls"));
  for (const result of results) {
    response.write(token(id, `<${result}>`));
    await pause(60);
  }
  response.end(ending(id, results.length));
}

/** `books` has how often each call has reached the bank, by its entry. `pause(mostMs)` is awaited between steps. */
export async function startBank(pause = () => {}) {
  const books = new Map();
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    if (request.url !== "/book") return answer(body, response, pause);
    books.set(body, (books.get(body) ?? 0) + 1);
    await pause(30);
    response.end();
  });
  // Closing an idle connection could cut off a call that is just being sent.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { modelUrl: `http://127.0.0.1:${server.address().port}/v1`, books };
}
