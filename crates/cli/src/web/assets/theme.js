// Light or dark: the system's choice, unless the button has made the other.

import { byId, write } from "./dom.js";

const system = matchMedia("(prefers-color-scheme: dark)");

/** @type {() => string} */
export const theme = () => document.documentElement.dataset.theme ?? "light";

/** @type {(changed: () => void) => void} */
export function watchTheme(changed) {
  /** @type {(dark: boolean) => void} */
  const use = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    write("theme", dark ? "Light" : "Dark");
    byId("theme").setAttribute("aria-label", dark ? "Light theme" : "Dark theme");
    changed();
  };
  system.addEventListener("change", () => use(system.matches));
  byId("theme").addEventListener("click", () => use(theme() !== "dark"));
  use(system.matches);
}
