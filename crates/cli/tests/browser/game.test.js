// One game, tapped in on a phone while a television follows. The steps build on each other.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { inspect, PHONE, Table, TELEVISION } from "./table.js";

/** @import { Locator, Page } from "playwright-core" */

const ODD_NAME = "<b>Zoë</b> & 李";
/** The same game as a typist would enter it, without the slips. */
const TYPED =
  `p Ann|p Bo|p "${ODD_NAME}"|a Ann 5 6 11|a Bo 6 9 4|a < 8 3|a Ann 8 10|6|9|a Ann 5 6 11|7
  |k Bo 4|m 6 Ann Ann|r Ann Bo|6|a < 6 2|r < 6|10|5|8|r|r Bo <|4|11|3|12|9`.replaceAll("|", "\n");

const table = new Table();
after(() => table.clear());
await table.start();
const phone = await table.open(PHONE);
const television = await table.open(TELEVISION);
const dialog = phone.getByRole("dialog");

/** @type {(within: Locator | Page, name: string | RegExp) => Promise<void>} */
const tap = (within, name) => within.getByRole("button", { name, exact: true }).tap();
/** @type {(name: string) => Locator} */
const group = (name) => dialog.getByRole("group", { name, exact: true });
/** @type {(page: Page, text: string) => Promise<void>} */
const says = (page, text) => page.getByRole("status").getByText(text).waitFor();
const closed = () => dialog.waitFor({ state: "hidden" });

/** @param {number} number */
async function roll(number) {
  const answered = phone.waitForResponse(/api\/entries/);
  await tap(phone.locator("#rolls"), new RegExp(`^${number}( robber)?$`));
  await answered;
  await says(phone, `${number} on roll`);
  await phone.locator("body:not(.sending)").waitFor();
}

/** @param {number[]} numbers */
async function pick(numbers) {
  for (const number of numbers) await tap(group("Numbers"), String(number));
}

test("players and their first settlements are set up", async () => {
  await inspect(phone, "empty");
  for (const name of ["Ann", "Bo", ODD_NAME, "Ann"]) {
    await phone.getByRole("textbox", { name: "Name" }).fill(name);
    await phone.keyboard.press("Enter");
    await phone.getByRole("button", { name: `Settlement for ${name}` }).waitFor();
  }
  await phone.getByRole("alert").getByText("Ann is already playing").waitFor();
  await inspect(phone, "refused");

  /** @type {[string, number[]][]} */
  const settlements = [
    ["Ann", [5, 6, 11, 12]],
    ["Bo", [6, 9, 4]],
    [ODD_NAME, [8, 3]],
    ["Ann", [8, 10]],
  ];
  for (const [name, numbers] of settlements) {
    await tap(phone, `Settlement for ${name}`);
    await pick(numbers);
    if (name === "Bo") await inspect(phone, "settlement");
    await tap(dialog, "Build");
    await closed();
  }
  await says(television, "Ann builds on 8 and 10");
  await inspect(phone, "setup");
  await inspect(television, "television-setup");
});

test("a roll is one tap, and every page shows who got what", async () => {
  await roll(6);
  await says(television, "6 on roll 1: Ann gets 1 and Bo gets 1.");
  await roll(3);
  await tap(phone, "City");
  await inspect(phone, "city");
  await tap(group("Ann"), "5 · 6 · 11");
  await says(phone, "Now holds 5×2 6×2 8 10 11×2");
  await closed();
});

test("a 7 brings up the discards, the robber and the theft", async () => {
  await roll(7);
  await tap(group("Discards"), "Bo");
  await inspect(phone, "discard");
  await tap(group("Cards"), "4");
  await dialog.getByText("discarded 4").waitFor();
  await inspect(phone, "seven");
  await tap(group("Hex"), "6");
  await tap(group("Holdings of Bo"), "Not here");
  await inspect(phone, "robber");
  await tap(dialog, "Move the robber");
  await group("From Ann").waitFor();
  await inspect(phone, "theft");
  await tap(dialog, "Bo stole from Ann");
  await closed();
  await roll(6);
  await says(phone, "Bo gets 1. The robber keeps 2 from Ann.");
  await inspect(phone, "play");
});

test("a building on the robber's number asks about the robber", async () => {
  await tap(phone, "Settlement");
  await tap(group("Player"), ODD_NAME);
  await pick([6, 2]);
  await tap(dialog, "Build");
  await group("Answer").waitFor();
  await inspect(phone, "reminder");
  await tap(dialog, "Yes, block it");
  await closed();
});

