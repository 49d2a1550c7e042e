// Says what a sentence means by choosing from what the puzzle has: its values, places, scales and groups.
import { button, el, field, fill, labelled, select } from "./dom.js";
import { say } from "./strings.js";

const DIRECTED = ["directly_left", "left", "directly_right", "right", "left_by", "right_by"];
const JOINS = ["all", "one", "any", "if"];

const coded = (value) => (value ? JSON.stringify(value) : "");

function valueOptions(groups) {
  const label = (group, value) => (group.id === "position" ? `${group.name} ${value}` : value);
  return groups.map((group) => [group.name, group.values.filter(Boolean).map((value) => [coded([group.id, value]), label(group, value)])]);
}

// The values that the sentence names, in its order.
function namedIn(groups, text) {
  const where = (value) => {
    const word = value.replace(/[^\p{L}\p{N} ]/gu, "\\$&");
    return text.search(new RegExp(/^\w.*\w$|^\w$/.test(value) ? `(?<![a-z\\d])${word}(?:e?s)?(?![a-z\\d])` : word, value.length > 1 ? "i" : ""));
  };
  const found = groups.filter(({ id }) => id !== "position").flatMap((group) => group.values.filter(Boolean).map((value) => [where(value), [group.id, value]]));
  return found.filter(([at]) => at >= 0).sort((a, b) => a[0] - b[0]).map(([, value]) => value);
}

function chooser(name, options, chosen, onchange) {
  return labelled(say(name), select([["", say("choose")], ...options], chosen, onchange));
}

export function cluePicker(view, part, old, use) {
  const groups = [...view.groups, ...view.shared];
  const named = namedIn(groups, part.text);
  const entities = valueOptions(view.groups.filter(({ id }) => id !== "position"));
  const speaker = view.liars && labelled(say("saidBy"), select([["", say("nobody")], ...entities], coded(old?.picks ? old.speaker : part.speaks && named.shift())));
  const join = labelled(say("howJoined"), select(JOINS.map((name) => [name, say(`join_${name}`)]), old?.join ?? "all"));
  const lines = [];
  const shown = el("div.picks");
  const send = button(say("useThis"), () => use({ picks: lines.map((line) => line.pick()), join: join.value, speaker: speaker && speaker.value ? JSON.parse(speaker.value) : null }), "primary");

  function draw() {
    const remove = (line) => labelled(say("remove"), button("×", () => lines.splice(lines.indexOf(line), 1) && draw(), "quiet"));
    fill(shown, lines.map((line) => el("div.row", {}, line.controls, lines.length > 1 && remove(line))));
    join.hidden = lines.length < 2;
    check();
  }
  const check = () => (send.disabled = !lines.every((line) => line.pick()));
  const add = (pick) => lines.push(pickLine(view, groups, pick, check));
  (old?.picks ?? [{ a: named[0], b: named[1] }]).forEach(add);
  draw();
  return el("fieldset", {},
    el("legend", {}, say("pickMeaning")),
    speaker && field(say("saidBy"), speaker),
    shown,
    el("div.row", {}, button(say("addPart"), () => add({}) && draw(), "quiet"), join, send),
  );
}

function pickLine(view, groups, given, onchange) {
  const wording = ([name, scale]) => say(DIRECTED.includes(name) ? `${view.direction}_${name}` : `relation_${name}`, scale);
  const takes = () => view.picks.find(({ relation }) => coded(relation) === kind.value)?.takes ?? "value";
  const fit = () => {
    amount.hidden = !takes().includes("amount");
    b.hidden = !takes().includes("value");
  };
  const [a, b] = [chooser("firstValue", valueOptions(groups), coded(given.a), onchange), chooser("secondValue", valueOptions(groups), coded(given.b), onchange)];
  const kind = chooser("relation", view.picks.map(({ relation }) => [coded(relation), wording(relation)]), coded(given.relation), () => {
    fit();
    onchange();
  });
  const amount = el("input", { type: "number", min: 0, step: "any", value: given.amount, placeholder: "N", "aria-label": say("amount"), oninput: onchange });
  fit();
  // Null until all is chosen.
  function pick() {
    const controls = [a, kind, b, amount].filter((control) => !control.hidden);
    if (controls.some((control) => control.value === "")) return null;
    return { a: JSON.parse(a.value), relation: JSON.parse(kind.value), b: b.hidden ? null : JSON.parse(b.value), amount: amount.hidden ? null : amount.value };
  }
  return { controls: [a, kind, amount, b], pick };
}

export function questionPicker(view, part, old, use) {
  const groups = [...view.groups, ...view.shared];
  const check = () => (send.disabled = !subject.value || !category.value);
  const category = chooser("askedFor", groups.map(({ id, name }) => [id, name]), old?.asks?.[1], check);
  const subject = chooser("askedOf", valueOptions(groups), coded(old?.asks?.[0] ?? namedIn(groups, part.text)[0]), check);
  const send = button(say("useThis"), () => use({ asks: [JSON.parse(subject.value), category.value] }), "primary");
  check();
  return el("fieldset", {},
    el("legend", {}, say("pickQuestion")),
    el("div.row.fields", {}, field(say("askedFor"), category), field(say("askedOf"), subject), send),
  );
}
