// The list of the user's puzzles and unsent texts. None leaves it unless the user removes it.
import { notify } from "./api.js";
import { button, el, labelled } from "./dom.js";
import { countMarks } from "./game.js";
import { allWorks, removeWork } from "./shelf.js";
import { language, say } from "./strings.js";

const SHOWN = 8;

// An edit stands in for its original, unless that has marks of its own.
const isListed = (work) => (work.isDraft ? !work.isExample && work.puzzle.text.trim() : !work.isReplaced || countMarks(work.id) > 0);

export function recentList(inHand) {
  const rows = allWorks().filter((work) => isListed(work) && !(work.isDraft && work.id === inHand?.id)).map(row);
  return rows.length > 0 && el("section.card.recent", {},
    el("h2", {}, say("recent")),
    el("ul", {}, rows.slice(0, SHOWN)),
    rows.length > SHOWN && el("details", {}, el("summary", {}, say("olderOnes", rows.length - SHOWN)), el("ul", {}, rows.slice(SHOWN))),
  );
}

function row(work) {
  const { text } = work.puzzle;
  const opening = text.replace(/^[@#].*/gm, "").trim().slice(0, 200) || text.slice(0, 200);
  const marks = countMarks(work.id);
  const progress = work.isDraft ? say("unsent") : !marks ? say("notStarted") : work.isSolved ? say("finished") : say("progress", marks, work.percent ?? 0);
  const date = new Date(work.opened).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const facts = [work.size, work.grade && say(`grade_${work.grade}`), progress, work.isReplaced && say("beforeEdit"), date].filter(Boolean);
  const remove = () => {
    const restore = removeWork(work);
    item.hidden = true;
    notify(say("removed"), "info", button(say("undo"), () => {
      restore();
      item.hidden = false;
      notify("");
    }));
  };
  const item = el("li", {},
    el("a", { href: `#${work.isDraft ? "paste" : "play"}/${work.id}` }, el("span", {}, opening), el("small", {}, facts.join(" · "))),
    labelled(say("remove"), button("×", remove, "quiet")),
  );
  return item;
}
