// The routes of calls that wait for a person.

import { request } from "./request.js";

/** @import { Approval, ApprovalRecord, Decision } from "../types" */

/**
 * `JSON.parse`, but a long whole number keeps its digits where the browser allows: a call's arguments must be shown,
 * and sent back, as the tool will get them.
 *
 * @param {string} text
 */
export function parseExactly(text) {
  const { rawJSON } = /** @type {{ rawJSON?: (text: string) => unknown }} */ (JSON);
  /** @param {string} _name @param {unknown} value @param {{ source?: string }} [context] */
  const keepDigits = (_name, value, context) =>
    rawJSON && context?.source && Number.isInteger(value) && !Number.isSafeInteger(value)
      ? rawJSON(context.source)
      : value;
  return JSON.parse(text, keepDigits);
}

const get = async (/** @type {string} */ path) => parseExactly(await (await request("GET", path)).text());

/**
 * The oldest of the calls that this key may decide.
 *
 * @param {number} limit @returns {Promise<{ data: Approval[], has_more: boolean }>}
 */
export const openApprovals = (limit) => get(`approvals?limit=${limit}`);

/** @param {string} id @returns {Promise<ApprovalRecord>} */
export const approval = (id) => get(`approvals/${encodeURIComponent(id)}`);

/** Returns as soon as the decision stands, while the run goes on. @param {string} id @param {Decision} decision */
export async function decide(id, decision) {
  const { body } = await request("POST", `approvals/${encodeURIComponent(id)}`, {
    body: { ...decision, stream: true },
  });
  body?.cancel().catch(() => {});
}
