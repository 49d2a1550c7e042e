// What a check finds: why clues clash and which to drop, what two meanings come to, and what would settle it.
import { chain, nameOf, remarks } from "./clues.js";
import { button, el } from "./dom.js";
import { say } from "./strings.js";

const FEW_STEPS = 4;

// The last clue whose going leaves one solution is the likeliest slip; failing that, the last whose going helps.
export function likeliestSlip({ mends, without }) {
  return mends.findLast((id) => without[id]?.count === 1) ?? mends.at(-1);
}

export function findings(view, report, drop) {
  return [clashes(view, report, drop), twoMeanings(view, report), suggestions(report)];
}

function clashes(view, report, drop) {
  const names = (ids) => ids.map((id) => nameOf(view, id)).join(say("comma"));
  const left = (id) => (report.without[id]?.count === 1 ? say("oneSolution") : report.without[id]?.count ? say("solutions", report.without[id].count) : say("manySolutions"));
  const slip = likeliestSlip(report);
  const others = report.mends.filter((id) => id !== slip);
  return report.conflicts.length > 0 && el("div.clash", {},
    slip ? el("div.row", {}, el("span", {}, say("dropOne", names([slip]), left(slip))), button(say("dropIt", names([slip])), () => drop(slip), "primary")) : el("p", {}, say("dropSeveral")),
    others.length > 0 && el("div.row", {}, el("span.muted", {}, say("dropOthers")), others.map((id) => button(say("leaving", names([id]), left(id)), () => drop(id), "chip"))),
    report.conflicts.map(({ clues, why }) => [
      el("p", {}, say("cannotAllHold", names(clues))),
      why.length > FEW_STEPS && el("p.remark.step", { lang: view.language }, why.at(-1).text),
      why.length > 0 && el("details", { open: why.length <= FEW_STEPS }, el("summary", {}, say("whyClash", why.length)), el("div", { lang: view.language }, chain(why))),
    ]),
  );
}

function twoMeanings(view, { ambiguities }) {
  const count = (amount) => amount.count_text ?? `≥ ${amount.at_least_text}`;
  const sides = ambiguities.filter(({ reading, wider, narrower }) => reading === "directly" && !view.wordings.directly && count(wider) !== count(narrower));
  return remarks(sides.map(({ clues, wider, narrower }) => say("sideCounts", clues.map((id) => nameOf(view, id)).join(say("comma")), count(narrower), count(wider))));
}

function suggestions({ choices }) {
  return choices.length > 0 && el("details", {}, el("summary", {}, say("suggestions")), remarks(choices.map(({ words }) => words.join(" "))));
}
