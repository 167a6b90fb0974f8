// Saves the editor's form with the reader's account while they type. Until the server has it, it is kept in the tab.
import { loadAgain } from "./live.js";
import { forget, keep } from "./typed.js";

const QUIET_MS = 1000;
const RETRY_MS = 3000;
const PATIENCE_MS = 8000;
// A browser finishes a request of up to 64 KiB after its page has gone.
const LARGEST_KEPT_ALIVE = 15_000;

/** @param {HTMLFormElement} form */
export function saveDrafts(form) {
  const state = /** @type {HTMLElement} */ (form.querySelector("[data-draft-state]"));
  const conflict = /** @type {HTMLElement} */ (form.querySelector("[data-draft-conflict]"));
  let timer = 0;
  let changes = 0;
  let savedChanges = 0;
  let isLeaving = false;
  // A tick or a chosen language makes no draft of code that nobody has changed.
  let isDraft = form.matches("[data-restored], [data-refused], :has([data-drafted])");

  /** @returns {Promise<boolean>} whether nothing is left unsaved */
  async function save({ replace = false } = {}) {
    clearTimeout(timer);
    if (isLeaving || savedChanges === changes) return true;
    const own = changes;
    const body = new FormData(form);
    for (const name of ["file", "once"]) body.delete(name);
    if (replace) body.set("replace", "yes");
    const status = await fetch(form.dataset.drafts ?? "", {
      method: "POST",
      body,
      keepalive: String(body.get("code")).length <= LARGEST_KEPT_ALIVE,
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).then((response) => response.status, () => 0);
    if (own !== changes || isLeaving) return false;
    conflict.hidden = status !== 409;
    state.textContent = (status === 204 ? state.dataset.saved : state.dataset.unsaved) ?? "";
    if (status === 204) {
      savedChanges = own;
      forget(form);
    } else if (status !== 409) timer = window.setTimeout(save, RETRY_MS);
    return status === 204;
  }

  function noteChange() {
    ++changes;
    isLeaving = false;
    state.textContent = "";
    keep(form);
    clearTimeout(timer);
    timer = window.setTimeout(save, QUIET_MS);
  }

  form.addEventListener("input", ({ target }) => {
    isDraft ||= target instanceof HTMLTextAreaElement;
    if (isDraft && !(target instanceof HTMLInputElement && target.type === "file")) noteChange();
  });
  // The server deletes the draft of what is sent, and a later save would bring it back.
  form.addEventListener("submit", () => (isLeaving = true));
  addEventListener("pagehide", () => void save());

  conflict.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.value === "mine") return void save({ replace: true });
    isLeaving = true;
    forget(form);
    loadAgain();
  });

  // Signing out ends the session and erases the tab's copy, so the draft is saved first.
  document.querySelector("form[data-form=sign-out]")?.addEventListener("submit", async (event) => {
    if (savedChanges === changes || isLeaving) return;
    event.preventDefault();
    const { target, submitter } = /** @type {SubmitEvent} */ (event);
    if (!(await save()) && !confirm(form.dataset.unsavedQuestion)) return;
    isLeaving = true;
    /** @type {HTMLFormElement} */ (target).requestSubmit(submitter);
  });
  if (form.matches("[data-restored], [data-refused]")) noteChange();
}
