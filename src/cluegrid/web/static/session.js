// The work in this tab, and how the server sees it. Every view gets this.
import { call, Refused } from "./api.js";
import { fill } from "./dom.js";
import { loadWork, storeWork } from "./shelf.js";
import { language } from "./strings.js";

export class Session {
  work = null;
  view = null; // has a `problem`, and little else, if no puzzle could be read
  #printed;
  #viewed = null;

  // `refresh(key)` draws the view again, with the focus on that sentence.
  constructor(refresh) {
    this.refresh = refresh;
  }

  get puzzle() {
    return this.work.puzzle;
  }

  // Without the clues that are unticked. They are kept by their words, since a correction may renumber them.
  get asked() {
    const without = this.view.sentences.filter((each) => each.droppable && this.work.dropped.includes(each.key));
    return { ...this.puzzle, without: without.map(({ id }) => id) };
  }

  // Starts from what is stored, which another tab may have changed.
  keep(part) {
    this.work = storeWork({ ...(loadWork(this.work.id) ?? this.work), ...part });
  }

  // What is typed in a form but not yet sent.
  keepTyped(key, typed) {
    this.keep({ typed: { ...this.work.typed, [key]: typed } });
  }

  async look() {
    const asked = JSON.stringify([this.puzzle, language()]);
    if (asked === this.#viewed) return;
    this.view = await call("view", this.puzzle).catch((problem) => this.#outline(problem));
    this.#viewed = asked;
    const seen = new Map();
    for (const each of this.view.sentences) each.key = `${seen.set(each.text, (seen.get(each.text) ?? -1) + 1).get(each.text)} ${each.text}`;
    const { lists, wordings, problem } = this.view;
    this.keep({ wordings, size: problem ? null : `${lists[0].values.length}×${lists.length}` });
  }

  async #outline(problem) {
    if (!(problem instanceof Refused)) throw problem;
    const outline = await call("outline", this.puzzle).catch((error) => (error instanceof Refused ? { parts: [], lists: [], unused: [] } : Promise.reject(error)));
    return { ...outline, problem, sentences: [], groups: [], shared: [], picks: [], asked: [] };
  }

  // Corrections that say nothing are left out, so that equal readings are equal data.
  correct(change, key) {
    const { left_of, ...parts } = { left_of: this.puzzle.left_of, ...this.puzzle.corrections, ...change };
    const corrections = Object.fromEntries(Object.entries(parts).filter(([, part]) => part && part.length !== 0));
    return this.#turnTo({ left_of, corrections }, { earlier: [...this.work.earlier, this.#reading], later: [] }, key);
  }

  undo() {
    const { earlier, later } = this.work;
    return this.#turnTo(earlier.at(-1), { earlier: earlier.slice(0, -1), later: [...later, this.#reading] });
  }

  redo() {
    const { earlier, later } = this.work;
    return this.#turnTo(later.at(-1), { earlier: [...earlier, this.#reading], later: later.slice(0, -1) });
  }

  get #reading() {
    return { left_of: this.puzzle.left_of, corrections: this.puzzle.corrections };
  }

  #turnTo(reading, history, key) {
    this.keep({ ...history, puzzle: { ...this.puzzle, ...reading }, assumedBefore: this.view.wordings, step: 0 });
    return this.refresh(key);
  }

  // The sheet is fetched ahead, so that the browser's own Print gives it too.
  async prepareSheet(timeout) {
    const sheet = fill(document.getElementById("sheet"));
    const wanted = { ...this.puzzle, solutions: Boolean(this.work.printsKey) };
    const asked = JSON.stringify([wanted, language()]);
    if (asked !== this.#printed?.asked) this.#printed = { asked, ...(await call("print", { ...wanted, timeout })) };
    const { body, grade } = this.#printed;
    fill(sheet, [...new DOMParser().parseFromString(body, "text/html").body.children]);
    this.keep({ grade });
  }
}
