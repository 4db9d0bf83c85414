// Large keys for numbers, so that a roll is entered with one thumb and the phone's own keyboard stays shut.

import { button, having, make } from "./dom.js";

const MOST_DIGITS = 6;

export class Keypad {
  /**
   * @param {string} label
   * @param {{several?: boolean, signed?: boolean}} takes Several numbers, or one that can be less than 0.
   */
  constructor(label, takes = {}) {
    this.text = "";
    this.output = having(make("output", ""), { "aria-label": label });
    const key = (/** @type {string} */ words, /** @type {string} */ name = words) =>
      having(
        button("key", () => this.press(words), words),
        { "aria-label": name },
      );
    let spare = make("span", "");
    if (takes.several) spare = key(",", "Next number");
    else if (takes.signed) spare = key("−", "Minus");
    this.root = make(
      "div",
      "keypad",
      make("p", "entered", make("span", "muted", label), this.output),
      [..."123456789"].map((digit) => key(digit)),
      spare,
      key("0"),
      key("⌫", "Delete"),
    );
  }

  /** @param {string} key */
  press(key) {
    const last = this.text.split(",").pop() ?? "";
    if (key === "⌫") this.text = this.text.slice(0, -1);
    else if (key === "−") this.text = this.text.startsWith("-") ? this.text.slice(1) : `-${this.text}`;
    else if (key === "," ? last !== "" : last.length < MOST_DIGITS) this.text += key;
    this.output.textContent = this.text.replace(/,/g, ", ");
  }

  get numbers() {
    return this.text
      .split(",")
      .filter((each) => /\d/.test(each))
      .map(Number);
  }
}
