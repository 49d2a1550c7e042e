// One game's marks, with undo, redo and a save point. Every change is stored.
import { factOf, keyOf } from "./grid.js";
import { gameName, load, save } from "./storage.js";

const MOST_UNDOS = 200;
const STORED_UNDOS = 20;

// A state is { marks, struck, savePoint }, and is never changed in place.
export class Game {
  constructor(text, onChange) {
    this.name = gameName(text);
    this.onChange = onChange;
    this.reload();
  }

  reload() {
    const { state, past = [], future = [] } = load(this.name);
    this.state = thawed(state);
    this.past = past.map(thawed);
    this.future = future.map(thawed);
  }

  // With `amend`, it joins the last change, so that one Undo takes back both clicks of a tick.
  mark(changes, amend = false) {
    const marks = new Map(this.state.marks);
    if (amend && this.past.length) this.state = { ...this.state, marks: this.past.pop().marks };
    for (const [key, same] of changes) same === null ? marks.delete(key) : marks.set(key, same);
    this.change({ marks });
  }

  strike(id) {
    const { struck } = this.state;
    this.change({ struck: struck.includes(id) ? struck.filter((other) => other !== id) : [...struck, id] });
  }

  change(part) {
    this.past = [...this.past.slice(1 - MOST_UNDOS), this.state];
    this.future = [];
    this.enter({ ...this.state, ...part });
  }

  undo() {
    if (!this.past.length) return;
    this.future.push(this.state);
    this.enter(this.past.pop());
  }

  redo() {
    if (!this.future.length) return;
    this.past.push(this.state);
    this.enter(this.future.pop());
  }

  enter(state) {
    this.state = state;
    const stored = { state: frozen(state) };
    this.onChange(save(this.name, { ...stored, past: lastOf(this.past), future: lastOf(this.future) }) || save(this.name, stored));
  }
}

const lastOf = (states) => states.slice(-STORED_UNDOS).map(frozen);

export function carryGame(from, to) {
  const stored = load(gameName(from));
  if (stored.state) save(gameName(to), stored);
}

// Stored marks name their values, so they don't depend on how a grid is laid out.
function frozen({ marks, struck, savePoint }) {
  return { marks: [...marks].map(factOf), struck, savePoint: savePoint && [...savePoint].map(factOf) };
}

function thawed({ marks = [], struck = [], savePoint = null } = {}) {
  const asMap = (facts) => new Map(facts.map((fact) => [keyOf(fact), fact.same]));
  return { marks: asMap(marks), struck, savePoint: savePoint && asMap(savePoint) };
}
