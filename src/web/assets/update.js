// Makes the page equal to a newer copy of itself, in place, so that what the reader has typed, opened, scrolled and
// focused stays. An element marked data-scripted belongs to a script, and a refused form to its reader; both are kept.

const KEPT = "[data-scripted], [data-refused]";
const CONTROL_STATE = ["value", "checked", "selected"];

/** The forms that the reader has changed. @type {WeakSet<Element>} */
const touched = new WeakSet();
document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form");
  if (form) touched.add(form);
}, true);

/**
 * Returns what two nodes must share for one to stand for the other. A button's value is a part of it, so that a button
 * under the reader's finger never turns into one that does something else.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const names = ["id", "data-key", "data-form", "name", ...(node.matches("button, option") ? ["value"] : [])];
  const action = node.matches("details") ? node.querySelector("button")?.value : "";
  return [node.nodeName, node.classList[0], action, ...names.map((name) => node.getAttribute(name))].join();
}

/** @param {Element} element @param {Element} fresh */
function copyAttributes(element, fresh) {
  const form = element.closest("form");
  const isHeld = (form && touched.has(form)) || element.matches("[name=once]");
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || (isHeld && CONTROL_STATE.includes(name)) || element.getAttribute(name) === value) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/** @param {Node} node @param {Node} fresh @param {Map<string, Element>} forms */
function updateNode(node, fresh, forms) {
  if (!(node instanceof Element && fresh instanceof Element)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.matches(KEPT) && node.isConnected) return;
  const isTouched = touched.has(node.closest("form") ?? node);
  if (isTouched && node instanceof HTMLTextAreaElement) return;
  const chosen = node instanceof HTMLSelectElement ? node.value : "";
  copyAttributes(node, fresh);
  updateChildren(node, fresh, forms);
  if (!(node instanceof HTMLSelectElement)) return;
  const options = [...node.options];
  const wanted = options.find((each) => (isTouched ? each.value === chosen : each.defaultSelected)) ?? options[0];
  if (wanted && !wanted.selected) wanted.selected = true;
}

/** A form is found wherever in the page it was. @param {Element} parent @param {Element} fresh @param {Map<string, Element>} forms */
function updateChildren(parent, fresh, forms) {
  /** @type {Map<string, Node[]>} */
  const unused = new Map();
  for (const child of parent.childNodes) {
    const key = identity(child);
    if (!unused.get(key)?.push(child)) unused.set(key, [child]);
  }
  const children = [...fresh.childNodes].map((wanted) => {
    const key = identity(wanted);
    const child = unused.get(key)?.shift() ?? forms.get(key);
    if (!child && !(wanted instanceof Element && wanted.querySelector("form"))) return document.importNode(wanted, true);
    const node = child ?? document.importNode(wanted, false);
    if (!node.isEqualNode(wanted)) updateNode(node, wanted, forms);
    return node;
  });
  const staying = new Set(children);
  for (const child of [...parent.childNodes]) if (!staying.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** Returns a function that slides the rows of tables from where they are now to where they are then. */
function rememberRows() {
  const rows = [...document.querySelectorAll(":is(.standings, .bars, .race) [data-key]")];
  const boxes = rows.map((row) => row.getBoundingClientRect());
  return () => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const moves = rows.map((row, i) => {
      const box = row.getBoundingClientRect();
      return { row, x: boxes[i].left - box.left, y: boxes[i].top - box.top };
    });
    for (const { row, x, y } of moves) {
      if (x !== 0 || y !== 0) row.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, { duration: 700, easing: "ease-in-out" });
    }
  };
}

/** Fires the event "updated" on the document afterwards. @param {Document} fresh */
export function updatePage(fresh) {
  const forms = new Map([...document.querySelectorAll("form[data-form]")].map((form) => [identity(form), form]));
  const focused = document.activeElement;
  const slideRows = rememberRows();
  document.title = fresh.title;
  updateChildren(document.body, fresh.body, forms);
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  slideRows();
  document.dispatchEvent(new Event("updated"));
}
