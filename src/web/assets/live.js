// When the league says that something has changed, the page is fetched again and its [data-live] parts are swapped.

const LEAST_REST_MS = 1000;
const RECONNECT_MS = 2000;

/** The HTML of each live part, as the server last sent it. @type {Map<string, string>} */
const sent = new Map();

/** @param {ParentNode} page */
function partsOf(page) {
  return /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("[data-live]"));
}

/** Returns each row's position on the screen, by its key. @param {HTMLElement} part */
function rowsIn(part) {
  const rows = /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("[data-key]"));
  return new Map([...rows].map((row) => [row.dataset.key, { row, box: row.getBoundingClientRect() }]));
}

/** Slides rows to their new places. @param {HTMLElement} part @param {ReturnType<typeof rowsIn>} before */
function slide(part, before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [key, { row, box }] of rowsIn(part)) {
    const old = before.get(key)?.box;
    if (!old || (old.top === box.top && old.left === box.left)) continue;
    const from = `translate(${old.left - box.left}px, ${old.top - box.top}px)`;
    row.animate({ transform: [from, "none"] }, { duration: 700, easing: "ease-in-out" });
  }
}

/**
 * Keeps what the reader has opened, scrolled and focused. A form's button is matched by its row, so that the focus
 * never slips to the same button of another round or entrant.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function swap(part, fresh) {
  /** @param {Element} element */
  const identity = (element) => {
    const fields = element.closest("form")?.querySelectorAll("input[type=hidden]") ?? [];
    const names = ["href", "value", "aria-label"].map((name) => element.getAttribute(name));
    return [element.tagName, ...names, ...[...fields].map((field) => field.getAttribute("value"))].join();
  };
  const active = document.activeElement;
  const focused = active && part.contains(active) ? identity(active) : null;
  const opened = new Set([...part.querySelectorAll("details[open]")].map(identity));
  const scrolled = [...part.querySelectorAll(".scroll")].map((element) => element.scrollLeft);
  const rows = rowsIn(part);

  part.replaceChildren(...fresh.childNodes);
  for (const details of part.querySelectorAll("details")) details.open = opened.has(identity(details));
  part.querySelectorAll(".scroll").forEach((element, i) => (element.scrollLeft = scrolled[i] ?? 0));
  const candidates = /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("a, button, summary, [tabindex]"));
  if (focused) [...candidates].find((element) => identity(element) === focused)?.focus({ preventScroll: true });
  slide(part, rows);
}

/** @returns {Promise<boolean>} whether the page still wants events */
async function refresh() {
  const response = await fetch(location.href);
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.redirected || !response.ok) return false;
  const fresh = new Map([...partsOf(page)].map((part) => [part.dataset.live, part]));
  for (const part of partsOf(document)) {
    const name = part.dataset.live ?? "";
    const next = fresh.get(name);
    if (!next || sent.get(name) === next.innerHTML) continue;
    sent.set(name, next.innerHTML);
    swap(part, next);
  }
  document.title = page.title;
  return "events" in page.body.dataset;
}

/** @param {boolean} lost */
function showConnection(lost) {
  const line = /** @type {HTMLElement} */ (document.querySelector(".offline"));
  const text = lost ? (line.dataset.text ?? "") : "";
  if (line.textContent !== text) line.textContent = text;
}

/** @param {string} address of the server-sent events */
export function follow(address) {
  /** @type {EventSource | undefined} */
  let source;
  let stale = false;
  let refreshing = false;
  let wanted = true;

  // A slow response lengthens the pause before the next request, and a random factor spreads a class's requests out.
  async function catchUp() {
    stale = true;
    if (refreshing) return;
    refreshing = true;
    while (stale && wanted) {
      stale = false;
      const start = performance.now();
      wanted = await refresh().catch(() => (stale = true));
      const rest = (LEAST_REST_MS + 10 * Math.min(performance.now() - start, 500)) * (1 + Math.random());
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    refreshing = false;
    if (!wanted) source?.close();
  }

  // A browser allows a site only six connections, so a hidden tab closes its stream of events.
  function connect() {
    source?.close();
    if (document.hidden || !wanted) return;
    const own = (source = new EventSource(address));
    own.addEventListener("change", catchUp);
    own.addEventListener("hello", () => {
      showConnection(false);
      void catchUp();
    });
    // A browser gives up for good on an error from a proxy, which is what a restart looks like behind one.
    own.addEventListener("error", () => {
      own.close();
      setTimeout(() => {
        if (source !== own) return;
        showConnection(true);
        connect();
      }, RECONNECT_MS);
    });
  }

  for (const part of partsOf(document)) sent.set(part.dataset.live ?? "", part.innerHTML);
  document.addEventListener("visibilitychange", connect);
  connect();
}

/** Counts down from the seconds that the server gave, so a wrong clock in the browser does no harm. */
export function keepCounting() {
  /** @type {WeakMap<Element, number>} */
  const ends = new WeakMap();
  setInterval(() => {
    for (const clock of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-seconds]"))) {
      const end = ends.get(clock) ?? Date.now() + 1000 * Number(clock.dataset.seconds);
      ends.set(clock, end);
      const left = Math.max(Math.round((end - Date.now()) / 1000), 0);
      const days = Math.floor(left / 86400);
      clock.textContent = (days > 0 ? `${days} d ` : "") + new Date(1000 * left).toISOString().slice(11, 19);
    }
  }, 250);
}
