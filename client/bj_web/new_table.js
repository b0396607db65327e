// The form for a practice table or a tournament.

import { el, onSubmit } from "./dom.js";
import { attempt } from "./notice.js";
import { now, session } from "./now.js";
import { goTo } from "./places.js";
import { closeSheet, showSheet } from "./sheet.js";
import { randomHex } from "./storage.js";

const GAMES = ["casino", "five-card", "pot"];

/** @param {boolean} isTournament */
export function showNewTable(isTournament) {
  const name = el("input", {
    value: `${isTournament ? "cup" : "table"}-${randomHex(2)}`,
    required: "",
    maxlength: "32",
    autocapitalize: "none",
  });
  const game = el("select", {}, ...GAMES.map((each) => el("option", {}, each)));
  const password = el("input", { autocomplete: "off", autocapitalize: "none", maxlength: "128" });
  const { fields, settings } = isTournament ? tournamentFields() : tableFields();
  const rows = Object.entries({ Name: name, Game: game, ...fields, "Password, if you want one": password });
  const submit = el("button", { class: "primary" }, isTournament ? "Make it, and enter" : "Make it, and sit down");
  const form = el("form", { class: "fields" }, ...rows.map(([label, input]) => el("label", {}, label, input)), submit);
  onSubmit(form, () =>
    attempt(async () => {
      const table = name.value.trim();
      await session.ask({
        type: "create_table",
        name: table,
        rules: game.value,
        ...settings(),
        password: password.value || null,
      });
      closeSheet();
      await goTo({ table, watch: false }, password.value);
    }),
  );
  showSheet(isTournament ? "A tournament" : "A practice table", form);
}

function tableFields() {
  const [least, most, chips] = ["1", "500", "100"].map(wholeNumber);
  chips.required = !now.isHost;
  const label = now.isHost ? "Chips for each player, $ (empty for account chips)" : "Chips for each player, $";
  return {
    fields: { "Smallest bet, $": least, "Largest bet, $": most, [label]: chips },
    settings: () => ({ min_bet: cents(least), max_bet: cents(most), practice_cash: chips.value ? cents(chips) : null }),
  };
}

function tournamentFields() {
  const [chips, rounds, advance] = ["1000", "14", "2"].map(wholeNumber);
  return {
    fields: { "Chips for each player, $": chips, "Rounds in a heat": rounds, "How many go on from a heat": advance },
    settings: () => ({
      tournament: { chips: cents(chips), rounds: Number(rounds.value), advance: Number(advance.value) },
    }),
  };
}

/** @param {string} value */
function wholeNumber(value) {
  return el("input", { value, inputmode: "numeric", pattern: "[0-9]+", title: "Digits only", required: "" });
}

/** @param {HTMLInputElement} input */
function cents(input) {
  return Number(input.value) * 100;
}
