// Making elements. Words only ever become text nodes, so nobody's name can be read as HTML.

/** @typedef {Node | string | null | undefined | false | 0} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @template {HTMLElement} Element
 * @param {Element} element
 * @param {Record<string, string>} attributes
 */
export function having(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {string} classes @param {() => void} act @param {...(Child | Child[])} children */
export function button(classes, act, ...children) {
  const made = make("button", classes, ...children);
  made.type = "button";
  made.addEventListener("click", act);
  return made;
}

/** @param {Record<string, unknown>} wanted The names of those that are true. */
export function classes(wanted) {
  return Object.keys(wanted)
    .filter((name) => wanted[name])
    .join(" ");
}

/** @type {WeakMap<HTMLElement, string>} */
const filledFrom = new WeakMap();

/**
 * Fills a place afresh only if what it shows has changed, so that a finger or a screen reader keeps its place.
 * @param {HTMLElement} place
 * @param {unknown} facts
 * @param {() => Child[]} build
 */
export function fill(place, facts, build) {
  const key = JSON.stringify(facts ?? null);
  if (filledFrom.get(place) === key) return false;
  filledFrom.set(place, key);
  const children = build().filter((child) => !!child);
  while (place.firstChild) place.firstChild.remove();
  place.append(.../** @type {(Node | string)[]} */ (children));
  place.hidden = children.length === 0;
  return true;
}

/** @param {HTMLElement} page @param {HTMLElement} only */
export function showOnly(page, only) {
  if (page.firstChild === only) return;
  page.firstChild?.remove();
  page.append(only);
}
