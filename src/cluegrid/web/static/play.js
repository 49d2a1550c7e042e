// Playing on the pencil grid.
import { call, guarded, notify } from "./api.js";
import { clueList, numbered, remarks } from "./clues.js";
import { answerTable, button, el, field, fill, toggle } from "./dom.js";
import { Game } from "./game.js";
import { factOf, keyOf, staircase } from "./grid.js";
import { mendForm, sideSwitch, undoMend } from "./mend.js";
import { linkTo, load, save } from "./storage.js";
import { say } from "./strings.js";

const AIDS = ["crossing", "table", "broken", "hints"];

export async function playView(root, session, leaving) {
  const { view, puzzle } = session;
  const aids = load("aids");
  const isOn = (aid) => aids[aid] !== false;
  const game = new Game(puzzle.text, (isStored) => {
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
  const strikes = new Map();
  const clues = clueList(view, (sentence) => {
    strikes.set(sentence.id, el("button.line", { type: "button", title: say("strike"), onclick: () => game.strike(sentence.id) }, numbered(sentence)));
    return strikes.get(sentence.id);
  });
  const [hinted, verdict, table] = [el("div.hint", { "aria-live": "polite" }), el("div", { "aria-live": "polite" }), el("div")];
  const marked = () => ({ ...puzzle, marks: [...game.state.marks].filter(([key]) => grid.has(key)).map(factOf) });
  let hint = null;

  const tools = {
    undo: button(say("undo"), () => game.undo()),
    redo: button(say("redo"), () => game.redo()),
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
      const [shown] = hint.wrong ? [hint.wrong] : (hint.step?.found ?? []);
      if (shown) grid.reveal(keyOf(shown));
    } else {
      return game.mark(hint.wrong ? [[keyOf(hint.wrong), null]] : hint.step.found.map((fact) => [keyOf(fact), fact.same]));
    }
    draw();
  }

  function draw() {
    const { marks, struck, savePoint } = game.state;
    const keys = (facts = []) => new Set(hint?.stage ? facts.map(keyOf) : []);
    const trial = new Set([...marks.keys()].filter((key) => savePoint && savePoint.get(key) !== marks.get(key)));
    grid.draw(marks, { trial, used: keys(hint?.step?.given), fresh: keys(hint?.step?.found), wrong: keys(hint?.wrong ? [hint.wrong] : []) }, isOn("crossing"));
    for (const [id, line] of strikes) line.setAttribute("aria-pressed", struck.includes(id));
    clues.flag("cited", hint?.step?.clues ?? []);
    tools.undo.disabled = !game.past.length;
    tools.redo.disabled = !game.future.length;
    tools.savePoint.hidden = Boolean(savePoint);
    tools.goBack.hidden = tools.keep.hidden = !savePoint;
    tools.hint.hidden = !isOn("hints");
    tools.hint.disabled = Boolean(hint) && !hint.step && !hint.wrong;
    tools.hint.textContent = say(!hint ? "hint" : hint.stage === 0 ? "hintMore" : hint.wrong ? "hintErase" : "hintMark");
    const quoted = view.sentences.filter((sentence) => hint?.step?.clues.includes(sentence.id) && !hint.step.suppose);
    fill(hinted, hint && el("div", { lang: view.language },
      el("p.step", {}, hint.stages[hint.stage]),
      quoted.map((sentence) => el("blockquote", {}, `${sentence.id}. ${sentence.text}`)),
      hint.stage > 0 && chain(hint.step),
    ));
  }

  const assess = guarded(async () => {
    const found = await call("progress", marked());
    clues.flag("broken", isOn("broken") ? found.broken : []);
    fill(table, isOn("table") && answerTable(view, found.rows, ""));
    const trouble = isOn("broken") && (found.clash ? say("marksClash") : found.broken.length > 0 && say("breaks", found.broken.join(", ")));
    fill(verdict, trouble && el("p.status.none", {}, trouble), found.solved && el("p.status.unique", {}, say(found.status === "read" ? "solved" : "solvedSoFar")));
  });

  addEventListener("keydown", (event) => {
    const name = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (name !== "z" && name !== "y") return;
    event.preventDefault();
    name === "y" || event.shiftKey ? game.redo() : game.undo();
  }, { signal: leaving });
  addEventListener("storage", ({ key }) => { // the same game in another tab
    if (!key?.endsWith(game.name)) return;
    game.reload();
    game.onChange(true);
  }, { signal: leaving });
  const switches = AIDS.map((aid) => toggle(say(`aid_${aid}`), isOn(aid), (isWanted) => {
    aids[aid] = isWanted;
    save("aids", aids);
    game.onChange(true);
  }));
  const restart = button(say("restart"), () => game.change({ marks: new Map(), struck: [], savePoint: null }), "quiet");
  const caution = el("div", {}, remarks(view.status === "incomplete" ? [say("playUnread")] : []));
  fill(root, el("div.columns.play", {},
    el("div.main", {},
      caution,
      el("section.card", {}, el("div.row.toolbar", {}, Object.values(tools)), grid.node, verdict, hinted),
    ),
    clues.node,
    el("section.card.extras", {}, table, remarks(view.assumed), readings(session), el("p.muted", {}, say("howToMark")), el("div.row", {}, switches), sharing(session, restart)),
  ));
  draw();
  await assess();
  const { status } = await call("count", { ...puzzle, timeout: 3 }).catch(() => ({}));
  if (status === "none" || status === "multiple") fill(caution, remarks([say(`play_${status}`)]));
}

// What Solve offers for putting a reading right, without its answer.
function readings(session) {
  const { sentences, status } = session.view;
  const doubtful = sentences.filter(({ state, story }) => state === "unread" || (status === "incomplete" && state === "ignored" && !story));
  return [
    sentences.some((sentence) => sentence.sided) && sideSwitch(session),
    doubtful.map((sentence) => el("div", {}, el("div.line", {}, numbered(sentence)), mendForm(session, sentence))),
    undoMend(session),
  ];
}

function chain(step) {
  return step?.steps && el("ol", {}, step.steps.map((inner) => el("li", {}, inner.text, chain(inner))));
}

function sharing(session, ...more) {
  const shown = el("div");
  let withSolution = false;
  const share = guarded(async () => {
    const link = el("input.link", { type: "text", readonly: true, value: await linkTo(session.puzzle) });
    const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
    fill(shown, field(say(isCopied ? "linkCopied" : "linkToCopy"), link));
    link.select();
  });
  const printSheet = guarded(async () => {
    await session.prepareSheet({ solutions: withSolution });
    print();
  });
  const keyToo = toggle(say("printKey"), false, (isWanted) => (withSolution = isWanted));
  return [el("div.row", {}, button(say("share"), share), button(say("print"), printSheet), keyToo, more), shown];
}
