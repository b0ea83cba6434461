// The page of the calls that wait for this key's decision, whoever's run they are in.

import { html, useRef, useState } from "../../vendor/libraries.js";
import * as api from "../api/approvals.js";
import { ApiError } from "../api/request.js";
import { useFocusFallback } from "../chat/keyboard.js";
import { reason } from "../format.js";
import { usePolled } from "../polled.js";
import { ApprovalCard } from "./card.js";

/** @import { Approval, Decision } from "../types" */

const POLL_MS = 2000;
const MOST_SHOWN = 100;

export function ApprovalQueue() {
  const [decisions, setDecisions] = useState(0);
  const { value: list, error } = usePolled(
    () => api.openApprovals(MOST_SHOWN),
    [decisions],
    () => POLL_MS,
  );
  const [outcome, setOutcome] = useState("");
  const page = useRef(/** @type {HTMLElement | null} */ (null));

  /** @param {Approval} approval @param {Decision} decision */
  async function decide({ id, tool, user_id }, decision) {
    try {
      await api.decide(id, decision);
      setOutcome(`${decision.approved ? "Approved" : "Denied"} ${tool} for ${user_id}.`);
    } catch (error) {
      // A call that is closed leaves the list, so its card cannot say why.
      if (!(error instanceof ApiError && [404, 409].includes(error.status))) throw error;
      setOutcome(`Your decision on ${tool} for ${user_id} came too late: ${error.message}.`);
    }
    setDecisions((count) => count + 1);
  }

  /** To a card and not to its button, so that one key press too many approves nothing. @param {number} at */
  function focusNear(at) {
    const places = [...(page.current?.querySelectorAll(/** @type {"section"} */ ("section, .queue-empty")) ?? [])];
    (places[at] ?? places.at(-1))?.focus();
  }

  const row = (/** @type {Approval} */ approval, /** @type {number} */ at) => html`
    <${Row} key=${approval.id} approval=${approval} onDecide=${decide} refocus=${() => focusNear(at)} />`;
  return html`
    <div class="queue" ref=${page}>
      <p class="hint">Tool calls that wait for your decision, oldest first.</p>
      <p class="queue-outcome" role="status">${outcome}</p>
      ${error && html`<p class="notice bad" role="alert">${reason(error)}</p>`}
      <ul>${list?.data.map(row)}</ul>
      ${list?.data.length === 0 && html`<p class="queue-empty" tabindex="-1">Nothing is waiting.</p>`}
      ${list?.has_more && html`<p class="hint">These are the oldest ${MOST_SHOWN}. More follow as they are decided.</p>`}
    </div>`;
}

/**
 * @param {object} props
 * @param {Approval} props.approval
 * @param {(approval: Approval, decision: Decision) => Promise<void>} props.onDecide
 * @param {() => void} props.refocus
 */
function Row({ approval, onDecide, refocus }) {
  const decide = (/** @type {Decision} */ decision) => onDecide(approval, decision);
  return html`
    <li ref=${useFocusFallback(refocus)}><${ApprovalCard} approval=${approval} mayDecide namesUser onDecide=${decide} /></li>`;
}
