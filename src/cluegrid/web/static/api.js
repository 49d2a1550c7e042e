// Calls the server, shows that it is busy, and lets the user cancel.
import { button, el, fill } from "./dom.js";
import { say } from "./strings.js";

const SLOW_MS = 500;
const running = new Map();

export class Dropped extends Error {}

// A newer call on the same channel drops the older one.
export async function call(route, body, channel = route) {
  running.get(channel)?.abort();
  const control = new AbortController();
  running.set(channel, control);
  const slow = setTimeout(() => showBusy(true), SLOW_MS);
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`api/${route}`, { ...(body && options), signal: control.signal });
    const answer = await response.json();
    if (answer.status === "timeout") throw new Error(say("timeout"));
    if (answer.error) throw new Error(answer.line ? say("atLine", answer.line, answer.error) : answer.error);
    return answer;
  } catch (error) {
    if (control.signal.aborted) throw new Dropped();
    throw error instanceof TypeError || error instanceof SyntaxError ? new Error(say("offline")) : error;
  } finally {
    clearTimeout(slow);
    if (running.get(channel) === control) running.delete(channel);
    if (!running.size) showBusy(false);
  }
}

export function dropAll() {
  for (const control of running.values()) control.abort();
}

export function notify(text, kind = "error") {
  const close = button("×", () => notify(""), "quiet");
  close.setAttribute("aria-label", say("close"));
  fill(document.getElementById("notice"), text ? el(`p.${kind}`, {}, el("span", {}, text), close) : null);
}

// For event handlers: a failure is shown, not thrown.
export const guarded = (action) => async (...given) => {
  try {
    await action(...given);
  } catch (error) {
    if (!(error instanceof Dropped)) notify(error.message);
  }
};

function showBusy(isBusy) {
  const box = document.getElementById("busy");
  if (box.hidden !== isBusy) return;
  const cancel = () => {
    dropAll();
    notify(say("cancelled"), "info");
  };
  fill(box, isBusy && [say("working"), button(say("cancel"), cancel)]).hidden = !isBusy;
}
