// Lets a file be dropped anywhere on the page, and refuses one that is too large before it is sent.

/** @param {HTMLFormElement} form */
export function takeFiles(form) {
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
