// Counts down from the seconds that the server gave, so a wrong clock in the browser does no harm.

export function keepCounting() {
  /** @type {WeakMap<Element, {given: string | undefined, end: number}>} */
  const counts = new WeakMap();
  setInterval(() => {
    for (const clock of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-seconds]"))) {
      const given = clock.dataset.seconds;
      let count = counts.get(clock);
      if (!count || count.given !== given) counts.set(clock, (count = { given, end: Date.now() + 1000 * Number(given) }));
      const left = Math.max(Math.round((count.end - Date.now()) / 1000), 0);
      const days = Math.floor(left / 86400);
      clock.textContent = (days > 0 ? `${days} d ` : "") + new Date(1000 * left).toISOString().slice(11, 19);
    }
  }, 250);
}
