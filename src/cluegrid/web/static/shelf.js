// Every puzzle that the user has had in hand. A work's text never changes: an edit of it is a new work.
import { notify } from "./api.js";
import { adoptOldGame, copyGame, gameName } from "./game.js";
import { forget, load, namesUnder, save } from "./storage.js";
import { say } from "./strings.js";

const VERSION = 2;
const KEPT_SHARE = 0.7; // of its pairs of words, by which a text is an edit of another
const unstored = new Map(); // what the browser would not take lasts as long as the page

export const workName = (id) => `work.${id}`;

export function loadWork(id) {
  const work = unstored.get(id) ?? load(workName(id), VERSION);
  return work.puzzle ? work : null;
}

// The latest first.
export function allWorks() {
  const ids = new Set([...namesUnder("work.").map((name) => name.slice("work.".length)), ...unstored.keys()]);
  return [...ids].map(loadWork).filter(Boolean).sort((a, b) => b.opened - a.opened);
}

export function storeWork(work) {
  if (save(workName(work.id), work, VERSION)) unstored.delete(work.id);
  else {
    unstored.set(work.id, work);
    notify(say("notStored"));
  }
  return work;
}

export function newWork(puzzle, more = {}) {
  const id = Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return storeWork({ id, puzzle: { left_of: null, corrections: {}, ...puzzle }, earlier: [], later: [], dropped: [], opened: Date.now(), ...more });
}

// Returns the way to put it back.
export function removeWork(work) {
  const game = load(gameName(work.id), VERSION);
  forget(workName(work.id));
  forget(gameName(work.id));
  unstored.delete(work.id);
  return () => {
    storeWork(work);
    if (game.state) save(gameName(work.id), game, VERSION);
  };
}

// A link goes on with a game only if it is the very same puzzle, or was before the user's own corrections.
export function workForLink(puzzle) {
  const reading = ({ left_of, corrections }) => JSON.stringify([left_of, corrections]);
  const isIt = (work) => !work.isDraft && work.puzzle.text === puzzle.text && [work.puzzle, ...work.earlier].some((each) => reading(each) === reading(puzzle));
  return allWorks().find(isIt) ?? withOldGame(newWork(puzzle));
}

// The work for a text that is sent from the box. An edit starts with copies of its original's marks and corrections.
export function workForDraft(draft) {
  const { text } = draft.puzzle;
  const known = allWorks().find((work) => !work.isDraft && work.puzzle.text.trim() === text.trim());
  const origin = draft.from && loadWork(draft.from);
  removeWork(draft);
  if (known) return storeWork({ ...known, isReplaced: false });
  if (!origin || !isEdit(origin.puzzle.text, text)) return withOldGame(newWork({ text }, { isScanned: draft.isScanned }));
  const { dropped, method, wordings, isScanned } = origin;
  const work = newWork({ ...origin.puzzle, text }, { dropped, method, isScanned, from: origin.id, assumedBefore: wordings });
  copyGame(origin.id, work.id);
  storeWork({ ...origin, isReplaced: true });
  return work;
}

function isEdit(before, after) {
  const pairs = (text) => (text.toLowerCase().match(/[a-z\d]+|\p{L}/gu) ?? []).map((word, at, words) => `${word} ${words[at + 1]}`);
  const [old, fresh] = [new Set(pairs(before)), new Set(pairs(after))];
  return [...old].filter((pair) => fresh.has(pair)).length >= KEPT_SHARE * old.size;
}

function withOldGame(work) {
  adoptOldGame(work.puzzle.text, work.id);
  return work;
}

// Version 1 kept one puzzle in hand, the last eight, and one unsent text.
export function migrate() {
  const { text } = load("draft");
  const puzzles = [load("puzzle").puzzle, ...(load("recent").puzzles ?? [])].filter(Boolean);
  const distinct = puzzles.filter((puzzle, at) => puzzles.findIndex((other) => other.text === puzzle.text) === at);
  const works = distinct.map((puzzle, at) => withOldGame(newWork(puzzle, { opened: Date.now() - 1000 * (at + 1) })));
  if (text?.trim()) newWork({ text }, { isDraft: true, from: works[0]?.id });
  if (!unstored.size) ["draft", "puzzle", "recent"].forEach(forget);
}
