// The first view: paste a puzzle, pick an example, or have a new one made.
import { call, guarded } from "./api.js";
import { assistButton } from "./assist.js";
import { button, el, field, fill, select } from "./dom.js";
import { load } from "./storage.js";
import { language, say } from "./strings.js";
import { uploadButton } from "./upload.js";

let catalogue = null;

export async function pasteView(root, session) {
  catalogue ??= await call("catalogue");
  const box = el("textarea", { rows: 13, placeholder: say("placeholder"), "aria-label": say("boxLabel"), spellcheck: "false" });
  box.value = session.draft ?? session.puzzle?.text ?? "";
  box.addEventListener("input", () => session.setDraft(box.value));
  const go = (name) => guarded(() => session.open({ text: box.value, left_of: null }, name));
  box.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && go("solve")());
  const ordered = Object.keys(catalogue).sort((a, b) => (b === language()) - (a === language()));
  const examples = ordered.flatMap((code) => catalogue[code].examples).map(({ title, text }) =>
    button(title, () => session.setDraft((box.value = text)), "chip"),
  );
  const upload = uploadButton((text) => session.setDraft((box.value = [box.value.trim(), text].filter(Boolean).join("\n\n"))));
  const assist = await assistButton(() => ({ text: box.value, left_of: null }), (puzzle) => session.open(puzzle, "solve"));
  fill(root, el("div.start", {},
    el("h1", {}, say("headline")),
    el("p.muted", {}, say("subline")),
    box,
    el("div.row", {}, button(say("solve"), go("solve"), "primary"), button(say("playIt"), go("play"), "quiet"), upload, assist),
    el("div.row.examples", {}, el("span.muted", {}, say("examples")), examples),
    newPuzzle(session),
    recent(session),
  ));
}

function recent(session) {
  const puzzles = load("recent").puzzles ?? [];
  const opening = ({ text }) => text.replace(/^[@#].*/gm, "").trim().slice(0, 200) || text.slice(0, 200);
  return puzzles.length > 1 && el("section.card.recent", {},
    el("h2", {}, say("recent")),
    puzzles.map((puzzle) => button(opening(puzzle), guarded(() => session.open(puzzle, "play")), "quiet")),
  );
}

function newPuzzle(session) {
  const named = (kind, names) => names.map((name) => [name, say(`${kind}_${name}`)]);
  const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => [`${from + at}`, `${from + at}`]);
  const controls = {
    people: select(numbers(2, 10), "4"),
    categories: select(numbers(2, 10), "3"),
    grade: select(named("grade", ["easy", "medium", "hard", "expert"]), "medium"),
    style: select(named("style", ["row", "grid", "table", "half-right"]), "row"),
    theme: select([["", say("anyTheme")], ...named("theme", catalogue[language()].themes)], ""),
    language: select([["en", "English"], ["zh", "中文"]], language()),
  };
  const make = guarded(async () => {
    const { people, categories, theme, ...rest } = Object.fromEntries(Object.entries(controls).map(([name, each]) => [name, each.value]));
    const { puzzles } = await call("generate", { ...rest, size: `${people}x${categories}`, theme: theme || null });
    await session.open({ text: puzzles[0].text, left_of: null }, "play");
  });
  return el("section.card", {},
    el("h2", {}, say("newTitle")),
    el("div.row.fields", {}, Object.entries(controls).map(([name, control]) => field(say(name), control)), button(say("make"), make)),
  );
}
