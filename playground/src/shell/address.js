// The address says which page is open, and with which filters, so that a reload, a link and Back all work.

import { useLayoutEffect, useState } from "../../vendor/libraries.js";

const PAGES = /** @type {const} */ (["run", "runs", "usage", "approvals"]);

/** @typedef {{ page: (typeof PAGES)[number] | "chat", parameters: URLSearchParams }} Place */

/** @returns {Place} */
export function currentPlace() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return { page: PAGES.find((page) => parameters.has(page)) ?? "chat", parameters };
}

export function usePlace() {
  const [place, setPlace] = useState(currentPlace);
  useLayoutEffect(() => {
    const update = () => setPlace(currentPlace());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return place;
}

/** Empty settings are left out. @param {"runs" | "usage" | "approvals"} page @param {Record<string, string>} settings */
export function pageAddress(page, settings = {}) {
  const query = new URLSearchParams(Object.entries(settings).filter(([, value]) => value)).toString();
  return query ? `#${page}&${query}` : `#${page}`;
}

/** @param {string} id */
export const runAddress = (id) => `#${new URLSearchParams({ run: id })}`;
