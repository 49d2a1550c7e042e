// A link to the puzzle, and its printed sheet.
import { guarded } from "./api.js";
import { button, el, field, fill, toggle } from "./dom.js";
import { linkTo } from "./links.js";
import { say } from "./strings.js";

const isLoopback = () => /^(?:(?:.+\.)?localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

export function sharing(session, ...more) {
  const shown = el("div");
  const share = guarded(async () => {
    const link = el("input.link", { type: "text", readonly: true, value: await linkTo(session.puzzle) });
    const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
    fill(shown, field(`${say(isCopied ? "linkCopied" : "linkToCopy")} ${say(isLoopback() ? "linkIsLocal" : "linkNeedsServer")}`, link));
    link.select();
  });
  const printSheet = guarded(async () => {
    await session.prepareSheet();
    print();
  });
  const keyToo = toggle(say("printKey"), Boolean(session.work.printsKey), guarded((printsKey) => {
    session.keep({ printsKey });
    return session.prepareSheet();
  }));
  return [el("div.row", {}, button(say("share"), share), button(say("print"), printSheet), keyToo, more), shown];
}
