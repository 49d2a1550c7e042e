// The form that corrects one sentence. The text stays as it is; the correction is kept beside it.
import { call, Dropped } from "./api.js";
import { button, el, field, fill, onEnter } from "./dom.js";
import { cluePicker, questionPicker } from "./picker.js";
import { say } from "./strings.js";

export const keyOf = ({ nth = 0, text }) => `${nth} ${text}`;

export const correctionOf = (session, part) => session.puzzle.corrections.sentences?.find((each) => keyOf(each) === keyOf(part));

export function editor(session, part, close) {
  const { view } = session;
  const [key, old] = [keyOf(part), correctionOf(session, part)];
  const trouble = el("p.trouble", { role: "alert" });

  // With no change, the sentence is read as it was written.
  async function use(change) {
    const sentence = change && { text: part.text, nth: part.nth, ...change };
    const others = (session.puzzle.corrections.sentences ?? []).filter((each) => each !== old && keyOf(each) !== key);
    try {
      if (sentence) await call("vet", { ...session.puzzle, sentence });
    } catch (error) {
      return fill(trouble, !(error instanceof Dropped) && error.message);
    }
    session.keepTyped(key, undefined);
    return session.correct({ sentences: sentence ? [...others, sentence] : others }, key);
  }

  const words = el("input", { type: "text", lang: view.language, value: session.work.typed?.[key] ?? old?.words ?? part.text });
  const reword = () => use({ words: words.value });
  words.addEventListener("input", () => session.keepTyped(key, words.value));
  words.addEventListener("keydown", onEnter(reword));
  const isAsking = part.role === "question";
  const hasOptions = view.asked.some(({ text, options }) => options.length && text.includes(old?.words ?? part.text));
  const picker = part.pickable && !hasOptions && (isAsking ? questionPicker : cluePicker)(view, part, old, use);
  const leave = () => {
    session.keepTyped(key, undefined);
    close();
  };
  return el("div.editor", {},
    el("div.row.fields", {}, field(say("rewrite"), words), button(say("readAgain"), reword)),
    picker,
    trouble,
    el("div.row", {},
      !old?.story && part.role !== "option" && button(say(isAsking ? "noQuestion" : "onlyStory"), () => use({ story: true }), "quiet"),
      part.words.length > 0 && ["guessed", "ignored"].includes(part.doubt) && button(say("isRight"), () => use({ words: old?.words, confirmed: true }), "quiet"),
      old && button(say(old.story ? "countAgain" : "asWritten"), () => use(null), "quiet"),
      button(say("close"), leave, "quiet"),
    ),
  );
}
