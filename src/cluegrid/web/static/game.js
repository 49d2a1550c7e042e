// One game's marks, with undo, redo and a save point. Every change is stored.
import { factOf, keyOf } from "./grid.js";
import { forget, load, save } from "./storage.js";

const VERSION = 2;

export const gameName = (id) => `game.${id}`;

// A state is { marks, struck, savePoint }, and is never changed in place. `past` and `future` hold only patches:
// what to put back, with `same` null for a cell that was empty. So all of them fit in the browser's storage.
export class Game {
  constructor(id, onChange) {
    this.name = gameName(id);
    this.onChange = onChange;
    this.reload();
  }

  reload() {
    const { state, past = [], future = [] } = load(this.name, VERSION);
    Object.assign(this, { state: thawed(state), past, future });
  }

  // With `amend`, it joins the last change, so that one Undo takes back both clicks of a tick.
  mark(changes, amend = false) {
    if (amend && this.past.length) this.state = patched(this.state, this.past.pop());
    this.change({ marks: patched(this.state, { marks: changes.map(factOf) }).marks });
  }

  change(part) {
    const state = { ...this.state, ...part };
    const patch = patchBetween(state, this.state);
    if (Object.keys(patch).length) {
      this.past.push(patch);
      this.future = [];
    }
    this.enter(state);
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!from.length) return;
    const state = patched(this.state, from.pop());
    to.push(patchBetween(state, this.state));
    this.enter(state);
  }

  enter(state) {
    this.state = state;
    const isStored = save(this.name, { state: frozen(state), past: this.past, future: this.future }, VERSION);
    if (!isStored) save(this.name, { state: frozen(state) }, VERSION); // the marks matter most
    this.onChange(isStored);
  }
}

export const countMarks = (id) => load(gameName(id), VERSION).state?.marks.length ?? 0;

export function copyGame(from, to) {
  const stored = load(gameName(from), VERSION);
  if (stored.state) save(gameName(to), stored, VERSION);
}

// Version 1 was named by its text, and held whole states.
export function adoptOldGame(text, id) {
  const name = gameName(hashOf(text));
  const { state, past = [], future = [] } = load(name, 1);
  const patches = (states) => states.map((each, at) => patchBetween(thawed(states[at + 1] ?? state), thawed(each)));
  if (state && save(gameName(id), { state, past: patches(past), future: patches(future) }, VERSION)) forget(name);
}

// 64 bits of FNV-1a.
function hashOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}

function patchBetween(from, to) {
  const keys = [...new Set([...from.marks.keys(), ...to.marks.keys()])].filter((key) => from.marks.get(key) !== to.marks.get(key));
  const [old, fresh] = [from, to].map((state) => frozen({ ...state, marks: [] }));
  const others = ["struck", "savePoint"].filter((name) => JSON.stringify(old[name]) !== JSON.stringify(fresh[name]));
  const patch = Object.fromEntries(others.map((name) => [name, fresh[name]]));
  return keys.length ? { ...patch, marks: keys.map((key) => factOf([key, to.marks.get(key) ?? null])) } : patch;
}

function patched(state, { marks: facts = [], struck = state.struck, savePoint }) {
  const marks = new Map(state.marks);
  for (const fact of facts) fact.same === null ? marks.delete(keyOf(fact)) : marks.set(keyOf(fact), fact.same);
  return { marks, struck, savePoint: savePoint === undefined ? state.savePoint : savePoint && asMap(savePoint) };
}

const asMap = (facts) => new Map(facts.map((fact) => [keyOf(fact), fact.same]));

// Stored marks name their values, so they don't depend on how a grid is laid out.
function frozen({ marks, struck, savePoint }) {
  return { marks: [...marks].map(factOf), struck, savePoint: savePoint && [...savePoint].map(factOf) };
}

function thawed({ marks = [], struck = [], savePoint = null } = {}) {
  return { marks: asMap(marks), struck, savePoint: savePoint && asMap(savePoint) };
}
