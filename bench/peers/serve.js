// What the two peers share: a plain `node:http` server, and the same hooks that yao-agent runs.
import { createServer } from "node:http";
import * as compute from "../app/assistants/compute/src/work.js";
import * as hooks from "../app/assistants/hooks/src/work.js";

export const ASSISTANTS = { hooks, compute };
export const PROMPT = { role: "system", content: "Be brief." };
export const DONE = "data: [DONE]\n\n";

export function chunk(model, content) {
  const choice = { index: 0, delta: { content }, finish_reason: null };
  const body = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 0, model, choices: [choice] };
  return `data: ${JSON.stringify(body)}\n\n`;
}

export function serve(answer) {
  const server = createServer((request, response) => {
    const parts = [];
    request.on("data", (part) => parts.push(part));
    request.on("end", () => {
      response.setHeader("content-type", "text/event-stream");
      answer(JSON.parse(Buffer.concat(parts).toString()), response);
    });
  });
  server.listen(0, "127.0.0.1", () => console.log(`listening on http://127.0.0.1:${server.address().port}`));
}
