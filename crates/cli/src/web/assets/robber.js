// The robber's three steps, and the discards on a 7.

import { close, field, finish, show } from "./dialog.js";
import { button, choices, el, fill, pad, tag } from "./dom.js";
import { quoted } from "./server.js";

/** @import { Desk } from "./dialog.js" */
/** @import { Player } from "./server.js" */

/** Half of a hand of 8 to 23 cards. */
const USUAL_DISCARDS = [4, 5, 6, 7, 8, 9, 10, 11];

/**
 * `discards` are those entered so far.
 * @type {(desk: Desk, discards?: Map<Player, string>) => void}
 */
export function seven(desk, discards = new Map()) {
  const players = desk.view.players.map((player) => {
    const done = discards.has(player) ? [el("small", {}, `discarded ${discards.get(player)}`)] : [];
    /** @type {(cards: string) => void} */
    const back = (cards) => seven(desk, discards.set(player, cards));
    return button([tag(player), ...done], () => howMany(desk, player, back));
  });
  show(
    "A 7!",
    el("h3", {}, "Does anyone discard?"),
    choices("Discards", players),
    el("h3", {}, "Where does the robber go?"),
    hexes(desk),
  );
}

/** @type {(desk: Desk) => void} */
export function robber(desk) {
  show("Where does the robber go?", hexes(desk));
}

/** @type {(desk: Desk) => void} */
export function discard(desk) {
  const players = desk.view.players.map((player) =>
    button(tag(player), () => howMany(desk, player, close)),
  );
  show("Who discards?", choices("Discards", players));
}

/**
 * `victims` are those on the robber's hex, where that is known.
 * @type {(desk: Desk, victims?: Player[]) => void}
 */
export function theft(desk, victims = desk.view.players) {
  const rows = victims.flatMap((victim) => {
    const thieves = desk.view.players
      .filter((thief) => thief !== victim)
      .map((thief) =>
        button(tag(thief), () => finish(desk, `r ${quoted(victim.name)} ${quoted(thief.name)}`), {
          "aria-label": `${thief.name} stole from ${victim.name}`,
        }),
      );
    return [
      el("h3", {}, "Who stole from ", tag(victim), "?"),
      choices(`From ${victim.name}`, thieves),
    ];
  });
  show("The theft", ...rows, button("Nobody stole", close, { class: "wide" }));
}

/** @type {(desk: Desk) => HTMLElement} */
function hexes(desk) {
  const desert = button("Desert", () => finish(desk, "r", () => theft(desk)), { class: "middle" });
  return pad("Hex", (number) => whoIsThere(desk, number), desert);
}

/**
 * Two hexes share most numbers, so the user says which of the holdings are on this one.
 * @type {(desk: Desk, number: number) => void}
 */
function whoIsThere(desk, number) {
  /** @type {Map<Player, number>} */
  const blocked = new Map();
  const rows = desk.view.players.flatMap((player) => {
    const held = player.holdings.find((holding) => holding.number === number)?.held;
    if (!held) return [];
    const counts = choices(`Holdings of ${player.name}`, []);
    /** @type {(chosen: number) => void} */
    const choose = (chosen) => {
      blocked.set(player, chosen);
      const options = Array.from({ length: held + 1 }, (_, count) =>
        button(count ? String(count) : "Not here", () => choose(count), {
          "aria-pressed": String(count === chosen),
          "data-key": String(count),
        }),
      );
      fill(counts, options);
    };
    choose(held);
    return [el("h3", {}, tag(player)), counts];
  });

  const confirm = () => {
    const names = [...blocked].flatMap(([player, count]) => Array(count).fill(quoted(player.name)));
    const victims = [...blocked.keys()].filter((player) => blocked.get(player));
    finish(desk, `m ${number} ${names.join(" ")}`, () =>
      victims.length > 0 ? theft(desk, victims) : close(),
    );
  };
  const hint = rows.length > 0 ? "A settlement counts 1, and a city 2." : `Nobody has a ${number}.`;
  show(
    `Who is on that ${number}?`,
    el("p", { class: "hint" }, hint),
    ...rows,
    choices("Answer", [
      button("Back", () => robber(desk)),
      button("Move the robber", confirm, { class: "primary" }),
    ]),
  );
}

/** @type {(desk: Desk, player: Player, next: (cards: string) => void) => void} */
function howMany(desk, player, next) {
  /** @type {(cards: string) => Promise<void>} */
  const enter = (cards) => finish(desk, `k ${quoted(player.name)} ${cards}`, () => next(cards));
  const usual = USUAL_DISCARDS.map(String).map((cards) => button(cards, () => enter(cards)));
  show(
    `How many cards does ${player.name} discard?`,
    el("div", { class: "pad", role: "group", "aria-label": "Cards" }, ...usual),
    field("Another count", "Discard", { inputmode: "numeric" }, enter),
  );
}
