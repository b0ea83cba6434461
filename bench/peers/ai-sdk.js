// The Vercel AI SDK, with Create as a middleware and Next when the stream finishes.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { streamText, wrapLanguageModel } from "ai";
import { DONE, PROMPT, prepareAssistants } from "./assistants.js";
import { serve } from "./serve.js";

function withSdk({ modelUrl, Create, Next, chunk }) {
  const transformParams = async ({ params }) => {
    const { messages, temperature } = Create({}, params.prompt);
    return { ...params, prompt: messages, temperature };
  };
  const model = wrapLanguageModel({
    model: createOpenAICompatible({ name: "mock", baseURL: modelUrl })("mock"),
    middleware: { specificationVersion: "v3", transformParams },
  });
  const onFinish = ({ text }) => Next({}, { completion: { content: text } });

  return async (messages, response) => {
    const result = streamText({ model, system: PROMPT.content, messages, onFinish });
    for await (const token of result.textStream) response.write(chunk(token));
    response.end(DONE);
  };
}

serve(prepareAssistants(withSdk));
