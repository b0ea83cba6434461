// A Mastra agent with no memory or tracing, with Create as an input processor and Next when the stream finishes.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { Agent } from "@mastra/core/agent";
import { DONE, PROMPT, prepareAssistants } from "./assistants.js";
import { serve } from "./serve.js";

function withMastra({ id, modelUrl, Create, Next, chunk }) {
  // Mastra keeps system messages apart from the others, which these hooks leave as they are.
  const processInputStep = ({ messages, systemMessages }) => {
    const created = Create({}, messages);
    const added = created.messages.filter(({ role }) => role === "system");
    return { systemMessages: [...systemMessages, ...added], modelSettings: { temperature: created.temperature } };
  };
  const agent = new Agent({
    id,
    name: id,
    instructions: PROMPT.content,
    model: createOpenAICompatible({ name: "mock", baseURL: modelUrl })("mock"),
    inputProcessors: [{ id: "create", processInputStep }],
  });
  const onFinish = ({ text }) => void Next({}, { completion: { content: text } });

  return async (messages, response) => {
    const result = await agent.stream(messages, { onFinish });
    for await (const token of result.textStream) response.write(chunk(token));
    response.end(DONE);
  };
}

serve(prepareAssistants(withMastra));
