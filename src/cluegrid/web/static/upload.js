// Puts the text of a picture or a PDF in the box, where it can be corrected.
import { call, guarded, notify } from "./api.js";
import { button, el } from "./dom.js";
import { say } from "./strings.js";

const base64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.replace(/^[^,]*,?/, ""));
  reader.onerror = () => reject(reader.error);
  reader.readAsDataURL(file);
});

export function uploadButton(take) {
  const input = el("input", { type: "file", accept: "image/png,image/jpeg,image/webp,application/pdf", hidden: true });
  input.addEventListener("change", guarded(async () => {
    const file = await base64(input.files[0]);
    input.value = "";
    const { text, warnings } = await call("recognise", { file });
    take(text);
    notify([say("checkRecognised"), ...warnings].join(" "), "info");
  }));
  return [button(say("upload"), () => input.click(), "quiet"), input];
}
