// Keeps the page right as a whole, or says that it is not. A visible page asks for itself again and again with the
// edition that it holds, and the server answers 204 until that changes. No connection is held open, because a browser
// allows a site only six.
import { updatePage } from "./update.js";

const LIVE_PAUSE_MS = 1000;
const STILL_PAUSE_MS = 3000;
const PATIENCE_MS = 10_000;

/** The account that the page was made for, or "" for a visitor. */
const owner = document.body.dataset.reader ?? "";
let sentAt = -Infinity;

/** @typedef {"" | "offline" | "signed-out" | "closed" | "gone"} Status */

/** @param {Status} status */
function showStatus(status) {
  for (const line of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-status]"))) {
    line.hidden = line.dataset.status !== status;
  }
}

/** The content is only hidden, so what was typed is still there if its owner signs in again. @param {boolean} isHidden */
function hideContent(isHidden) {
  document.documentElement.classList.toggle("outdated", isHidden);
}

/** Loads the page afresh, and never sends a form again. */
export function loadAgain() {
  location.replace(location.pathname + location.search);
}

/** @param {Document} fresh */
function take(fresh) {
  const { dataset } = document.body;
  if ("live" in dataset) {
    updatePage(fresh);
    document.body.toggleAttribute("data-live", "live" in fresh.body.dataset);
  }
  // A new session has a new key.
  const key = fresh.querySelector("[name=form_key]")?.getAttribute("value");
  if (key) for (const field of document.querySelectorAll("[name=form_key]")) field.setAttribute("value", key);
  dataset.edition = ("live" in dataset ? fresh.body.dataset.edition : fresh.body.dataset.sessionEdition) ?? "";
}

/** @param {Status} before the status after the last answer @returns {Promise<Status>} */
async function poll(before) {
  const isHidden = document.documentElement.classList.contains("outdated");
  const response = await fetch(location.href, {
    headers: { "Liga-Edition": isHidden ? "none" : (document.body.dataset.edition ?? ""), "Liga-League": document.body.dataset.league ?? "" },
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.status === 204) return before;
  if (response.status >= 500) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const reader = fresh.body.dataset.reader;
  // A form that signs in or out changes the cookie a moment before the browser leaves the page.
  if (reader !== owner && performance.now() - sentAt < PATIENCE_MS) return before;
  if (reader === owner && "failed" in document.body.dataset) return "";
  // A visitor may be shown the page only if an update leaves nothing of its owner's in it.
  const isForVisitors = "live" in document.body.dataset && !document.querySelector("main :is([data-scripted]:not(#outcome), [data-refused])");
  const isShown = response.ok && (reader === owner || (reader === "" && isForVisitors));
  hideContent(!isShown);
  if (reader && reader !== owner) loadAgain();
  if (isShown) take(fresh);
  if (owner && !reader) return "signed-out";
  if (isShown || (reader && reader !== owner)) return "";
  return response.type === "opaqueredirect" ? "closed" : "gone";
}

/** Waits for `time`, or until the page is shown or the network is back. A hidden page waits until it is shown. @param {number} time */
function pause(time) {
  const stop = new AbortController();
  return new Promise((resolve) => {
    const wake = () => document.hidden || resolve(stop.abort());
    setTimeout(wake, time);
    document.addEventListener("visibilitychange", wake, { signal: stop.signal });
    addEventListener("online", wake, { signal: stop.signal });
  });
}

export async function follow() {
  document.addEventListener("submit", (event) => event.defaultPrevented || (sentAt = performance.now()));
  // A page from the browser's history may be another person's, and its forms have already been sent.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    hideContent(true);
    loadAgain();
  });
  /** @type {Status} */
  let status = "";
  for (let took = 0; ; ) {
    // A slow answer lengthens the pause, and a random factor spreads a class's requests out.
    const least = "live" in document.body.dataset ? LIVE_PAUSE_MS : STILL_PAUSE_MS;
    await pause((least + 10 * Math.min(took, 300)) * (1 + Math.random()));
    const start = performance.now();
    try {
      showStatus((status = await poll(status)));
    } catch {
      showStatus("offline");
    }
    took = performance.now() - start;
  }
}
