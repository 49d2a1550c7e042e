// Builds elements. Children that are strings become text nodes, so a puzzle's words are never markup.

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

export const button = (label, onclick, kind = "plain") => el(`button.${kind}`, { type: "button", onclick }, label);

export const field = (label, control) => el("label.field", {}, el("span", {}, label), control);

export function select(options, chosen, onchange = () => {}) {
  const items = options.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
  return el("select", { onchange: (event) => onchange(event.target.value) }, items);
}

export function toggle(label, checked, onchange) {
  const box = el("input", { type: "checkbox", checked, onchange: () => onchange(box.checked) });
  return el("label.toggle", {}, box, label);
}

export function answerTable(view, rows, empty = "?") {
  const placed = view.arrangement !== "none";
  const head = el("tr", {}, view.groups.map((group) => el("th", { scope: "col" }, group.name)));
  const body = rows.map((row, at) =>
    el("tr", {}, placed && el("th", { scope: "row" }, String(at + 1)), row.map((cell) => el("td", {}, cell ?? empty))),
  );
  return el("div.scroll", { tabindex: 0 }, el("table.answer", { lang: view.language }, el("thead", {}, head), el("tbody", {}, body)));
}
