// Puts the game on the page.

import { settlement } from "./building.js";
import { correct } from "./correction.js";
import { button, byId, el, fill, tag, write } from "./dom.js";
import { address } from "./server.js";
import { theme } from "./theme.js";

/** @import { Desk } from "./dialog.js" */
/** @import { Holding, Player, View } from "./server.js" */

/** From this width of a chart, in pixels, it is drawn for a desktop. */
const WIDE_CHART = 620;
/** Past this many characters an answer needs smaller type to fit its box. */
const LONG_ANSWER = 80;

/** @type {(desk: Desk) => void} */
export function render(desk) {
  const { view } = desk;
  document.querySelector("main")?.removeAttribute("hidden");
  byId("invite").hidden = !view.invite;
  byId("setup").hidden = view.rolls > 0;
  byId("standings").hidden = view.rolls === 0 || view.players.length === 0;
  byId("past").hidden = view.entries.length === 0;
  for (const id of ["settlement", "city", "robber"]) {
    byId(id).toggleAttribute("disabled", view.players.length === 0);
  }
  for (const key of byId("rolls").querySelectorAll("button")) {
    key.classList.toggle("robbed", view.robber.includes(Number(key.dataset.number)));
  }
  write("answer", view.answer ?? "Add the players, then tap each roll.");
  byId("answer").classList.toggle("long", (view.answer ?? "").length > LONG_ANSWER);
  write("undo", view.undo ? `Undo: ${view.undo}` : "Nothing to undo");
  byId("undo").toggleAttribute("disabled", !view.undo);

  fill(
    byId("seats"),
    view.players.map((player) => seat(desk, player)),
  );
  fill(byId("players"), view.players.map(standing));
  fill(byId("history"), history(desk));
  fill(
    byId("verdict"),
    view.verdict.map((paragraph) => el("p", {}, paragraph)),
  );
  renderCharts(view);
}

/**
 * An image keeps its old picture until the new one has come, so nothing flickers.
 * @type {(view: View) => void}
 */
export function renderCharts({ charts, revision }) {
  const parent = byId("charts");
  while (parent.children.length < charts.length) parent.append(el("img", { class: "card" }));
  parent.querySelectorAll("img").forEach((image, place) => {
    const size = image.clientWidth >= WIDE_CHART ? "desktop" : "phone";
    const source = address(`/page/charts/${place}`, { theme: theme(), size, revision });
    const failed = image.complete && image.naturalWidth === 0;
    if (failed || image.getAttribute("src") !== source) image.src = source;
    image.alt = `Chart: ${charts[place]}`;
  });
  byId("sheet").setAttribute("href", address("/page/sheet.png", { theme: theme() }));
}

/** @type {(desk: Desk, player: Player) => HTMLElement} */
function seat(desk, player) {
  const add = button("+ Settlement", () => settlement(desk, { player: player.name, numbers: [] }), {
    "aria-label": `Settlement for ${player.name}`,
    "data-key": player.name,
  });
  return el("li", {}, el("div", {}, tag(player), holdings(player)), add);
}

/** @type {(player: Player) => HTMLElement} */
function standing(player) {
  const figures = [
    el("strong", {}, player.blessedness),
    el("span", { class: "hint" }, player.cards),
  ];
  const who = el("div", {}, tag(player), holdings(player));
  return el("li", {}, who, el("div", { class: "figures" }, ...figures));
}

/** @type {(player: Player) => HTMLElement} */
function holdings(player) {
  /** @type {(holding: Holding) => HTMLElement} */
  const chip = ({ number, held, blocked }) => {
    const notes = `${held > 1 ? `×${held}` : ""}${blocked ? ` (${blocked} blocked)` : ""}`;
    return el("span", blocked ? { class: "blocked" } : {}, String(number), el("small", {}, notes));
  };
  return el("div", { class: "holdings" }, ...player.holdings.map(chip));
}

/**
 * The newest entry first.
 * @type {(desk: Desk) => HTMLElement[]}
 */
function history(desk) {
  const rows = desk.view.entries.map((entry, index) => {
    const label = [el("span", { class: "hint" }, `${index + 1} `), el("span", {}, entry.words)];
    const open = () => correct(desk, index + 1, entry);
    return el("li", {}, button(label, open, { "data-key": String(index) }));
  });
  return rows.reverse();
}
