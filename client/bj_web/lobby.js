// The list of tables, and the form for a new one.

/** @import { Listing } from "./wire.js" */
import { button, byId, el, onSubmit } from "./dom.js";
import { attempt } from "./notice.js";
import { now, session } from "./now.js";
import { goTo } from "./places.js";
import { closeSheet, showSheet } from "./sheet.js";
import { randomHex } from "./storage.js";
import { countOf, dollars } from "./words.js";

const REFRESH_MS = 2000;
const MOST_LISTED = 500;
const GAMES = ["casino", "five-card", "pot"];

/**
 * Each table's element, by all that it shows, so that one which has not changed keeps its focus.
 * @type {Map<string, HTMLElement>}
 */
let drawn = new Map();

byId("open-new-table").addEventListener("click", showNewTable);
setInterval(() => document.hidden || refreshLobby(), REFRESH_MS);

/** List the tables again, if they are on show. */
export function refreshLobby() {
  if (now.isOnline && !byId("lobby").hidden) attempt(async () => drawTables(await listTables()));
}

/**
 * @param {Listing[]} before
 * @returns {Promise<Listing[]>}
 */
async function listTables(before = []) {
  const page = await session.ask({ type: "list_tables", after: before.at(-1)?.name });
  const tables = [...before, ...page.tables];
  return page.more && tables.length < MOST_LISTED ? listTables(tables) : tables;
}

/** @param {Listing[]} tables */
function drawTables(tables) {
  const list = byId("tables");
  const focused = document.activeElement?.getAttribute("aria-label");
  const keyOf = (/** @type {Listing} */ table) => JSON.stringify({ ...table, watchers: 0 });
  drawn = new Map(tables.map((table) => [keyOf(table), drawn.get(keyOf(table)) ?? drawTable(table)]));
  const wanted = new Set(drawn.values());
  for (const old of [...list.children]) if (!wanted.has(/** @type {HTMLElement} */ (old))) old.remove();
  [...wanted].forEach((item, place) => {
    if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
  });
  if (focused)
    [...list.querySelectorAll("button")].find((each) => each.getAttribute("aria-label") === focused)?.focus();
}

/** @param {Listing} table */
function drawTable(table) {
  const { name, rules, players, seats } = table;
  const go = (/** @type {boolean} */ watch) => () => attempt(() => goTo({ table: name, watch }));
  const dots = el(
    "span",
    { class: "dots", role: "img", "aria-label": `${players} of ${seats} seats taken` },
    "●".repeat(players).padEnd(seats, "○"),
  );
  const marks = [table.practice_cash !== null && "practice chips", table.has_password && "password"];
  const facts = [
    rules.preset !== name && rules.preset,
    countOf(rules.decks, "deck"),
    `${dollars(table.min_bet)} to ${dollars(table.max_bet)}`,
    ...marks,
  ];
  const sit = button(players < seats ? "Sit down" : "Full", go(false), {
    class: players < seats ? "primary" : "",
    "aria-label": `Sit down at ${name}`,
  });
  sit.disabled = players >= seats;
  return el(
    "li",
    { class: "listing" },
    el("div", { class: "row" }, el("h2", {}, name), dots),
    el("p", {}, facts.filter(Boolean).join(" · ")),
    el("p", {}, table.names?.join(", ") || "Nobody here yet"),
    el("div", { class: "row" }, sit, button("Watch", go(true), { "aria-label": `Watch ${name}` })),
  );
}

function showNewTable() {
  const whole = (/** @type {string} */ value) =>
    el("input", { value, inputmode: "numeric", pattern: "[0-9]+", title: "Digits only", required: "" });
  const name = el("input", { value: `table-${randomHex(2)}`, required: "", maxlength: "32", autocapitalize: "none" });
  const game = el("select", {}, ...GAMES.map((each) => el("option", {}, each)));
  const [least, most, chips] = ["1", "500", "100"].map(whole);
  const password = el("input", { autocomplete: "off", autocapitalize: "none", maxlength: "128" });
  const labels = {
    Name: name,
    Game: game,
    "Smallest bet, $": least,
    "Largest bet, $": most,
    "Chips for each player, $": chips,
    "Password, if you want one": password,
  };
  const rows = Object.entries(labels).map(([label, input]) => el("label", {}, label, input));
  const form = el("form", { class: "fields" }, ...rows, el("button", { class: "primary" }, "Make it, and sit down"));
  const cents = (/** @type {HTMLInputElement} */ input) => Number(input.value) * 100;
  onSubmit(form, () =>
    attempt(async () => {
      const money = { min_bet: cents(least), max_bet: cents(most), practice_cash: cents(chips) };
      const table = name.value.trim();
      await session.ask({
        type: "create_table",
        name: table,
        rules: game.value,
        ...money,
        password: password.value || null,
      });
      closeSheet();
      await goTo({ table, watch: false }, password.value);
    }),
  );
  showSheet("A practice table", form);
}
