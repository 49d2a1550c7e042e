// With `serve --assist`: the button that says where a text will go, and sends it there.
import { call, guarded, notify } from "./api.js";
import { button } from "./dom.js";
import { say } from "./strings.js";

let endpoint = null;

// `puzzleOf` gives the puzzle to send. `take` gets the model's reading, or nothing if none was needed.
export async function assistButton(puzzleOf, take) {
  endpoint ??= await call("model");
  const ask = guarded(async () => {
    const { text, left_of } = puzzleOf();
    const { status, model, warnings } = await call("assist", { text, left_of });
    if (!model && status !== "read") return notify(warnings.at(-1));
    await take(model);
  });
  return endpoint.model !== null && button(say("assist", endpoint.model, endpoint.host), ask);
}
