// Requests to the server. Paths are relative, so that the playground also works behind a proxy's prefix.

const KEY_ITEM = "yao-agent.key";

export class ApiError extends Error {
  /** @param {number} status @param {string} message @param {string} [code] */
  constructor(status, message, code) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** @param {unknown} error @param {number} status */
export const hasStatus = (error, status) => error instanceof ApiError && error.status === status;

let keyInUse = new AbortController();

/** The API key. It is kept for this tab only. */
export const key = {
  get: () => sessionStorage.getItem(KEY_ITEM) ?? "",
  /** Another key is another user, so this ends every request that is under way. @param {string} value */
  set(value) {
    keyInUse.abort();
    keyInUse = new AbortController();
    sessionStorage.setItem(KEY_ITEM, value);
  },
};

/**
 * @param {string} method
 * @param {string} path
 * @param {{ body?: object, signal?: AbortSignal }} [options]
 */
export async function request(method, path, { body, signal: own } = {}) {
  const signal = AbortSignal.any(own ? [own, keyInUse.signal] : [keyInUse.signal]);
  const response = await fetch(`v1/${path}`, {
    method,
    signal,
    headers: {
      "content-type": "application/json",
      ...(key.get() && { authorization: `Bearer ${key.get()}` }),
    },
    body: JSON.stringify(body),
  }).catch((error) => {
    throw signal.aborted ? error : new ApiError(0, "The server cannot be reached.");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => undefined);
  const message = failure?.error?.message ?? `The server answered ${response.status}.`;
  throw new ApiError(response.status, message, failure?.error?.code);
}

/** @param {string} method @param {string} path @param {object} [body] */
export async function json(method, path, body) {
  return (await request(method, path, { body })).json();
}
