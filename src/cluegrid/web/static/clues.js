// The story and the clues as they were written, for following and playing.
import { el } from "./dom.js";
import { say } from "./strings.js";

const isClue = (sentence) => !sentence.story || sentence.state !== "ignored";

const wording = ({ text, formal, words }) => (formal && words.length ? words.map(([run]) => run).join("") : text);

export const numbered = (sentence) => [el("span.number", {}, sentence.story ? "•" : sentence.id), el("span.words", {}, wording(sentence))];

// A sentence of the story has no number that the user can see.
export function nameOf(view, id) {
  const { story, text } = view.sentences.find((sentence) => sentence.id === id);
  return story ? say("quoted", text.length > 30 ? `${text.slice(0, 28)}…` : text) : id;
}

export const quoted = (view, ids) => view.sentences.filter(({ id }) => ids.includes(id)).map((sentence) =>
  el("blockquote", { lang: view.language }, sentence.story ? "" : `${sentence.id}. `, wording(sentence)));

// `items` maps each id to its element. A flag is a class, with words so that it doesn't rest on colour.
export const flagging = (items) => (kind, ids) => {
  for (const [id, item] of items) {
    item.classList.toggle(kind, ids.includes(id));
    item.querySelector(`.badge.${kind}`)?.remove();
    if (ids.includes(id)) item.lastChild.append(el(`span.badge.${kind}`, {}, say(`flag_${kind}`)));
  }
};

// `content` gives what goes in a clue's item, and `questions` what follows the list.
export function clueList(view, content = (sentence) => el("div.line", {}, numbered(sentence)), questions = view.asked.map((each) => asWritten(view, each))) {
  const items = new Map(view.sentences.filter(isClue).map((sentence) => [sentence.id, el("li", { "data-id": sentence.id }, content(sentence), el("span.badges"))]));
  const story = view.sentences.filter((sentence) => !isClue(sentence)).map((sentence) => el("p", {}, sentence.text));
  const node = el("section.card.clues", { "aria-label": say("clues") },
    story.length > 0 && el("details.story", { open: matchMedia("(min-width: 900px)").matches }, el("summary", {}, say("story")), el("div", { lang: view.language }, story)),
    el("ul", { lang: view.language }, [...items.values()]),
    questions,
  );
  const flag = flagging(items);
  flag("unread", view.sentences.filter(({ state }) => state === "unread").map(({ id }) => id));
  return { node, flag };
}

export const asWritten = (view, { text, options }) =>
  el("div", { lang: view.language }, el("p.question", {}, text), options.map(([label, words]) => el("p.option", {}, `(${label}) ${words}`)));

export const remarks = (lines) => lines.filter(Boolean).map((line) => el("p.remark", {}, line));

export const chain = (steps) => steps?.length > 0 && el("ol.chain", {}, steps.map((step) => el("li", {}, step.text, chain(step.steps))));
