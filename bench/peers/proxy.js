// A Node proxy with no framework and no checks: the hooks, one request upstream, one write for each read.
import { Agent, request } from "node:http";
import { ASSISTANTS, chunk, DONE, PROMPT, serve } from "./serve.js";

const { hostname, port, pathname } = new URL(`${process.env.MODEL_URL}/chat/completions`);
const upstream = { hostname, port, path: pathname, method: "POST", agent: new Agent({ keepAlive: true }) };

serve(({ model, messages }, response) => {
  const { Create, Next } = ASSISTANTS[model];
  const created = Create({}, messages);

  const call = request(upstream, (reply) => {
    let [unfinished, content] = ["", ""];
    reply.setEncoding("utf8").on("data", (text) => {
      const events = (unfinished + text).split("\n\n");
      unfinished = events.pop();
      let chunks = "";
      for (const event of events) {
        const token = event.endsWith("}") && JSON.parse(event.slice("data: ".length)).choices[0]?.delta.content;
        if (!token) continue;
        content += token;
        chunks += chunk(model, token);
      }
      response.write(chunks);
    });
    reply.on("end", () => {
      Next({}, { completion: { content } });
      response.end(DONE);
    });
  });
  call.on("error", (error) => response.destroy(error));
  call.end(JSON.stringify({ ...created, model: "mock", stream: true, messages: [PROMPT, ...created.messages] }));
});
