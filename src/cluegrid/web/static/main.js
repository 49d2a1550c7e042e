// The bar, and which view is shown. Each view gets the session: the puzzle, and how the server sees it.
import { call, dropAll, guarded, notify } from "./api.js";
import { isClue } from "./clues.js";
import { button, el, fill } from "./dom.js";
import { followView } from "./follow.js";
import { carryGame } from "./game.js";
import { pasteView } from "./paste.js";
import { playView } from "./play.js";
import { solveView } from "./solve.js";
import { isLink, load, puzzleIn, save } from "./storage.js";
import { language, say, setLanguage } from "./strings.js";

const VIEWS = { paste: pasteView, solve: solveView, follow: followView, play: playView };
const MOST_RECENT = 8;
const settings = load("settings");
let leaving = new AbortController();

const session = {
  puzzle: load("puzzle").puzzle ?? null,
  without: new Set(),
  view: null,
  draft: load("draft").text ?? null,
  earlier: [], // the puzzle before each mend

  setDraft(text) {
    this.draft = text;
    save("draft", { text });
  },

  // The same puzzle with other words: its game goes with it.
  async mend(puzzle, isUndo = false) {
    const earlier = isUndo ? this.earlier.slice(0, -1) : [...this.earlier, this.puzzle];
    carryGame(this.puzzle.text, puzzle.text);
    await this.open(puzzle, location.hash.slice(1), earlier);
  },

  async open(puzzle, name, earlier = null) {
    const old = this.puzzle;
    const isNew = puzzle.text !== old?.text;
    const oldView = isNew && old && !earlier ? (this.view ?? (await call("view", old).catch(() => null))) : null;
    this.view = await call("view", puzzle);
    const isEdit = oldView && isLike(oldView, this.view);
    if (isEdit) carryGame(old.text, puzzle.text);
    if (isNew) this.without = new Set();
    this.earlier = earlier ?? (isNew ? [] : this.earlier);
    this.puzzle = puzzle;
    this.setDraft(null);
    const replaced = earlier || isEdit ? old.text : puzzle.text;
    const others = (load("recent").puzzles ?? []).filter(({ text }) => text !== puzzle.text && text !== replaced);
    save("recent", { puzzles: [puzzle, ...others].slice(0, MOST_RECENT) });
    save("puzzle", { puzzle });
    if (location.hash !== `#${name}`) history[isLink(location.hash) ? "replaceState" : "pushState"](null, "", `#${name}`);
    await show();
  },

  // The sheet is fetched ahead, so that the browser's own Print gives it too.
  async prepareSheet(options = { solutions: false }) {
    const { body } = await call("print", { ...this.puzzle, ...options });
    fill(document.getElementById("sheet"), [...new DOMParser().parseFromString(body, "text/html").body.children]);
  },
};

function isLike(old, view) {
  const texts = new Set(old.sentences.filter(isClue).map((sentence) => sentence.text));
  const kept = view.sentences.filter((sentence) => texts.has(sentence.text));
  return JSON.stringify(old.groups) === JSON.stringify(view.groups) && 2 * kept.length > texts.size;
}

async function show() {
  dropAll();
  leaving.abort();
  leaving = new AbortController();
  notify("");
  fill(document.getElementById("sheet"));
  const asked = location.hash.slice(1);
  const name = session.puzzle && Object.hasOwn(VIEWS, asked) ? asked : "paste";
  drawBar(name);
  const root = fill(document.getElementById("view"));
  if (isLink(location.hash)) {
    await pasteView(root, session);
    return session.open(await puzzleIn(location.hash), "play");
  }
  if (name !== "paste") session.view ??= await call("view", session.puzzle);
  await VIEWS[name](root, session, leaving.signal);
  if (name !== "paste") session.prepareSheet({ solutions: false, timeout: 5 }).catch(() => {}); // Print tries again
}

function drawBar(current) {
  // Words in the box that were never sent are what the user means by "the puzzle".
  const sendDraft = (name) => (event) => {
    if (current !== "paste" || name === "paste" || !session.draft?.trim()) return;
    event.preventDefault();
    guarded(() => session.open({ text: session.draft, left_of: null }, name))();
  };
  const tabs = Object.keys(VIEWS).map((name) =>
    name === "paste" || session.puzzle
      ? el("a", { href: `#${name}`, "aria-current": name === current && "page", onclick: sendDraft(name) }, say(`tab_${name}`))
      : el("a", { "aria-disabled": "true", role: "link" }, say(`tab_${name}`)),
  );
  const isDark = (settings.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
  const change = (name, value, after) => guarded(() => {
    settings[name] = value;
    save("settings", settings);
    applySettings();
    return after();
  });
  const tools = [
    button(say("otherLanguage"), change("language", language() === "en" ? "zh" : "en", show), "quiet"),
    button(say(isDark ? "light" : "dark"), change("theme", isDark ? "light" : "dark", () => drawBar(current)), "quiet"),
  ];
  const brand = el("a.brand", { href: "#paste" }, el("img", { src: "icon.svg", alt: "" }), "cluegrid");
  fill(document.getElementById("bar"), el("header", {}, brand, el("nav", {}, tabs), el("div.tools", {}, tools)));
}

function applySettings() {
  setLanguage(settings.language ?? (navigator.language.startsWith("zh") ? "zh" : "en"));
  document.documentElement.lang = language();
  if (settings.theme) document.documentElement.dataset.theme = settings.theme;
}

applySettings();
addEventListener("hashchange", guarded(show));
guarded(show)();
