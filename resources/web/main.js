// Picks what this page is: a TV waiting to be let in, a screen, a player choosing a name, or a seat.

/** @import { Message, Shown } from "./types.js" */

import { button, fill, make, showOnly } from "./dom.js";
import { typeOnKeypad } from "./keypad.js";
import { Link } from "./link.js";
import { wordsOf } from "./parts.js";
import { curtainOf, Screen } from "./screen.js";
import { SeatPage } from "./seat.js";

const SAID_MS = 4000;
const PHONE = window.matchMedia("(max-width: 699px), (max-height: 499px)");
const KEY = location.pathname.split("/")[2] ?? "";
/** A device remembers the key that it was given, under the key or the short address that it came by. */
const CAME_BY = `key-for-${KEY}`;

const [page, stale, said, spoken] = ["page", "stale", "said", "spoken"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const options = new URLSearchParams(location.search);
const notice = make("main", "lobby");
const curtain = make("main", "");
const screen = new Screen();
const seat = new SeatPage((message) => link.send(message));
const toSeat = button("take-a-seat", () => choose(true), "Take a seat");
let choosing = PHONE.matches && !options.has("watch") && !options.has("clear");
let saidTimer = 0;
/** @type {Shown | null} */
let latest = null;

/** @param {string} words @param {boolean} ok */
function say(words, ok) {
  said.textContent = words;
  said.className = ok ? "" : "refused";
  window.clearTimeout(saidTimer);
  saidTimer = window.setTimeout(() => said.replaceChildren(), ok ? SAID_MS / 4 : SAID_MS);
}

/** @param {boolean} now */
function choose(now) {
  choosing = now;
  if (latest) show(latest);
}

/** @param {Shown} shown */
function showNames(shown) {
  fill(notice, [shown.free, shown.asked], () => [
    make("h1", "", "Who are you?"),
    shown.asked && make("p", "notice", `Waiting for the GM to give you ${shown.asked}.`),
    shown.free.length === 0 && make("p", "muted", "The characters will be listed once the GM shows the fight."),
    ...shown.free.map((name) => button("wide", () => link.send({ type: "Claiming", name }), name)),
    button("link", () => choose(false), "Just watch"),
  ]);
  showOnly(page, notice);
}

/** @param {Shown} shown */
function show(shown) {
  const { fight } = shown;
  const line = fight.story[fight.story.length - 1];
  if (fight.turn !== latest?.fight.turn) spoken.textContent = fight.headline;
  else if (line && fight.told > latest.fight.told) spoken.textContent = wordsOf(line);
  else if (JSON.stringify(fight.story) !== JSON.stringify(latest.fight.story)) spoken.textContent = "";
  latest = shown;
  document.title = fight.title || "Table Companion";
  document.documentElement.dataset.accent = fight.accent;
  document.documentElement.dataset.backdrop = options.has("clear") ? "clear" : fight.backdrop;
  toSeat.hidden = !!shown.seat || choosing || shown.free.length === 0 || options.has("clear");
  if (shown.seat) {
    showOnly(page, seat.root);
    seat.show(shown);
  } else if (choosing) {
    showNames(shown);
  } else if (fight.curtain || fight.party.length + fight.others.length + fight.fallen.length === 0) {
    fill(curtain, [fight.title, fight.picture], () => [curtainOf(fight)]);
    showOnly(page, curtain);
  } else {
    showOnly(page, screen.root);
    screen.show(fight);
  }
}

/** @param {string} title @param {string} words @param {string} digits */
function showNotice(title, words, digits = "") {
  fill(notice, [title, digits], () => [
    make("h1", "", title),
    digits && make("p", "digits", digits),
    make("p", "muted", words),
  ]);
  showOnly(page, notice);
}

/** @param {string} key */
function go(key) {
  link.stop();
  if (key) {
    localStorage.setItem(CAME_BY, key);
    location.replace(`/k/${key}/${location.search}`);
    return;
  }
  stale.hidden = true;
  toSeat.hidden = true;
  showNotice("This link no longer works", "Scan the GM's code again.");
}

/** @param {Message} message */
function hear(message) {
  if (message.type === "View") show(message.shown);
  else if (message.type === "Pairing")
    showNotice("Table Companion", "Ask the GM to let this screen in.", message.digits);
  else if (message.type === "Go") go(message.key);
  else if (message.type === "Log") seat.showLog(message.lines);
  else if (message.type === "Reference") seat.showReference(message.entries);
  else {
    seat.answered(message.ok);
    say(message.words, message.ok);
  }
}

/** A device that was given a key before goes straight back to it, unless that has been taken back. */
async function returnToOwnKey() {
  const own = localStorage.getItem(CAME_BY);
  if (!own || options.has("watch") || options.has("clear")) return;
  const answer = await fetch(`/k/${own}/`).catch(() => null);
  if (answer?.ok) location.replace(`/k/${own}/`);
  else if (answer) localStorage.removeItem(CAME_BY);
}

document.addEventListener("keydown", typeOnKeypad);
toSeat.hidden = true;
document.body.append(toSeat);
const link = new Link(hear, (live) => {
  stale.hidden = live;
  document.body.classList.toggle("stale", !live);
});
void returnToOwnKey();
