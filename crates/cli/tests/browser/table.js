// A real server on loopback, and real Chromium as the phones around it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const DICELAB = resolve(process.env.DICELAB ?? "../../target/debug/dicelab");
export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};
export const TELEVISION = { viewport: { width: 1920, height: 1080 } };

function findBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["google-chrome", "chromium", "chromium-browser"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  assert(found, "no Chromium on the PATH; install it, or set CHROMIUM to its path");
  return found;
}

export class Table {
  folder = mkdtempSync(join(tmpdir(), "dicelab-"));
  browser = chromium.launch({ executablePath: findBrowser(), args: ["--disable-quic"] });
  /** Script errors, and whatever the content policy blocked. @type {string[]} */
  faults = [];
  /** @type {import("node:child_process").ChildProcess | undefined} */
  server;
  url = new URL("http://127.0.0.1:0/");

  /** Starts the server as for phones, with a token, and on the same port as before. */
  async start() {
    const args = ["catan", "serve", "--lan", "--port", this.url.port];
    const server = spawn(DICELAB, args, { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    this.server = server;
    const [line] = await once(createInterface(server.stdout), "line");
    this.url = Object.assign(new URL(line), { hostname: "127.0.0.1" });
  }

  async stop() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  async clear() {
    await this.stop();
    await (await this.browser).close();
    rmSync(this.folder, { recursive: true });
  }

  /** @param {BrowserContextOptions} device */
  async open(device) {
    const page = await (await this.browser).newPage(device);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => {
      if (/content security policy/i.test(message.text())) this.faults.push(message.text());
    });
    page.setDefaultTimeout(15_000);
    await page.goto(this.url.href);
    await page.locator("main").waitFor();
    return page;
  }

  /** @type {(args: string[], input?: string) => string} */
  run(args, input = "") {
    return execFileSync(DICELAB, ["catan", ...args], { cwd: this.folder, input, encoding: "utf8" });
  }

  /** @param {string} file */
  report(file) {
    return JSON.parse(this.run(["report", file, "--format", "json"])).games[0];
  }
}

/**
 * Holds a state of the page, in both themes, to the accessibility rules and to the screen's width.
 * With SCREENSHOTS set to a folder, it also leaves its pictures there.
 * @type {(page: Page, name: string) => Promise<void>}
 */
export async function inspect(page, name) {
  await page.evaluate(axe.source);
  for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    /** @type {axe.AxeResults} */
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    const broken = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
    assert.deepEqual(broken, [], `${name}, ${colorScheme}`);
    const boxes = page.locator("html, dialog");
    const spills = await boxes.evaluateAll((all) =>
      all.some((box) => box.scrollWidth > box.clientWidth),
    );
    assert(!spills, `${name} is wider than the screen`);
    if (process.env.SCREENSHOTS) {
      await page.evaluate(() =>
        Promise.allSettled([...document.images].map((image) => image.decode())),
      );
      const path = join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: name.startsWith("whole") });
    }
  }
}
