// The answer, how each sentence was read, and what happens without some of the clues.
import { call, Dropped, guarded } from "./api.js";
import { remarks } from "./clues.js";
import { answerTable, el, failure, field, fill, repeating, select } from "./dom.js";
import { findings, likeliestSlip } from "./findings.js";
import { mending } from "./reading.js";
import { language, say } from "./strings.js";

const PAGE = 50; // solutions fetched at a time
const FEW_CLUES = 4;

export async function solveView(root, session, leaving, focused) {
  const { view } = session;
  const [result, counted, advice, work] = ["div.result", "p.count", "div.advice", "div.work"].map((spec) => el(spec, { "aria-live": "polite" }));
  const pinned = el("p.pinned", { "aria-hidden": "true" }); // on a phone, the count stays in sight of the clues
  const method = () => session.work.method ?? "search";
  let turn = 0;

  async function refresh() {
    const own = ++turn;
    for (const part of [counted, pinned, advice, work]) fill(part);
    result.classList.add("stale");
    result.inert = true;
    for (const kind of ["clashes", "redundant"]) sentences.flag(kind, []);
    let failing = result;
    try {
      await solve();
      failing = advice;
      await check();
    } catch (error) {
      if (own !== turn) return;
      result.classList.remove("stale");
      result.inert = false;
      fill(failing, failure(error instanceof Dropped ? say("cancelled") : error.message, refresh));
    }
  }

  async function solve() {
    const found = await call("solve", { ...session.asked, method: method(), stats: true });
    result.classList.remove("stale");
    result.inert = false;
    sentences.node.classList.toggle("open", found.status === "multiple" && !isAnswered(found));
    fill(result, outcome(session, found));
    fill(work, effort(found, method()), found.plot && chart(found.plot));
  }

  // The report has the count too, but may take far longer.
  async function check() {
    const { count_text: exact, at_least_text: least } = await call("count", session.asked, "solve");
    fill(counted, say(exact === "1" ? "oneSolution" : exact ? "solutions" : "atLeast", grouped(exact ?? least)), view.status === "incomplete" && say("soFar"));
    fill(pinned, counted.textContent);
    const report = await call("check", session.asked, "solve");
    const involved = report.conflicts.flatMap((conflict) => conflict.clues);
    const blamed = involved.length > FEW_CLUES && report.mends.length ? [likeliestSlip(report)] : involved;
    sentences.flag("clashes", blamed);
    sentences.flag("redundant", report.redundant);
    const drop = (id) => [...sentences.node.querySelectorAll("li")].find((item) => item.dataset.id === id).querySelector("input.box").click();
    fill(advice, findings(view, view.status === "incomplete" || view.asked.some(({ options }) => options.length) ? { ...report, choices: [] } : report, drop));
  }

  const { sentences, lists, standing } = await mending(session, focused, refresh);
  const methods = select(["search", "table", "genetic"].map((name) => [name, say(`method_${name}`)]), method(), (chosen) => {
    session.keep({ method: chosen });
    refresh();
  });
  sentences.node.append(pinned);
  const isWhole = view.status === "read";
  fill(root, el("div.columns.solve", {},
    el("div.main", {},
      el("section.card", {}, !isWhole && standing, result, counted, isWhole && standing, advice),
      lists,
      el("section.card.method", {}, field(say("method"), methods), work),
    ),
    sentences.node,
  ));
  await refresh();
}

const grouped = (digits) => BigInt(digits).toLocaleString(language());

const isAnswered = ({ answers }) => answers.length > 0 && answers.every(({ answer }) => answer !== null);

function outcome(session, found) {
  const { view, work, asked } = session;
  const isSettled = ["unique", "multiple", "found"].includes(found.status);
  const special = { unique: found.assumptions.length > 0 && "assumed", multiple: isAnswered(found) && "answered" };
  const verdict = special[found.status] || found.status;
  const hasTable = found.rows.length > 0 && (verdict !== "incomplete" || found.rows.some((row) => row.filter(Boolean).length > 1));
  const table = el("div", {}, hasTable && answerTable(view, found.rows));
  return [
    isSettled && found.answers.map((answer, at) => answered(view, answer, view.asked[at])),
    verdict === "incomplete" ? hasTable && el("p.muted", {}, say("provisional")) : el(`p.status.${verdict}`, {}, say(`status_${verdict}`)),
    remarks([
      ...(asked.without.length ? [say("leftOut", asked.without.length)] : []),
      ...view.assumed,
      work.isScanned && ["none", "multiple"].includes(verdict) && say("fromPicture"),
    ]),
    table,
    hasTable && view.arrangement === "circle" && el("p.muted", { lang: view.language }, view.numbering),
    found.status === "multiple" && pager(view, found.rows, table, asked),
  ];
}

function answered(view, { question, answer, state }, { options }) {
  return el("div", { lang: view.language },
    el("p.verdict", {}, el("span", {}, question), " ", el("strong", {}, answer ?? say(`answer_${state}`))),
    options.map(([label, words]) => el(label === answer ? "p.option.right" : "p.option", {}, `(${label}) ${words}`)),
  );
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
  const [back, forth] = [repeating(say("previous"), turn(-1)), repeating(say("nextSolution"), turn(1))];
  turn(0)();
  return el("div.row.pager", {}, back, label, forth);
}

function effort({ stats }, method) {
  const counters = { search: [stats.nodes], table: [stats.calls], genetic: [stats.generations, stats.evaluations] }[method];
  return el("p.muted", {}, say(`work_${method}`, ...counters.map(grouped)), " ", say("times", stats.read_ms, stats.solve_ms));
}

// In the page and not in an <img>, so that the theme's colours reach it.
const chart = (svg) => el("div.plot", { role: "img", "aria-label": say("plot") }, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
