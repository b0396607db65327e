// A QR code for an address of this page. The server makes it, since it knows where others can reach it.

import { el, svg } from "./dom.js";
import { session } from "./now.js";

const MARGIN = 4;

/**
 * Return the address with this fragment, and its QR code.
 * @param {string} fragment
 */
export async function invitation(fragment) {
  const { url, qr } = await session.ask({ type: "invite", url: new URL(`.#${fragment}`, location.href).href });
  const squares = qr.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `${-MARGIN} ${-MARGIN} ${qr.length + 2 * MARGIN} ${qr.length + 2 * MARGIN}`;
  const looks = { class: "qr", viewBox, role: "img", "aria-label": "QR code", "shape-rendering": "crispEdges" };
  return { url, code: svg("svg", looks, svg("path", { d: squares.join("") })) };
}

/**
 * Return what a friend needs to sit down at a table.
 * @param {string} table
 */
export async function invitationTo(table) {
  const { url, code } = await invitation(`table=${table}`);
  return [el("h2", {}, "Scan to play"), code, el("p", { class: "address" }, url.replace(/#.*/, ""))];
}
