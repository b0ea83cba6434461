// What the two hand-written servers do with one request, apart from its input and output.
import { DONE, PROMPT } from "./assistants.js";

export class Turn {
  #assistant;
  #unfinished = "";
  #content = "";

  constructor(assistant) {
    this.#assistant = assistant;
  }

  /** Runs Create, and gives the body of the request to the model. */
  begin(messages) {
    const created = this.#assistant.Create({}, messages);
    return JSON.stringify({ ...created, model: "mock", stream: true, messages: [PROMPT, ...created.messages] });
  }

  /** Gives the client's events for one read from the model. */
  relay(text) {
    const received = this.#unfinished + text;
    let events = "";
    let start = 0;
    for (let end = received.indexOf("\n\n"); end !== -1; end = received.indexOf("\n\n", start)) {
      const data = received.slice(start + "data: ".length, end);
      start = end + 2;
      const token = data !== "[DONE]" && JSON.parse(data).choices[0]?.delta.content;
      if (!token) continue;
      this.#content += token;
      events += this.#assistant.chunk(token);
    }
    this.#unfinished = received.slice(start);
    return events;
  }

  /** Runs Next, and gives the last event. */
  end() {
    this.#assistant.Next({}, { completion: { content: this.#content } });
    return DONE;
  }
}
