// Steps through a match's deals without leaving the page. The server draws them, a block at a time.

const DEAL_MS = 1800;
const TURN_MS = 700;
const KEPT_BLOCKS = 20;
const PATIENCE_MS = 10_000;

export class Replay {
  /** @type {Map<number, Promise<Element[]>>} */
  #blocks = new Map();
  #timer = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    /** @param {string} selector */
    const part = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
    this.root = root;
    this.deal = Number(root.dataset.deal);
    this.shownDeal = this.deal;
    this.last = Number(root.dataset.last);
    this.blockSize = Number(root.dataset.block);
    this.holder = part(".stage-holder");
    this.trouble = part(".trouble");
    this.plot = root.querySelector(".plot > svg");
    this.cursor = root.querySelector(".cursor");
    this.keys = part(".keys");
    this.play = part("[data-play]");
    this.number = /** @type {HTMLInputElement} */ (part("#deal"));
    this.scrubber = /** @type {HTMLInputElement} */ (part(".scrubber"));
  }

  start() {
    for (const element of [this.play, this.scrubber, this.keys]) element.hidden = false;
    this.play.addEventListener("click", () => this.#setPlaying(!this.#timer));
    this.scrubber.addEventListener("input", () => this.#go(this.scrubber.valueAsNumber));
    this.root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#go(this.number.valueAsNumber || 1);
      // The box would keep the arrow keys to itself.
      this.holder.focus({ preventScroll: true });
    });
    this.number.addEventListener("focus", () => this.number.select());
    document.addEventListener("click", (event) => this.#takeClick(event));
    document.addEventListener("keydown", (event) => this.#takeKey(event));
    this.#fetchAhead(this.deal);
  }

  /** @param {MouseEvent} event */
  #takeClick(event) {
    if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (this.plot?.contains(event.target)) {
      const box = this.plot.getBoundingClientRect();
      this.#go(Math.round((this.last * (event.clientX - box.left)) / box.width));
    }
    const link = event.target.closest("a[href^='?deal=']");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    this.#go(Number(new URL(link.href).searchParams.get("deal")));
    if (!link.closest(".controls")) this.root.scrollIntoView();
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const target = event.target;
    if (event.altKey || event.ctrlKey || event.metaKey || !(target instanceof Element) || target.matches("input")) return;
    // Text that scrolls keeps the keys that scroll it.
    if (target.matches("pre, .exchanges") && !event.key.startsWith("Arrow")) return;
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: this.deal - 1, ArrowRight: this.deal + 1, Home: 1, End: this.last };
    const deal = steps[event.key];
    if (deal !== undefined) this.#go(deal);
    else if (event.key === " " && !target.matches("button, summary")) this.#setPlaying(!this.#timer);
    else return;
    event.preventDefault();
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearInterval(this.#timer);
    const step = () => (this.deal < this.last ? void this.#show(this.deal + 1) : this.#setPlaying(false));
    this.#timer = playing ? window.setInterval(step, "byTurns" in this.root.dataset ? TURN_MS : DEAL_MS) : 0;
    this.play.textContent = (playing ? this.play.dataset.pause : this.play.dataset.play) ?? "";
    // A screen reader could not keep up with a playing replay, so it is not told of each deal.
    this.holder.setAttribute("aria-live", playing ? "off" : "polite");
    if (playing) void this.#show((this.deal % this.last) + 1);
  }

  /** @param {number} deal */
  #go(deal) {
    this.#setPlaying(false);
    void this.#show(Math.min(Math.max(deal, 1), this.last));
  }

  /** @param {number} deal */
  #blockOf(deal) {
    const first = deal - ((deal - 1) % this.blockSize);
    const known = this.#blocks.get(first);
    if (known) return known;
    if (this.#blocks.size >= KEPT_BLOCKS) this.#blocks.clear();
    const block = fetch(`?block=1&deal=${first}`, { signal: AbortSignal.timeout(PATIENCE_MS) }).then(async (response) => {
      if (!response.ok || response.redirected) throw new Error(response.statusText);
      return [...new DOMParser().parseFromString(await response.text(), "text/html").body.children];
    });
    this.#blocks.set(first, block);
    block.catch(() => this.#blocks.delete(first));
    return block;
  }

  /** @param {number} deal */
  #fetchAhead(deal) {
    void this.#blockOf(Math.min(deal + 3, this.last));
  }

  /** @param {number} deal */
  #markPlace(deal) {
    this.deal = this.number.valueAsNumber = this.scrubber.valueAsNumber = deal;
    for (const end of ["x1", "x2"]) this.cursor?.setAttribute(end, `${(100 * deal) / this.last}%`);
    const targets = { previous: Math.max(deal - 1, 1), next: Math.min(deal + 1, this.last), here: deal };
    for (const [step, target] of Object.entries(targets)) {
      this.root.querySelector(`[data-step=${step}]`)?.setAttribute("href", `?deal=${target}#replay`);
    }
  }

  /** Keeps the deal that is on the table, and says that another could not be fetched. @param {number} wanted */
  #stayFor(wanted) {
    this.#setPlaying(false);
    this.#markPlace(this.shownDeal);
    this.trouble.textContent = (this.trouble.dataset.text ?? "").replace("#", String(wanted));
  }

  /** @param {number} deal */
  async #show(deal) {
    this.#markPlace(deal);
    // Dragging through a long match should not fetch every block on the way.
    await new Promise((resolve) => setTimeout(resolve, 30));
    if (this.deal !== deal) return;
    const block = await this.#blockOf(deal).catch(() => null);
    if (this.deal !== deal) return;
    if (!block) return this.#stayFor(deal);
    this.shownDeal = deal;
    this.trouble.replaceChildren();
    this.holder.replaceChildren(block[(deal - 1) % this.blockSize].cloneNode(true));
    this.holder.classList.add("dealt");
    history.replaceState(null, "", `?deal=${deal}#replay`);
    this.#fetchAhead(deal);
  }
}
