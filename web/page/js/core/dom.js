// A virtual DOM. Views describe elements with `h`, and once a frame `patch` changes only what
// differs. Text can only ever become a text node.

/** @typedef {Record<string, any>} Attributes */
/** @typedef {{ tag: string, attributes: Attributes, children: Map<string, View | string> }} View */
/** @typedef {View | string | number | false | null | undefined | Children} Child */
/** @typedef {{ readonly length: number, readonly [index: number]: Child }} Children */
/** @typedef {{ view: View | string, node: Element | Text, children: Map<string, Drawn> }} Drawn */

const SVG = "http://www.w3.org/2000/svg";

/**
 * Describes an element. Besides its own attributes and `on…` handlers, it may have a `key` that
 * names it among its siblings, `classes` to switch, a `style` object, and a `hook` that gets the
 * element after each drawing.
 * @param {string} selector A tag and its classes, such as `button.primary`.
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, attributes, ...children) {
  const [tag, ...names] = selector.split(".");
  const { classes = {}, ...rest } = attributes ?? {};
  names.push(...Object.keys(classes).filter((name) => classes[name]));
  if (names.length) rest.class = names.join(" ");
  return { tag, attributes: rest, children: keyed(children, "", new Map()) };
}

/**
 * A child without a key is keyed by its index, so a conditional child does not shift the others.
 * @param {Child[]} children
 * @param {string} place
 * @param {View["children"]} found
 */
function keyed(children, place, found) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) keyed(child, `${place}${index}.`, found);
    else if (child && typeof child === "object" && "tag" in child) {
      found.set(`${place}${child.tag}:${child.attributes.key ?? index}`, child);
    } else if (child || child === 0) found.set(place + index, String(child));
  });
  return found;
}

/**
 * @param {Element} parent
 * @param {Map<string, Drawn>} before
 * @param {View["children"]} views
 * @param {(() => void)[]} hooks
 */
function patch(parent, before, views, hooks) {
  for (const [key, old] of before) if (!views.has(key)) old.node.remove();
  /** @type {Map<string, Drawn>} */
  const after = new Map();
  let next = parent.firstChild;
  for (const [key, view] of views) {
    const old = before.get(key);
    const drawn = old?.view === view ? old : update(parent, old, view, hooks);
    if (drawn.node === next) next = next.nextSibling;
    else parent.insertBefore(drawn.node, next);
    after.set(key, drawn);
  }
  return after;
}

/**
 * @param {Element} parent
 * @param {Drawn | undefined} old
 * @param {View | string} view
 * @param {(() => void)[]} hooks
 * @returns {Drawn}
 */
function update(parent, old, view, hooks) {
  if (typeof view === "string") {
    const node = old?.node ?? document.createTextNode("");
    node.textContent = view;
    return { view, node, children: new Map() };
  }
  const isSvg = view.tag === "svg" || parent.namespaceURI === SVG;
  const node = /** @type {Element} */ (
    old?.node ??
      (isSvg ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag))
  );
  const children = patch(node, old?.children ?? new Map(), view.children, hooks);
  const was = typeof old?.view === "object" ? old.view.attributes : {};
  for (const name of Object.keys({ ...was, ...view.attributes })) {
    const value = view.attributes[name];
    if (value !== was[name] || name === "checked") assign(node, name, value);
  }
  if (view.attributes.hook) hooks.push(() => view.attributes.hook(node, !old));
  return { view, node, children };
}

/**
 * @param {any} node
 * @param {string} name
 * @param {any} value
 */
function assign(node, name, value) {
  if (name === "key" || name === "hook") return;
  if (name === "style") {
    for (const property in value) node.style.setProperty(property, value[property]);
  } else if (name.startsWith("on") || name === "checked") {
    node[name] = value ?? null;
  } else if (name === "value") {
    if (node.tagName === "OPTION" || node.value !== String(value)) node.value = value;
  } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

/**
 * Keeps the keyboard's place when the focused control is removed or disabled.
 * @param {Element} root
 */
function rescueFocus(root) {
  const fallbacks = ["dialog[open]:last-of-type", ".panel-body", "main"].map((it) =>
    root.querySelector(it),
  );
  fallbacks.find((it) => it instanceof HTMLElement)?.focus({ preventScroll: true });
}

let draw = () => {};
let isDue = false;

/** Draws the page in the next frame, however often this is called before then. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    draw();
  });
}

/**
 * Keeps `root` showing `view`. Any input from the user is followed by a drawing.
 * @param {Element} root
 * @param {() => Child} view
 */
export function mount(root, view) {
  /** @type {Map<string, Drawn>} */
  let drawn = new Map();
  draw = () => {
    /** @type {(() => void)[]} */
    const hooks = [];
    const focused = document.activeElement;
    drawn = patch(root, drawn, keyed([view()], "", new Map()), hooks);
    if (focused && (!focused.isConnected || focused.matches(":disabled"))) rescueFocus(root);
    hooks.forEach((hook) => hook());
  };
  for (const type of ["click", "input", "change", "keydown", "focusin", "focusout"]) {
    addEventListener(type, redraw, true);
  }
  redraw();
}
