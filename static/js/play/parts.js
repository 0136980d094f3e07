// The pieces that the planner is drawn from.
import { cellOf, forWatchers, habitatName, riskWords, signOf, worstRisk } from "./choices.js";
import { button, byId, element, symbol, token, word } from "./dom.js";
import { isMission } from "./grouping.js";
import { otherLeader } from "./hand.js";

export const marker = (habitat) => byId(`tribe-${habitat}`)?.querySelector(".marker").cloneNode(true);
export const item = (words) => element("li", {}, words);
const small = (words, look) => words && element("small", { class: look }, words, " ");
const standingSign = () => element("span", { class: "standing", role: "img", "aria-label": word("standing") }, "↻");

function odds(success, risk) {
  const figure = element("b", {}, success, element("span", { class: "visually-hidden" }, ` ${word("success")},`));
  return success && element("span", { class: "odds" }, figure, " ", small(riskWords(risk), risk ? "bad" : "muted"));
}

// `opens` is the line's index in the plan, and is given if a tap opens the line.
export function planLine(line, mark, { opens, open, fixed, draggable, count = 1, heads, unmarked }) {
  const { order } = line;
  const text = element(
    "span",
    { class: "line-text" },
    element("b", {}, line.title, element("span", { class: "line-place" }, ` · ${habitatName(order.habitat)}`)),
    count > 1 && element("span", { class: "visually-hidden" }, ` ${mark}`),
    line.standing && standingSign(),
    " ",
    small([line.crew, line.by && `(${line.by})`].filter(Boolean).join(" "), count > 1 && "crews"),
    isMission(line) && small(word("mission"), "accent"),
    small(order.note, "typed"),
    small(line.reason, "muted"),
    small(line.illegal ? `${line.illegal} ${word("dropping")}` : line.warning, "bad"),
    fixed && small(word("revealed"), "accent"),
  );
  const sign = signOf(order.type);
  const inside = [token({ class: "token", "aria-hidden": "true" }, sign, mark), text, odds(line.success, line.risk)];
  const where = line.illegal || unmarked ? {} : {
    "data-at": order.habitat,
    "data-from": line.homes?.join(",") ?? "",
    "data-sign": sign,
    "data-mark": count > 1 && mark,
    "data-count": count,
    "data-tone": forWatchers() ? "watchers" : opens === undefined ? "suggested" : "resistance",
  };
  const look = [open && "open", line.pending && "pending", heads && "heads"].filter(Boolean).join(" ");
  const row = opens === undefined
    ? element("div", { class: "line", "data-term": forWatchers() ? "squads" : "operation" }, inside)
    : count > 1
    ? button({ class: "line", id: `like-${opens}`, "data-like": opens }, inside)
    : button({ class: "line", id: `line-${opens}`, "data-line": opens, draggable: String(draggable) }, inside);
  const habitat = heads && element(
    "span",
    { class: "line-habitat", "aria-hidden": "true" },
    marker(order.habitat),
    element("span", {}, habitatName(order.habitat)),
  );
  return element("li", { ...where, class: look }, habitat, row);
}

// Like orders as one line.
export function together(lines) {
  const each = (field) => [...new Set(lines.map((line) => line[field]).filter(Boolean))];
  return {
    ...lines[0],
    crew: lines.map((line) => line.crew).join(lines[0].order.cells.length > 1 ? "; " : ", "),
    homes: lines.flatMap((line) => line.homes ?? []),
    risk: worstRisk(lines),
    by: each("by").join(", "),
    warning: each("warning").join(" "),
    pending: lines.some((line) => line.pending),
  };
}

export function partyChip({ id, label, home, keys, chosen }) {
  return button(
    { class: "cell party", id: `party-${id}`, "data-party": id, "aria-pressed": String(chosen), title: label },
    element("span", { class: "visually-hidden" }, `${word("also")} `),
    element("span", { class: "party-name" }, label),
    " ",
    marker(home),
    `+${keys.length}`,
  );
}

export function cellChip(cell, { inHand, busy, standing, reachable }) {
  const attributes = {
    class: `cell${busy ? " busy" : ""}${standing ? " stands" : ""}`,
    id: `cell-${cell.key}`,
    "data-cell": cell.key,
    "aria-pressed": String(inHand),
    tabindex: reachable ? 0 : -1,
    draggable: "true",
  };
  const told = [cell.home && habitatName(cell.home), busy && word("hasOrder"), standing && word("standing")].filter(
    Boolean,
  ).join(", ");
  return button(
    attributes,
    marker(cell.home),
    cell.name,
    cell.veteran && element("span", { class: "veteran", role: "img", "aria-label": word("veteran") }, "★"),
    otherLeader(cell.key) && element("small", { class: "leader" }, ` ${otherLeader(cell.key)}`),
    told && element("span", { class: "visually-hidden" }, `, ${told}`),
  );
}

export function crewChip(key) {
  const name = cellOf(key)?.name ?? key;
  return button(
    { class: "cell", id: `crew-${key}`, "data-leave": key, title: word("leave", { cell: name }) },
    name,
    " ✕",
  );
}

export function offerCard({ key, name, sign, description, effects, cost, visibility, barred, line }, chosen) {
  return button(
    {
      class: "offer",
      title: description,
      id: `offer-${key}`,
      "data-offer": key,
      "aria-disabled": Boolean(barred) && "true",
      "aria-current": chosen && "true",
    },
    element("b", { class: "offer-name" }, name),
    " ",
    element("span", { class: "offer-sum" }, symbol(sign), odds(line.success, line.risk), small(cost, "offer-cost")),
    barred ? small(barred, "offer-barred") : effects.map((effect) => small(effect)),
    small(visibility, "offer-visibility"),
    small(description, "offer-story"),
  );
}

export function joinCard(line, place, { line: larger, risk }) {
  return button(
    { class: "offer join", id: `join-${place}`, "data-join": place },
    element("span", {}, element("b", {}, word("join", { operation: line.title })), " ", small(line.crew)),
    odds(larger.success, risk),
  );
}

export function squadRow(kind, left, all) {
  const pips = Array.from(
    { length: Math.min(all, 12) },
    (_, place) => element("i", { class: `squad ${kind}${place < left ? "" : " out"}` }),
  );
  return element(
    "span",
    { "data-term": "squads" },
    small(word(kind)),
    element("b", {}, `${left}/${all} `),
    element("span", { "aria-hidden": "true" }, pips),
  );
}
