// The route of usage.

import { json } from "./request.js";

/** @import { UsageRow } from "../types" */

/** @param {string[]} groups @param {string} firstDay @returns {Promise<UsageRow[]>} */
export async function usage(groups, firstDay) {
  return (await json("GET", `usage?${new URLSearchParams({ group_by: groups.join(), start_time: firstDay })}`)).data;
}
