// The bar, and which view is shown. The address names the view and the work, so each tab keeps its own.
import { dropAll, Dropped, guarded, notify } from "./api.js";
import { button, el, failure, fill } from "./dom.js";
import { followView } from "./follow.js";
import { isLink, puzzleIn } from "./links.js";
import { pasteView } from "./paste.js";
import { playView } from "./play.js";
import { readingView } from "./reading.js";
import { Session } from "./session.js";
import { allWorks, loadWork, migrate, workForDraft, workForLink, workName } from "./shelf.js";
import { solveView } from "./solve.js";
import { load, save, watch } from "./storage.js";
import { language, say, setLanguage } from "./strings.js";

const VIEWS = { paste: pasteView, reading: readingView, solve: solveView, follow: followView, play: playView };
const settings = load("settings");
const session = new Session((key) => show(true, key));
const root = document.getElementById("view");
let leaving = new AbortController();

// An address with no work, as older ones are, means the latest.
async function place() {
  if (isLink(location.hash)) {
    try {
      return ["play", workForLink(await puzzleIn(location.hash))];
    } catch (error) {
      notify(error.message);
      return ["paste", null];
    }
  }
  const [name, id] = location.hash.slice(1).split("/");
  const work = id === undefined ? allWorks()[0] : loadWork(id);
  if (!work || name === "paste" || !Object.hasOwn(VIEWS, name)) return ["paste", work ?? null];
  if (work.isDraft && !work.puzzle.text.trim()) {
    notify(say("emptyBox"));
    return ["paste", work];
  }
  return [name, work.isDraft ? workForDraft(work) : work];
}

// A view that is only `redrawn` stays on the screen meanwhile, and keeps its place.
async function show(redrawn = false, key = null) {
  dropAll();
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  notify("");
  fill(document.getElementById("sheet"));
  const [name, work] = await place();
  if (signal.aborted) return;
  session.work = work;
  if (work) session.keep({ opened: Date.now() });
  history.replaceState(null, "", `#${name}/${work?.id ?? ""}`);
  drawBar(name);
  if (!redrawn) {
    fill(root);
    scrollTo(0, 0);
  }
  try {
    if (name !== "paste") await session.look();
    const isReadable = name === "paste" || !session.view.problem;
    await (isReadable ? VIEWS[name] : readingView)(root, session, signal, key);
    if (name === "paste") return;
    watch(workName(work.id), () => isCorrectedElsewhere() && show(true), signal);
    if (isReadable && !signal.aborted) session.prepareSheet(5).catch(() => {}); // Print tries again
  } catch (error) {
    if (!signal.aborted) fill(root, el("section.card", {}, failure(error instanceof Dropped ? say("cancelled") : error.message, () => show())));
  }
}

const isCorrectedElsewhere = () => JSON.stringify((loadWork(session.work.id) ?? session.work).puzzle) !== JSON.stringify(session.puzzle);

function drawBar(current) {
  // The work is looked up at the click, since typing in the box starts a new one.
  const go = (name) => (event) => {
    event.currentTarget.href = `#${name}/${session.work?.id ?? ""}`;
    if (!session.work && name !== "paste") {
      event.preventDefault();
      notify(say("emptyBox"));
    }
  };
  const tabs = Object.keys(VIEWS).map((name) =>
    el("a", { href: `#${name}/${session.work?.id ?? ""}`, "aria-current": name === current && "page", onclick: go(name) }, say(`tab_${name}`)),
  );
  const isDark = (settings.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
  const change = (name, value, after) => guarded(() => {
    settings[name] = value;
    save("settings", settings);
    applySettings();
    return after();
  });
  const tools = [
    button(say("otherLanguage"), change("language", language() === "en" ? "zh" : "en", () => show(true)), "quiet"),
    button(say(isDark ? "light" : "dark"), change("theme", isDark ? "light" : "dark", () => drawBar(current)), "quiet"),
  ];
  const brand = el("a.brand", { href: "#paste/" }, el("img", { src: "icon.svg", alt: "" }), "cluegrid");
  fill(document.getElementById("bar"), el("header", {}, brand, el("nav", {}, tabs), el("div.tools", {}, tools)));
}

function applySettings() {
  setLanguage(settings.language ?? (navigator.language.startsWith("zh") ? "zh" : "en"));
  document.documentElement.lang = language();
  if (settings.theme) document.documentElement.dataset.theme = settings.theme;
}

applySettings();
migrate();
history.scrollRestoration = "manual";
addEventListener("hashchange", () => show());
// A file that is dropped beside the box must not take the page's place.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
show();
