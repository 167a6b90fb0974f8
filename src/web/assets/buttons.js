// Runs the buttons that copy and print.

/** @param {HTMLElement} button */
async function copy(button) {
  const text = document.getElementById(button.dataset.copy ?? "");
  if (!text) return;
  getSelection()?.selectAllChildren(text);
  // The Clipboard API exists only over HTTPS, which a classroom often lacks.
  if (navigator.clipboard) await navigator.clipboard.writeText(text.textContent ?? "");
  else document.execCommand("copy");
  button.dataset.label ??= button.textContent ?? "";
  button.textContent = button.dataset.copied ?? "";
  setTimeout(() => (button.textContent = button.dataset.label ?? ""), 1500);
}

export function runButtons() {
  document.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLElement)) return;
    if ("copy" in event.target.dataset) void copy(event.target);
    if ("print" in event.target.dataset) print();
  });
}
