// Stops a form from being sent by mistake or in vain.

export function guardSending() {
  // The second click of a slow double click lands on the next page, whose form is a new one to the server.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target instanceof Element && event.target.closest("form[data-form] button")) event.preventDefault();
  });

  // The browser would leave the page for its own error page. The table of a game reports a lost move itself.
  const unsent = /** @type {HTMLElement} */ (document.querySelector("[data-unsent]"));
  document.addEventListener("submit", (event) => {
    if (navigator.onLine || !(event.target instanceof Element) || !event.target.matches("[data-form]:not(#table *)")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    unsent.hidden = false;
  }, true);
  addEventListener("online", () => (unsent.hidden = true));
}
