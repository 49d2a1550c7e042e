// Playing on the pencil grid.
import { call, Dropped, guarded, notify } from "./api.js";
import { chain, clueList, nameOf, numbered, quoted, remarks } from "./clues.js";
import { answerTable, button, el, failure, fill, repeating, toggle } from "./dom.js";
import { Game } from "./game.js";
import { factOf, keyOf, staircase } from "./grid.js";
import { quiz } from "./quiz.js";
import { sharing } from "./sharing.js";
import { load, save, watch } from "./storage.js";
import { say } from "./strings.js";

const AIDS = ["crossing", "table", "broken", "hints"];

export async function playView(root, session, leaving) {
  const { view, puzzle, work } = session;
  const aids = load("aids");
  const isOn = (aid) => aids[aid] !== false;
  const game = new Game(work.id, (isStored) => {
    if (!isStored) notify(say("notStored"));
    hint = null;
    draw();
    assess();
  });
  let crossed = null;
  const grid = staircase(view, (key, wanted) => {
    const now = game.state.marks.get(key);
    const isSecondClick = wanted === undefined && now === false && crossed?.key === key && crossed.state === game.state;
    game.mark([[key, wanted !== undefined ? wanted : now === undefined ? false : now ? null : true]], isSecondClick);
    crossed = { key, state: game.state };
  });

  // Version 1 of a game names a clue that is struck out by its id.
  const isStruck = ({ key, id }) => game.state.struck.includes(key) || game.state.struck.includes(id);
  const strike = (sentence) => game.change({
    struck: isStruck(sentence) ? game.state.struck.filter((name) => name !== sentence.key && name !== sentence.id) : [...game.state.struck, sentence.key],
  });
  const strikes = new Map();
  const clues = clueList(view, (sentence) => {
    strikes.set(sentence, el("button.line", { type: "button", title: say("strike"), onclick: () => strike(sentence) }, numbered(sentence)));
    return strikes.get(sentence);
  }, quiz(session));
  const [hinted, verdict, table] = [el("div.hint", { "aria-live": "polite" }), el("div.outcome", { "aria-live": "polite" }), el("div")];
  const marked = () => ({ ...puzzle, marks: [...game.state.marks].filter(([key]) => grid.has(key)).map(factOf) });
  let hint = null;

  const tools = {
    undo: repeating(say("undo"), () => game.undo()),
    redo: repeating(say("redo"), () => game.redo()),
    savePoint: button(say("savePoint"), () => game.change({ savePoint: game.state.marks })),
    goBack: button(say("goBack"), () => game.change({ marks: game.state.savePoint, savePoint: null })),
    keep: button(say("keep"), () => game.change({ savePoint: null })),
    hint: button("", guarded(nextHint), "primary"),
  };

  // Where to look; then the deduction; then its marks, made.
  async function nextHint() {
    if (!hint) {
      const { state } = game;
      const answer = await call("hint", marked());
      if (state === game.state) hint = { ...answer, stage: 0 };
    } else if (hint.stage === 0) {
      hint.stage = 1;
    } else {
      return game.mark(hint.wrong ? [[keyOf(hint.wrong), null]] : hint.step.found.map((fact) => [keyOf(fact), fact.same]));
    }
    draw();
    if (hint?.stage) grid.reveal((hint.wrong ? [hint.wrong] : hint.step.found.toSorted((a, b) => b.same - a.same)).map(keyOf));
  }

  function draw() {
    const { marks, savePoint } = game.state;
    const keys = (facts = []) => new Set(hint?.stage ? facts.map(keyOf) : []);
    const trial = new Set([...marks.keys()].filter((key) => savePoint && savePoint.get(key) !== marks.get(key)));
    grid.draw(marks, { trial, used: keys(hint?.step?.given), fresh: keys(hint?.step?.found), wrong: keys(hint?.wrong ? [hint.wrong] : []) }, isOn("crossing"));
    for (const [sentence, line] of strikes) line.setAttribute("aria-pressed", isStruck(sentence));
    clues.flag("cited", hint?.step?.clues ?? []);
    tools.undo.disabled = !game.past.length;
    tools.redo.disabled = !game.future.length;
    tools.savePoint.disabled = Boolean(savePoint); // it stays, so that no other button comes under the pointer
    tools.goBack.hidden = tools.keep.hidden = !savePoint;
    tools.hint.hidden = !isOn("hints");
    tools.hint.disabled = Boolean(hint) && !hint.step && !hint.wrong;
    tools.hint.textContent = say(!hint ? "hint" : hint.stage === 0 ? "hintMore" : hint.wrong ? "hintErase" : "hintMark");
    const unquoted = hint?.step && !hint.step.suppose ? view.sentences.filter(({ id, text }) => hint.step.clues.includes(id) && !hint.stages[hint.stage].includes(text)) : [];
    fill(hinted, hint && el("div", { lang: view.language },
      el("p.step", {}, hint.stages[hint.stage]),
      quoted(view, unquoted.map(({ id }) => id)),
      hint.stage > 0 && chain(hint.step?.steps),
    ));
  }

  // What was said of earlier marks must not stand for these.
  async function assess() {
    verdict.classList.add("stale");
    try {
      const found = await call("progress", marked());
      clues.flag("broken", isOn("broken") ? found.broken : []);
      fill(table, isOn("table") && answerTable(view, found.rows, ""));
      const broken = found.broken.map((id) => nameOf(view, id)).join(say("comma"));
      const trouble = isOn("broken") && (found.clash ? say("marksClash") : broken && say("breaks", broken));
      const solved = found.solved && el("p.status.unique", {}, say(found.status === "read" ? "solved" : "solvedSoFar"));
      fill(verdict, trouble ? el("p.status.none", {}, trouble) : solved || el("p.muted", {}, say("howToMark")));
      session.keep({ isSolved: found.solved, percent: percentFilled(view, found.rows) });
    } catch (error) {
      if (error instanceof Dropped) return;
      clues.flag("broken", []);
      fill(table);
      fill(verdict, failure(error.message, assess));
    }
    verdict.classList.remove("stale");
  }

  addEventListener("keydown", (event) => {
    const name = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (name !== "z" && name !== "y") return;
    event.preventDefault();
    name === "y" || event.shiftKey ? game.redo() : game.undo();
  }, { signal: leaving });
  watch(game.name, () => {
    game.reload();
    game.onChange(true);
  }, leaving);
  const switches = AIDS.map((aid) => toggle(say(`aid_${aid}`), isOn(aid), (isWanted) => {
    aids[aid] = isWanted;
    save("aids", aids);
    game.onChange(true);
  }));
  const restart = button(say("restart"), () => game.change({ marks: new Map(), struck: [], savePoint: null }), "quiet");
  const caution = (words) => el("p.remark", {}, words, " ", el("a", { href: `#reading/${work.id}` }, say("checkReading")));
  const cautions = el("div.cautions", {}, view.status === "incomplete" && caution(say("playUnread")));
  const conventions = remarks([view.numbering, ...Object.values(view.wordings).map((wording) => say("assuming", wording)), puzzle.left_of === "directly" && say("takenDirectly")]);
  clues.node.prepend(...conventions);
  fill(root, el("div.columns.play", {},
    el("div.main", {}, el("section.card.desk", {}, cautions, el("div.head", {}, el("div.row.toolbar", {}, Object.values(tools)), verdict), grid.node, hinted)),
    clues.node,
    el("section.card.extras", {}, table, el("p.muted", {}, say("otherMarking")), el("div.row", {}, switches), sharing(session, restart)),
  ));
  draw();
  await assess();
  const { status } = await call("count", { ...puzzle, timeout: 3 }).catch(() => ({}));
  const isMeantOpen = view.asked.some(({ options }) => options.length);
  if (status === "none" || (status === "multiple" && !isMeantOpen)) fill(cautions, caution(say(`play_${status}`)));
}

// Without positions, the table's first column is given.
function percentFilled(view, rows) {
  const given = view.arrangement === "none" ? rows.length : 0;
  const cells = rows.flat();
  return Math.max(0, Math.round((100 * (cells.filter((cell) => cell !== null).length - given)) / (cells.length - given || 1)));
}