test("undo names what it takes back, and a tap on the history corrects it", async () => {
  await roll(2);
  await tap(phone, /Undo: a roll of 2/);
  await says(television, "Taken back: a roll of 2.");
  await tap(phone, "9 a roll of 3");
  await inspect(phone, "correction");
  await tap(group("Roll"), "9");
  await says(television, "entry 9 changed from `3` to `9`");
  await closed();

  await roll(5);
  await tap(phone, "18 a roll of 5");
  await tap(dialog, "Insert before it");
  await inspect(phone, "insertion");
  await tap(group("Roll"), "10");
  await closed();
});

test("a correction from a phone that is behind is refused", async () => {
  await roll(12);
  await tap(phone, "20 a roll of 12");
  await says(television, "12 on roll");
  // Slowly, since Undo waits a moment after someone else's entry.
  await television.getByRole("button", { name: "Undo" }).click({ delay: 800 });
  await says(television, "Taken back");
  await television.locator("#rolls").getByRole("button", { name: "8" }).press("Enter");
  await says(television, "8 on roll");
  await tap(dialog, "Delete it");
  await dialog.getByText("the game has changed").waitFor();
  await inspect(phone, "behind");
  await tap(dialog, "Close");
});

test("the robber goes to the desert by keyboard alone", async () => {
  await television.getByRole("button", { name: "Robber", exact: true }).press("Enter");
  await inspect(television, "television-dialog");
  for (let stops = 0; stops < 7; stops++) await television.keyboard.press("Tab");
  await television.keyboard.press("Enter");
  await television.getByRole("button", { name: `${ODD_NAME} stole from Bo` }).press("Space");
  await says(phone, "steals from Bo");
});

test("an entry whose answer is lost is sent again, and counts once", async () => {
  await phone.route(/api\/entries/, (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await roll(4);
  assert.equal(table.report("game").counts[2], 1);
});

test("pages say when the server is gone, and catch up when it is back", async () => {
  await table.stop();
  await phone.getByRole("alert").getByText("The server is out of reach").waitFor();
  await tap(phone.locator("#rolls"), "2");
  await phone.getByText("Not entered").waitFor();
  await inspect(phone, "lost");
  table.run(["track"], "11\n");
  await table.start();
  for (const page of [phone, television]) await says(page, "a roll of 11");
  assert.equal(await phone.locator("#link").textContent(), "");
});

test("a phone that was off the network catches up", async () => {
  await phone.context().setOffline(true);
  await phone.getByText("The server is out of reach").waitFor();
  await television.locator("#rolls").getByRole("button", { name: "3" }).click();
  await phone.context().setOffline(false);
  await says(phone, "3 on roll");
  await roll(12);
  await tap(phone, "More");
  await dialog.getByText("What can be typed").tap();
  await dialog.getByText("cards discarded on a 7").waitFor();
  await inspect(phone, "more");
  await dialog.getByRole("textbox").fill("9");
  await tap(dialog, "Enter");
  await closed();
});

test("both pages have the totals of catan report, and of the game as typed", async () => {
  table.run(["track", "typed"], TYPED);
  const report = table.report("game");
  assert.deepEqual(report, table.report("typed"));
  /** @type {{ name: string, blessedness: number, received: number, owed: number }[]} */
  const players = report.players;
  for (const page of [phone, television]) {
    await says(page, `9 on roll ${report.rolls}`);
    const shown = page.locator("#players").locator(".player, strong, .hint");
    const expected = players.flatMap(({ name, blessedness, received, owed }) => [
      name,
      blessedness.toFixed(2),
      `${received} of ${owed.toFixed(1)} owed`,
    ]);
    assert.deepEqual(await shown.allTextContents(), expected);
    assert.equal(await page.locator("b").count(), 0);
  }
});

test("the five charts are drawn, and the sheet is saved", async () => {
  await inspect(phone, "whole");
  await inspect(television, "television");
  const charts = await phone.locator("#charts img").all();
  assert.equal(charts.length, 5);
  for (const chart of charts)
    await chart.evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
  const saving = phone.waitForEvent("download");
  await phone.getByRole("link", { name: "Save the charts" }).tap();
  assert.equal(readFileSync(await (await saving).path(), "latin1").slice(1, 4), "PNG");

  await tap(phone, "Invite");
  await dialog.getByRole("img").evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
  await inspect(phone, "invitation");
  await tap(dialog, "Close");
});

test("a new game asks first, and keeps the old one", async () => {
  await tap(phone, "More");
  await tap(dialog, "New game");
  await inspect(phone, "new-game");
  await tap(dialog, "Start a new game");
  await says(television, "A new game begins");
  assert.deepEqual(table.report("game.1.bak"), table.report("typed"));
  assert.deepEqual(table.faults, []);
});
