// What the server sends. The Python classes of the same names are the source, and a test compares the two.

/** @typedef {"harm" | "crit" | "help" | "plain"} Tone */
/** @typedef {{game: string, art: string, shape: string, colour: string, hollow: boolean}} Token */
/** @typedef {{id: string, name: string, token: Token, count: number, effect: string, why: string,
 *   pending: boolean, aside: string, lasts: string}} Chip */
/** @typedef {{value: string, name: string, left: number, total: number}} Pips */
/** @typedef {{value: string, name: string, now: number, limit: number, colour: string, pips: Pips | null}} Bar */
/** @typedef {{short: string, shown: string, changed: boolean}} Stat */
/** @typedef {{change: string, source?: string, sign?: number}} Reason */
/** @typedef {{big: string, small: string, tone: Tone}} Flash */
/** @typedef {{condition: string, name: string, filled: number, size: number, colour: string}} Pipped */
/** @typedef {{mark: string, peril: number, out: boolean, active: boolean}} Member */
/** @typedef {{name: string, colour: string, portrait: string, out: boolean, active: boolean, health: string,
 *   bars: Bar[], numbered: boolean, stats: Stat[], chips: Chip[], openings: Reason[], peril: number,
 *   dying: boolean, boss: boolean, pips: Pipped[], penalties: Reason[], notes: string[], members: Member[],
 *   flash: Flash | null}} PlayerCard */
/** @typedef {{lead: string, stress: string, rest: string, tone: Tone, after: string}} Line */
/** @typedef {{name: string, colour: string, state: string, portrait: string, count: number, gap: boolean}} Seat */
/** @typedef {{who: string, title: string, dice: string, needs: number | null, reasons: Reason[], asks: string,
 *   choices: string[]}} Ask */
/** @typedef {{name: string, token: Token, effect: string}} Gloss */
/** @typedef {{name: string, colour: string, portrait: string, numbers: string[][], abilities: string[][]}} Dossier */
/** @typedef {{headline: string, lines: string[], table: string[][]}} Recap */
/** @typedef {{name: string, filled: number, size: number}} ClockFace */
/** @typedef {{name: string, text: string, rounds: number, scores: [string, number][], clocks: ClockFace[],
 *   verdict: string}} Briefing */
/** @typedef {{title: string, headline: string, curtain: boolean, picture: string, round: number, initiative: string,
 *   objective: Briefing | null, party: PlayerCard[], others: PlayerCard[], fallen: string[], unseen: number,
 *   ribbon: Seat[], story: Line[], told: number, turn: string, timer: number | null, asks: Ask[], glosses: Gloss[],
 *   bulletin: string[], date: string, dossier: Dossier | null, recap: Recap | null, accent: string,
 *   backdrop: string, even: boolean}} PlayerView */

/** @typedef {{key: string, name: string, type: string, value: string | number | null, text: string, low: number,
 *   high: number, choices: string[][]}} Setting */
/** @typedef {{name: string, group: string, aside: string, text: string, barred: string, forward: boolean,
 *   least: number, most: number | null, settings: Setting[], for_friends: boolean}} Offer */
/** @typedef {{name: string, card: PlayerCard, defences: string, budget: string, numbers: string[][],
 *   features: string[][], deeds: Offer[], reactions: string[], clearable: string[], can_take_turn: boolean,
 *   can_end_turn: boolean}} Character */
/** @typedef {{token: string, ask: Ask, takes: string, count: number, options: string[][], sent: boolean,
 *   highest: number}} Owed */
/** @typedef {{name: string, colour: string, health: string, out: boolean, friend: boolean}} Target */
/** @typedef {{characters: Character[], prompts: Owed[], targets: Target[], conditions: string[][],
 *   damage_types: string[]}} SeatView */
/** @typedef {{token: string, title: string, setting: Setting}} Bidding */
/** @typedef {{name: string, next_id: string, sheet: SeatView, bids: Bidding[], waiting: string[],
 *   notice: string}} Standing */
/** @typedef {{fight: PlayerView, free: string[], asked: string, seat: Standing | null}} Shown */
/** @typedef {{name: string, group: string, text: string, token: Token | null}} Entry */

/** @typedef {{type: "View", number: number, shown: Shown} | {type: "Said", ok: boolean, words: string}
 *   | {type: "Pairing", digits: string} | {type: "Go", key: string} | {type: "Log", lines: string[][]}
 *   | {type: "Reference", entries: Entry[]}} Message */

export {};
