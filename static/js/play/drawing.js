// Draws the planner from the plan and the hand.
import { cellOf, choices, displacedAt, forWatchers, habitatName, joined, journeyOf, riskWords } from "./choices.js";
import { drawTip } from "./coach.js";
import { company, offersFor, parties } from "./company.js";
import { button, byId, element, fill, term, word, write } from "./dom.js";
import { giveWay } from "./giving-way.js";
import { alike, byHabitat, isMission, likeness, numbered } from "./grouping.js";
import { busyCells, hand, openLine, sending, weighed } from "./hand.js";
import { at, drawMarks, placeOf } from "./marks.js";
import { cellChip, crewChip, item, joinCard, offerCard, partyChip, planLine, squadRow, together } from "./parts.js";
import { canUndo, drawn, lines, same } from "./plan.js";
import { drawText } from "./text.js";

const FEW_CELLS = 24;
const FEW_JOINS = 3;
// A tap on a pane's title explains this term.
const TITLE_TERMS = { offers: "tribe", order: "operation", like: "operation", suggestion: "advisor" };
const play = byId("play");

export const advice = { lines: [], remarks: [] };
export const isFixed = (line) => drawn.plan.fixed?.includes(line.order.habitat) ?? false;
export const mayChange = (line) => drawn.open && !isFixed(line);
// The like orders that lie open. A teammate may have changed some of them since.
export const openAlike = () => numbered(lines()).filter(({ line }) => likeness(line) === hand.like);

const action = (name, label, pressed) =>
  button({ class: "button small", id: `do-${name}`, "data-do": name, "aria-pressed": pressed }, label);
const standButton = (line) =>
  drawn.may_stand && action("stand", `↻ ${word("standing")}`, String(Boolean(line.standing)));

function inHand() {
  const [{ name }, count] = [cellOf(hand.cell), company().length];
  return count ? word("andMore", { cell: name, count }) : name;
}

function head(title, facts = [], news = "") {
  write("pane-title", title);
  const about = TITLE_TERMS[hand.pane] ?? "plan";
  byId("pane-title").dataset.term = forWatchers() && about === "operation" ? "squads" : about;
  const parts = [facts].flat().filter(Boolean);
  fill(byId("pane-facts"), parts.map((fact, place) => element("span", {}, place > 0 && "\u00a0· ", fact)));
  write("pane-news", news);
}

function drawHand(open) {
  const { cells } = choices();
  const [busy, sought] = [busyCells(), byId("find-cell").value.trim().toLowerCase()];
  const held = open ? open.order.cells : [hand.cell, ...company().map(({ key }) => key)];
  const standing = new Set(lines().flatMap((line) => (line.standing ? line.order.cells : [])));
  const shown = cells.filter((cell) => `${cell.name} ${habitatName(cell.home)}`.toLowerCase().includes(sought));
  const first = shown.find((cell) => held.includes(cell.key)) ?? shown[0];
  fill(
    byId("cells"),
    shown.map((cell) =>
      cellChip(cell, {
        inHand: held.includes(cell.key),
        busy: busy.has(cell.key),
        standing: standing.has(cell.key),
        reachable: cell === first,
      })
    ),
  );
  byId("cells").hidden = forWatchers();
  byId("find-cell").hidden = cells.length <= FEW_CELLS;
  if (!byId("squads")) return;
  byId("squads").hidden = !forWatchers();
  const rows = forWatchers()
    ? ["ground", "aerial"].map((kind) => squadRow(kind, drawn.plan.openings.left[kind], drawn.squads[kind]))
    : [];
  const capacity = forWatchers() &&
    element(
      "span",
      { "data-term": "capacity" },
      element("small", {}, `${word("capacity")} `),
      element("b", {}, `${drawn.capacity}`),
    );
  fill(byId("squads-left"), [...rows, capacity]);
}

function drawTags(sent) {
  const spots = [...document.querySelectorAll("[data-spot]")];
  fill(
    byId("tags"),
    spots.map(({ dataset: { spot } }) => {
      const words = sent && journeyOf(sent, spot)?.words;
      const chosen = sent && hand.pane === "offers" && spot === hand.habitat;
      const look = `tag${chosen ? " chosen" : ""}${sent?.route === spot ? " home" : ""}${
        forWatchers() ? " unshared" : ""
      }`;
      return element("span", { class: look, style: at(placeOf(spot)) }, element("span", { id: `tag-${spot}` }, words));
    }),
  );
  for (const spot of spots) spot.setAttribute("aria-describedby", `tag-${spot.dataset.spot}`);
}

