// The Vercel AI SDK, with Create as a middleware and Next when the stream finishes.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { streamText, wrapLanguageModel } from "ai";
import { ASSISTANTS, chunk, DONE, PROMPT, serve } from "./serve.js";

const provider = createOpenAICompatible({ name: "mock", baseURL: process.env.MODEL_URL });

function withCreate(Create) {
  const transformParams = async ({ params }) => {
    const { messages, temperature } = Create({}, params.prompt);
    return { ...params, prompt: messages, temperature };
  };
  return wrapLanguageModel({ model: provider("mock"), middleware: { specificationVersion: "v3", transformParams } });
}

const models = Object.fromEntries(Object.entries(ASSISTANTS).map(([id, { Create }]) => [id, withCreate(Create)]));

serve(async ({ model, messages }, response) => {
  const onFinish = ({ text }) => ASSISTANTS[model].Next({}, { completion: { content: text } });
  const result = streamText({ model: models[model], system: PROMPT.content, messages, onFinish });
  for await (const token of result.textStream) response.write(chunk(model, token));
  response.end(DONE);
});
