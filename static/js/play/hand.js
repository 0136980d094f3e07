// What this viewer has in hand and has open. It outlasts the page, along with any note that is not yet saved.
import { newKey } from "../asking.js";
import { forget, keep, recall } from "../drafts/vault.js";
import { byId } from "./dom.js";
import { cellOf, choices, displacedAt, forWatchers } from "./choices.js";
import { drawn, lines, same } from "./plan.js";

export const BLANK = { cells: [], disinformation: false, scouting: false, note: "" };
// `pane` is "plan", "offers", "order", "text", "outlook" or "suggestion". `opened` is the open line as last
// seen.
const FRESH = { pane: "plan", cell: null, habitat: null, opened: null, moving: false, typed: null, text: null };

export const hand = { ...FRESH };
export const weighed = { order: null }; // This holds the server's odds for the open order.
let side, round; // These say whose plan the hand is for.

const storedAs = (whose) => `${byId("play").dataset.address}hand-${whose}`;
const isTyping = ({ typed, text }) => Boolean(typed || (text && text.typed !== text.first));

// Stores the hand. `typist` tells tabs apart, so that an idle one does not overwrite what is being typed in
// another.
export function remember() {
  const kept = recall(storedAs(side));
  if (kept && isTyping(kept) && kept.typist !== hand.typist && !isTyping(hand)) return;
  keep(storedAs(side), { ...hand, round, pane: ["offers", "order", "text"].includes(hand.pane) ? hand.pane : "plan" });
}

// Restores the hand that was stored for this side's plan in this round.
export function resume() {
  ({ side, round } = drawn);
  const { round: keptIn, ...kept } = recall(storedAs(side)) ?? {};
  Object.assign(hand, FRESH, keptIn === round ? kept : {});
  if (!isTyping(hand)) hand.typist = newKey();
}

// Removes and returns a side's stored hand, unless it is for the round that lies open.
export function takeStaleHand(whose) {
  const kept = recall(storedAs(whose));
  if (!kept || kept.round === drawn?.round) return null;
  forget(storedAs(whose));
  return kept;
}

export const lineWith = (cell) => lines().find((line) => line.order.cells.includes(cell) && !line.illegal);
export const linesAt = (habitat) => lines().filter((line) => line.order.habitat === habitat);

// Finds the open order's line in the present plan, where a teammate may have changed it since it was opened.
export function openLine() {
  if (!hand.opened) return null;
  const { order } = hand.opened;
  const sharesACell = (line) => line.order.cells.some((cell) => order.cells.includes(cell));
  const all = lines();
  return all.find((line) => same(line.order, order)) ?? all.find(sharesACell) ?? displacedAt(order.habitat, all) ??
    null;
}

export function busyCells() {
  return new Set(lines().flatMap((line) => (line.illegal ? [] : line.order.cells)));
}

// The name of the teammate who leads this cell. It is undefined for the viewer's own cells and for the players' cell.
export const otherLeader = (key) => drawn.team?.others[key];
// Whether an order belongs to this viewer's part of the plan. Without leaders, every order does.
export const isOwnPart = ({ order }) => !order.cells.length || !order.cells.every(otherLeader);

// The viewer's own cells are listed first, then the players' cell, then the teammates'.
function putOwnCellsFirst() {
  const rank = ({ key }) => (drawn.team.own.includes(key) ? 0 : otherLeader(key) ? 2 : 1);
  if (drawn.team) choices().cells.sort((a, b) => rank(a) - rank(b));
}

// Takes up the next idle cell, but never while the player is looking at the present one's operations. A teammate's
// cell comes only to someone who has already picked up a teammate's.
export function takeUpACell() {
  putOwnCellsFirst();
  const busy = busyCells();
  const keys = choices().cells.map((cell) => cell.key).filter((key) => !otherLeader(key) || otherLeader(hand.cell));
  if (hand.pane === "offers" && (hand.opened || cellOf(hand.cell))) return;
  const place = Math.max(0, keys.indexOf(hand.cell));
  hand.cell = [...keys.slice(place), ...keys.slice(0, place)].find((key) => !busy.has(key)) ?? null;
}

// Returns what a tap on a habitat would send there, with its chances, or null if there is nothing to send.
export function sending() {
  if (!drawn.open) return null;
  const line = openLine();
  if (line) {
    const { chances, openings } = weighed.order && same(weighed.order, line.order) ? weighed : {};
    const order = { ...line.order, cells: line.order.cells.filter(cellOf) };
    return { order, chances, route: "", openings: openings ?? { barred: {} }, replaces: line };
  }
  if (forWatchers()) return { order: BLANK, openings: drawn.plan.openings };
  const cell = !hand.opened && cellOf(hand.cell);
  return cell
    ? {
      order: { ...BLANK, cells: [cell.key] },
      chances: choices().chances,
      route: cell.home,
      openings: drawn.plan.openings,
    }
    : null;
}
