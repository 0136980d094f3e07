// Looks up what the server has worked out for each choice. No rule of the game is written here.
import { byId, word } from "./dom.js";
import { drawn } from "./plan.js";

const known = {}; // Each side's choices, as operations/reading/choices.py gives them.

export function learn(side, choices) {
  if (choices) known[side] = { ...choices, byKey: new Map(choices.cells.map((cell) => [cell.key, cell])) };
}

export const forgetWatchers = () => delete known.gm;
export const choices = () => known[drawn.side];
export const forWatchers = () => drawn.side === "gm";
export const cellOf = (key) => choices().byKey.get(key);
export const signOf = (type) => choices().offers.find(({ key }) => key === type)?.sign;
export const habitatName = (key) => byId(`spot-${key}`)?.dataset.name ?? key;
export const describe = ({ title, order, crew }) =>
  [title, habitatName(order.habitat), crew].filter(Boolean).join(", ");

export function journeyOf({ chances, route }, habitat) {
  return chances?.journeys[chances.routes[route]?.[habitat]];
}

// Builds a provisional line for the plan, which the server's own replaces in a moment.
export function lineOf(order, more = {}) {
  const offer = choices().offers.find(({ key }) => key === order.type);
  const cells = order.cells.map(cellOf).filter(Boolean);
  const crew = offer?.cost ?? cells.map((cell) => cell.name).join(", ");
  return { order, title: offer?.name ?? order.type, crew, homes: cells.map((cell) => cell.home), ...more };
}

// Lists the operations that the cell or squad in hand could carry out in a habitat. `hand.order` has no
// operation yet.
export function offersAt(hand, habitat) {
  const { barred, unclaimed = [] } = hand.openings;
  const scouting = unclaimed.includes(habitat);
  const success = (scouting ? hand.chances?.claiming : hand.chances?.success)?.[habitat];
  const risks = journeyOf(hand, habitat)?.risks;
  return choices().offers.map((offer, place) => ({
    ...offer,
    barred: (barred[habitat] ?? barred[""])?.[offer.key],
    line: lineOf({ ...hand.order, type: offer.key, habitat, scouting }, {
      success: success?.[place],
      risk: risks?.[place],
    }),
  }));
}

// Returns the line that an order would become if the cell in hand joined it, and the risk for that cell.
export function joined(hand, line) {
  const journey = journeyOf(hand, line.order.habitat);
  const alone = journey.risks[choices().offers.findIndex(({ key }) => key === line.order.type)];
  const order = { ...line.order, cells: [...line.order.cells, ...hand.order.cells].sort() };
  return {
    line: lineOf(order, { success: line.joined, standing: line.standing }),
    risk: line.joined_risks?.[journey.words] ?? alone,
  };
}

// The change to the `others` that makes room for an order, by the table in operations/state/precedence.py.
export function roomFor(order, others) {
  const { displaces, takes } = drawn.plan.precedence;
  const shared = (fields, line) => fields.filter((field) => order[field] && order[field] === line.order[field]);
  const going = others.filter((line) => shared(displaces, line).length);
  const losing = others.filter((line) => !going.includes(line) && shared(takes, line).length);
  const stripped = (line) =>
    lineOf({ ...line.order, ...Object.fromEntries(shared(takes, line).map((bonus) => [bonus, false])) }, {
      standing: line.standing,
    });
  return { add: losing.map(stripped), remove: [...losing, ...going] };
}

// Returns the line that a new order in this habitat would displace, if there is one.
export const displacedAt = (habitat, lines) => roomFor({ habitat }, lines).remove[0];

// Risks come in words, such as "42%" or "<1%". Where they differ, the highest is given as a limit.
export function worstRisk(lines) {
  const risks = [...new Set(lines.map((line) => line.risk || ""))];
  const size = (risk) => Number(risk.replace(/\D/g, "")) + (risk.includes(">") - risk.includes("<")) / 2;
  return risks.length > 1 ? `≤${risks.sort((a, b) => size(b) - size(a))[0].replace(/[<>]/, "")}` : risks[0];
}

export const riskWords = (risk) => (risk ? `${risk} ${word("risk")}` : word("safe"));
