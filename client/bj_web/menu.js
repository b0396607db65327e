// The menu, and the sheets behind it: the rules, past rounds, the leaderboard and the player's account.

/** @import { SeenRound } from "./wire.js" */
import { button, el } from "./dom.js";
import { showHostPanel } from "./host.js";
import { invitation, invitationTo } from "./invite.js";
import { attempt } from "./notice.js";
import { now, session } from "./now.js";
import { canCheck } from "./proof.js";
import { myRounds } from "./rounds.js";
import { showSheet } from "./sheet.js";
import { kept, keptInTab } from "./storage.js";
import { showPeople } from "./talk.js";
import { showStandings } from "./tournament.js";
import { countOf, dollars, fate, inARow, signed } from "./words.js";

const ROUNDS_SHOWN = 50;
const MOST_STANDINGS = 100;
const KEYS =
  "Keys: an amount and Enter to bet, H hit, S stand, D double, P split, R surrender, Y or N for insurance, O sit out, " +
  "B rebuy, T talk, M mute, V your rounds, L leaderboard, E lobby, ? these rules.";

export function showMenu() {
  const table = now.settings?.name;
  /** @type {[string, unknown, () => unknown][]} */
  const choices = [
    ["Host's panel", now.isHost, showHostPanel],
    ["Standings", now.settings?.tournament, showStandings],
    ["This table's rules", table, showRules],
    ["People, and mute", table, showPeople],
    ["Invite a friend", table, async () => showSheet("Invite a friend", ...(await invitationTo(table ?? "")).slice(1))],
    ["Past rounds", !now.isSharedScreen, showRounds],
    ["Leaderboard", true, showLeaderboard],
    ["Move my account", !now.isSharedScreen, showAccount],
    ["Play under another name", !table, changeName],
  ];
  showSheet(
    "Menu",
    ...choices.flatMap(([label, isThere, open]) => (isThere ? [button(label, () => attempt(open))] : [])),
  );
}

export function showRules() {
  const rules = el("ul", {}, ...now.rulesInWords.map((sentence) => el("li", {}, sentence)));
  const keys = matchMedia("(hover: hover)").matches ? [el("p", { class: "faint" }, KEYS)] : [];
  showSheet(`Rules at ${now.settings?.name}`, rules, ...keys);
}

export async function showLeaderboard() {
  const { players, more } = await session.ask({ type: "leaderboard", limit: MOST_STANDINGS });
  const rows = players.map(({ name, net, rounds, rebuys }, place) => {
    const facts = ` ${countOf(rounds, "round")}${rebuys ? `, ${dollars(rebuys)} in rebuys` : ""}`;
    const who = el("span", {}, `${place + 1}. `, el("bdi", {}, name), el("small", { class: "faint" }, facts));
    return el("li", { class: "row" }, who, amount(net));
  });
  const note = !rows.length
    ? "Nobody has played for account chips yet."
    : !more
      ? "By net winnings."
      : `The first ${MOST_STANDINGS}, by net winnings.`;
  showSheet("Leaderboard", el("p", { class: "faint" }, note), el("ol", {}, ...rows));
}

export async function showRounds() {
  const rounds = await myRounds();
  const how = canCheck
    ? "This page checks each round's commit, your entropy and the draws."
    : "Rounds are not checked here, since a browser gives hashing only to https:// pages.";
  const note = el(
    "p",
    { class: "faint" },
    `${how} For a check that does not rely on the host, run bj-lab verify on the download.`,
  );
  const content = rounds.length
    ? [
        button("Download my rounds", () => download(rounds)),
        el("ul", {}, ...rounds.slice(-ROUNDS_SHOWN).reverse().map(roundRow)),
      ]
    : [el("p", {}, "You have played no rounds yet.")];
  showSheet("Past rounds", note, ...content);
}

/**
 * Say just what was checked of a round.
 * @param {SeenRound} round
 */
export function verdictOf({ verdict, reason }) {
  if (verdict === "failed") return `PROOF FAILED: ${reason}`;
  if (verdict === "checked") return "✓ commit, entropy, draws checked";
  return verdict === "stacked" ? "stacked deck: no proof" : "not checked here";
}

/** @param {SeenRound} round */
function roundRow(round) {
  const seat = round.seats.find((each) => each.seat === round.my_seat);
  const head = el("div", { class: "row" }, el("b", {}, `${round.table}, round ${round.round}`), amount(seat?.net ?? 0));
  const hands = (seat?.hands ?? []).map((hand) =>
    el("p", {}, `${inARow(hand.cards)}: ${fate(hand)} ${signed(hand.net)}`),
  );
  return el(
    "li",
    {},
    head,
    ...hands,
    el("p", { class: "faint" }, `Dealer ${inARow(round.dealer)} · ${verdictOf(round)}`),
  );
}

/** @param {number} net */
function amount(net) {
  return el("b", { class: net > 0 ? "good" : net < 0 ? "bad" : "" }, signed(net));
}

/** @param {SeenRound[]} rounds */
function download(rounds) {
  const file = new Blob(
    rounds.map((round) => `${JSON.stringify(round)}\n`),
    { type: "application/jsonl" },
  );
  el("a", { href: URL.createObjectURL(file), download: "rounds.jsonl" }).click();
}

/** The token goes in a fragment, which a browser sends to no server and no log. */
async function showAccount() {
  const { url, code } = await invitation(`${new URLSearchParams({ name: now.name, token: session.token })}`);
  const server = url.replace(/^http/, "ws").replace(/#.*/, "");
  showSheet(
    "Move my account",
    el("p", { class: "bad" }, "Whoever sees this can play with your chips. Keep it to yourself."),
    el("p", {}, "On the other device, scan this or open the address below."),
    code,
    el("code", {}, url),
    el("p", {}, "In a terminal, run this once:"),
    el("code", {}, `bj-client ${server} --name "${now.name}" --token ${session.token}`),
  );
}

function changeName() {
  kept.set("name", "");
  keptInTab.set("name", "");
  location.reload();
}
