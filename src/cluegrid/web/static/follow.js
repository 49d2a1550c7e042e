// The reasoning, a step at a time, lit on the grid.
import { call } from "./api.js";
import { clueList, quoted, remarks } from "./clues.js";
import { el, fill, repeating } from "./dom.js";
import { keyOf, staircase } from "./grid.js";
import { say } from "./strings.js";

export async function followView(root, session, leaving) {
  const { view, asked } = session;
  const explanation = await call("explain", asked);
  const known = explanation.steps.flatMap((step) => (step.contradicts ? [] : step.found));
  const answers = explanation.answers.filter(({ answer }) => answer !== null);
  const frames = [...framesOf(explanation.steps, [], [], ""), ...answers.flatMap((answer) => [...answerFrames(answer, known)])];
  const [clues, grid] = [clueList(view), staircase(view)];
  clues.flag("dropped", asked.without);
  const told = el("div.told", { "aria-live": "polite" });
  const slider = el("input", { type: "range", min: 0, max: Math.max(0, frames.length - 1), value: 0, "aria-label": say("step") });
  const [back, forth] = [repeating(say("previousStep"), () => go(+slider.value - 1)), repeating(say("next"), () => go(+slider.value + 1), "primary")];

  function go(at) {
    const frame = frames[at];
    if (!frame) return;
    slider.value = at;
    if (at !== (session.work.step ?? 0)) session.keep({ step: at });
    back.disabled = at === 0;
    forth.disabled = at === frames.length - 1;
    const keys = (facts) => new Set(facts.map(keyOf));
    const marks = new Map([...frame.known, ...frame.supposed, ...frame.fresh].map((fact) => [keyOf(fact), fact.same]));
    grid.draw(marks, { used: keys(frame.used), fresh: keys(frame.fresh), trial: keys(frame.supposed) });
    clues.flag("cited", frame.clues);
    const unquoted = view.sentences.filter(({ id, text }) => frame.clues.includes(id) && !frame.text.includes(text));
    fill(told,
      el("p.muted", {}, frame.question ?? say("stepOf", frame.number, explanation.steps.length)),
      el("p.step", { lang: view.language }, frame.text),
      quoted(view, unquoted.map(({ id }) => id)),
    ).scrollTop = 0;
    grid.reveal(frame.fresh.map(keyOf), false);
  }

  slider.addEventListener("input", () => go(+slider.value));
  addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && event.target !== slider && !event.altKey) go(+slider.value + step);
  }, { signal: leaving });
  const summary = explanation.grade ? say("gradeIs", say(`grade_${explanation.grade}`)) : say(answers.length ? "follow_answers" : `follow_${explanation.status}`);
  const legend = ["used", "fresh", "trial"].map((kind) => el("span", {}, el(`span.cell.tick.${kind}`, { "aria-hidden": "true" }), say(`cell_${kind}`)));
  fill(root, el("div.columns.follow", {},
    el("div.main", {},
      el("section.card.desk", {}, frames.length > 0 && [el("div.row.stepper", {}, back, slider, forth), told], !frames.length && el("p", {}, summary), grid.node),
      el("section.card", {}, el("div.row.legend", {}, legend), frames.length > 0 && el("p.muted", {}, summary), remarks(view.assumed)),
    ),
    clues.node,
  ));
  grid.draw(new Map());
  go(Math.min(session.work.step ?? 0, frames.length - 1));
}

// The steps that a question's premise adds, then those for each option, then the whole argument.
// What rests on a premise or an option is only supposed.
function* answerFrames({ question, text, steps }, known) {
  let supposed = [];
  for (const step of steps) {
    const isOption = step.technique === "option";
    const frames = [...framesOf(isOption ? (step.steps ?? []) : [step], known, supposed, step.assumes ? "·" : "")];
    if (isOption && frames.length) frames[0].text = `${step.text}\n${frames[0].text}`;
    for (const frame of frames) yield { ...frame, question, supposed: step.assumes ? [...frame.supposed, ...frame.fresh] : frame.supposed };
    if (isOption || step.contradicts) continue;
    if (step.assumes) supposed = [...supposed, ...step.found];
    else known = [...known, ...step.found];
  }
  yield { question, text, known, supposed, clues: [], used: [], fresh: [] };
}

// A supposition is shown as it is made, through its chain, and once more for what it proves.
function* framesOf(steps, known, supposed, prefix) {
  for (const [at, step] of steps.entries()) {
    const number = `${prefix}${at + 1}`;
    const frame = { number, known, supposed, text: step.text, clues: step.clues, used: step.given, fresh: step.found };
    if (step.suppose) {
      const inside = [...supposed, step.suppose];
      yield { ...frame, supposed: inside, clues: [], used: [], fresh: [step.suppose] };
      yield* framesOf(step.steps, known, inside, `${number}.`);
      yield { ...frame, text: say("supposedFails"), clues: [], used: [] };
    } else {
      yield frame;
    }
    if (prefix) supposed = [...supposed, ...step.found];
    else known = [...known, ...step.found];
  }
}
