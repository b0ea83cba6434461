// What the server is serving, kept up to date as its files are saved.

import * as api from "../api/assistants.js";
import { hasStatus } from "../api/request.js";
import { usePolled } from "../polled.js";

const DEV_PAUSE_MS = 700;
const PAUSE_MS = 5000;

export function useServer() {
  const { value: diagnostics, error } = usePolled(api.diagnostics, [], ({ value, error }) => {
    return !hasStatus(error, 401) && (value?.dev === false ? PAUSE_MS : DEV_PAUSE_MS);
  });
  const unauthorized = hasStatus(error, 401);
  const assistants = usePolled(
    async () => (diagnostics && !unauthorized ? api.assistants() : undefined),
    [diagnostics?.loaded_at, unauthorized],
    ({ error }) => Boolean(error) && PAUSE_MS,
  );
  return { diagnostics, assistants: assistants.value, error: error ?? assistants.error, unauthorized };
}
