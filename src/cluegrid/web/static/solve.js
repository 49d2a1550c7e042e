// The answer, how each clue was read, and what happens without some of them.
import { call, guarded } from "./api.js";
import { assistButton, modelReadings } from "./assist.js";
import { clueList, numbered, remarks } from "./clues.js";
import { answerTable, button, el, field, fill, select } from "./dom.js";
import { categoryForm, mendForm, sideSwitch, undoMend } from "./mend.js";
import { language, say } from "./strings.js";

const PAGE = 50; // solutions fetched at a time

export async function solveView(root, session) {
  const { view } = session;
  const [result, counted, advice, work] = ["div.result", "p.count", "div", "div.work"].map((spec) => el(spec, { "aria-live": "polite" }));
  const pinned = el("p.pinned", { "aria-hidden": "true" }); // on a phone, the count stays in sight of the clues
  let method = "search";
  const asked = () => ({ ...session.puzzle, without: [...session.without] });
  const refresh = guarded(async () => {
    for (const part of [counted, pinned, advice, work]) fill(part);
    result.classList.add("stale");
    result.inert = true;
    for (const kind of ["clashes", "redundant"]) clues.flag(kind, []);
    const found = await call("solve", { ...asked(), method, stats: true }).catch((error) => {
      fill(work, el("div", {}, button(say("retry"), refresh)));
      throw error;
    });
    result.classList.remove("stale");
    result.inert = false;
    fill(result, outcome(view, found, asked()));
    fill(work, effort(found, method), found.plot && el("img.plot", { src: `data:image/svg+xml,${encodeURIComponent(found.plot)}`, alt: say("plot") }));
    const { count_text: exact, at_least_text: least } = await call("count", asked(), "solve");
    fill(counted, say(exact === "1" ? "oneSolution" : exact ? "solutions" : "atLeast", grouped(exact ?? least)));
    fill(pinned, counted.textContent);
    const report = await call("check", asked(), "solve");
    clues.flag("clashes", report.conflicts.flatMap((conflict) => conflict.clues));
    clues.flag("redundant", report.redundant);
    fill(advice, report.suggestions.length > 0 && el("details", {}, el("summary", {}, say("suggestions")), remarks(report.suggestions)));
  });
  const clues = clueList(view, (sentence) => reading(session, sentence, refresh));
  const methods = select(["search", "table", "genetic"].map((name) => [name, say(`method_${name}`)]), method, (chosen) => {
    method = chosen;
    refresh();
  });
  clues.node.append(pinned);
  const assist = view.status === "incomplete" && (await assistButton(() => session.puzzle, (puzzle) => session.mend(puzzle)));
  fill(root, el("div.columns.solve", {},
    el("div.main", {},
      el("section.card", {}, result, counted, remarks(view.warnings), advice, assist && el("div", {}, assist), undoMend(session)),
      modelReadings(session),
      el("section.card", {}, field(say("method"), methods), work),
      categoryForm(session),
    ),
    clues.node,
  ));
  await refresh();
}

const grouped = (digits) => BigInt(digits).toLocaleString(language());

function reading(session, sentence, refresh) {
  const kept = el("input", { type: "checkbox", checked: !session.without.has(sentence.id), disabled: !sentence.droppable, "aria-label": say("useClue", sentence.id) });
  kept.addEventListener("change", () => {
    session.without[kept.checked ? "delete" : "add"](sentence.id);
    refresh();
  });
  const words = sentence.words.map(([text, isValue]) => (isValue ? el("mark", {}, text) : text));
  const form = el("div");
  const change = () => fill(form, !form.firstChild && mendForm(session, sentence));
  if (sentence.state === "unread") change();
  return [
    el("label.line", {}, kept, numbered(sentence)),
    el("p.reading", {},
      sentence.state === "ignored" ? say("ignored") : sentence.state === "unread" ? sentence.note : words,
      sentence.state !== "unread" && button(say("change"), change, "link"),
    ),
    sentence.sided && sideSwitch(session),
    form,
  ];
}

function outcome(view, found, asked) {
  const isSettled = ["unique", "multiple", "found"].includes(found.status);
  const answers = found.answers.map(({ question, answer }) =>
    el("p.verdict", { lang: view.language }, el("span", {}, question), " ", el("strong", {}, answer ?? say("notSettled"))),
  );
  const isAnswered = found.answers.length > 0 && found.answers.every(({ answer }) => answer !== null);
  const special = { unique: found.assumptions.length > 0 && "assumed", multiple: isAnswered && "answered" };
  const verdict = special[found.status] || found.status;
  const table = el("div", {}, found.rows.length > 0 && answerTable(view, found.rows));
  return [
    isSettled && answers,
    el(`p.status.${verdict}`, {}, say(`status_${verdict}`)),
    remarks(view.assumed),
    table,
    found.status === "multiple" && pager(view, found.rows, table, asked),
  ];
}

// Page 0 is what all the solutions agree on.
function pager(view, agreed, table, asked) {
  const tables = [agreed];
  const label = el("span");
  let [at, isComplete] = [0, false];
  const turn = (step) => guarded(async () => {
    if (at + step === tables.length && !isComplete) {
      const more = await call("solve", { ...asked, limit: PAGE, offset: tables.length - 1 }, "page");
      tables.push(...more.solutions);
      isComplete = more.listed === "all";
    }
    at = Math.min(at + step, tables.length - 1);
    fill(table, answerTable(view, tables[at]));
    fill(label, at ? say("solutionNumber", at) : say("agreed"));
    back.disabled = at === 0;
    forth.disabled = isComplete && at === tables.length - 1;
  });
  const [back, forth] = [button(say("previous"), turn(-1)), button(say("nextSolution"), turn(1))];
  turn(0)();
  return el("div.row.pager", {}, back, label, forth);
}

function effort({ stats }, method) {
  const counters = { search: [stats.nodes], table: [stats.calls], genetic: [stats.generations, stats.evaluations] }[method];
  return el("p.muted", {}, say(`work_${method}`, ...counters.map(grouped)), " ", say("times", stats.read_ms, stats.solve_ms));
}
