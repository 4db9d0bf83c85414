// A seat's own page: the character, its conditions, and what it can do.

/** @import { Character, Offer } from "./types.js" */
/** @import { Send } from "./sheets.js" */

import { button, classes, having, make } from "./dom.js";
import { chipAside, chipName, details, face, gauge, token } from "./parts.js";

/** @param {Character} me @param {(() => void) | null} change */
export function ownCard(me, change) {
  const { card } = me;
  const changing = change && button("link", change, "Damage or heal");
  const head = make("div", "head", face(card), make("h2", "", me.name), changing);
  const bars =
    card.bars.length > 0 &&
    make(
      "div",
      "bars",
      card.bars.flatMap((bar) => gauge(card, bar)),
    );
  return make(
    "section",
    classes({ own: true, dying: card.dying }),
    head,
    bars,
    make("p", "muted defences", card.out ? card.health : me.defences),
    make("div", "flow", details(card)),
  );
}

/** @param {Character} me @param {Send} send */
export function conditionsOf(me, send) {
  return me.card.chips.map((chip) => {
    const clear = () => send({ type: "Condition", who: me.name, condition: chip.id, held: false });
    const clearing = having(button("link", clear, "Clear"), { "aria-label": `Clear ${chip.name}` });
    const words = make(
      "div",
      "",
      make("b", "", chipName(chip)),
      make("span", "muted", ` ${chipAside(chip)}`),
      make("p", "", chip.effect),
    );
    return make(
      "div",
      "condition",
      token(chip.token),
      words,
      !chip.pending && me.clearable.includes(chip.id) && clearing,
    );
  });
}

/** @param {Offer} deed @param {(deed: Offer) => void} choose */
export function deedButton(deed, choose) {
  const made = button(
    "deed",
    () => choose(deed),
    make("b", "", deed.name),
    make("span", "muted", deed.barred || deed.aside),
  );
  made.disabled = !!deed.barred;
  return made;
}

/** @param {Character} me @param {(deed: Offer) => void} choose */
export function everyDeed(me, choose) {
  const groups = [...new Set(me.deeds.map((each) => each.group))];
  return groups.flatMap((group) => [
    make("h3", "muted", group),
    ...me.deeds.filter((each) => each.group === group).map((each) => deedButton(each, choose)),
  ]);
}

/** @param {Character} me */
export function fullSheet(me) {
  const numbers = me.numbers.map(([name, value]) =>
    make("span", "", make("span", "muted", `${name} `), make("b", "", value)),
  );
  const features = me.features.map(([name, text]) =>
    make("p", "", make("b", "", `${name} `), make("span", "muted", text)),
  );
  return make("details", "", make("summary", "", "All of the sheet"), make("div", "flow", numbers), features);
}
