// A seat. It holds only what is being entered: everything else comes from the laptop.

/** @import { Character, Entry, Offer, PlayerView, Shown, Standing } from "./types.js" */
/** @import { Child } from "./dom.js" */

import { button, classes, fill, having, make } from "./dom.js";
import { conditionsOf, deedButton, everyDeed, fullSheet, ownCard } from "./me.js";
import { token, told } from "./parts.js";
import { curtainOf, roundOf, Screen } from "./screen.js";
import { bidSheet, conditionSheet, deedSheet, heading, healthSheet, rollSheet } from "./sheets.js";

const TABS = ["Me", "The fight", "Log", "Rules"];

export class SeatPage {
  /** @param {(message: object) => boolean} post */
  constructor(post) {
    this.post = post;
    /** @type {Shown | null} */
    this.shown = null;
    this.tab = TABS[0];
    this.who = "";
    /** @type {{name: string, build: (me: Character, seat: Standing) => Child[]} | null} What is being entered. */
    this.entering = null;
    this.awaited = false;
    this.screen = new Screen();
    this.banner = make("div", "banner");
    this.switcher = make("div", "switcher");
    this.card = make("div", "");
    this.owed = make("section", "sheet owed-sheet");
    this.sheet = make("section", "sheet");
    this.body = make("div", "stack");
    this.reactions = make("div", "stack");
    const own = [this.switcher, this.card, this.reactions, this.owed, this.sheet, this.body];
    this.me = make("div", "stack", this.banner, own);
    this.curtain = make("div", "");
    this.log = make("div", "log");
    this.entries = make("div", "stack");
    this.joining = make("div", "stack");
    this.search = having(make("input", ""), {
      type: "search",
      placeholder: "Search the rules",
      "aria-label": "Search the rules",
    });
    this.search.addEventListener("input", () => this.showEntries());
    /** @type {Entry[]} */
    this.reference = [];
    this.pages = [this.me, this.screen.root, this.log, make("div", "stack", this.search, this.entries, this.joining)];
    this.tabs = TABS.map((name) => button("", () => this.turnTo(name), name));
    this.root = make("div", "seat", make("main", "", this.curtain, this.pages), make("nav", "", this.tabs));
  }

  /** One at a time, so that a double tap is one request. @param {object} ask */
  send(ask) {
    if (!this.awaited && this.shown?.seat)
      this.awaited = this.post({ type: "Request", id: this.shown.seat.next_id, ask });
  }

  /** @param {boolean} taken Whether the laptop took the request. If so, a new view is on its way. */
  answered(taken) {
    if (taken) this.entering = null;
    else this.awaited = false;
  }

  /** @param {string} tab */
  turnTo(tab) {
    this.tab = tab;
    window.scrollTo(0, 0);
    if (tab === "Rules") this.post({ type: "Reading", page: "reference" });
    if (this.shown) this.show(this.shown);
  }

  /** @param {SeatPage["entering"]} entering */
  enter(entering) {
    this.entering = entering;
    if (this.shown) this.show(this.shown);
    (entering ? this.sheet : this.card).querySelector("h2")?.focus();
  }

  /** @param {Shown} shown */
  show(shown) {
    const { fight, seat } = shown;
    const before = this.shown;
    if (!seat) return;
    if (before !== shown) this.awaited = false;
    if (before?.fight.turn !== fight.turn) this.entering = null;
    this.shown = shown;
    const due = seat.bids[0]?.token ?? seat.sheet.prompts[0]?.token;
    const wasDue = before?.seat?.bids[0]?.token ?? before?.seat?.sheet.prompts[0]?.token;
    if (due && due !== wasDue) this.tab = TABS[0];
    TABS.forEach((name, at) => {
      this.pages[at].hidden = fight.curtain || name !== this.tab;
      this.tabs[at].setAttribute("aria-current", `${name === this.tab}`);
    });
    fill(this.curtain, [fight.curtain, fight.title, fight.picture], () => [fight.curtain && curtainOf(fight)]);
    this.showMe(fight, seat, before?.fight.turn !== fight.turn);
    if (this.tab === "The fight" && !fight.curtain) {
      this.screen.show(fight);
      this.screen.root.classList.add("in-seat");
    }
    if (this.tab === "Log") this.post({ type: "Reading", page: "log" });
    this.showJoining(shown, seat);
    // What had the focus may have just gone, and a screen reader would lose its place.
    if (before && document.activeElement === document.body)
      this.banner.querySelector("h1")?.focus({ preventScroll: true });
  }

