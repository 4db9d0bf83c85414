// What slides over a seat's own page while something is being entered: a roll, a bid, a deed, harm or a condition.

/** @import { Bidding, Character, Offer, Owed, SeatView, Setting } from "./types.js" */
/** @typedef {(ask: object) => void} Send */

import { button, having, make } from "./dom.js";
import { Keypad } from "./keypad.js";
import { diceOf, reasonsOf } from "./parts.js";

/** @param {string} title */
export function heading(title) {
  return having(make("h2", "", title), { tabindex: "-1" });
}

/** @param {Keypad} keypad @param {(numbers: number[]) => void} act */
function sending(keypad, act) {
  return () => {
    if (keypad.numbers.length > 0) act(keypad.numbers);
  };
}

/** @param {Owed} owed */
function labelOf(owed) {
  if (owed.takes === "total") return "Your total";
  if (owed.count === 1) return owed.takes === "faces" ? "What the die shows" : "Your total";
  return owed.takes === "faces"
    ? `Each of the ${owed.count} dice, in that order`
    : `The total of each of ${owed.count} rolls`;
}

/** @param {Owed} owed @param {boolean} named @param {Send} send */
export function rollSheet(owed, named, send) {
  const answer = (/** @type {object} */ given) => send({ type: "Answer", prompt: owed.token, ...given });
  const top = [
    heading(named ? `${owed.ask.who}: ${owed.ask.title}` : owed.ask.title),
    owed.ask.dice && diceOf(owed.ask),
    reasonsOf(owed.ask),
  ];
  if (owed.sent) return [...top, make("p", "muted", "Sent")];
  if (owed.takes === "choice") {
    const choices = owed.options.map(([id, words]) => button("wide", () => answer({ choice: id }), words));
    if (!owed.ask.dice) return [...top, ...choices];
    return [...top, button("main wide", () => answer({}), "Deal for me"), make("div", "deck", choices)];
  }
  const keypad = new Keypad(labelOf(owed), {
    several: owed.count > 1,
    signed: owed.takes === "total",
    highest: owed.highest,
  });
  const buttons = make(
    "div",
    "pair",
    owed.ask.dice && button("", () => answer({}), "Roll for me"),
    button(
      "main",
      sending(keypad, (numbers) => answer({ numbers })),
      "Send",
    ),
  );
  return [...top, keypad.root, buttons];
}

/** @param {Bidding} bidding @param {Send} send */
export function bidSheet(bidding, send) {
  const keypad = new Keypad(bidding.setting.name);
  const bid = sending(keypad, ([amount]) => send({ type: "Bid", token: bidding.token, amount }));
  const secret = make("p", "muted", "Nobody sees your bid until both are in.");
  return [heading(bidding.title), secret, keypad.root, button("main wide", bid, "Send")];
}

/** @param {Setting} setting @param {Record<string, string | number>} values */
function control(setting, values) {
  const keep = (/** @type {string | number} */ value) => {
    values[setting.key] = value;
  };
  if (setting.type === "number") return stepper(setting, keep);
  if (setting.type === "choice") {
    const list = make(
      "select",
      "",
      setting.choices.map(([id, words]) => having(make("option", "", words), { value: id })),
    );
    list.value = `${setting.value}`;
    list.addEventListener("change", () => keep(list.value));
    return make("label", "setting", setting.name, list);
  }
  const field = make("input", "");
  if (setting.type === "flag") {
    field.type = "checkbox";
    field.checked = !!setting.value;
    field.addEventListener("change", () => keep(field.checked ? 1 : 0));
  } else {
    field.value = `${setting.value || ""}`;
    field.placeholder = setting.text;
    field.maxLength = 100;
    field.addEventListener("input", () => keep(field.value));
  }
  return make("label", "setting", setting.name, field);
}

