// Building and updating the elements that the play screen draws by itself.
export const byId = (id) => document.getElementById(id);

// Makes an element. Strings among the children become text, never HTML.
export function element(tag, attributes = {}, ...children) {
  const made = ["svg", "path", "use"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

// Draws a symbol of static/img/symbols.svg, whose address the map knows.
export function symbol(name) {
  const [file] = document.querySelector("#map use").getAttribute("href").split("#");
  const attributes = { class: "symbol", viewBox: "-100 -100 200 200", fill: "currentColor", "aria-hidden": "true" };
  return element("svg", attributes, element("use", { href: `${file}#${name}` }));
}

// An operation's sign on a coloured ground, with its number, its count or its outcome in the corner.
export const token = (attributes, sign, corner) =>
  element("span", attributes, sign && symbol(sign), corner && element(sign ? "small" : "b", {}, corner));

export const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, ...children);

// Leaves what has not changed in place, so that no tap and no focus is lost to a teammate's news.
export function fill(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.id;
  const old = new Map([...parent.children].map((child) => [child.outerHTML, child]));
  const wanted = children.filter(Boolean).map((child) => {
    const same = old.get(child.outerHTML);
    old.delete(child.outerHTML);
    return same ?? child;
  });
  const staying = new Set(wanted);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of wanted) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  if (focused && document.activeElement.id !== focused) byId(focused)?.focus({ preventScroll: true });
}

export function write(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

export const filledIn = (text, values) => text.replace(/\{(\w+)\}/g, (_, key) => values[key]);

// Returns a text in the reader's language, from templates/play/planner.html.
export const word = (name, values = {}) => filledIn(byId("words").dataset[name], values);

// Words that a tap explains, by the glossary's entry of that name.
export const term = (name, words) => words && element("span", { "data-term": name }, words);

export function toast(kind, ...sentences) {
  const notice = element("div", { class: `notice ${kind}`, role: kind === "error" ? "alert" : "status" });
  notice.append(...sentences.filter(Boolean).map((sentence) => element("p", {}, sentence)));
  byId("toasts").replaceChildren(element("div", { class: "messages" }, notice));
}
