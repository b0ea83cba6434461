// What every peer serves: the same hooks that yao-agent runs, each assistant's model, and the events of an answer.
import * as compute from "../app/assistants/compute/src/work.js";
import * as hooks from "../app/assistants/hooks/src/work.js";

export const PROMPT = { role: "system", content: "Be brief." };
export const DONE = "data: [DONE]\n\n";

/** All of a chunk but its text is the same each time, so only that is encoded. */
function chunkWriter(model) {
  const choices = [{ index: 0, delta: { content: "TEXT" }, finish_reason: null }];
  const sample = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 0, model, choices };
  const [start, end] = `data: ${JSON.stringify(sample)}\n\n`.split('"TEXT"');
  return (text) => start + JSON.stringify(text) + end;
}

/** Gives what `prepare` makes of each assistant, by its id. */
export function prepareAssistants(prepare) {
  const prepared = Object.entries(JSON.parse(process.env.MODEL_URLS)).map(([id, modelUrl]) => {
    const { Create, Next } = id === "compute" ? compute : hooks;
    return [id, prepare({ id, modelUrl, Create, Next, chunk: chunkWriter(id) })];
  });
  return Object.fromEntries(prepared);
}
