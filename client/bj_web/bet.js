// Making up a bet, from chips or by typing. It starts as the last bet, so that one tap repeats it.

/** @import { State } from "./wire.js" */
import { button, byId, field } from "./dom.js";
import { session } from "./now.js";
import { keptInTab } from "./storage.js";
import { dollars } from "./words.js";

const CHIPS = [1, 5, 25, 100, 500, 1000, 5000, 25000, 100000, 500000, 1000000].map((whole) => whole * 100);
const CHIPS_SHOWN = 4;

export class BetForm {
  #input = field("amount");
  #round = "";
  #least = 0;
  #most = 0;
  /**
   * The bet in cents, or null if it was typed: the server reads that, just as it does for the terminal.
   * @type {number | null}
   */
  #cents = null;
  /** Whether the player has changed the bet in this round. */
  isChosen = false;

  constructor() {
    this.#input.addEventListener("focus", () => this.#input.select());
    this.#input.addEventListener("input", () => this.#set(null));
    byId("clear-bet").addEventListener("click", () => this.#set(0));
    addEventListener("keydown", (event) => this.#adjust(event));
  }

  /**
   * Get ready for a round's bet.
   * @param {NonNullable<State["you"]>} you
   * @param {string} round
   */
  offer(you, round) {
    [this.#least, this.#most] = [you.min_bet ?? 0, you.max_bet ?? 0];
    this.#input.placeholder = `${this.#least / 100} to ${this.#most / 100}`;
    if (round === this.#round) return;
    this.#round = round;
    this.#set(this.#nearest(keptInTab.get("last bet", 0)));
    this.isChosen = false;
    if (document.activeElement === this.#input) this.#input.select();
    const first = Math.min(CHIPS.filter((chip) => chip <= this.#least).length - 1, CHIPS.length - CHIPS_SHOWN);
    byId("chips").replaceChildren(...CHIPS.slice(first, first + CHIPS_SHOWN).map((chip) => this.#chip(chip)));
  }

  /** Return the bet in cents, or throw the server's reason for refusing what was typed. */
  async take() {
    const amount = this.#cents ?? (await session.ask({ type: "read_bet", text: this.#input.value })).amount;
    keptInTab.set("last bet", amount);
    return amount;
  }

  /**
   * The first chip replaces the last round's bet, and later ones add up.
   * @param {number} chip
   */
  #chip(chip) {
    const add = () => this.#set(this.#nearest(((this.isChosen && this.#cents) || 0) + chip));
    const label = (chip / 100).toLocaleString("en-US", { notation: "compact" });
    return button(label, add, { class: "chip", "aria-label": `Add ${dollars(chip)}` });
  }

  /** @param {KeyboardEvent} event */
  #adjust(event) {
    const step = { ArrowUp: 100, ArrowDown: -100, ArrowRight: 500, ArrowLeft: -500 }[event.key];
    const isForTheBet =
      event.target === byId("controls") || (event.target === this.#input && Math.abs(step ?? 0) === 100);
    if (step && isForTheBet && this.#cents !== null && this.#input.offsetParent) {
      event.preventDefault();
      this.#set(this.#nearest(this.#cents + step));
    }
  }

  /** @param {number} cents */
  #nearest(cents) {
    return Math.max(this.#least, Math.min(cents, this.#most));
  }

  /** @param {number | null} cents */
  #set(cents) {
    this.#cents = cents;
    this.isChosen = true;
    if (cents !== null) this.#input.value = cents ? `${cents / 100}` : "";
    byId("bet").textContent = cents ? `Bet ${dollars(cents)}` : "Bet";
  }
}