function drawPlan(all, open, sent) {
  const cell = sent && !open && cellOf(hand.cell);
  const done = busyCells().size < choices().cells.length && drawn.team ? "ownBusy" : "allBusy";
  const deploy = drawn.plan.openings.is_spent ? "spent" : "deploy";
  write(
    "prompt",
    !drawn.open ? "" : forWatchers() ? word(deploy) : cell ? word("send", { cell: inHand() }) : word(done),
  );
  const row = (like, index) => {
    const [{ line, place, mark }, count] = [like[0], like.length];
    return planLine(together(like.map((each) => each.line)), count > 1 ? `×${count}` : mark, {
      opens: place,
      open: open
        ? like.some((each) => same(each.line.order, open.order))
        : hand.pane === "like" && likeness(line) === hand.like,
      fixed: isFixed(line),
      draggable: mayChange(line),
      count,
      heads: index === 0,
    });
  };
  fill(byId("lines"), byHabitat(numbered(all)).flatMap((groups) => groups.map(row)));
  fill(byId("stopped"), (drawn.plan.stopped ?? []).map((words) => element("p", {}, words)));
  write("outlook-line", drawn.outlook ?? "");
  byId("outlook-line").hidden = !drawn.outlook;
  byId("clear").hidden = !all.some(mayChange);
  fill(byId("reminders"), (drawn.plan.reminders ?? []).map(item));
}

function drawOffers(all, sent) {
  const { habitat } = hand;
  const taken = !hand.opened && busyCells().has(hand.cell) && word("taken", { cell: cellOf(hand.cell).name });
  const several = company().length > 0;
  const who = several
    ? word("several", { count: company().length + 1 })
    : sent.order.cells.map((key) => cellOf(key).name).join(", ");
  const facts = [
    ...byId(`tribe-${habitat}`).querySelector(".tribe-facts").cloneNode(true).children,
    several ? word("separately") : term("distance", journeyOf(sent, habitat)?.words),
  ];
  head(who ? `${who} → ${habitatName(habitat)}` : habitatName(habitat), facts, taken || "");
  const there = numbered(all).filter(({ line }) => line.order.habitat === habitat && !line.illegal);
  const present = (sent.replaces ?? displacedAt(habitat, there.map(({ line }) => line)))?.order;
  const distinct = there.length > FEW_JOINS ? alike(there).map(([first]) => first) : there;
  const joinable = taken || several || hand.opened || forWatchers() ? [] : distinct;
  fill(byId("parties"), taken ? [] : parties().map(partyChip));
  fill(byId("joins"), joinable.map(({ line, place }) => joinCard(line, place, joined(sent, line))));
  fill(
    byId("offers"),
    taken
      ? []
      : offersFor(sent, habitat).map((offer) =>
        offerCard(offer, present?.habitat === habitat && present.type === offer.key)
      ),
  );
}

function drawOrder(open) {
  const line = open ?? hand.opened;
  const { order } = line;
  const theirs = hand.typed && hand.typed.over !== order.note && order.note !== hand.typed.text;
  const news = !open
    ? word("gone")
    : hand.moving
    ? word("moving")
    : theirs
    ? word("theirNote", { note: order.note })
    : line.illegal ?? line.warning;
  const chances = line.success
    ? [term("success-dice", `${line.success} ${word("success")}`), term("danger-dice", riskWords(line.risk))]
    : [];
  head(
    `${line.title} · ${habitatName(order.habitat)}`,
    [term(forWatchers() ? "squads" : isMission(line) ? "mission" : "cell", line.crew), ...chances, line.by],
    news ?? "",
  );

  const known = open && weighed.order && same(weighed.order, order) ? weighed : {};
  const free = open && mayChange(open);
  const { bonus } = drawn.plan.openings;
  const claims = order.scouting || known.openings?.unclaimed?.includes(order.habitat);
  fill(byId("order-buttons"), [
    !open && drawn.open && action("restore", word("restore")),
    free && choices().habitats.includes(order.habitat) && action("change", word("change")),
    free && action("move", word("move"), String(hand.moving)),
    free && action("remove", word("remove")),
    open && drawn.open && !open.illegal && standButton(open),
    free && (bonus || order.disinformation) &&
    action("disinformation", bonus ?? word("bonus"), String(order.disinformation)),
    free && claims && action("scouting", word("scouting"), String(order.scouting)),
  ]);
  fill(byId("crew"), free && order.cells.length > 1 ? order.cells.map(crewChip) : []);
  const offer = choices().offers.find(({ key }) => key === order.type);
  fill(byId("order-facts"), (known.facts?.length ? known.facts : offer?.effects ?? []).map(item));
  const [note, text] = [byId("note"), hand.typed?.text ?? order.note];
  if (note.value !== text) note.value = text;
  note.readOnly = Boolean(open) && !free;
  write("note-help", word(forWatchers() ? "noteGm" : "notePlayer"));
}

