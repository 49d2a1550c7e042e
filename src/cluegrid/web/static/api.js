// Calls the server, shows that it is busy, and lets the user cancel.
import { button, el, fill, labelled } from "./dom.js";
import { language, say } from "./strings.js";

const SLOW_MS = 500;
const running = new Map();

export class Dropped extends Error {}

// The server has looked at the puzzle, and can't take it.
export class Refused extends Error {
  constructor({ error, line }) {
    super(error);
    this.line = line;
  }
}

// A newer call on the same channel drops the older one.
export async function call(route, body, channel = route) {
  running.get(channel)?.abort();
  const control = new AbortController();
  running.set(channel, control);
  const slow = setTimeout(() => showBusy(true), SLOW_MS);
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ ...body, interface: language() }) };
    const response = await fetch(`api/${route}`, { ...(body && options), signal: control.signal });
    const answer = await response.json();
    if (answer.status === "timeout") throw new Error(say("timeout"));
    if (response.status === 400 || response.status === 413) throw new Refused(answer);
    if (answer.error) throw new Error(say({ 422: "malformed", 429: "serverBusy", 503: "offline" }[response.status] ?? "serverFailed"));
    if (document.getElementById("notice").textContent.startsWith(say("offline"))) notify("");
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

export function notify(text, kind = "error", ...actions) {
  const close = labelled(say("close"), button("×", () => notify(""), "quiet"));
  fill(document.getElementById("notice"), text ? el(`p.${kind}`, {}, el("span", {}, text), actions, close) : null);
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
