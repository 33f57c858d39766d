// What a tap on an old entry offers, and the rarer entries.

import { build, city, settlement } from "./building.js";
import { close, field, finish, show } from "./dialog.js";
import { button, choices, el, pad } from "./dom.js";
import { discard, theft } from "./robber.js";

/** @import { Desk } from "./dialog.js" */
/** @import { Entry } from "./server.js" */

/** @type {(desk: Desk, place: number, entry: Entry) => void} */
export function correct(desk, place, entry) {
  const replacing = inThePast(desk, "e", place);
  const { roll, building } = entry;
  const ofBuilding = building && [
    button("Make it a city", () => build(desk, building)),
    button("Change it", () => settlement(replacing, building)),
  ];
  show(
    `Entry ${place}: ${entry.words}`,
    ...(roll ? [el("h3", {}, "What was really rolled?"), rolls(replacing)] : []),
    ...(ofBuilding ? [choices("Building", ofBuilding)] : []),
    choices("Correction", [
      button("Insert before it", () => insert(inThePast(desk, "i", place), place)),
      button("Delete it", () => finish(desk, `d ${place}`)),
    ]),
    field("The entry as typed", "Replace", { value: entry.line }, (line) =>
      finish(replacing, line),
    ),
  );
}

/** @type {(desk: Desk) => void} */
export function more(desk) {
  // The terminal's help is in two columns, too wide for a phone.
  const lines = desk.view.help.split("\n").flatMap((line) => {
    const [, form, meaning] = line.match(/^ {2}(.{14}) {2}(.*)$/) ?? [];
    return form ? [el("dt", {}, form), el("dd", {}, meaning)] : [];
  });
  show(
    "More",
    choices("Entries", [
      button("A theft", () => theft(desk)),
      button("A discard", () => discard(desk)),
      button("New game", () => newGame(desk)),
    ]),
    typed(desk),
    el("details", {}, el("summary", {}, "What can be typed"), el("dl", {}, ...lines)),
  );
}

/** @type {(desk: Desk) => void} */
function newGame(desk) {
  show(
    "Start a new game?",
    el("p", {}, "This one is kept in a backup beside the save, and leaves every phone."),
    choices("Answer", [
      button("Keep playing", close),
      button("Start a new game", () => finish(desk, "c"), { class: "primary" }),
    ]),
  );
}

/** @type {(desk: Desk, place: number) => void} */
function insert(desk, place) {
  show(
    `What is missing before entry ${place}?`,
    rolls(desk),
    choices("Entries", [
      button("A settlement", () => settlement(desk)),
      button("A city", () => city(desk)),
      button("A theft", () => theft(desk)),
      button("A discard", () => discard(desk)),
    ]),
    typed(desk),
  );
}

/** @type {(desk: Desk) => HTMLElement} */
function rolls(desk) {
  return pad("Roll", (number) => finish(desk, String(number)));
}

/** @type {(desk: Desk) => HTMLElement} */
function typed(desk) {
  /** @type {(line: string) => void} */
  const take = (line) =>
    /^\s*(c|reset)\s*$/i.test(line) ? newGame(desk) : void finish(desk, line);
  return field("Type an entry", "Enter", {}, take);
}

/**
 * A desk whose entries replace, or go before, the one at `place`. Today's robber means nothing there.
 * @type {(desk: Desk, letter: "e" | "i", place: number) => Desk}
 */
function inThePast(desk, letter, place) {
  const view = { ...desk.view, robber: [], entries: desk.view.entries.slice(0, place - 1) };
  return { view, enter: (line) => desk.enter(`${letter} ${place} ${line}`) };
}
