// Carries what was typed into a form through a change of language, a lost connection and a new sign-in. It is kept in
// this tab only, for one account, and is erased when that account signs out or another signs in. Passwords and files are
// never kept.

const PREFIX = "liga.typed ";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {{reader: string, fields: Record<string, string>}} Kept */

/** An editor's copy belongs to its draft, which several pages may show, under any name of its league. @param {HTMLFormElement} form */
function keyOf(form) {
  const origin = new FormData(form).get("origin");
  return PREFIX + (origin === null ? `${location.pathname}${location.search} ${form.dataset.form}` : `${document.body.dataset.league} ${origin}`);
}

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  const all = /** @type {NodeListOf<Control>} */ (form.querySelectorAll("input[name], select[name], textarea[name]"));
  return [...all].filter((control) => control.type !== "password" && control.type !== "file");
}

/** @param {Control} control */
function isChanged(control) {
  if (control instanceof HTMLSelectElement) {
    return control.selectedIndex !== Math.max([...control.options].findIndex((each) => each.defaultSelected), 0);
  }
  if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type)) return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

/** Keeps the form's changed fields, with the hidden ones that say what they were based on and make it act once. @param {HTMLFormElement} form */
export function keep(form) {
  const controls = controlsOf(form);
  const changed = controls.filter((each) => each.type !== "hidden" && ("refused" in form.dataset || isChanged(each)));
  if (changed.length === 0) return forget(form);
  const values = new FormData(form);
  const names = ["once", "base", "writer", ...changed.flatMap(({ name }) => [name, `shown.${name}`])];
  const fields = Object.fromEntries(names.map((name) => [name, String(values.get(name) ?? "")]));
  try {
    sessionStorage.setItem(keyOf(form), JSON.stringify({ reader: document.body.dataset.reader, fields }));
  } catch {
    // A text that is too large for the browser's storage stays in the form alone.
  }
}

/** @param {HTMLFormElement} form */
export function forget(form) {
  sessionStorage.removeItem(keyOf(form));
}

/** @param {HTMLFormElement} form @param {Kept} kept */
function restore(form, { fields }) {
  for (const control of controlsOf(form).filter(({ name }) => name in fields)) {
    const value = fields[control.name];
    if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type)) control.checked = control.value === value;
    else if (!(control instanceof HTMLSelectElement) || [...control.options].some((each) => each.value === value)) control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    if (control.type !== "hidden") control.closest("details")?.setAttribute("open", "");
  }
  form.dataset.restored = "";
  document.querySelector("#outcome [data-restored]")?.removeAttribute("hidden");
}

/** @param {(kept: Kept) => boolean} isStale */
function erase(isStale) {
  for (const [key, text] of Object.entries(sessionStorage)) {
    if (key.startsWith(PREFIX) && isStale(JSON.parse(text))) sessionStorage.removeItem(key);
  }
}

function postedForms() {
  return /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("form[data-form]"));
}

/** The other language opens at the present address, which a script may have changed. @param {MouseEvent} event */
function changeLanguage(event) {
  const link = event.target instanceof Element ? event.target.closest("a[data-language]") : null;
  if (!(link instanceof HTMLAnchorElement)) return;
  const address = new URL(location.href);
  address.searchParams.set("lang", link.hreflang);
  link.href = address.href;
  // A page that only a form can show is asked for by that form.
  const button = document.querySelector("button[data-shows-again]");
  if (!(button instanceof HTMLButtonElement)) return postedForms().forEach(keep);
  event.preventDefault();
  button.formAction = address.href;
  button.click();
}

export function keepTyped() {
  const { reader, answered } = document.body.dataset;
  erase((kept) => kept.fields.once === answered || (reader !== "" && kept.reader !== reader));
  for (const form of postedForms()) {
    /** @type {Kept | null} */
    const kept = JSON.parse(sessionStorage.getItem(keyOf(form)) ?? "null");
    if (!kept || kept.reader !== reader) continue;
    forget(form);
    const shown = new FormData(form);
    const isNews = controlsOf(form).some(({ name, type }) => type !== "hidden" && name in kept.fields && kept.fields[name] !== (shown.get(name) ?? ""));
    if (isNews) restore(form, kept);
  }
  document.addEventListener("click", changeLanguage);
  document.addEventListener("submit", ({ target, defaultPrevented }) => {
    if (defaultPrevented || !(target instanceof HTMLFormElement) || !target.dataset.form) return;
    if (target.dataset.form === "sign-out") erase(() => true);
    else postedForms().forEach(keep);
  });
  // The link in the notice of a lost session leads away from whatever was being typed.
  document.getElementById("status")?.addEventListener("click", () => postedForms().forEach(keep));
}
