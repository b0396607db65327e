// The list of tables.

/** @import { Listing } from "./wire.js" */
import { button, byId, el } from "./dom.js";
import { showNewTable } from "./new_table.js";
import { attempt } from "./notice.js";
import { now, session } from "./now.js";
import { goTo } from "./places.js";
import { countOf, dollars } from "./words.js";

const REFRESH_MS = 2000;
const MOST_LISTED = 500;

/**
 * Each table's element, by all that it shows, so that one which has not changed keeps its focus.
 * @type {Map<string, HTMLElement>}
 */
let drawn = new Map();

byId("open-new-table").addEventListener("click", () => showNewTable(false));
byId("open-new-tournament").addEventListener("click", () => showNewTable(true));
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
  const { name, players, seats } = table;
  const label = table.tournament ? `Enter ${name}` : `Sit down at ${name}`;
  const go = (/** @type {boolean} */ watch) => () => attempt(() => goTo({ table: name, watch }));
  const dots = el(
    "span",
    { class: "dots", role: "img", "aria-label": `${players} of ${seats} seats taken` },
    "●".repeat(players).padEnd(seats, "○"),
  );
  const isFull = players >= seats && !table.tournament;
  const sit = button(table.tournament ? "Enter" : isFull ? "Full" : "Sit down", go(false), {
    class: isFull ? "" : "primary",
    "aria-label": label,
  });
  return el(
    "li",
    { class: "listing" },
    el("div", { class: "row" }, el("h2", {}, name), !table.tournament && dots),
    el("p", {}, factsOf(table)),
    el("p", {}, table.names?.join(", ") || "Nobody here yet"),
    el("div", { class: "row" }, sit, button("Watch", go(true), { "aria-label": `Watch ${name}` })),
  );
}

/** @param {Listing} table */
function factsOf(table) {
  const facts = [
    table.rules.preset !== table.name && table.rules.preset,
    countOf(table.rules.decks, "deck"),
    `${dollars(table.min_bet)} to ${dollars(table.max_bet)}`,
    table.tournament && `tournament: ${table.players} in`,
    table.practice_cash !== null && "practice chips",
    table.has_password && "password",
  ];
  return facts.filter(Boolean).join(" · ");
}
