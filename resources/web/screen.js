// The screen: what the player display shows, on a TV, a tablet or a phone.

/** @import { Ask, Dossier, PlayerCard, PlayerView, Recap } from "./types.js" */

import { cardOf, fit } from "./card.js";
import { classes, fill, having, make } from "./dom.js";
import { diceOf, face, pictureOf, pips, reasonsOf, token, told } from "./parts.js";

const SIDE_COLOURS = /** @type {Record<string, string>} */ ({ players: "blue", enemies: "red" });
const LONGEST_TURN = 99 * 60 + 59;

/** @param {PlayerView} view */
export function roundOf(view) {
  const limit = view.objective?.rounds ?? 0;
  if (!view.round) return view.date;
  return view.round <= limit ? `Round ${view.round} of ${limit}` : `Round ${view.round}`;
}

/** @param {PlayerView} view */
export function curtainOf(view) {
  return make(
    "div",
    "curtain",
    view.picture ? pictureOf(view.picture) : make("h1", "", view.title || "Table Companion"),
  );
}

/** @param {PlayerView} view */
function standingOf(view) {
  const scores = (view.objective?.scores ?? []).flatMap(([side, score], at) => [
    at > 0 && make("span", "muted", " – "),
    having(make("b", `inked ${SIDE_COLOURS[side] ?? "grey"}`, `${score}`), { title: side }),
  ]);
  return [
    view.initiative && make("p", "muted", `Initiative: ${view.initiative}`),
    make("p", scores.length ? "muted" : "large", roundOf(view)),
    scores.length > 0 && make("p", "large", scores),
  ];
}

/** @param {PlayerView} view */
function stripOf(view) {
  const mission = view.objective;
  return [
    mission && make("b", "", mission.name),
    mission && make("span", "muted task", mission.text),
    ...(mission?.clocks ?? []).map((each) =>
      make("b", "", `${each.name} `, pips(each.filled, each.size, "round amber", each.name)),
    ),
    ...[...view.bulletin, mission?.verdict].map((line) => line && make("b", "", line)),
  ];
}

/** @param {Dossier} dossier */
function dossierOf(dossier) {
  const numbers = dossier.numbers.map(([name, value]) =>
    make("span", "", make("span", "muted", `${name} `), make("b", "", value)),
  );
  const gear = dossier.abilities.map(([name, words]) =>
    make("span", "", make("span", "amber inked", `${name} `), words),
  );
  return make("div", "dossier", make("div", "flow", numbers), make("div", "flow", gear));
}

/** @param {Recap} recap */
function recapOf(recap) {
  const rows = recap.table.map((row, at) =>
    make(
      "tr",
      "",
      row.map((cell) => make(at ? "td" : "th", "", cell)),
    ),
  );
  const lines = recap.lines.map((line) => make("p", "muted", line));
  return make("div", "recap", make("h2", "", recap.headline), lines, rows.length > 0 && make("table", "", rows));
}

/** @param {PlayerView} view */
function panelOf(view) {
  if (view.picture) return make("div", "picture", pictureOf(view.picture));
  if (view.dossier) return dossierOf(view.dossier);
  return view.recap && recapOf(view.recap);
}

/** @param {Ask[]} asks Those who owe the very same roll share it. */
function owedOf(asks) {
  const [first] = asks;
  if (!first) return [];
  const gist = (/** @type {Ask} */ ask) => JSON.stringify([ask.title, ask.dice, ask.needs, ask.choices]);
  const alike = asks.filter((each) => gist(each) === gist(first));
  const later = asks.length - alike.length;
  const names = [...new Set(alike.map((each) => each.who))].join(", ");
  const more = later > 0 && make("span", "muted", `${later} more to roll`);
  const reasons = reasonsOf(first);
  if (more) reasons.append(more);
  return [make("h2", "", `${names}: ${first.title}`), diceOf(first), reasons];
}

export class Screen {
  constructor() {
    this.headline = make("h1", "");
    this.timer = make("p", "timer");
    this.ribbon = having(make("ol", "ribbon"), { "aria-label": "Who is next" });
    this.standing = make("div", "standing");
    this.strip = make("div", "strip");
    this.party = having(make("section", "zone party"), { "aria-label": "The party" });
    this.bosses = make("div", "zone bosses");
    this.panel = make("div", "panel");
    this.others = make("div", "zone others");
    this.fallen = make("p", "fallen muted");
    this.story = having(make("section", "story"), { "aria-label": "What just happened" });
    this.owed = having(make("section", "owed"), { "aria-label": "To be rolled" });
    this.glosses = make("div", "glosses");
    this.rest = having(make("section", "rest", this.bosses, this.panel, this.others, this.fallen), {
      "aria-label": "The others",
    });
    this.aside = make("div", "aside", this.owed, this.glosses);
    this.root = make(
      "div",
      "screen",
      make("header", "", this.headline, this.timer, this.ribbon, this.standing),
      this.strip,
      make("div", "cards", this.party, this.rest),
      make("footer", "", this.story, this.aside),
    );
    /** @type {PlayerView | null} */
    this.view = null;
    this.turnBegan = 0;
    this.ticks = 0;
    window.addEventListener("resize", () => this.fitAll());
  }

