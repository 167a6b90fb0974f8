// Turns the box for code into CodeMirror, with the compiler's remarks on their lines. The box stays the form's field.
import { saveDrafts } from "./drafts.js";

/** @typedef {import("codemirror").Editor} Editor */
/** @typedef {typeof import("codemirror") & {findModeByFileName(name: string): {mime: string} | undefined}} Library */

/** These only choose the colours of code whose language the server will detect. @type {[RegExp, string][]} */
const SIGNS = [
  [/^#!.*sh\b/, "bot.sh"],
  [/^\s*#include/m, "bot.cpp"],
  [/\bstatic\s+void\s+main\b/, "bot.java"],
  [/^\s*(def|import|from|for|while)\b[^;{]*$/m, "bot.py"],
];

/** @param {string} address @returns {Promise<Library>} */
function loadLibrary(address) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address, onerror: reject });
    script.onload = () => resolve(/** @type {Library} */ (Reflect.get(window, "CodeMirror")));
    document.head.append(script);
  });
}

/** Copies the remarks of the page's listing under their lines, and returns whether there were any. @param {Editor} editor */
function showRemarks(editor) {
  const lines = [...document.querySelectorAll(".listing > li")];
  let hasAny = false;
  lines.forEach((item, line) => {
    for (const remark of item.querySelectorAll(".remark")) {
      editor.addLineWidget(line, /** @type {HTMLElement} */ (remark.cloneNode(true)), { noHScroll: true });
      editor.addLineClass(line, "background", remark.matches(".error") ? "has-error" : "has-warning");
      if (!hasAny) editor.scrollIntoView({ line, ch: 0 }, 100);
      hasAny = true;
    }
  });
  return hasAny;
}

/** Esc lets the next Tab move the focus, so that the keyboard is never trapped. @param {Editor} editor */
function bindKeys(editor) {
  /** @type {import("codemirror").KeyMap} */
  const leaving = { Tab: false, "Shift-Tab": false };
  const stay = () => editor.removeKeyMap(leaving);
  editor.setOption("extraKeys", {
    Esc: () => (stay(), editor.addKeyMap(leaving)),
    Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
    "Shift-Tab": "indentLess",
  });
  editor.on("cursorActivity", stay);
  editor.on("blur", stay);
}

/** @param {HTMLFormElement} form */
export async function openEditor(form) {
  const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
  const filename = /** @type {HTMLSelectElement} */ (form.querySelector("[name=filename]"));
  saveDrafts(form);
  // The plain box stays if the library cannot be loaded.
  const library = await loadLibrary(form.dataset.library ?? "").catch(() => null);
  if (!library) return;

  const hadFocus = document.activeElement === box;
  const editor = library.fromTextArea(box, {
    lineNumbers: true,
    indentUnit: 4,
    indentWithTabs: false,
    theme: "liga",
    screenReaderLabel: box.labels[0].textContent ?? "",
    ...{ matchBrackets: true },
  });
  // The keyboard can then scroll through long code without moving the cursor.
  editor.getScrollerElement().tabIndex = 0;
  if (hadFocus) editor.focus();
  bindKeys(editor);
  form.querySelector("[data-editor-hint]")?.removeAttribute("hidden");
  box.labels[0].addEventListener("click", () => editor.focus());

  const chooseMode = () => {
    const name = filename.value || SIGNS.find(([sign]) => sign.test(box.value.slice(0, 5000)))?.[1];
    const mode = library.findModeByFileName(name ?? "")?.mime ?? "text/plain";
    if (mode !== editor.getOption("mode")) editor.setOption("mode", mode);
  };
  chooseMode();
  form.addEventListener("input", chooseMode);
  editor.on("changes", () => {
    editor.save();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // The remarks' lines are those of the code as it was sent. The verdict may arrive after the page has loaded.
  let awaitsRemarks = box.value !== "" && !form.matches("[data-restored], :has([data-drafted])");
  const addRemarks = () => (awaitsRemarks &&= editor.isClean() && !showRemarks(editor));
  addRemarks();
  document.addEventListener("updated", addRemarks);
}
