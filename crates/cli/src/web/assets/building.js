// Settlements and cities.

import { close, finish, show } from "./dialog.js";
import { button, choices, el, fill, pad, tag } from "./dom.js";
import { quoted } from "./server.js";

/** @import { Desk } from "./dialog.js" */
/** @import { Building, Player } from "./server.js" */

const CORNERS = 3;

/**
 * Asks for a player and up to three numbers. `start` is what is chosen already.
 * @type {(desk: Desk, start?: Building) => void}
 */
export function settlement(desk, start = { player: "", numbers: [] }) {
  const chosen = { player: start.player, numbers: [...start.numbers] };
  const who = choices("Player", []);
  const picked = el("div", { class: "picked middle", "aria-live": "polite" });
  const done = button("Build", () => build(desk, chosen), { class: "primary wide" });

  /** @type {(change: () => unknown) => void} */
  const update = (change) => {
    change();
    const players = desk.view.players.map((player) =>
      button(tag(player), () => update(() => Object.assign(chosen, { player: player.name })), {
        "aria-pressed": String(player.name === chosen.player),
        "data-key": player.name,
      }),
    );
    fill(who, players);
    const numbers = chosen.numbers.map((number, place) =>
      button(
        [String(number), el("small", {}, "✕")],
        () => update(() => chosen.numbers.splice(place, 1)),
        {
          "aria-label": `Take off ${number}`,
          "data-key": String(place),
        },
      ),
    );
    const hint = el("span", { class: "hint" }, "Tap up to three numbers");
    fill(picked, numbers.length > 0 ? numbers : [hint]);
    done.disabled = !chosen.player || numbers.length === 0;
  };

  const numbers = pad(
    "Numbers",
    (number) => {
      if (chosen.numbers.length < CORNERS) update(() => chosen.numbers.push(number));
    },
    picked,
  );
  update(() => {});
  show("A settlement", who, numbers, done);
}

/**
 * Offers each earlier settlement, to be entered again.
 * @type {(desk: Desk) => void}
 */
export function city(desk) {
  const rows = desk.view.players.flatMap((player) => {
    const sites = sitesOf(desk, player).map(({ building, times }) => {
      // Two settlements can touch the same numbers, so one that was entered twice is still offered.
      const note = times % 2 === 0 ? [el("small", {}, "a city already?")] : [];
      return button([building.numbers.join(" · "), ...note], () => build(desk, building));
    });
    return sites.length > 0 ? [el("h3", {}, tag(player)), choices(player.name, sites)] : [];
  });
  const none = el("p", {}, "There is no settlement yet.");
  show("Which settlement becomes a city?", ...(rows.length > 0 ? rows : [none]));
}

/** @type {(desk: Desk, player: Player) => { building: Building, times: number }[]} */
function sitesOf(desk, player) {
  /** @type {Map<string, { building: Building, times: number }>} */
  const sites = new Map();
  for (const { building } of desk.view.entries) {
    if (building?.player !== player.name) continue;
    const key = [...building.numbers].sort().join();
    sites.set(key, { building, times: (sites.get(key)?.times ?? 0) + 1 });
  }
  return [...sites.values()];
}

/**
 * Enters a building, and asks about the robber if it is on one of its numbers.
 * @type {(desk: Desk, building: Building) => Promise<void>}
 */
export function build(desk, { player, numbers }) {
  const robbed = numbers.find((number) => desk.view.robber.includes(number));
  const askAboutRobber = () =>
    show(
      `The robber is on ${robbed}. Is it the same hex?`,
      choices("Answer", [
        button("Yes, block it", () => finish(desk, `r ${quoted(player)} ${robbed}`)),
        button("No, another", close),
      ]),
    );
  return finish(desk, `a ${quoted(player)} ${numbers.join(" ")}`, robbed ? askAboutRobber : close);
}
