// The routes of recorded runs.

import { json } from "./request.js";

/** @import { Replay, Run, RunList } from "../types" */

/** @param {string} id */
const route = (id) => `runs/${encodeURIComponent(id)}`;

/** @param {Record<string, string>} filters @returns {Promise<RunList>} */
export const runs = (filters) => json("GET", `runs?${new URLSearchParams({ ...filters, limit: "50" })}`);

/** @param {string} id @returns {Promise<Run>} */
export const run = (id) => json("GET", route(id));

/** @param {string} id @param {boolean} live @returns {Promise<Replay>} */
export const replay = (id, live) => json("POST", `${route(id)}/replay`, { live });

/**
 * @param {string} id @param {boolean} overwrite
 * @returns {Promise<{ path: string, id: string, replaced: boolean, needs: string[], variables: string[] }>}
 */
export const saveAsTest = (id, overwrite) => json("POST", `${route(id)}/save`, overwrite ? { overwrite } : {});
