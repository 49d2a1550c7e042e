// Forms that correct the reading: one sentence, or the categories. The server edits the text.
import { call, guarded } from "./api.js";
import { button, el, field, select } from "./dom.js";
import { say } from "./strings.js";

const apply = (session, route, change) => guarded(async () => {
  const { text } = await call(route, { ...session.puzzle, ...change() });
  await session.mend({ ...session.puzzle, text });
});

export const undoMend = (session) =>
  session.earlier.length > 0 && el("div", {}, button(say("undoMend"), guarded(() => session.mend(session.earlier.at(-1), true))));

export function sideSwitch(session) {
  const sides = [["", say("side_auto")], ["directly", say("side_directly")], ["somewhere", say("side_somewhere")]];
  const choose = guarded((chosen) => session.open({ ...session.puzzle, left_of: chosen || null }, location.hash.slice(1)));
  return el("div.side", {}, field(say("sideMeans"), select(sides, session.puzzle.left_of ?? "", choose)));
}

export function mendForm(session, sentence) {
  const { groups, relations } = session.view;
  const values = groups.flatMap((group) => group.values.filter(Boolean).map((value) => ({ group, value })));
  const label = ({ group, value }) => (group.id === "position" ? `${group.name} ${value}` : `${value} (${group.name})`);
  const where = ({ group, value }) => (group.id === "position" ? -1 : sentence.text.toLowerCase().indexOf(value.toLowerCase()));
  const named = values.filter((each) => where(each) >= 0).sort((a, b) => where(a) - where(b));
  const picker = (chosen) => select(values.map((each, at) => [`${at}`, label(each)]), `${values.indexOf(chosen)}`);
  const [a, b] = [picker(named[0]), picker(named[1])];
  const choices = [["", say("choose")], ...relations.map(([name, scale], at) => [`${at}`, say(`relation_${name}`, scale)])];
  const relation = select(choices, "", (chosen) => (use.disabled = !chosen));
  const ref = (control) => [values[control.value].group.id, values[control.value].value];
  const line = el("input", { type: "text", value: sentence.text });
  const mend = (change) => apply(session, "mend", () => ({ id: sentence.id, ...change() }));
  const use = button(say("useThis"), mend(() => ({ picked: { a: ref(a), relation: relations[relation.value], b: ref(b) } })), "primary");
  use.disabled = true;
  return el("div.mend", {},
    el("div.row.fields", {},
      field(say("firstValue"), a), field(say("relation"), relation), field(say("secondValue"), b), use,
    ),
    el("div.row.fields", {},
      field(say("rewrite"), line),
      button(say("readAgain"), mend(() => ({ line: line.value }))),
      button(say("onlyStory"), mend(() => ({ story: true })), "quiet"),
    ),
  );
}

export function categoryForm(session) {
  const lines = session.view.groups.filter((group) => group.id !== "position").map((group) => `${group.name}: ${group.values.map((value) => value ?? "?").join(", ")}`);
  const box = el("textarea", { rows: lines.length + 1, "aria-label": say("categories"), spellcheck: "false" }, lines.join("\n"));
  const parsed = () => box.value.split("\n").filter((line) => line.trim()).map((line) => {
    const [, name, listed] = line.match(/^([^:：]+)[:：](.*)$/) ?? [];
    if (!name) throw new Error(say("categoryHelp"));
    const values = listed.split(/,(?!\d{3})|[，、]/).map((value) => value.trim()).filter(Boolean);
    return { name: name.trim(), values: values.map((value) => (/^[?？]$/.test(value) ? null : value)) };
  });
  return el("details.card.categories", {},
    el("summary", {}, say("correctCategories")),
    el("p.muted", {}, say("categoryHelp")),
    box,
    button(say("useCategories"), apply(session, "recategorise", () => ({ categories: parsed() }))),
  );
}
