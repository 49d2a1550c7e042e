// The puzzle's lists as chips, and the form that corrects them.
import { call, Dropped, Refused } from "./api.js";
import { button, el, field, fill, labelled, onEnter, select } from "./dom.js";
import { say } from "./strings.js";

const TYPED = "lists";
const SEPARATOR = /,(?!\d{3}(?!\d))|[，、;；\n\t]/;
const KINDS = { matched: {}, scale: { ordered: true }, shared: { shared: true }, sharedScale: { shared: true, ordered: true } };

const kindOf = ({ shared, ordered }) => (shared ? (ordered ? "sharedScale" : "shared") : ordered ? "scale" : "matched");
const emptyList = () => ({ name: "", values: [], adding: "", kind: "matched" });

export function listsCard(session, isOpen) {
  const { view } = session;
  const card = el("section.card.lists", { "aria-label": say("lists") });
  const heading = el("h2", {}, say("lists"));
  const edit = () => fill(card, heading, listsForm(session, look));
  function look() {
    const rows = view.lists.map(({ name, values }) => el("div.row", {}, el("strong", {}, name), values.map((value) => el("span.chip", {}, value ?? "?"))));
    fill(card, el("div.row.titled", {}, heading, view.parts.length > 0 && button(say("correctLists"), edit, "link")), el("div.listed", { lang: view.language }, rows));
  }
  isOpen || session.work.typed?.[TYPED] ? edit() : look();
  return card;
}

function listsForm(session, close) {
  const { view } = session;
  const found = view.lists.map((list) => ({ name: list.name, values: list.values.map((value) => value ?? "?"), adding: "", kind: kindOf(list) }));
  const form = structuredClone(session.work.typed?.[TYPED]) ?? { lists: found.length ? found : [emptyList(), emptyList()], arrangement: session.puzzle.corrections.arrangement ?? "" };
  const keep = () => session.keepTyped(TYPED, form);
  const [rows, trouble] = [el("div.listing"), el("p.trouble", { role: "alert" })];
  const draw = () => fill(rows, form.lists.map((list) => listRow(list, keep, () => change(form.lists.filter((other) => other !== list)))));
  function change(lists) {
    form.lists = lists;
    keep();
    draw();
  }

  async function use() {
    try {
      const corrections = { lists: checked(form.lists, view.lists), arrangement: form.arrangement || null };
      // A fault on some line is a sentence's, and is mended there.
      const trial = { ...session.puzzle, corrections: { ...session.puzzle.corrections, ...corrections } };
      await call("view", trial).catch((error) => (error instanceof Refused && error.line ? null : Promise.reject(error)));
      session.keepTyped(TYPED, undefined);
      const unsure = session.puzzle.corrections.sentences?.filter((each) => !each.confirmed || each.words).map((each) => ({ ...each, confirmed: false }));
      await session.correct({ ...corrections, sentences: unsure });
    } catch (error) {
      fill(trouble, !(error instanceof Dropped) && error.message);
    }
  }

  const leave = (then) => () => {
    session.keepTyped(TYPED, undefined);
    then();
  };
  const places = ["", "row", "circle", "none"].map((name) => [name, say(`places_${name}`)]);
  draw();
  return [
    el("p.muted", {}, say("listsHelp")),
    rows,
    el("div.row.fields", {},
      button(say("addList"), () => change([...form.lists, emptyList()]), "quiet"),
      field(say("places"), select(places, form.arrangement, (chosen) => keep((form.arrangement = chosen)))),
    ),
    trouble,
    el("div.row", {},
      button(say("useLists"), use, "primary"),
      session.puzzle.corrections.lists && button(say("listsAsFound"), leave(() => session.correct({ lists: null, arrangement: null })), "quiet"),
      !view.problem && button(say("close"), leave(close), "quiet"),
    ),
  ];
}

function listRow(list, keep, remove) {
  const text = (name, value, oninput, more = {}) => el("input", { type: "text", value, "aria-label": name, oninput: ({ target }) => keep(oninput(target.value, target)), ...more });
  const width = (value) => Math.max(2, [...value].reduce((sum, character) => sum + (character > "\u2e7f" ? 2 : 1), 0));
  const chips = el("span.chips");
  const draw = () => fill(chips, list.values.map((value, at) => el("span.chip", {},
    text(say("value"), value, (typed, input) => (input.size = width((list.values[at] = typed))), { size: width(value) }),
    labelled(say("removeValue", value), button("×", () => keep(list.values.splice(at, 1), draw()), "link")),
  )));
  // "1," may be the start of "1,000", so a comma after a digit waits for what follows.
  function take(typed, isDone) {
    const pieces = !isDone && /\d,\d{0,3}$/.test(typed) ? [typed] : typed.split(SEPARATOR);
    list.adding = isDone ? "" : pieces.pop();
    const fresh = pieces.map((piece) => piece.trim()).filter(Boolean);
    if (adder.value !== list.adding) adder.value = list.adding;
    if (fresh.length) draw(list.values.push(...fresh));
  }
  const adder = text(say("addValue"), list.adding, (typed) => take(typed, false), { placeholder: say("addValue"), onkeydown: onEnter(() => keep(take(adder.value, true))) });
  const kinds = Object.keys(KINDS).map((name) => [name, say(`kind_${name}`)]);
  draw();
  return el("div.list", {},
    el("div.row", {},
      text(say("listName"), list.name, (typed) => (list.name = typed), { placeholder: say("listName") }),
      labelled(say("listKind"), select(kinds, list.kind, (chosen) => keep((list.kind = chosen)))),
      labelled(say("removeList"), button("×", remove, "quiet")),
    ),
    el("div.row", {}, chips, adder),
  );
}

// The lists as the server takes them. A scale that is unchanged keeps its numbers.
function checked(typed, found) {
  const lists = typed.map((list, at) => {
    const values = [...list.values, ...list.adding.split(SEPARATOR)].map((value) => value.trim()).filter(Boolean).map((value) => (/^[?？]$/.test(value) ? null : value));
    const numbers = found.find((old) => JSON.stringify(old.values) === JSON.stringify(values))?.numbers ?? null;
    return { name: list.name.trim() || say("listNumber", at + 1), values, numbers, ...KINDS[list.kind] };
  }).filter(({ values }) => values.length);
  const matched = lists.filter(({ shared }) => !shared);
  const size = Math.max(0, ...matched.map(({ values }) => values.length));
  const twice = (names) => names.find((name, at) => name !== null && names.indexOf(name) < at);
  if (!matched.some(({ values }) => values.filter(Boolean).length > 1)) throw new Error(say("needList"));
  if (twice(lists.map(({ name }) => name))) throw new Error(say("sameName", twice(lists.map(({ name }) => name))));
  for (const { name, values, shared, ordered } of lists) {
    if (twice(values)) throw new Error(say("sameValue", twice(values), name));
    if (!shared && values.length < size) throw new Error(say("shortList", name, values.length, size));
    if (ordered && values.includes(null)) throw new Error(say("gappedScale", name));
  }
  return lists;
}
