// Connects the page's buttons to the server.

import { city, settlement } from "./building.js";
import { more } from "./correction.js";
import { complain, show } from "./dialog.js";
import { byId, el, pad, write } from "./dom.js";
import { render, renderCharts } from "./render.js";
import { robber, seven } from "./robber.js";
import { address, follow, quoted, send } from "./server.js";
import { watchTheme } from "./theme.js";

/** @import { Desk } from "./dialog.js" */
/** @import { Link, View } from "./server.js" */

/** The same line again this soon is a bouncing finger. */
const BOUNCE_MS = 400;
/** After someone else's entry, a finger already on its way to Undo meant the one before. */
const NOTICE_MS = 700;

/** @type {Record<Link, string>} */
const LINK_NOTICES = {
  live: "",
  lost: "The server is out of reach, so this may be out of date. Trying again…",
  "shut out": "This link no longer opens the game. Scan the server's code again.",
};

/** @type {Desk | undefined} */
let desk;
/** @type {Link} */
let link = "live";
/** The lines on their way to the server. */
const sending = new Set();
let lastTaken = { line: "", revision: "", at: -Infinity };
let othersEnteredAt = -Infinity;

/**
 * Every entry says which game its sender saw, so that it can't undo or correct another.
 * @type {(view: View) => Desk}
 */
function deskAt(view) {
  /** @type {Desk["enter"]} */
  const enter = async (line) => {
    const bounced = line === lastTaken.line && performance.now() - lastTaken.at < BOUNCE_MS;
    if (sending.has(line) || bounced) return false;
    sending.add(line);
    document.body.classList.add("sending");
    const { revision = "", trouble } =
      link === "live"
        ? await send(line, view.revision)
        : { trouble: "Not entered: the server is out of reach." };
    sending.delete(line);
    document.body.classList.toggle("sending", sending.size > 0);
    if (!trouble) lastTaken = { line, revision, at: performance.now() };
    complain(trouble ?? "");
    return !trouble;
  };
  return { view, enter };
}

/** @type {(view: View) => void} */
function update(view) {
  const isOwn = sending.size > 0 || lastTaken.revision === view.revision;
  if (desk && desk.view.revision !== view.revision) {
    if (!isOwn) othersEnteredAt = performance.now();
    write("trouble", "");
  }
  desk = deskAt(view);
  render(desk);
}

/** @type {(number: number) => Promise<void>} */
async function roll(number) {
  const taken = await desk?.enter(String(number));
  if (taken && number === 7 && desk?.view.players.length) seven(desk);
}

/** @type {(desk: Desk) => void} */
function undo(desk) {
  if (performance.now() - othersEnteredAt > NOTICE_MS) desk.enter("u");
  else complain("Someone has just made an entry. Look at what Undo takes back now.");
}

/** @type {() => void} */
function invite() {
  const code = el("img", {
    class: "code",
    src: address("/page/invitation.svg"),
    alt: "QR code of this page",
  });
  show("Scan to join", code, el("p", { class: "hint" }, "The phone must be on the same Wi-Fi."));
}

byId("rolls").append(pad("Roll", roll));
for (const [id, act] of Object.entries({ settlement, city, robber, more, undo, invite })) {
  byId(id).addEventListener("click", () => desk && act(desk));
}
byId("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (byId("name"));
  const name = input.value;
  // Cleared at once, since the next name may be typed before the answer comes.
  input.value = "";
  input.focus();
  if (!(await desk?.enter(`p ${quoted(name)}`))) input.value ||= name;
});

const redraw = () => desk && renderCharts(desk.view);
addEventListener("resize", redraw);
watchTheme(redraw);
follow(update, (now) => {
  link = now;
  write("link", LINK_NOTICES[now]);
});
