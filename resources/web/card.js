// A card of the screen, and a zone of them.

/** @import { PlayerCard } from "./types.js" */

import { classes, make } from "./dom.js";
import { chipAside, chipName, details, face, gauge, pictureOf, reason, token } from "./parts.js";

const LEAST_HEIGHT = 5;
const LARGEST = 1.45;

/** @param {PlayerCard} card @param {boolean} fresh Whether its moment has only just come. */
export function cardOf(card, fresh) {
  const piped = card.pips.map((row) => row.condition);
  const chips = card.chips.filter((chip) => chip.name !== card.health && !piped.includes(chip.id));
  const flow = make(
    "div",
    "flow",
    details(card),
    card.stats.map((stat) => make("span", stat.changed ? "amber inked" : "muted", `${stat.short} ${stat.shown}`)),
    chips.map((chip) =>
      make(
        "span",
        classes({ chip: true, implied: chip.token.hollow }),
        token(chip.token),
        make("span", "chip-name", chipName(chip)),
        make("span", "muted aside", chipAside(chip)),
      ),
    ),
    card.openings.map((each) => reason(each)),
  );
  const health = card.health && make("p", `health peril-${card.peril}`, card.health);
  const bars =
    card.bars.length > 0 &&
    make(
      "div",
      "bars",
      card.bars.flatMap((bar) => gauge(card, bar)),
    );
  const head = make(
    "div",
    "head",
    !card.portrait && face(card),
    make("div", "name", make("h2", "", card.name), health),
    bars,
  );
  const moment = card.flash;
  const flash =
    moment &&
    make(
      "p",
      `flash ${moment.tone}`,
      make("b", /^[+−]/.test(moment.big) ? "number" : "", moment.big),
      make("span", "", moment.small),
    );
  const look = classes({
    card: true,
    [card.colour]: true,
    active: card.active,
    boss: card.boss,
    out: card.out,
    dying: card.dying,
    barred: bars,
    struck: moment && (moment.tone === "harm" || moment.tone === "crit"),
    fresh: fresh && moment,
  });
  return make("article", look, card.portrait && pictureOf(card.portrait), make("div", "body", head, flow), flash);
}

/**
 * Gives a zone the columns that make its cards largest, and then has each card say less until it fits.
 * @param {HTMLElement} zone
 */
export function fit(zone) {
  const cards = /** @type {HTMLElement[]} */ ([...zone.children]);
  if (cards.length === 0 || getComputedStyle(zone).display !== "grid") return;
  const unit = Number.parseFloat(getComputedStyle(zone.parentElement ?? zone).fontSize);
  const least = zone.querySelector(".barred") ? 23 : 15.5;
  const scaleOf = (/** @type {number} */ columns) =>
    Math.min(
      zone.clientWidth / columns / (least * unit),
      zone.clientHeight / Math.ceil(cards.length / columns) / ((LEAST_HEIGHT + 0.4) * unit),
    );
  let best = 1;
  for (let columns = 2; columns <= cards.length; columns += 1) {
    if (scaleOf(columns) * 0.93 ** columns > scaleOf(best) * 0.93 ** best) best = columns;
  }
  zone.style.gridTemplateColumns = `repeat(${best}, minmax(0, 1fr))`;
  zone.style.fontSize = `${Math.min(scaleOf(best), LARGEST)}em`;
  for (const brevity of ["brief", "briefer", "briefest"]) {
    const full = cards.filter((card) => card.scrollHeight > card.clientHeight + 1);
    for (const card of full) card.classList.add(brevity);
  }
}
