// The staircase pencil grid. Marks are a Map from a cell's key to true (a tick) or false (a cross).
import { el } from "./dom.js";
import { say } from "./strings.js";

const MOST_CELLS = 20000;
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const KEYS = { x: false, o: true, Backspace: null, Delete: null };

export const keyOf = ({ a, b }) => JSON.stringify([a, b].sort());

export function factOf([key, same]) {
  const [a, b] = JSON.parse(key);
  return { a, b, same };
}

// `onMark(key, wanted)` makes it playable; `wanted` is undefined for a click.
export function staircase(view, onMark) {
  const { groups } = view;
  // A shared list meets every other. Its values may repeat, and a flag has just one column.
  const shared = view.shared.map((group) => ({ ...group, repeats: true, values: group.values.slice(0, group.flag ? 1 : undefined) }));
  const [across, down] = [[...shared, ...groups.slice(1)], [groups[0], ...groups.slice(shared.length ? 1 : 2).reverse()]];
  const size = groups[0].values.length;
  const width = across.reduce((sum, group) => sum + group.values.length, 0);
  if (!width || (size * groups.length * width) / 2 > MOST_CELLS) {
    return { node: el("p.remark", {}, say(width ? "gridTooLarge" : "noGrid")), draw() {}, reveal() {}, has: () => false };
  }
  const cells = new Map();
  const lines = [];
  const named = (group, value) => (group.id === "position" ? `${group.name} ${value}` : value);
  const edge = (at) => (at === 0 ? ".first" : "");
  const body = down.flatMap((group, band) => group.values.map((value, y) => {
    const line = [];
    lines.push(line);
    const row = across.slice(0, across.length - band).flatMap((other, block) => other.values.map((partner, x) => {
      const node = el(onMark ? "button.cell" : "span.cell", onMark ? { type: "button", tabindex: -1 } : { role: "img" });
      const key = keyOf({ a: [group.id, value], b: [other.id, partner] });
      const at = { node, key, row: lines.length - 1, column: line.length, across: `${lines.length}/${block}`, down: other.repeats ? key : `${band}/${line.length}` };
      const isNamed = value !== null && partner !== null;
      line.push(isNamed ? at : null);
      if (isNamed) cells.set(key, { ...at, name: `${named(group, value)}, ${named(other, partner)}` });
      return el(`td${edge(x)}`, {}, isNamed && node);
    }));
    const heading = y === 0 && el("th.band", { rowspan: size, scope: "rowgroup", title: group.name }, el("span", {}, group.name));
    return el(`tr${edge(y)}`, {}, heading, el("th.label", { scope: "row", title: value }, group.labels[y]), row);
  }));
  const corner = el("td.corner", { colspan: 2, rowspan: 2 });
  const head = el("thead", {},
    el("tr", {}, corner, across.map((group) => el("th.title", { colspan: group.values.length, scope: "colgroup", title: group.name }, el("span", {}, group.flag ? "" : group.name)))),
    el("tr", {}, across.flatMap((group) => group.values.map((value, x) => el(`th.top${edge(x)}`, { scope: "col", title: value }, el("span", {}, group.labels[x]))))),
  );
  const table = el("table.staircase", { lang: view.language, "aria-label": say("grid") }, head, el("tbody", {}, body));
  const node = el("div.scroll.board", onMark ? {} : { tabindex: 0 }, table);
  node.style.setProperty("--rows", lines.length);
  if (onMark) listen(table, cells, lines, onMark);

  // `styles` maps a class to the keys that get it. With `crossing`, a tick crosses out its row and column.
  function draw(marks, styles = {}, crossing = true) {
    const ticked = [...marks].filter(([key, same]) => same && crossing && cells.has(key)).map(([key]) => cells.get(key));
    const taken = [new Set(ticked.map((cell) => cell.across)), new Set(ticked.map((cell) => cell.down))];
    for (const [key, cell] of cells) {
      const isAuto = !marks.has(key) && (taken[0].has(cell.across) || taken[1].has(cell.down));
      const state = isAuto ? "auto" : marks.has(key) ? (marks.get(key) ? "tick" : "cross") : "empty";
      const extras = Object.keys(styles).filter((style) => styles[style].has(key));
      const className = ["cell", state, ...extras].join(" ");
      if (cell.node.className === className) continue;
      cell.node.className = className;
      cell.node.setAttribute("aria-label", `${cell.name}: ${[state, ...extras].map((word) => say(`cell_${word}`)).join(", ")}`);
    }
  }

  // Brings the cells out from under the labels, and into the window. If they don't all fit, the first wins.
  function reveal(keys, movesPage = true) {
    const place = [scrollX, scrollY];
    const { width, height } = corner.getBoundingClientRect();
    node.style.scrollPadding = `${height + 4}px 4px 4px ${width + 4}px`;
    for (const key of keys.toReversed()) cells.get(key)?.node.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (!movesPage) scrollTo(...place);
  }
  return { node, draw, reveal, has: (key) => cells.has(key) };
}

// The grid is one tab stop; the arrow keys move within it.
function listen(table, cells, lines, onMark) {
  const byNode = new Map([...cells.values()].map((cell) => [cell.node, cell]));
  let [current] = cells.values();
  if (current) current.node.tabIndex = 0;
  table.addEventListener("focusin", ({ target }) => {
    if (!byNode.has(target)) return;
    current.node.tabIndex = -1;
    current = byNode.get(target);
    current.node.tabIndex = 0;
  });
  table.addEventListener("click", ({ target }) => byNode.has(target) && onMark(byNode.get(target).key));
  table.addEventListener("keydown", (event) => {
    const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.ctrlKey || event.metaKey || event.altKey || !(name in MOVES || name in KEYS)) return;
    event.preventDefault();
    if (name in KEYS) return onMark(current.key, KEYS[name]);
    let { row, column } = current;
    do [row, column] = [row + MOVES[name][0], column + MOVES[name][1]];
    while (lines[row]?.[column] === null);
    lines[row]?.[column]?.node.focus();
  });
}
