// Every sentence as it was typed, with its state and its reading, and the way to change that.
import { guarded } from "./api.js";
import { flagging } from "./clues.js";
import { button, el, field, fill, labelled, select } from "./dom.js";
import { correctionOf, editor, keyOf } from "./editor.js";
import { say } from "./strings.js";

export const isMarked = (view, part) => Boolean(part.doubt) || (Boolean(view.problem?.line) && part.line === view.problem.line);

// With `onToggle`, each clue has a box that leaves it out. `focused` is the key of a sentence to go to.
export function sentenceList(session, focused, onToggle) {
  const { view } = session;
  const parts = view.parts.length ? view.parts : view.sentences.map(asPart);
  const first = parts.find((part) => isMarked(view, part));
  const items = new Map();
  const rows = runsOf(parts).map((run) => {
    const sentence = view.sentences.find(({ id }) => id === run[0].id);
    const number = sentence && !sentence.story ? sentence.id : run[0].label;
    const item = el("li", { "data-id": run[0].id },
      onToggle && (sentence?.droppable ? keeper(session, sentence, onToggle) : el("span.box")),
      el("span.number", {}, number),
      el("div.parts", {}, run.map((part) => partRow(session, part, part === first)), sentence?.sided && sideSwitch(session)),
      el("span.badges"),
    );
    if (sentence) items.set(sentence.id, item);
    return item;
  });
  const node = el("section.card.sentences", { "aria-label": say("sentences") }, el("h2", {}, say("sentences")), el("ul", {}, rows));
  const goTo = (key) => [...node.querySelectorAll(".part")].find((row) => row.dataset.key === key)?.querySelector("input[type=text], button")?.focus();
  if (focused) queueMicrotask(() => goTo(focused));
  return { node, flag: flagging(items), goToFirst: first && (() => goTo(keyOf(first))) };
}

// A puzzle in JSON has clues, but no text to change.
const asPart = ({ id, text, state, words }) => ({ id, text, role: state === "read" ? "clue" : "story", words: [words], isFixed: true });

// The sentences of one numbered clue stay together.
function runsOf(parts) {
  const runs = [];
  for (const part of parts) {
    if (part.id !== null && runs.at(-1)?.[0].id === part.id) runs.at(-1).push(part);
    else runs.push([part]);
  }
  return runs;
}

function keeper(session, sentence, onToggle) {
  const name = say("useClue", sentence.story ? sentence.text : sentence.id);
  const box = el("input.box", { type: "checkbox", checked: !session.work.dropped.includes(sentence.key), "aria-label": name });
  box.addEventListener("change", () => {
    const others = session.work.dropped.filter((key) => key !== sentence.key);
    session.keep({ dropped: box.checked ? others : [...others, sentence.key], step: 0 });
    onToggle();
  });
  return box;
}

function partRow(session, part, isOpen) {
  const { view } = session;
  const correction = correctionOf(session, part);
  const form = el("div");
  const toggle = () => {
    fill(form, !form.firstChild && editor(session, part, toggle));
    opener.setAttribute("aria-expanded", Boolean(form.firstChild));
  };
  const opener = labelled(say("changeThis", part.text), button(say(isMarked(view, part) ? "mend" : "change"), toggle, "link"));
  if (isOpen || session.work.typed?.[keyOf(part)]) toggle();
  const state = correction?.story ? "aside" : part.doubt ?? (isMarked(view, part) ? "faulty" : part.role ?? "waiting");
  const by = correction && !correction.story ? (correction.confirmed ? "confirmed" : "person") : part.reader === "model" && "model";
  const readings = part.words.map((line) => el("span.meaning", { lang: view.language }, line.map(([text, isValue]) => (isValue ? el("mark", {}, text) : text))));
  return el(`div.part.is-${state}`, { "data-key": keyOf(part), "data-suspect": part.suspect },
    el("p.words", { lang: view.language }, part.text),
    correction?.words && el("p.reworded", { lang: view.language }, correction.words),
    el("p.reading", {}, el("span.state", {}, say(`state_${state}`)), by && el("span.state", {}, say(`by_${by}`)), part.note, readings, !part.isFixed && opener),
    form,
  );
}

function sideSwitch(session) {
  const sides = [["", say("side_auto")], ["directly", say("side_directly")], ["somewhere", say("side_somewhere")]];
  const choose = guarded((chosen) => session.correct({ left_of: chosen || null }));
  return el("div.side", {}, field(say("sideMeans"), select(sides, session.puzzle.left_of ?? "", choose)));
}
