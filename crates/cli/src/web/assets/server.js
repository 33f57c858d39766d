// The page's only way to the server: it follows the game, and sends entries.

/**
 * @typedef {{ number: number, held: number, blocked: number }} Holding
 * @typedef {{ name: string, light: string, dark: string, blessedness: string, cards: string,
 *   holdings: Holding[] }} Player
 * @typedef {{ player: string, numbers: number[] }} Building
 * @typedef {{ line: string, words: string, roll?: number, building?: Building }} Entry
 * @typedef {{ revision: string, answer: string | null, undo: string | null, rolls: number,
 *   robber: number[], players: Player[], entries: Entry[], verdict: string[], charts: string[],
 *   help: string, invite: boolean }} View
 * @typedef {{ revision?: string, trouble?: string }} Sent One of the two: taken, or why not.
 * @typedef {"live" | "lost" | "shut out"} Link
 */

/** The server holds a question for 4 s, so a longer silence means that it is gone. */
const SILENCE_MS = 7000;
const RETRY_MS = 500;
/** After this an entry is given up, since someone will have entered it on another phone. */
const GIVE_UP_MS = 10000;

const token = new URLSearchParams(location.search).get("token");

/** @type {(path: string, query?: Record<string, string>) => string} */
export function address(path, query = {}) {
  return `${path}?${new URLSearchParams(token ? { ...query, token } : query)}`;
}

/**
 * A name as one word of an entry.
 * @type {(name: string) => string}
 */
export const quoted = (name) => `"${name}"`;

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * One request with its JSON, given up after a silence.
 * @type {(url: string, options: RequestInit, stop?: AbortController) => Promise<{ status: number, body: unknown }>}
 */
async function ask(url, options, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), SILENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: stop.signal });
    const body = response.status === 204 ? null : await response.json();
    return { status: response.status, body };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Calls `show` with the game at once and after every change, for as long as the page is open.
 * @type {(show: (view: View) => void, linked: (link: Link) => void) => Promise<never>}
 */
export async function follow(show, linked) {
  let seen = "";
  let stop = new AbortController();
  // A phone that wakes may be waiting on a connection that died while it slept.
  const wake = () => document.hidden || stop.abort("woken");
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", wake);

  for (;;) {
    stop = new AbortController();
    const reply = await ask(address("/page/view", { seen }), {}, stop).catch(() => null);
    if (reply?.status === 200) {
      const view = /** @type {View} */ (reply.body);
      seen = view.revision;
      linked("live");
      show(view);
    } else if (reply?.status !== 204) {
      // With nothing seen the next answer comes at once, and shows that the link is back.
      seen = "";
      if (stop.signal.reason === "woken") continue;
      linked(reply?.status === 403 ? "shut out" : "lost");
      await pause(RETRY_MS);
    }
  }
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Sends an entry after those before it.
 * @type {(entry: string, seen: string) => Promise<Sent>}
 */
export function send(entry, seen) {
  // `randomUUID` needs a secure context, which a phone on plain HTTP lacks.
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
  const deadline = Date.now() + GIVE_UP_MS;
  const sent = queue.then(() => post(JSON.stringify({ entry, id, seen }), deadline));
  queue = sent;
  return sent;
}

/**
 * Repeating is safe, since the server counts an id once.
 * @type {(body: string, deadline: number) => Promise<Sent>}
 */
async function post(body, deadline) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  while (Date.now() < deadline) {
    const reply = await ask(address("/api/entries"), options).catch(() => null);
    if (reply?.status === 200) return /** @type {Sent} */ (reply.body);
    if (reply)
      return { trouble: `Not entered: ${/** @type {{ error: string }} */ (reply.body).error}` };
    await pause(RETRY_MS);
  }
  return { trouble: "The server did not answer. Look at the history before you enter that again." };
}
