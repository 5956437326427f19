// Builds elements. Text only ever becomes text nodes, so a script's words are never read as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @typedef {{
 *   class?: string,
 *   dataset?: Record<string, string>,
 *   on?: Record<string, (event: any) => unknown>,
 *   [property: string]: unknown,
 * }} Props
 */

/**
 * Makes an element. Other props than `class`, `dataset` and `on` are DOM properties, set in order, or attributes if
 * their name has a dash. Children that are false, null or undefined are left out.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Props | null} [props]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function el(tag, props, ...children) {
  const node = document.createElement(tag);
  for (const child of children.flat()) {
    if (child !== false && child !== null && child !== undefined) {
      node.append(child instanceof Node ? child : String(child));
    }
  }
  const { class: className, dataset, on, ...rest } = props ?? {};
  if (className) node.className = className;
  Object.assign(node.dataset, dataset);
  for (const [type, handler] of Object.entries(on ?? {})) node.addEventListener(type, handler);
  for (const [name, value] of Object.entries(rest)) {
    if (value === undefined) continue;
    if (name.includes("-")) node.setAttribute(name, String(value));
    else Reflect.set(node, name, value);
  }
  return node;
}

/**
 * Returns value if it is a CSS colour that stands on its own, and otherwise fallback.
 * @param {unknown} value
 * @param {string} fallback
 * @returns {string}
 */
export function colour(value, fallback) {
  if (typeof value !== "string") return fallback;
  const plain = /^(#[\da-f]+|[a-z]+|(rgba?|hsla?|hwb|(ok)?(lab|lch)|color)\([^()]*\))$/i.test(value);
  const relative = /^(inherit|initial|unset|revert|currentcolor)$/i.test(value);
  return plain && !relative && CSS.supports("color", value) ? value : fallback;
}

/**
 * Sets a node's text, and leaves it alone if that is what it says already.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Makes a hidden field for a file, which a button can click.
 * @param {(file: File) => void} picked
 */
export function filePicker(picked) {
  const input = el("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = ""; // so that the same file can be picked again
    if (file) picked(file);
  });
  return input;
}
