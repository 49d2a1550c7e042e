// Forms that correct the reading: one sentence, or the categories. The server edits the text.
import { call, guarded } from "./api.js";
import { button, el, field, select } from "./dom.js";
import { say } from "./strings.js";

const apply = (session, route, change) => guarded(async () => {
  const { text } = await call(route, { ...session.puzzle, ...change() });
  await session.open({ ...session.puzzle, text }, "solve");
});

export function mendForm(session, sentence) {
  const { groups, relations } = session.view;
  const values = groups.flatMap((group) => group.values.filter(Boolean).map((value) => ({ group, value })));
  const label = ({ group, value }) => (group.id === "position" ? `${group.name} ${value}` : `${value} (${group.name})`);
  const where = ({ group, value }) => (group.id === "position" ? -1 : sentence.text.toLowerCase().indexOf(value.toLowerCase()));
  const named = values.filter((each) => where(each) >= 0).sort((a, b) => where(a) - where(b));
  const picker = (chosen) => select(values.map((each, at) => [`${at}`, label(each)]), `${values.indexOf(chosen)}`);
  const [a, b] = [picker(named[0]), picker(named[1])];
  const relation = select(relations.map(([name, scale], at) => [`${at}`, say(`relation_${name}`, scale)]), "0");
  const ref = (control) => [values[control.value].group.id, values[control.value].value];
  const line = el("input", { type: "text", value: sentence.text });
  const mend = (change) => apply(session, "mend", () => ({ id: sentence.id, ...change() }));
  return el("div.mend", {},
    el("div.row.fields", {},
      field(say("firstValue"), a), field(say("relation"), relation), field(say("secondValue"), b),
      button(say("useThis"), mend(() => ({ picked: { a: ref(a), relation: relations[relation.value], b: ref(b) } })), "primary"),
    ),
    el("div.row.fields", {},
      field(say("rewrite"), line),
      button(say("readAgain"), mend(() => ({ line: line.value }))),
      button(say("onlyStory"), mend(() => ({})), "quiet"),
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
