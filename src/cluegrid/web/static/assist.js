// With `serve --assist`: the button that sends a text to the model, and what the model made of it.
import { call, guarded, notify } from "./api.js";
import { button, el } from "./dom.js";
import { load, save } from "./storage.js";
import { say } from "./strings.js";

let endpoint = null;

// `puzzleOf` gives the puzzle to send, and `show` takes the one that comes back.
export async function assistButton(puzzleOf, show) {
  endpoint ??= await call("model");
  const ask = guarded(async () => {
    const puzzle = puzzleOf();
    const { status, notation: text, model_read: readings, warnings } = await call("assist", puzzle);
    if (!readings && status !== "read") return notify(warnings.at(-1));
    if (readings) save("model", { text, readings });
    await show({ ...puzzle, text });
  });
  return endpoint.model !== null && button(say("assist", endpoint.model, endpoint.host), ask);
}

export function modelReadings(session) {
  const { text, readings } = load("model");
  return text === session.puzzle.text && el("section.card.model", {},
    el("h2", {}, say("modelRead")),
    el("dl", { lang: session.view.language }, readings.map((each) => [el("dt", {}, each.text), el("dd", {}, each.words ?? say("ignored"))])),
  );
}
