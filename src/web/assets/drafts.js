// Saves the editor's form with the reader's account while they type. Until the server has it, it is kept in the tab.
import { forget, keep } from "./typed.js";

const QUIET_MS = 1000;
const RETRY_MS = 3000;
// A browser finishes a request of up to 64 KiB after its page has gone.
const LARGEST_KEPT_ALIVE = 15_000;

/** @param {HTMLFormElement} form */
export function saveDrafts(form) {
  const state = /** @type {HTMLElement} */ (form.querySelector("[data-draft-state]"));
  let timer = 0;
  let changes = 0;
  let savedChanges = 0;
  let isSent = false;

  async function save() {
    clearTimeout(timer);
    if (isSent || savedChanges === changes) return;
    const own = changes;
    const body = new FormData(form);
    for (const name of ["file", "once"]) body.delete(name);
    const keepalive = String(body.get("code")).length <= LARGEST_KEPT_ALIVE;
    const request = fetch(form.dataset.drafts ?? "", { method: "POST", body, keepalive, redirect: "manual" });
    const isSaved = await request.then((response) => response.status === 204, () => false);
    if (own !== changes || isSent) return;
    state.textContent = (isSaved ? state.dataset.saved : state.dataset.unsaved) ?? "";
    if (!isSaved) return void (timer = window.setTimeout(save, RETRY_MS));
    savedChanges = own;
    forget(form);
  }

  function noteChange() {
    ++changes;
    isSent = false;
    state.textContent = "";
    keep(form);
    clearTimeout(timer);
    timer = window.setTimeout(save, QUIET_MS);
  }

  form.addEventListener("input", noteChange);
  // The server deletes the draft of what is sent, and a later save would bring it back.
  form.addEventListener("submit", () => (isSent = true));
  addEventListener("pagehide", save);
  // Signing out ends the session, so the draft is saved first.
  document.querySelector("form[data-form=sign-out]")?.addEventListener("submit", async (event) => {
    if (savedChanges === changes || isSent) return;
    event.preventDefault();
    const { target, submitter } = /** @type {SubmitEvent} */ (event);
    await save();
    isSent = true;
    /** @type {HTMLFormElement} */ (target).requestSubmit(submitter);
  });
  if ("restored" in form.dataset || "refused" in form.dataset) noteChange();
}
