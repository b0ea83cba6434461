// Reads the conversation out of a request, in Chat Completions', Responses' or Anthropic's format.

import { show } from "../format.js";

/** @import { Fields } from "../types" */

/** Anthropic has the system prompt beside the messages, and Responses may. @param {Fields} request */
export function conversationOf({ system, instructions, messages, input = messages }) {
  const prompts = [system, instructions].filter(Boolean).map((content) => ({ role: "system", content }));
  const rest = typeof input === "string" ? [{ role: "user", content: input }] : input;
  return [...prompts, ...(Array.isArray(rest) ? rest : [])].map(line);
}

/** @param {Fields} message */
function line(message) {
  const { type, role, name, arguments: args, output, content, summary, tool_calls: calls } = message ?? {};
  if (type === "function_call") return { label: "assistant", text: `${name}(${args})` };
  if (type === "function_call_output") return { label: "tool", text: textOf(output) };
  const asked = (calls ?? []).map(
    (/** @type {Fields} */ call) => `${call.function?.name}(${call.function?.arguments})`,
  );
  return { label: show(role ?? type), text: [textOf(content ?? summary), ...asked].filter(Boolean).join("\n") };
}

/** @param {unknown} content @returns {string} */
function textOf(content) {
  return Array.isArray(content) ? content.map(partText).join("\n") : show(content ?? "");
}

/** @param {Fields} part */
function partText(part) {
  if (part?.type === "tool_use") return `${part.name}(${JSON.stringify(part.input)})`;
  if (part?.type === "tool_result") return `[tool result] ${textOf(part.content)}`;
  return show(part?.text ?? `[${part?.type}]`);
}
