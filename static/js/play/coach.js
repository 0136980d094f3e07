// Chooses the tip that fits the open plan and the hand. Its words are in templates/guidance/coach.html.
import { cellOf, choices, forWatchers, habitatName } from "./choices.js";
import { company } from "./company.js";
import { byId, filledIn, write } from "./dom.js";
import { busyCells, hand, otherLeader, sending } from "./hand.js";
import { drawn, lines } from "./plan.js";

// Of the places that the server advises for the cell in hand, this finds the first that the plan leaves open.
function whereToRecruit(tip) {
  if (!tip.dataset.recruiting || hand.opened) return {};
  const [type, operation, places, room] = JSON.parse(tip.dataset.recruiting);
  const { barred } = drawn.plan.openings;
  const planned = (key) => lines().filter(({ order }) => order.type === type && order.habitat === key).length;
  const isOpen = (key) => planned(key) < room[key] && !(barred[key] ?? barred[""])?.[type];
  return { operation, key: places[hand.cell]?.find(isOpen) };
}

// Returns the names of the sentences that fit.
function moment(tip, advised) {
  if (hand.pane === "offers") {
    // The Watchers' tiles say everything in words, and need all the room.
    if (forWatchers()) return [];
    const { cells } = sending()?.order ?? { cells: [] };
    const isSafe = !company().length && cells.every((key) => !cellOf(key)?.home);
    return [advised === hand.habitat ? "pickRecruit" : "pick", isSafe ? "ownFigures" : "figures"];
  }
  if (hand.pane !== "plan") return [];
  if (tip.dataset.isReady) return ["ready"];
  if (forWatchers() && drawn.plan.openings.is_spent) return lines().length ? ["spent"] : [];
  if (forWatchers()) return [lines().length ? "deployed" : "deploy"];
  const cell = cellOf(hand.cell);
  if (cell && otherLeader(cell.key)) return ["theirs"];
  if (cell?.home) return [advised ? "recruit" : "send"];
  if (cell) return [advised ? "recruit" : "sendOwn", "mission"];
  if (document.querySelector(".proposal") && !document.querySelector(".proposal[aria-pressed=true]")) return ["vote"];
  if (busyCells().size < choices().cells.length) return ["ownDone"];
  return [lines().every((line) => line.by) ? "doneByOthers" : "done"];
}

export function drawTip() {
  const tip = byId("tip");
  const { operation, key } = tip && drawn?.open ? whereToRecruit(tip) : {};
  const sentences = tip && drawn?.open ? moment(tip, key) : [];
  for (const spot of document.querySelectorAll("[data-spot]")) {
    spot.classList.toggle("advised", sentences.includes("recruit") && spot.dataset.spot === key);
  }
  if (!tip) return;
  const values = drawn && {
    operation,
    habitat: habitatName(key),
    cell: cellOf(hand.cell)?.name,
    name: otherLeader(hand.cell),
    ready: byId("go")?.textContent.trim(),
  };
  write("tip", sentences.map((name) => filledIn(tip.dataset[name], values)).join(" "));
}
