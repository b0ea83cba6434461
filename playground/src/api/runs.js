// The routes of recorded runs.

import { json } from "./request.js";

/** @import { Replay, Run } from "../types" */

/** @param {string} requestId @returns {Promise<Run>} */
export const run = (requestId) => json("GET", `runs/${requestId}`);

/** @param {string} requestId @param {boolean} live @returns {Promise<Replay>} */
export const replay = (requestId, live) => json("POST", `runs/${requestId}/replay`, { live });

/** @param {string} requestId @returns {Promise<{ path: string, id: string }>} */
export const saveAsTest = (requestId) => json("POST", `runs/${requestId}/save`, {});
