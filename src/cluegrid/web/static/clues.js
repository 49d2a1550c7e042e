// The story and the clue list, which every view shows in its own way.
import { el } from "./dom.js";
import { say } from "./strings.js";

export const isClue = (sentence) => !sentence.story || sentence.state !== "ignored";

export const numbered = (sentence) => [el("span.number", {}, sentence.story ? "•" : sentence.id), el("span.words", {}, sentence.text)];

// `content` gives what goes in a clue's item. `items` maps each id to its element.
export function clueList(view, content = (sentence) => el("div.line", {}, numbered(sentence))) {
  const items = new Map(view.sentences.filter(isClue).map((sentence) => [sentence.id, el("li", { "data-id": sentence.id }, content(sentence), el("span.badges"))]));
  const story = view.sentences.filter((sentence) => !isClue(sentence)).map((sentence) => el("p", {}, sentence.text));
  const node = el("section.card.clues", { "aria-label": say("clues") },
    story.length > 0 && el("details.story", { open: matchMedia("(min-width: 900px)").matches }, el("summary", {}, say("story")), el("div", { lang: view.language }, story)),
    el("ul", { lang: view.language }, [...items.values()]),
    view.questions.map((line) => el("p.question", { lang: view.language }, line)),
  );
  // A flag is a class, with words so that it doesn't rest on colour.
  const flag = (kind, ids) => {
    for (const [id, item] of items) {
      item.classList.toggle(kind, ids.includes(id));
      item.querySelector(`.badge.${kind}`)?.remove();
      if (ids.includes(id)) item.lastChild.append(el(`span.badge.${kind}`, {}, say(`flag_${kind}`)));
    }
  };
  flag("unread", view.sentences.filter((sentence) => sentence.state === "unread").map((sentence) => sentence.id));
  flag("ignored", view.sentences.filter(({ state }) => state === "ignored" && view.status === "incomplete").map(({ id }) => id));
  return { node, flag };
}

export const remarks = (lines) => lines.map((line) => el("p.remark", {}, line));
