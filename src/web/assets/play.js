// Plays without leaving the page: moves are posted, and the table is fetched again to see what has changed.

/** How soon to look again in each state. While the person thinks, the game can only end or move in another tab. */
const LOOK_MS = new Map([["waiting", 150], ["asking", 4000]]);
const RETRY_MS = 1000;
const PATIENCE_MS = 10_000;

/** @param {HTMLElement} table */
function positionOf(table) {
  return [table.dataset.game, table.dataset.turn, table.dataset.state].join();
}

/**
 * Returns the page at the table's address, or null if the server cannot be reached.
 * @param {RequestInit} [request]
 */
async function fetchPage(request) {
  try {
    const response = await fetch(location.href, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status >= 500) return null;
    return { address: response.url, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } catch {
    return null;
  }
}

/** @param {HTMLElement} table */
export function sitAt(table) {
  let timer = 0;
  let requests = 0;
  let isMoving = false;
  // Someone who typed their last reply will type the next one too, even where there are buttons.
  let types = false;
  const trouble = Object.assign(document.createElement("p"), { className: "notice bad trouble" });
  trouble.setAttribute("role", "alert");

  /** @param {string} text */
  function report(text = "") {
    trouble.textContent = text;
    table.append(trouble);
  }

  /**
   * @param {RequestInit} [request]
   * @returns {Promise<boolean>} whether the server answered
   */
  async function refresh(request) {
    clearTimeout(timer);
    const own = ++requests;
    const answer = await fetchPage(request);
    if (own !== requests) return true;
    if (!answer) {
      if (request || !trouble.isConnected) report(request ? table.dataset.lostMove : table.dataset.offline);
      timer = window.setTimeout(refresh, RETRY_MS);
      return false;
    }
    const fresh = answer.page.getElementById("table");
    if (!fresh) {
      location.assign(answer.address);
      return true;
    }
    // A lost move is reported until the table changes, since the person has yet to make it again.
    if (trouble.textContent === table.dataset.offline) trouble.remove();
    if (request || positionOf(fresh) !== positionOf(table)) show(fresh, answer.page, answer.address);
    watch();
    return true;
  }

  /** @param {HTMLElement} fresh @param {Document} page @param {string} address */
  function show(fresh, page, address) {
    const hadFocus = table.contains(document.activeElement) || document.activeElement === document.body;
    if (fresh.dataset.game !== table.dataset.game) {
      history.replaceState(null, "", address);
      const rules = page.getElementById("table-rules");
      if (rules) document.getElementById("table-rules")?.replaceWith(rules);
    }
    Object.assign(table.dataset, fresh.dataset);
    const refusal = page.querySelector("main [role=alert]");
    table.replaceChildren(...fresh.childNodes);
    // A typed reply is far below the top of the table, so its refusal goes under it.
    if (refusal && table.querySelector(".game-reply")) table.appendChild(refusal).scrollIntoView({ block: "nearest" });
    else if (refusal) table.prepend(refusal);
    if (hadFocus) focusFirstMove();
  }

  function focusFirstMove() {
    const first = (types && table.querySelector(".moves :is(input, textarea)[name=reply]")) || table.querySelector(".moves :is(input:not([type=hidden]), textarea, button):enabled");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  function watch() {
    const wait = LOOK_MS.get(table.dataset.state ?? "");
    if (wait) timer = window.setTimeout(refresh, wait);
  }

  /** @param {FormData} body */
  async function move(body) {
    const focused = document.activeElement;
    const buttons = /** @type {NodeListOf<HTMLButtonElement>} */ (table.querySelectorAll("button:enabled"));
    // A move names its game and its turn, so the server need not remember its answer.
    if (body.get("action") === "move") body.delete("once");
    isMoving = true;
    for (const button of buttons) button.disabled = true;
    const hasArrived = await refresh({ method: "POST", body });
    isMoving = false;
    if (hasArrived) return;
    // If the move did arrive, making it again does no harm: it names its turn, and that turn has passed.
    for (const button of buttons) button.disabled = false;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  table.addEventListener("submit", (event) => {
    event.preventDefault();
    types = event.target instanceof Element && event.target.matches(".game-reply");
    if (!isMoving) void move(new FormData(/** @type {HTMLFormElement} */ (event.target), event.submitter));
  });

  // What is typed into a box replaces the amount that it suggests.
  table.addEventListener("focusin", (event) => {
    if (event.target instanceof HTMLInputElement) event.target.select();
  });

  // The arrow keys walk along the cards that may be played.
  table.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || !(event.target instanceof HTMLButtonElement)) return;
    const buttons = [.../** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll(".moves button:enabled"))];
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
    event.preventDefault();
  });
  focusFirstMove();
  watch();
}
