// The first view: paste a puzzle, take it from a picture, pick an example, or have a new one made.
import { call, guarded, notify } from "./api.js";
import { assistButton } from "./assist.js";
import { button, el, field, fill, select } from "./dom.js";
import { recentList } from "./recent.js";
import { allWorks, newWork, removeWork, storeWork, workForDraft } from "./shelf.js";
import { load, save } from "./storage.js";
import { language, say } from "./strings.js";
import { scanner } from "./upload.js";

let catalogue = null;

export async function pasteView(root, session, leaving) {
  catalogue ??= await call("catalogue");
  const box = el("textarea", { rows: 13, placeholder: say("placeholder"), "aria-label": say("boxLabel"), spellcheck: "false" });
  box.value = session.work?.puzzle.text ?? "";
  const isTyped = () => session.work?.isDraft && !session.work.isExample && session.puzzle.text.trim() !== "";
  const recent = el("div");

  function hold(work) {
    session.work = work;
    history.replaceState(null, "", `#paste/${work.id}`);
    if (box.value !== work.puzzle.text) box.value = work.puzzle.text;
    fill(recent, recentList(work));
  }

  // Whatever is in the box is stored at once, as a draft beside the work that it started from.
  function draft(text, more = {}) {
    if (session.work?.isDraft) session.keep({ puzzle: { ...session.puzzle, text }, isExample: false, opened: Date.now(), ...more });
    else hold(newWork({ text }, { isDraft: true, from: session.work?.id, ...more }));
  }

  function startAfresh(text, more) {
    const typed = isTyped() && session.work;
    for (const work of allWorks()) if (work.isDraft && !work.puzzle.text.trim()) removeWork(work);
    if (session.work?.isExample) removeWork(session.work);
    hold(newWork({ text }, { isDraft: true, ...more }));
    if (!typed) return;
    const bringBack = () => {
      if (session.work.isExample) removeWork(session.work);
      hold(storeWork(typed));
      notify("");
    };
    notify(say("textKept"), "info", button(say("bringBack"), bringBack));
  }

  const go = (name) => () => (box.value.trim() ? (location.hash = `${name}/${session.work.id}`) : notify(say("emptyBox")));
  box.addEventListener("input", () => draft(box.value));
  box.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && go("solve")());
  const ordered = Object.keys(catalogue).sort((a, b) => (b === language()) - (a === language()));
  const examples = ordered.flatMap((code) => catalogue[code].examples).map(({ title, text }) =>
    button(title, () => startAfresh(text, { isExample: true }), "chip"),
  );
  const scan = scanner(leaving, (text, replaced) => {
    if (!isTyped()) return startAfresh(text, { isScanned: true });
    const kept = replaced && box.value.endsWith(replaced) ? box.value.slice(0, -replaced.length) : box.value;
    draft((box.value = [kept.trimEnd(), text].filter(Boolean).join("\n\n")), { isScanned: true });
  });
  const assist = await assistButton(() => ({ text: box.value }), (model) => {
    if (session.work.isDraft) session.work = workForDraft(session.work);
    const { text, ...reading } = session.puzzle;
    if (model) session.keep({ earlier: [...session.work.earlier, reading], puzzle: { ...session.puzzle, corrections: { ...reading.corrections, model } } });
    go("solve")();
  });
  fill(root, el("div.start", {},
    el("h1", {}, say("headline")),
    el("p.muted", {}, say("subline")),
    el("div.source", {}, box, scan.picture),
    scan.report,
    el("div.row", {}, button(say("solve"), go("solve"), "primary"), button(say("playIt"), go("play"), "quiet"), scan.buttons, assist),
    el("div.row.examples", {}, el("span.muted", {}, say("examples")), examples),
    newPuzzle(),
    fill(recent, recentList(session.work)),
  ));
}

function newPuzzle() {
  const named = (kind, names) => names.map((name) => [name, say(`${kind}_${name}`)]);
  const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => [`${from + at}`, `${from + at}`]);
  const offered = {
    people: numbers(2, 10),
    categories: numbers(2, 10),
    grade: named("grade", ["starter", "easy", "medium", "hard", "expert"]),
    style: named("style", ["row", "grid", "table", "half-right", "plain", "whodunit", "knights", "selection", "teams"]),
    theme: [["", say("anyTheme")], ...named("theme", catalogue[language()].themes)],
    language: [["en", "English"], ["zh", "中文"]],
  };
  const chosen = () => ({ people: "4", categories: "3", grade: "medium", style: "row", theme: "", language: language(), ...load("form").chosen });
  const choose = (name) => (value) => save("form", { chosen: { ...load("form").chosen, [name]: value } });
  const controls = Object.entries(offered).map(([name, options]) => [name, select(options, chosen()[name], choose(name))]);
  const make = guarded(async () => {
    const { people, categories, theme, grade: level, ...rest } = Object.fromEntries(controls.map(([name, control]) => [name, control.value]));
    const { puzzles: [{ text, grade }] } = await call("generate", { ...rest, ...(level === "starter" ? { preset: level } : { grade: level }), size: `${people}x${categories}`, theme: theme || null });
    location.hash = `play/${newWork({ text }, { grade }).id}`;
  });
  return el("section.card", {},
    el("h2", {}, say("newTitle")),
    el("div.row.fields", {}, controls.map(([name, control]) => field(say(name), control)), button(say("make"), make)),
  );
}