/** @param {Setting} setting @param {(value: number) => void} keep */
function stepper(setting, keep) {
  let value = Number(setting.value ?? setting.low);
  const output = having(make("output", "", `${setting.value ?? "–"}`), { "aria-label": setting.name });
  const step = (/** @type {number} */ by, /** @type {string} */ sign, /** @type {string} */ word) => {
    const act = () => {
      value = Math.max(setting.low, Math.min(setting.high, value + by));
      output.textContent = `${value}`;
      keep(value);
    };
    return having(button("key", act, sign), { "aria-label": `${word}: ${setting.name}` });
  };
  const name = make("span", "", setting.name, setting.text && make("small", "muted", setting.text));
  return make("div", "setting", name, make("span", "stepper", step(-1, "−", "Less"), output, step(1, "+", "More")));
}

/** @param {Character} me @param {Offer} deed @param {SeatView} sheet @param {string} turn @param {Send} send */
export function deedSheet(me, deed, sheet, turn, send) {
  /** @type {Record<string, string | number>} */
  const settings = {};
  const offered = deed.most === 0 ? [] : sheet.targets;
  const boxes = offered.map((target) =>
    having(make("input", ""), { type: deed.most === 1 ? "radio" : "checkbox", name: "target", value: target.name }),
  );
  const targets = offered.map((target, at) =>
    make(
      "label",
      `target ${target.colour}`,
      boxes[at],
      make("b", "", target.name),
      make("span", "muted", target.health),
    ),
  );
  const use = () => {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    send({ type: "Deed", who: me.name, deed: deed.name, turn, targets: chosen, settings });
  };
  const legend = make("legend", "muted", deed.least ? "On whom?" : "For someone else?");
  const likely = targets.filter((_, at) => offered[at].friend === deed.for_friends);
  const rest = targets.filter((each) => !likely.includes(each));
  const folded = make("details", "", make("summary", "", "Someone else"), make("div", "stack", rest));
  folded.open = likely.length === 0;
  return [
    heading(deed.name),
    deed.text && make("p", "muted", deed.text),
    targets.length > 0 && make("fieldset", "", legend, likely, rest.length > 0 && folded),
    ...deed.settings.map((each) => control(each, settings)),
    // With more to set than an edge it comes last, so that nobody sends it without seeing them.
    button(deed.settings.length > 1 ? "main wide" : "main wide stay", use, "Do it"),
  ];
}

/** @param {Character} me @param {SeatView} sheet @param {Send} send */
export function healthSheet(me, sheet, send) {
  const keypad = new Keypad("Amount");
  const kinds = having(
    make(
      "select",
      "",
      sheet.damage_types.map((kind) => make("option", "", kind)),
    ),
    { "aria-label": "Type of damage" },
  );
  const asking = (/** @type {() => object} */ rest) =>
    sending(keypad, ([amount]) => send({ who: me.name, amount, ...rest() }));
  const tracks = me.card.bars.flatMap((bar) => (bar.pips ? [bar, bar.pips] : [bar]));
  return [
    heading(`${me.name}'s health`),
    keypad.root,
    make(
      "div",
      "pair",
      kinds,
      button(
        "main",
        asking(() => ({ type: "Harm", kind: kinds.value })),
        "Take damage",
      ),
    ),
    button(
      "wide",
      asking(() => ({ type: "Mend" })),
      "Heal",
    ),
    make(
      "div",
      "pair",
      tracks.map((track) =>
        button(
          "",
          asking(() => ({ type: "SetTrack", track: track.value })),
          `Set ${track.name}`,
        ),
      ),
    ),
  ];
}

/** @param {Character} me @param {SeatView} sheet @param {Send} send */
export function conditionSheet(me, sheet, send) {
  const gain = (/** @type {string} */ condition) => () =>
    send({ type: "Condition", who: me.name, condition, held: true });
  return [
    heading(`Give ${me.name} a condition`),
    make(
      "div",
      "pair",
      sheet.conditions.map(([id, name]) => button("", gain(id), name)),
    ),
  ];
}
