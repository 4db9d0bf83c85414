// The small things that both the screen and a seat draw.

/** @import { Ask, Bar, Chip, Line, PlayerCard, Reason, Token } from "./types.js" */

import { classes, having, make } from "./dom.js";

const PERILS = ["", "amber", "red"];

/** @param {string} name */
export function pictureOf(name) {
  return having(make("img", ""), { src: `picture/${name}`, alt: "" });
}

/** @param {Token} drawn */
export function token(drawn) {
  const look = `token ${drawn.shape} ${drawn.colour} ${drawn.hollow ? "hollow" : ""}`;
  return make("span", look, pictureOf(`${drawn.game}/${drawn.art || "label"}`));
}

/** @param {{name: string, colour: string, portrait: string}} who */
export function face(who) {
  const words = who.name.split(/ [·×]/)[0].split(" ");
  const last = words[words.length - 1];
  const initials = [...words[0]][0].toUpperCase() + (words.length > 1 && /^\d\d?$/.test(last) ? last : "");
  const made = make("span", `face ${who.colour}`, who.portrait ? pictureOf(who.portrait) : initials);
  return having(made, { "aria-hidden": "true" });
}

/** @param {number} filled @param {number} size @param {string} look @param {string} name */
export function pips(filled, size, look, name) {
  if (size > 8) return make("span", `${look} inked`, `${filled}/${size}`);
  const each = Array.from({ length: size }, (_, at) => make("i", at < filled ? "filled" : ""));
  return having(make("span", `pips ${look}`, each), { role: "img", "aria-label": `${name} ${filled} of ${size}` });
}

/** @param {PlayerCard} card @param {Bar} bar */
export function gauge(card, bar) {
  const peril = bar === card.bars[0] ? PERILS[card.peril] : "";
  const filled = make("i", "");
  filled.style.width = `${Math.min(100, (100 * bar.now) / bar.limit)}%`;
  const reading = card.numbered && make("span", `reading ${peril}`, make("b", "", `${bar.now}`), `/${bar.limit}`);
  return [
    make("span", "muted bar-name", bar.name),
    make("span", `gauge ${peril || bar.colour}`, filled),
    reading || make("span", ""),
    bar.pips ? pips(bar.pips.left, bar.pips.total, bar.colour, bar.pips.name) : make("span", ""),
  ];
}

/** @param {Reason} why @param {string} aside */
export function reason(why, aside = why.source ?? "") {
  const sign = why.sign ?? 0;
  const look = classes({ help: sign > 0, harm: sign < 0 });
  return make("span", "reason", make("span", look, why.change), aside && make("span", "muted", ` ${aside}`));
}

/** @param {Chip} chip */
export function chipName(chip) {
  return `${chip.name} ${chip.count || ""}`.trim();
}

/** @param {Chip} chip */
export function chipAside(chip) {
  return chip.pending ? "pending" : `${chip.aside} ${chip.lasts}`.trim();
}

/** @param {PlayerCard} card Its members, pips, penalties, notes and statistics. */
export function details(card) {
  const cells = card.members.map((each) =>
    make("i", classes({ [PERILS[each.peril] || "grey"]: true, out: each.out, now: each.active }), each.mark),
  );
  return [
    cells.length > 0 && make("span", classes({ members: true, many: cells.length > 10 }), cells),
    ...card.pips.map((row) =>
      make("span", "", `${row.name} `, pips(row.filled, row.size, `round ${row.colour}`, row.name)),
    ),
    ...card.penalties.map((each) => reason(each)),
    ...card.notes.map((note) => make("span", "teal inked", note)),
  ];
}

/** @param {Line} line */
export function told(line) {
  const after = line.after && make("span", "after", ` ${line.after}`);
  return make("p", "", line.lead, make("em", line.tone, line.stress), line.rest, after);
}

/** @param {Line} line */
export function wordsOf(line) {
  return `${line.lead}${line.stress}${line.rest}. ${line.after}`;
}

/** @param {Ask} ask */
export function diceOf(ask) {
  const needs = ask.needs !== null && make("span", "needs", ` needs ${ask.needs}`);
  return make("p", "dice", ask.dice || ask.choices.join(" · "), needs);
}

/** @param {Ask} ask */
export function reasonsOf(ask) {
  return make(
    "p",
    "reasons",
    ask.asks,
    ask.reasons.map((each) => reason(each)),
  );
}
