// Takes a picture or a PDF that is chosen, photographed, dropped or pasted, and gives its text to be corrected.
import { call, guarded } from "./api.js";
import { remarks } from "./clues.js";
import { button, el, field, fill } from "./dom.js";
import { say } from "./strings.js";

const MOST_BYTES = 30 << 20;

// A copied file comes with its name or address as text.
const isText = (data) => !["", data.files[0].name].includes(data.getData("text/plain").trim().split(/[\\/]/).at(-1)) && !/^(?:file|https?):/.test(data.getData("text/plain"));

const dataAddress = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result);
  reader.onerror = () => reject(new Error(say("unreadableFile")));
  reader.readAsDataURL(file);
});

// `take(text, replaced)` gets the text; `replaced` is that of the page for which another was chosen.
export function scanner(leaving, take) {
  const [picture, report] = [el("div.picture"), el("div.report", { "aria-live": "polite" })];
  let taken = null;

  const recognise = guarded(async (file, page = null) => {
    if (file.size > MOST_BYTES) throw new Error(say("largeFile"));
    const address = await dataAddress(file);
    const pages = file.type === "application/pdf" && el("input", { type: "number", min: 1, value: page ?? 1 });
    const turn = pages && el("div.row.fields", {}, field(say("pdfPage"), pages), button(say("readPage"), () => recognise(file, Math.max(1, Math.floor(pages.value)))));
    if (!page) taken = null;
    fill(report, turn); // the first page may be a cover, with no text
    const { text, warnings } = await call("recognise", { file: address.replace(/^[^,]*,?/, ""), page });
    take(text, taken);
    taken = text;
    fill(picture, file.type.startsWith("image/") && el("img", { src: address, alt: say("yourPicture") }));
    fill(report, remarks([say("checkRecognised"), ...warnings]), turn);
  });

  const chooser = (label, attributes, kind) => {
    const input = el("input", { type: "file", hidden: true, ...attributes });
    input.addEventListener("change", () => {
      const [file] = input.files;
      input.value = "";
      if (file) recognise(file);
    });
    return [button(label, () => input.click(), kind), input];
  };
  // Text that is copied from a word processor comes with a picture of itself.
  const receive = (event, data) => {
    if (!data.files.length || (event.type === "paste" && isText(data))) return;
    event.preventDefault();
    recognise(data.files[0]);
  };
  addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal: leaving });
  addEventListener("paste", (event) => receive(event, event.clipboardData), { signal: leaving });
  const buttons = [
    chooser(say("upload"), { accept: "image/png,image/jpeg,image/webp,application/pdf" }, "quiet"),
    matchMedia("(pointer: coarse)").matches && chooser(say("photograph"), { accept: "image/*", capture: "environment" }, "quiet"),
  ];
  return { picture, report, buttons };
}
