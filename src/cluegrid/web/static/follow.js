// The reasoning, a step at a time, lit on the grid.
import { call } from "./api.js";
import { clueList, remarks } from "./clues.js";
import { button, el, fill } from "./dom.js";
import { keyOf, staircase } from "./grid.js";
import { say } from "./strings.js";

export async function followView(root, session, leaving) {
  const { view } = session;
  const explanation = await call("explain", { ...session.puzzle, without: [...session.without] });
  const known = explanation.steps.flatMap((step) => (step.contradicts ? [] : step.found));
  const answers = explanation.answers.filter(({ answer }) => answer !== null);
  const frames = [
    ...framesOf(explanation.steps, [], [], ""),
    ...answers.map(({ question, text }) => ({ question, text, known, supposed: [], clues: [], used: [], fresh: [] })),
  ];
  const [clues, grid] = [clueList(view), staircase(view)];
  clues.flag("dropped", [...session.without]);
  const told = el("div.told", { "aria-live": "polite" });
  const slider = el("input", { type: "range", min: 0, max: Math.max(0, frames.length - 1), value: 0, "aria-label": say("step") });
  const [back, forth] = [button(say("previousStep"), () => go(+slider.value - 1)), button(say("next"), () => go(+slider.value + 1), "primary")];

  function go(at) {
    const frame = frames[at];
    if (!frame) return;
    slider.value = at;
    back.disabled = at === 0;
    forth.disabled = at === frames.length - 1;
    const keys = (facts) => new Set(facts.map(keyOf));
    const marks = new Map([...frame.known, ...frame.supposed, ...frame.fresh].map((fact) => [keyOf(fact), fact.same]));
    grid.draw(marks, { used: keys(frame.used), fresh: keys(frame.fresh), trial: keys(frame.supposed) });
    if (frame.fresh.length) grid.reveal(keyOf(frame.fresh[0]));
    clues.flag("cited", frame.clues);
    const quoted = view.sentences.filter(({ id, text }) => frame.clues.includes(id) && !frame.text.includes(text));
    fill(told,
      el("p.muted", {}, frame.question ?? say("stepOf", frame.number, explanation.steps.length)),
      el("p.step", { lang: view.language }, frame.text),
      quoted.map((sentence) => el("blockquote", { lang: view.language }, `${sentence.id}. ${sentence.text}`)),
    );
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
      el("section.card", {}, frames.length > 0 && [el("div.row.stepper", {}, back, slider, forth), told], el("p.muted", {}, summary), remarks(view.assumed)),
      el("section.card", {}, grid.node, el("div.row.legend", {}, legend)),
    ),
    clues.node,
  ));
  grid.draw(new Map());
  go(0);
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
