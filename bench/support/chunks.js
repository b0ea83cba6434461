// The events of a streamed completion, with the fields that OpenAI sends.
import { randomBytes } from "node:crypto";

const LETTERS = randomBytes(3000).toString("base64").replace(/[+/]/g, "");
const CREATED = Math.floor(Date.now() / 1000);

const below = (limit) => Math.floor(Math.random() * limit);

function letters(count) {
  const start = below(LETTERS.length - count);
  return LETTERS.slice(start, start + count);
}

export const newId = () => `chatcmpl-${letters(29)}`;

/** `obfuscation` is random padding, so that no two chunks differ only in their text. */
function event(id, choices, usage = "null") {
  return (
    `data: {"id":"${id}","object":"chat.completion.chunk","created":${CREATED},"model":"mock",` +
    `"service_tier":"default","system_fingerprint":"fp_0123456789","choices":[${choices}],"usage":${usage},` +
    `"obfuscation":"${letters(below(16))}"}\n\n`
  );
}

const choice = (delta, reason = "null") => `{"index":0,"delta":${delta},"logprobs":null,"finish_reason":${reason}}`;

export const opening = (id) => event(id, choice('{"role":"assistant","content":"","refusal":null}'));

export const word = (index) => `word${index}${index % 12 === 11 ? "." : ""} `;

export const token = (id, text) => event(id, choice(`{"content":"${text}"}`));

export function toolCall(id, name, args) {
  const call = {
    index: 0,
    id: `call_${letters(24)}`,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  };
  return event(id, choice(JSON.stringify({ tool_calls: [call] })));
}

export function ending(id, tokens, reason = "stop") {
  const usage = JSON.stringify({ prompt_tokens: 20, completion_tokens: tokens, total_tokens: 20 + tokens });
  return `${event(id, choice("{}", `"${reason}"`))}${event(id, "", usage)}data: [DONE]\n\n`;
}
