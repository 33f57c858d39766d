// The one dialog, in which every entry of more than one tap is made.

import { byId, el, write } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { View } from "./server.js" */
/**
 * What a dialog works with: the game as it stood when it opened, and a way to enter a line, which
 * resolves to whether it was taken.
 * @typedef {{ view: View, enter: (line: string) => Promise<boolean> }} Desk
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
byId("close").addEventListener("click", close);

// The second half of a double tap would land on whatever the next step has put under the finger.
const DOUBLE_TAP_MS = 400;
let shownAt = 0;
dialog.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.timeStamp - shownAt < DOUBLE_TAP_MS) event.stopPropagation();
  },
  { capture: true },
);

/**
 * Opens the dialog, or moves it to its next step.
 * @type {(title: string, ...body: Child[]) => void}
 */
export function show(title, ...body) {
  write("dialog-title", title);
  write("dialog-trouble", "");
  byId("dialog-body").replaceChildren(...body);
  shownAt = performance.now();
  if (!dialog.open) dialog.showModal();
  byId("dialog-title").focus();
}

/** @type {() => void} */
export function close() {
  dialog.close();
}

/**
 * Says why an entry was not taken, where the user is looking. An empty text clears it.
 * @type {(text: string) => void}
 */
export function complain(text) {
  write("trouble", dialog.open ? "" : text);
  write("dialog-trouble", dialog.open ? text : "");
  if (text) byId(dialog.open ? "dialog-trouble" : "trouble").scrollIntoView({ block: "nearest" });
}

/**
 * Enters a line, and goes on to `next` if it was taken.
 * @type {(desk: Desk, line: string, next?: () => void) => Promise<void>}
 */
export async function finish(desk, line, next = close) {
  if (await desk.enter(line)) next();
}

/**
 * A text field with its button.
 * @type {(label: string, action: string, attributes: Record<string, string>, take: (text: string) => unknown) => HTMLElement}
 */
export function field(label, action, attributes, take) {
  const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false", required: "" };
  const input = el("input", { "aria-label": label, placeholder: label, ...plain, ...attributes });
  const form = el("form", { class: "field" }, input, el("button", { type: "submit" }, action));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    take(input.value);
  });
  return form;
}