  /** @param {PlayerView} fight @param {Standing} seat @param {boolean} newTurn */
  showMe(fight, seat, newTurn) {
    const { characters, prompts } = seat.sheet;
    const acting = characters.find((each) => each.can_end_turn);
    if (newTurn && acting) this.who = acting.name;
    const me = characters.find((each) => each.name === this.who) ?? characters[0];
    const send = (/** @type {object} */ ask) => this.send(ask);
    this.banner.className = classes({ banner: true, mine: acting });
    const lead = acting ? "Your turn" : fight.headline;
    const aside = acting ? (me.can_end_turn ? me : acting).budget : roundOf(fight);
    fill(this.banner, [lead, aside], () => [having(make("h1", "", lead), { tabindex: "-1" }), make("span", "", aside)]);
    const names = characters.length > 1 ? characters.map((each) => each.name) : [];
    fill(this.switcher, [names, me?.name], () => names.map((name) => this.choosing(name, name === me.name)));
    const harmed = seat.sheet.damage_types.length > 0;
    fill(this.card, me && [me.card, me.defences], () => [
      me &&
        ownCard(
          me,
          harmed ? () => this.enter({ name: "health", build: (one, all) => healthSheet(one, all.sheet, send) }) : null,
        ),
    ]);
    // A reaction comes before the roll that the hit has led to, which it may do away with.
    fill(this.reactions, me && [me.name, me.reactions], () =>
      (me?.reactions ?? []).map((reaction) =>
        button("main wide", () => send({ type: "React", who: me.name, reaction }), `${reaction} against that hit`),
      ),
    );
    const [bid] = seat.bids;
    const prompt = prompts.find((each) => !each.sent) ?? prompts[0];
    const asked = fill(this.owed, bid ?? prompt, () => {
      if (bid) return bidSheet(bid, send);
      return prompt ? rollSheet(prompt, characters.length > 1, send) : [];
    });
    if (asked) this.owed.querySelector("h2")?.focus();
    const { entering } = this;
    // What is being entered gets the whole of a small screen.
    const rolling = !!(bid ?? prompt) && !prompt?.sent;
    this.me.classList.toggle("busy", (rolling && !me?.reactions.length) || !!entering);
    this.me.classList.toggle("rolling", rolling);
    fill(this.sheet, entering && [entering.name, me?.name, seat.sheet.targets.map((each) => each.name)], () =>
      entering && me ? [button("link back", () => this.enter(null), "Back"), ...entering.build(me, seat)] : [],
    );
    const latest = fight.story[fight.story.length - 1];
    fill(this.body, !entering && [me, seat.waiting, seat.notice, latest, fight.turn], () => {
      if (entering) return [];
      const news = [
        seat.notice && make("p", "notice", seat.notice),
        ...seat.waiting.map((each) => make("p", "notice", `Sent: ${each}`)),
      ];
      if (!me)
        return [make("p", "muted", `${seat.name} is not in this scene. Ask for someone who is at the foot of Rules.`)];
      return [...news, latest && make("div", "latest", told(latest)), ...this.doings(me, fight.turn)];
    });
  }

  /** @param {string} name @param {boolean} chosen */
  choosing(name, chosen) {
    const choose = () => {
      this.who = name;
      this.enter(null);
    };
    return having(button("", choose, name), { "aria-pressed": `${chosen}` });
  }

  /** @param {Character} me @param {string} turn */
  doings(me, turn) {
    const send = (/** @type {object} */ ask) => this.send(ask);
    const choose = (/** @type {Offer} */ deed) =>
      this.enter({ name: `deed ${deed.name}`, build: (one, seat) => deedSheet(one, deed, seat.sheet, turn, send) });
    const more = () =>
      this.enter({ name: "more", build: (one) => [heading("All actions"), ...everyDeed(one, choose)] });
    const gain = () => this.enter({ name: "condition", build: (one, seat) => conditionSheet(one, seat.sheet, send) });
    const onTurn = (/** @type {string} */ type) => () => send({ type, who: me.name, turn });
    return [
      ...conditionsOf(me, send),
      ...me.deeds.filter((each) => each.forward).map((each) => deedButton(each, choose)),
      make("div", "pair", button("", more, "More actions"), button("", gain, "Add a condition")),
      fullSheet(me),
      me.can_take_turn && button("main wide stay", onTurn("TakeTurn"), "Take my turn"),
      me.can_end_turn && button("wide stay", onTurn("EndTurn"), "End turn"),
    ];
  }

  /** @param {string[][]} lines The newest is shown first. */
  showLog(lines) {
    const newestFirst = [...lines].reverse();
    fill(this.log, lines, () =>
      lines.length
        ? newestFirst.map(([kind, words]) => make("p", kind === "turn" ? "muted" : "", words))
        : [make("p", "muted", "Nothing has happened yet.")],
    );
    this.log.hidden = this.tab !== "Log";
  }

  /** @param {Entry[]} entries */
  showReference(entries) {
    this.reference = entries;
    this.showEntries();
  }

  showEntries() {
    const wanted = this.search.value.toLowerCase();
    const found = this.reference.filter((each) => `${each.name} ${each.text}`.toLowerCase().includes(wanted));
    fill(this.entries, found, () =>
      found.map((each) => {
        const words = make(
          "div",
          "",
          make("b", "", each.name),
          make("span", "muted", ` ${each.group}`),
          make("p", "", each.text),
        );
        return make("div", "condition", each.token && token(each.token), words);
      }),
    );
  }

  /** @param {Shown} shown @param {Standing} seat */
  showJoining(shown, seat) {
    const own = [seat.name, ...seat.sheet.characters.map((each) => each.name)];
    const free = shown.free.filter((name) => !own.includes(name));
    fill(this.joining, [free, shown.asked], () => {
      const asking = free.map((name) => button("", () => this.post({ type: "Claiming", name }), name));
      const waiting = shown.asked && make("p", "notice", `Waiting for the GM to give you ${shown.asked}.`);
      return free.length
        ? [make("h3", "muted", "Play another character too"), waiting, make("div", "pair", asking)]
        : [];
    });
  }
}