  /** @param {PlayerView} view */
  show(view) {
    const before = this.view;
    this.view = view;
    this.root.classList.toggle("even", view.even);
    this.root.classList.toggle("large-party", view.party.length > 5 && !view.recap);
    this.headline.textContent = view.headline;
    this.showHead(view);
    this.showCards(view, before !== null && view.told > before.told);
    fill(this.story, [view.story, view.title], () =>
      view.story.length ? view.story.map(told) : [make("p", "muted", view.title)],
    );
    fill(this.owed, view.asks, () => owedOf(view.asks));
    fill(this.glosses, view.glosses, () =>
      view.glosses.map((each) =>
        make("p", "", token(each.token), make("b", "", ` ${each.name} `), make("span", "muted", each.effect)),
      ),
    );
    this.aside.hidden = view.asks.length + view.glosses.length === 0;
    if (view.turn !== before?.turn || view.timer !== before.timer) this.restartTimer(view.timer);
    this.fitAll();
  }

  /** @param {PlayerView} view */
  showHead(view) {
    fill(this.ribbon, view.ribbon, () =>
      view.ribbon.map((seat) =>
        make(
          "li",
          classes({ [seat.state]: true, gap: seat.gap }),
          face(seat),
          make("span", "seat-name", seat.name),
          seat.count > 1 && make("b", "count", `×${seat.count}`),
        ),
      ),
    );
    fill(this.standing, [roundOf(view), view.initiative, view.objective], () => standingOf(view));
    fill(this.strip, [view.objective, view.bulletin], () => stripOf(view));
  }

  /** @param {PlayerView} view @param {boolean} fresh */
  showCards(view, fresh) {
    const covered = view.picture || (view.recap?.table.length && !view.dossier);
    const others = covered ? [] : view.others;
    const place = (/** @type {HTMLElement} */ zone, /** @type {PlayerCard[]} */ cards) =>
      fill(zone, [cards, cards.some((each) => each.flash) && view.told], () =>
        cards.map((each) => cardOf(each, fresh)),
      );
    place(this.party, view.party);
    place(
      this.bosses,
      others.filter((each) => each.boss),
    );
    place(
      this.others,
      others.filter((each) => !each.boss),
    );
    fill(this.panel, [view.picture, view.dossier, view.recap], () => [panelOf(view)]);
    const fallen = covered ? [] : [...view.fallen, view.unseen && `${view.unseen} more in the fight`].filter(Boolean);
    fill(this.fallen, fallen, () => [fallen.join(" · ")]);
    this.rest.hidden = [this.bosses, this.panel, this.others, this.fallen].every((each) => each.hidden);
    this.rest.classList.toggle("crowded", others.length > 5);
  }

  fitAll() {
    for (const zone of [this.party, this.bosses, this.others]) fit(zone);
    this.aside.classList.remove("owed-only");
    if (this.owed.scrollHeight > this.owed.clientHeight + 1) this.aside.classList.add("owed-only");
    // Whole lines only: the oldest of the story go first, and the last of the explanations.
    for (const [place, fromTheEnd] of /** @type {const} */ ([
      [this.story, false],
      [this.glosses, true],
    ])) {
      const lines = /** @type {HTMLElement[]} */ ([...place.children]);
      for (const line of lines) line.hidden = false;
      while (lines.length > 1 && place.scrollHeight > place.clientHeight + 1) {
        const going = fromTheEnd ? lines.pop() : lines.shift();
        if (going) going.hidden = true;
      }
    }
  }

  /** @param {number | null} limit The seconds to count down from, or 0 to count up. */
  restartTimer(limit) {
    window.clearInterval(this.ticks);
    this.timer.hidden = limit === null;
    if (limit === null) return;
    this.turnBegan = Date.now();
    const tick = () => {
      const most = limit || LONGEST_TURN;
      const gone = Math.min(most, Math.round((Date.now() - this.turnBegan) / 1000));
      const shown = limit ? limit - gone : gone;
      this.timer.textContent = `${Math.floor(shown / 60)}:${`${shown % 60}`.padStart(2, "0")}`;
      this.timer.classList.toggle("run-out", gone === most);
      if (gone === most) window.clearInterval(this.ticks);
    };
    this.ticks = window.setInterval(tick, 1000);
    tick();
  }
}
