// A Node proxy with no framework and no checks: the hooks, one request upstream, one write for each read.
import { connect } from "node:http2";
import { ASSISTANTS, chunk, DONE, PROMPT, serve } from "./serve.js";

const { origin, pathname } = new URL(`${process.env.MODEL_URL}/chat/completions`);
const HEADERS = { ":method": "POST", ":path": pathname, "content-type": "application/json" };

// Node's defaults would hold replies back at 64 KB, and refuse requests once 10 MB of prompts are on their way.
const WINDOW = 4 << 20;
const upstream = connect(origin, { settings: { initialWindowSize: WINDOW }, maxSessionMemory: 1024 });
upstream.on("connect", () => upstream.setLocalWindowSize(WINDOW));

serve(({ model, messages }, response) => {
  const { Create, Next } = ASSISTANTS[model];
  const created = Create({}, messages);

  const call = upstream.request(HEADERS);
  let [unfinished, content] = ["", ""];
  call.setEncoding("utf8").on("data", (text) => {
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
  call.on("end", () => {
    Next({}, { completion: { content } });
    response.end(DONE);
  });
  call.on("error", (error) => response.destroy(error));
  call.end(JSON.stringify({ ...created, model: "mock", stream: true, messages: [PROMPT, ...created.messages] }));
});
