// Large keys for numbers, so that a roll is entered with one thumb and the phone's own keyboard stays shut.

import { button, having, make } from "./dom.js";

const MOST_DIGITS = 6;

const KEY_NAMES = /** @type {Record<string, string>} */ ({ Backspace: "Delete", "-": "Minus", ",": "Next number" });

/** A real keyboard presses the keys that are on show, and Enter sends. @param {KeyboardEvent} event */
export function typeOnKeypad(event) {
  const keypad = document.querySelector(".keypad");
  if (!(keypad instanceof HTMLElement) || !keypad.offsetParent || event.ctrlKey || event.metaKey) return;
  if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
  const name = KEY_NAMES[event.key] ?? event.key;
  const sends = name === "Enter" && !(event.target instanceof HTMLButtonElement);
  const keys = [...keypad.querySelectorAll("button")];
  const found = sends
    ? keypad.parentElement?.querySelector("button.main")
    : keys.find((each) => each.getAttribute("aria-label") === name);
  if (found instanceof HTMLElement) found.click();
}

export class Keypad {
  /**
   * @param {string} label
   * @param {{several?: boolean, signed?: boolean, highest?: number}} takes Several numbers, or one that can be less
   *   than 0. With dice whose `highest` face is one digit, each key is a die.
   */
  constructor(label, takes = {}) {
    this.text = "";
    this.highest = takes.highest && takes.highest < 10 ? takes.highest : 0;
    this.output = having(make("output", ""), { "aria-label": label });
    const key = (/** @type {string} */ words, /** @type {string} */ name = words) =>
      having(
        button("key", () => this.press(words), words),
        { "aria-label": name },
      );
    let spare = make("span", "");
    if (takes.several && !this.highest) spare = key("Next", "Next number");
    else if (takes.signed) spare = key("−", "Minus");
    this.root = make(
      "div",
      "keypad",
      make("p", "entered", make("span", "muted", label), this.output),
      [..."123456789"].slice(0, this.highest || 9).map((digit) => key(digit)),
      !this.highest && [spare, key("0")],
      key("⌫", "Delete"),
    );
  }

  /** @param {string} key */
  press(key) {
    const last = this.text.split(",").pop() ?? "";
    if (key === "⌫") this.text = this.text.slice(0, this.highest ? -2 : -1);
    else if (this.highest) this.text += this.text ? `,${key}` : key;
    else if (key === "−") this.text = this.text.startsWith("-") ? this.text.slice(1) : `-${this.text}`;
    else if (key === "Next") this.text += last ? "," : "";
    else if (last.length < MOST_DIGITS) this.text += key;
    this.output.textContent = this.text.replace(/,/g, ", ");
  }

  get numbers() {
    return this.text
      .split(",")
      .filter((each) => /\d/.test(each))
      .map(Number);
  }
}
