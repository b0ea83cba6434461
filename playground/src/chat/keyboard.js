// What the chat and the approvals share so that they can be used by keyboard alone.

import { useLayoutEffect, useRef } from "../../vendor/libraries.js";

/**
 * While an input method is composing, Enter and Escape are its own. Safari says so only by the code.
 *
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/**
 * Gives the ref for an element that may go away with the focus in it. `refocus` then says where that goes.
 *
 * @param {() => void} refocus
 */
export function useFocusFallback(refocus) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const latest = useRef(refocus);
  latest.current = refocus;
  useLayoutEffect(
    () => () => {
      // Once the page is drawn, so that the focus can go to what takes the element's place.
      if (element.current?.contains(document.activeElement)) queueMicrotask(latest.current);
    },
    [],
  );
  return element;
}

/** Gives the ref for a field that takes the focus when it appears, with the caret at its end. */
export function useAutofocus() {
  const field = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, []);
  return field;
}

/**
 * The keys of a field in a form. An Escape that is taken here does not stop the run.
 *
 * @param {{ onEnter?: () => void, onEscape?: () => void }} actions Shift+Enter still adds a line.
 */
export function onKeys({ onEnter, onEscape }) {
  return (/** @type {KeyboardEvent} */ event) => {
    const action = event.key === "Escape" ? onEscape : event.key === "Enter" && !event.shiftKey && onEnter;
    if (!action || isComposing(event)) return;
    event.preventDefault();
    // A key that is held would go on to submit the form that it has just opened.
    if (!event.repeat) action();
  };
}
