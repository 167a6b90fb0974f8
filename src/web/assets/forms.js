// Lets a file be dropped anywhere on the page, and runs the buttons that copy and print.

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

/** @param {HTMLFormElement} form */
function takeFiles(form) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input[type=file]"));
  const checkSize = () => {
    const tooLarge = (input.files?.[0]?.size ?? 0) > Number(form.dataset.mostBytes ?? Infinity);
    input.setCustomValidity(tooLarge ? (form.dataset.tooLarge ?? "") : "");
    input.reportValidity();
  };
  /** @param {DragEvent} event */
  const carriesFile = (event) => event.dataTransfer?.types.includes("Files");

  input.addEventListener("change", checkSize);
  // A chosen file is what gets sent, so typing code afterwards clears the file.
  form.querySelector("textarea")?.addEventListener("input", () => {
    input.value = "";
    checkSize();
  });
  document.addEventListener("dragover", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    form.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const first = new DataTransfer();
    first.items.add(file);
    input.files = first.files;
    input.focus();
    checkSize();
  });
}

export function easeForms() {
  const editor = document.querySelector("form.editor");
  if (editor instanceof HTMLFormElement) takeFiles(editor);
  document.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLElement)) return;
    if ("copy" in event.target.dataset) void copy(event.target);
    if ("print" in event.target.dataset) print();
  });
}
