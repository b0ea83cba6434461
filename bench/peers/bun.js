// A Bun server with no framework and no checks: the hooks, one request upstream, one write for each read.
import { StringDecoder } from "node:string_decoder";
import { prepareAssistants } from "./assistants.js";
import { Turn } from "./turn.js";

const HEADERS = { "content-type": "application/json" };
const EVENT_STREAM = { headers: { "content-type": "text/event-stream" } };

function proxy(assistant) {
  const url = `${assistant.modelUrl}/chat/completions`;
  // Bun's `fetch` uses HTTP/2 only when asked to. With many open streams it costs less CPU than HTTP/1.1.
  const protocol = url.startsWith("https:") ? "http2" : "http1.1";
  return async (messages) => {
    const turn = new Turn(assistant);
    const reply = await fetch(url, { method: "POST", headers: HEADERS, body: turn.begin(messages), protocol });
    const [reader, decoder] = [reply.body.getReader(), new StringDecoder()];
    const pull = async (client) => {
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        client.write(turn.relay(decoder.write(read.value)));
      }
      client.write(turn.end());
      client.end();
    };
    // A direct stream writes to the socket with no queue between, and sends what one tick wrote together.
    return new Response(new ReadableStream({ type: "direct", pull }), EVENT_STREAM);
  };
}

const assistants = prepareAssistants(proxy);
const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  idleTimeout: 0,
  async fetch(request) {
    const { model, messages } = await request.json();
    return assistants[model](messages);
  },
});
console.log(`listening on http://127.0.0.1:${server.port}`);
