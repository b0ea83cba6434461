// An approval among the messages of its turn.

import { html, useState } from "../../vendor/libraries.js";
import * as api from "../api/approvals.js";
import { hasStatus } from "../api/request.js";
import { reason } from "../format.js";
import { useLoaded } from "../ui.js";
import { ApprovalCard } from "./card.js";

/** @import { Decision } from "../types" */

/** The most that the server lists at once. */
const MOST_LISTED = 1000;

/**
 * @param {object} props
 * @param {string} props.id
 * @param {unknown} props.revision It is loaded again when this changes, as when somebody else has decided.
 * @param {() => void} props.onDecided
 */
export function ChatApproval({ id, revision, onDecided }) {
  const [tries, setTries] = useState(0);
  const reload = () => setTries((count) => count + 1);
  const { value, error } = useLoaded(() => load(id), [id, revision, tries]);

  /** @param {Decision} decision */
  async function decide(decision) {
    try {
      await api.decide(id, decision);
    } catch (error) {
      // If the run has ended, its turn says why.
      const hasEnded = hasStatus(error, 409) && ["cancelled", "expired"].includes((await api.approval(id)).status);
      if (!hasEnded) throw error;
    } finally {
      reload();
      onDecided();
    }
  }

  if (value)
    return html`<${ApprovalCard} approval=${value.approval} mayDecide=${value.mayDecide} onDecide=${decide} />`;
  // An old chat may have outlasted the record.
  if (!error || hasStatus(error, 404)) return null;
  return html`
    <div class="notice bad" role="alert">
      <p>The approval cannot be shown: ${reason(error)}</p>
      <button type="button" onClick=${reload}>Try again</button>
    </div>`;
}

/** The owner decides a call with no scope. One with a scope is listed only for those who have that. */
async function load(/** @type {string} */ id) {
  const approval = await api.approval(id);
  if (approval.status !== "waiting" || !approval.scope) return { approval, mayDecide: true };
  const { data, has_more } = await api.openApprovals(MOST_LISTED);
  return { approval, mayDecide: has_more || data.some((open) => open.id === id) };
}
