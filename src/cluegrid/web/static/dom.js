// Builds elements. Children that are strings become text nodes, so a puzzle's words are never markup.
import { say } from "./strings.js";

export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

// The second click of a double click is dropped: by then the button may mean something else.
export const button = (label, onclick, kind = "plain") => repeating(label, (event) => event.detail < 2 && onclick(event), kind);

export const repeating = (label, onclick, kind = "plain") => el(`button.${kind}`, { type: "button", onclick }, label);

export function labelled(name, node) {
  node.setAttribute("aria-label", name);
  return node;
}

export const failure = (message, retry) => el("div.failure", { role: "alert" }, el("span", {}, message), button(say("retry"), retry));

export const onEnter = (action) => (event) => event.key === "Enter" && !event.isComposing && action();

export const field = (label, control) => el("label.field", {}, el("span", {}, label), control);

// An option is [value, label], or [heading, options] for a group of them.
export function select(options, chosen, onchange = () => {}) {
  const item = ([value, label]) =>
    Array.isArray(label) ? el("optgroup", { label: value }, label.map(item)) : el("option", { value, selected: value === chosen }, label);
  const items = options.map(item);
  return el("select", { onchange: (event) => onchange(event.target.value) }, items);
}

export function toggle(label, checked, onchange) {
  const box = el("input", { type: "checkbox", checked, onchange: () => onchange(box.checked) });
  return el("label.toggle", {}, box, label);
}

export function answerTable(view, rows, empty = "?") {
  const placed = view.arrangement !== "none";
  const head = el("tr", {}, [...view.groups, ...view.shared].map((group) => el("th", { scope: "col" }, group.name)));
  const body = rows.map((row, at) =>
    el("tr", {}, placed && el("th", { scope: "row" }, String(at + 1)), row.map((cell) => el("td", {}, cell ?? empty))),
  );
  return el("div.scroll", { tabindex: 0 }, el("table.answer", { lang: view.language }, el("thead", {}, head), el("tbody", {}, body)));
}
