// A Node proxy with no framework and no checks: the hooks, one request upstream, one write for each read.
import { Agent, request } from "node:http";
import { connect } from "node:http2";
import { prepareAssistants } from "./assistants.js";
import { serve } from "./serve.js";
import { Turn } from "./turn.js";

const HEADERS = { "content-type": "application/json" };
// Node's defaults would hold replies back at 64 KB, and refuse requests once 10 MB of prompts are on their way.
const WINDOW = 4 << 20;

function overHttp2({ origin, pathname }) {
  const headers = { ":method": "POST", ":path": pathname, ...HEADERS };
  const session = connect(origin, { settings: { initialWindowSize: WINDOW }, maxSessionMemory: 1024 });
  session.on("connect", () => session.setLocalWindowSize(WINDOW));
  return (read) => {
    const call = session.request(headers);
    read(call);
    return call;
  };
}

function overHttp1({ hostname, port, pathname }) {
  const agent = new Agent({ keepAlive: true });
  const options = { hostname, port, path: pathname, method: "POST", headers: HEADERS, agent };
  return (read) => request(options, read);
}

function proxy(assistant) {
  const url = new URL(`${assistant.modelUrl}/chat/completions`);
  const callModel = url.protocol === "https:" ? overHttp2(url) : overHttp1(url);
  return (messages, response) => {
    const turn = new Turn(assistant);
    const call = callModel((reply) => {
      reply.setEncoding("utf8").on("data", (text) => response.write(turn.relay(text)));
      reply.on("end", () => response.end(turn.end()));
    });
    call.on("error", (error) => response.destroy(error)).end(turn.begin(messages));
  };
}

serve(prepareAssistants(proxy));