function drawAlike() {
  const entries = openAlike();
  const { line } = entries[0];
  head(`${line.title} ×${entries.length} · ${habitatName(line.order.habitat)}`, word("separately"));
  fill(byId("like-buttons"), drawn.open ? [action("recall", word("recall")), standButton(line)] : []);
  fill(
    byId("like-lines"),
    entries.map(({ line, place, mark }) => planLine(line, mark, { opens: place, draggable: false, unmarked: true })),
  );
}

// The map keeps its height for as long as the next tap is likely to be on it.
function makeRoom() {
  const part = drawn && byId({ plan: "lines", offers: "offers", like: "like-lines" }[hand.pane]);
  const isPlan = hand.pane === "plan";
  const wanted = Boolean(part) && !(isPlan && sending());
  giveWay({ part: part?.firstElementChild ? part : null, wanted, mayOverrule: isPlan, habitat: hand.habitat });
}

function drawSuggestion(all) {
  head(word("suggestion"));
  for (const wish of play.querySelectorAll("[data-side]")) wish.hidden = wish.dataset.side !== drawn.side;
  const before = all.filter((line) => !line.illegal).length;
  fill(byId("suggested"), advice.lines.map((line, place) => planLine(line, `${before + place + 1}`, {})));
  fill(byId("remarks"), advice.remarks.map(item));
  byId("take").hidden = !advice.lines.length;
}

export function drawPlanner() {
  for (const id of ["hand", "planner", "planner-buttons"]) {
    byId(id).hidden = !drawn || (id === "planner-buttons" && !drawn.open);
    for (const name of ["unshared", "side-watchers"]) byId(id).classList.toggle(name, drawn?.side === "gm");
    byId(id).classList.toggle("side-resistance", drawn?.side === "player");
  }
  play.dataset.view = drawn ? hand.pane : "plan";
  if (drawn) {
    const [all, open, sent] = [lines(), openLine(), sending()];
    drawHand(open);
    drawTags(sent);
    drawPlan(all, open, sent);
    if (hand.pane === "plan") head("");
    if (hand.pane === "offers") drawOffers(all, sent);
    if (hand.pane === "order") drawOrder(open);
    if (hand.pane === "like") drawAlike();
    else for (const id of ["like-buttons", "like-lines"]) fill(byId(id), []);
    if (hand.pane !== "order") fill(byId("order-buttons"), []);
    if (hand.pane === "text") {
      head(word("text"), word(forWatchers() ? "textGm" : "textPlayer"));
      drawText();
    } else fill(byId("read"), []);
    if (hand.pane === "outlook") head(word("outlook"));
    if (hand.pane === "suggestion") drawSuggestion(all);
    else fill(byId("suggested"), []);
    byId("as-text").hidden = !drawn.open;
    byId("repeat").hidden = drawn.round === 1 || !drawn.open;
    play.classList.toggle("several", company().length > 0);
    byId("undo").disabled = !canUndo();
  } else {
    fill(byId("tags"), []);
  }
  drawTip();
  document.dispatchEvent(new Event("planner-drawn"));
  drawMarks();
  makeRoom();
}

// When the screen turns from one side to the other, nothing of the first may stay in the page.
export function wipe() {
  for (
    const id of [
      "lines",
      "offers",
      "joins",
      "parties",
      "stopped",
      "like-lines",
      "order-facts",
      "suggested",
      "remarks",
      "read",
      "text-problems",
      "squads-left",
      "outlook",
      "pane-title",
      "pane-facts",
      "pane-news",
    ]
  ) {
    byId(id)?.replaceChildren();
  }
  delete byId("pane-title").dataset.term;
  byId("note").value = byId("plan-text").value = byId("plan-text").placeholder = "";
}
