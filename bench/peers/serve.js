// The plain `node:http` server of the three peers that run on Node.
import { createServer } from "node:http";

/** `assistants` has a function `(messages, response)` for each id. */
export function serve(assistants) {
  const server = createServer((request, response) => {
    const parts = [];
    request.on("data", (part) => parts.push(part));
    request.on("end", () => {
      const { model, messages } = JSON.parse(Buffer.concat(parts).toString());
      response.setHeader("content-type", "text/event-stream");
      assistants[model](messages, response);
    });
  });
  // A busy server's timer could close a connection on which a request already waits.
  server.keepAliveTimeout = 0;
  server.listen(0, "127.0.0.1", () => console.log(`listening on http://127.0.0.1:${server.address().port}`));
}
