// How the text was understood, and the ways to mend that. It gives no answer away.
import { call, guarded } from "./api.js";
import { assistButton } from "./assist.js";
import { remarks } from "./clues.js";
import { button, el, fill } from "./dom.js";
import { keyOf } from "./editor.js";
import { listsCard } from "./lists.js";
import { isMarked, sentenceList } from "./sentences.js";
import { loadWork } from "./shelf.js";
import { say } from "./strings.js";

export async function readingView(root, session, leaving, focused) {
  const { view, work } = session;
  const { sentences, lists, standing } = await mending(session, focused);
  const onward = !view.problem && el("div.row", {}, ["play", "solve"].map((name) => el("a.plain", { href: `#${name}/${work.id}` }, say(`go_${name}`))));
  const isWhole = view.status === "read" && el("p.status.unique", {}, say("allRead"));
  fill(root, el("div.columns.solve", {},
    el("div.main", {}, el("section.card", {}, isWhole, standing, remarks([...(view.assumed ?? []), view.numbering]), onward), lists),
    sentences.node,
  ));
}

// The parts that Solve shares. `standing` says what is in doubt, and has the tools that serve the whole text.
export async function mending(session, focused, onToggle) {
  const { view, work } = session;
  const isOpen = view.status !== "read";
  const assist = isOpen && (await assistButton(() => session.puzzle, (model) => session.correct({ model })));
  const sentences = sentenceList(session, focused, onToggle);
  const marked = view.parts.filter((part) => isMarked(view, part)).length;
  const needsLists = view.parts.length > 0 && isOpen && (!view.lists.length || !marked || view.lists.some(isUneven(view.lists)));
  const standing = [
    view.problem && el("p.status.none", {}, view.problem.line ? say("atLine", view.problem.line, view.problem.message) : view.problem.message),
    !view.problem && isOpen && el("p.status.incomplete", {}, say(marked ? "mendMarked" : "mendLists", marked)),
    remarks([...(view.doubts ?? []), ...lapsed(session), ...(view.remarks ?? []), view.parts.some(({ reader }) => reader === "model") && say("modelRead")]),
    unused(session),
    el("div.row", {},
      sentences.goToFirst && button(say("goToMarked"), sentences.goToFirst),
      assist,
      work.earlier.length > 0 && button(say("undoMend"), guarded(() => session.undo())),
      work.later.length > 0 && button(say("redoMend"), guarded(() => session.redo())),
      !work.earlier.length && work.from && loadWork(work.from) && el("a.quiet", { href: `#solve/${work.from}` }, say("beforeYourEdit")),
    ),
  ];
  if (!view.problem) sentences.node.append(notation(session));
  return { sentences, standing, lists: (view.parts.length > 0 || view.lists.length > 0) && listsCard(session, needsLists) };
}

const isUneven = ([first]) => ({ values, shared }) => !shared && values.length !== first.values.length;

// An assumption must not just vanish when the text or a correction changes.
function lapsed({ view, work, puzzle }) {
  const gone = Object.entries(work.assumedBefore ?? {}).filter(([kind]) => view.wordings && !(kind in view.wordings) && !(kind === "directly" && puzzle.left_of));
  return gone.map(([, wording]) => say("lapsed", wording));
}

function unused(session) {
  const keys = session.view.unused.map(([text, nth]) => keyOf({ text, nth }));
  const discard = guarded(() => session.correct({ sentences: session.puzzle.corrections.sentences.filter((each) => !keys.includes(keyOf(each))) }));
  return keys.length > 0 && el("p.remark", {}, say("unusedCorrections", session.view.unused.map(([text]) => say("quoted", text)).join(" ")), button(say("discard"), discard, "link"));
}

function notation(session) {
  const shown = el("pre");
  const fetchIt = guarded(async ({ target }) => target.open && fill(shown, (await call("read", session.puzzle)).notation));
  return el("details", { ontoggle: fetchIt }, el("summary", {}, say("showNotation")), shown);
}
