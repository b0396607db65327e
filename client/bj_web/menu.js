// The menu, with the sheets for the table's rules and the player's account.

import { button, el } from "./dom.js";
import { showHostPanel } from "./host.js";
import { invitation, invitationTo } from "./invite.js";
import { attempt } from "./notice.js";
import { now, session } from "./now.js";
import { showLeaderboard, showRounds } from "./results.js";
import { showSheet } from "./sheet.js";
import { kept, keptInTab } from "./storage.js";
import { showPeople } from "./talk.js";
import { showStandings } from "./tournament.js";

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
