// The routes of assistants.

import { json } from "./request.js";

/** @import { Assistant, Diagnostics } from "../types" */

/**
 * Every assistant that this key may talk to. `models` has all their ids; the other route has their descriptions.
 *
 * @returns {Promise<Assistant[]>}
 */
export async function assistants() {
  /** @type {{ data: { id: string }[] }} */
  const models = await json("GET", "models");
  /** @type {Map<string, Assistant>} */
  const described = new Map();
  const locale = encodeURIComponent(navigator.language.toLowerCase());
  for (let page = 1; page > 0; ) {
    const query = `select=assistant_id,name,description,placeholder&locale=${locale}&pagesize=100&page=${page}`;
    const { data, next } = await json("GET", `agent/assistants?${query}`);
    for (const assistant of data) described.set(assistant.assistant_id, assistant);
    page = next;
  }
  const others = models.data.filter(({ id }) => !described.has(id));
  return [...described.values(), ...others.map(({ id }) => ({ assistant_id: id }))];
}

/** @returns {Promise<Diagnostics>} */
export const diagnostics = () => json("GET", "diagnostics");
