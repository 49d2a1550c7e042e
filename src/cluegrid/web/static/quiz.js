// A puzzle's questions in Play. Those with options can be answered, and then say why.
import { call, guarded } from "./api.js";
import { asWritten } from "./clues.js";
import { button, el, fill } from "./dom.js";
import { say } from "./strings.js";

export function quiz(session) {
  const { view } = session;
  return view.asked.map((question, at) => (question.options.length ? choices(session, question, at) : asWritten(view, question)));
}

function choices(session, { text, options }, at) {
  const chosen = () => session.work.chosen?.[at];
  const told = el("div", { "aria-live": "polite" });
  const choose = (label) => () => {
    session.keep({ chosen: { ...session.work.chosen, [at]: label } });
    fill(told);
    check.disabled = false;
  };
  const argument = el("p.step", { lang: session.view.language });
  const argue = guarded(async ({ target }) => target.open && fill(argument, (await call("explain", session.puzzle)).answers[at].text));
  const check = button(say("checkAnswer"), guarded(async () => {
    const { answer } = (await call("solve", session.puzzle, `answer ${at}`)).answers[at];
    const verdict = answer === null ? "unsettled" : answer === chosen() ? "right" : "wrong";
    fill(told,
      el(`p.status.${{ right: "unique", wrong: "none" }[verdict] ?? "incomplete"}`, {}, say(`choice_${verdict}`)),
      answer !== null && el("details", { ontoggle: argue }, el("summary", {}, say("showWhy")), argument),
    );
  }));
  check.disabled = !chosen();
  return el("fieldset.quiz", {},
    el("legend.question", { lang: session.view.language }, text),
    options.map(([label, words]) => el("label.line", { lang: session.view.language },
      el("input", { type: "radio", name: `question ${at}`, checked: label === chosen(), onchange: choose(label) }), `(${label}) ${words}`,
    )),
    el("div", {}, check),
    told,
  );
}
