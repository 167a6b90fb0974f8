// Plays without leaving the page: moves are posted, and the table is fetched again while the bots take their turns.

const LOOK_MS = 150;
const RETRY_MS = 2000;

/** @param {HTMLElement} table */
export function sitAt(table) {
  let timer = 0;
  let requests = 0;

  /** @param {RequestInit} [request] */
  async function refresh(request) {
    clearTimeout(timer);
    const own = ++requests;
    const text = await fetch(location.href, request).then((response) => response.text(), () => null);
    if (own !== requests) return;
    if (text === null) return void (timer = window.setTimeout(refresh, RETRY_MS));
    const page = new DOMParser().parseFromString(text, "text/html");
    const fresh = page.getElementById("table");
    // The game no longer exists, and reloading the page shows that.
    if (!fresh) return location.reload();
    if (request || fresh.dataset.turn !== table.dataset.turn) show(fresh, page.querySelector("[role=alert]"));
    watch();
  }

  /** @param {HTMLElement} fresh @param {Element | null} refusal */
  function show(fresh, refusal) {
    const hadFocus = table.contains(document.activeElement) || document.activeElement === document.body;
    table.dataset.turn = fresh.dataset.turn;
    table.dataset.waiting = fresh.dataset.waiting;
    table.replaceChildren(...(refusal ? [refusal] : []), ...fresh.childNodes);
    const first = table.querySelector(".moves :is(input:not([type=hidden]), button):enabled");
    if (hadFocus && first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  function watch() {
    if (table.dataset.waiting) timer = window.setTimeout(refresh, LOOK_MS);
  }

  table.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const body = new FormData(form, event.submitter);
    for (const button of table.querySelectorAll("button")) button.disabled = true;
    void refresh({ method: "POST", body });
  });

  // The arrow keys walk along the cards that may be played.
  table.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || !(event.target instanceof HTMLButtonElement)) return;
    const buttons = [.../** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll(".moves button:enabled"))];
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
    event.preventDefault();
  });
  watch();
}
