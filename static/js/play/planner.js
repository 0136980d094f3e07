// Planning by taps: a habitat and then an operation, for the cell in hand.
import { newKey } from "../asking.js";
import { announce } from "../live/pulse.js";
import { fail } from "../requests.js";
import {
  cellOf,
  choices,
  describe,
  displacedAt,
  forgetWatchers,
  forWatchers,
  joined,
  learn,
  lineOf,
  roomFor,
} from "./choices.js";
import { company, dismissCompany, offersFor, parties, toggleCompany } from "./company.js";
import { byId, toast, word } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { advice, drawPlanner, mayChange, openAlike, wipe } from "./drawing.js";
import { explain, showExplanation } from "./explaining.js";
import { likeness, PLAYERS_CELL } from "./grouping.js";
import {
  hand,
  isOwnPart,
  linesAt,
  lineWith,
  openLine,
  remember,
  resume,
  sending,
  takeStaleHand,
  takeUpACell,
  weighed,
} from "./hand.js";
import { bringIntoView } from "./marks.js";
import { together } from "./parts.js";
import * as plan from "./plan.js";
import { beforeSending } from "./screen.js";
import { beginText, takeText } from "./text.js";
import { drawUnsaved, handBack } from "./unsaved.js";

const play = byId("play");
let variant = 0;
let shownCell = null;

function draw() {
  if (plan.drawn) {
    hand.opened = openLine() ?? hand.opened;
    takeUpACell();
    if (hand.pane === "offers" && !(sending() && choices().habitats.includes(hand.habitat))) {
      hand.pane = hand.opened ? "order" : "plan";
    }
    if (hand.pane === "like" && openAlike().length < 2) hand.pane = "plan";
    remember();
  }
  drawPlanner();
  if (!plan.drawn) return;
  weigh();
  if (hand.cell && !hand.opened && hand.cell !== shownCell) {
    byId(`cell-${hand.cell}`)?.scrollIntoView({ inline: "center", block: "nearest" });
    bringIntoView(cellOf(hand.cell).home);
  }
  // An open order may have been picked at the far end of the row of cells.
  shownCell = hand.opened ? null : hand.cell;
}

// Asks what else the open order could be, again whenever the plan has changed around it.
async function weigh() {
  const line = openLine();
  const question = line && !line.pending && plan.drawn.open &&
    JSON.stringify([line.order, plan.drawn.revision, choices().habitats]);
  if (!question || question === weighed.question) return;
  weighed.question = question;
  const answer = await plan.ask("weigh", { order: JSON.stringify(line.order) }).catch(() => ({ refusal: true }));
  if (answer.refusal || question !== weighed.question || !plan.drawn) return;
  Object.assign(weighed, answer, { order: line.order });
  drawPlanner();
}

function turnTo(pane, more = {}) {
  // A note that is still unsaved when its order closes is shown to its author, so that the text is not lost.
  if (more.opened !== undefined && hand.typed) {
    const { opened, typed } = hand;
    handBack({ typist: newKey(), opened, typed }, plan.drawn.side, word(openLine() ? "closed" : "gone"));
    hand.typed = null;
  }
  Object.assign(hand, { pane, moving: false }, more);
  byId("toasts").replaceChildren();
  draw();
  byId("sheet").scrollTo(0, 0);
  if (pane !== "plan") byId("pane-title").focus({ preventScroll: true });
}

// Puts another order in the open one's place, with whatever has been typed as its note.
function amend(changes, more = {}) {
  const old = openLine();
  const line = lineOf({ ...old.order, ...changes, ...(hand.typed && { note: hand.typed.text.trim() }) }, {
    standing: old.standing,
    ...more,
  });
  const room = roomFor(line.order, plan.lines().filter((other) => !plan.same(other.order, old.order)));
  Object.assign(hand, { opened: line, typed: null });
  if (!plan.same(line.order, old.order)) plan.change([line, ...room.add], [old, ...room.remove]);
}

function saveNote() {
  const open = openLine();
  if (hand.typed && open && mayChange(open)) amend({}, { success: open.success, risk: open.risk });
}

function close() {
  dismissCompany();
  saveNote();
  const from = hand.pane === "offers" ? `spot-${hand.habitat}` : "sheet";
  turnTo("plan", { opened: null, typed: null });
  byId(from)?.focus({ preventScroll: true });
}

function open(line) {
  dismissCompany();
  saveNote();
  turnTo("order", { opened: line, typed: null });
}

function give(lines, { add, remove }) {
  hand.pane = "plan";
  dismissCompany();
  plan.change([...lines, ...add], remove);
  given(together(lines));
}

function given(line) {
  turnTo("plan", { opened: null, typed: null });
  byId(`spot-${line.order.habitat}`).focus({ preventScroll: true });
  announce(`${word("given", { order: describe(line) })} ${byId("prompt").textContent}`);
}

function pickCell(key) {
  const line = lineWith(key);
  if (line) return open(line);
  if (hand.pane === "offers" && company().length && key !== hand.cell && cellOf(key).home) return pickParty([key]);
  dismissCompany();
  saveNote();
  turnTo(hand.pane === "offers" && !hand.opened ? "offers" : "plan", { cell: key, opened: null, typed: null });
}

// Handles a tap on a habitat. Returns false if the planner has no use for it, so that the tribe's card opens.
function pickHabitat(habitat) {
  const there = !hand.opened && displacedAt(habitat, linesAt(habitat));
  if (there) open(there);
  else if (sending() && choices().habitats.includes(habitat) && !(openLine() && !mayChange(openLine()))) {
    turnTo("offers", { habitat });
  } else return false;
  return true;
}

function pickParty(keys) {
  toggleCompany(keys);
  draw();
}

function pickOffer(key) {
  const sent = sending();
  const { lines, line, barred } = offersFor(sent, hand.habitat).find((offer) => offer.key === key);
  if (barred) return;
  if (!sent.replaces) return give(lines, roomFor(line.order, plan.lines()));
  amend(line.order, { success: line.success, risk: line.risk });
  given(line);
}

const ORDER_ACTIONS = {
  change: () => turnTo("offers", { habitat: openLine().order.habitat }),
  move: () => turnTo("order", { moving: !hand.moving }),
  remove() {
    saveNote();
    const line = openLine();
    turnTo("plan", { opened: null, typed: null, cell: line.order.cells[0] ?? null });
    hand.cell = line.order.cells[0] ?? null;
    plan.change([], [line]);
    byId("sheet").focus({ preventScroll: true });
  },
  restore: () => plan.change([lineOf(hand.opened.order, { standing: hand.opened.standing })]),
  stand() {
    saveNote();
    const lines = hand.pane === "like" ? openAlike().map(({ line }) => line) : [openLine()];
    const marked = lines.map((line) => ({ ...line, standing: !line.standing }));
    hand.like = likeness(marked[0]);
    plan.change(marked, lines);
  },
  // Recalling like orders takes all their cells in hand, so that two more taps give them another order.
  recall() {
    const lines = openAlike().map(({ line }) => line);
    const [first, ...others] = lines.flatMap((line) => line.order.cells);
    turnTo("plan");
    hand.cell = first;
    dismissCompany();
    toggleCompany(others);
    plan.change([], lines);
    byId("sheet").focus({ preventScroll: true });
  },
  disinformation: () => amend({ disinformation: !openLine().order.disinformation }),
  scouting: () => amend({ scouting: !openLine().order.scouting }),
};

// Asks the server only after every change has been sent, since the answer depends on the whole plan.
async function consult(what, fields) {
  saveNote();
  try {
    await plan.flush();
    const answer = await plan.ask(what, fields);
    if (!answer.refusal) return plan.drawn && answer;
    toast("error", answer.refusal);
  } catch {
    fail();
  }
}

async function suggest() {
  const wishes = [...byId("wishes").querySelectorAll(`[data-side=${plan.drawn.side}] select`)];
  const asked = (advice.asked = { variant, ...Object.fromEntries(wishes.map((wish) => [wish.name, wish.value])) });
  const proposal = await consult("suggest", asked);
  if (!proposal || asked !== advice.asked) return;
  Object.assign(advice, proposal);
  if (hand.pane === "suggestion") draw();
  else turnTo("suggestion", { opened: null });
}

const BUTTONS = {
  close,
  undo() {
    dismissCompany();
    saveNote();
    turnTo("plan", { opened: null, typed: null });
    plan.undo();
    announce(word("undone"));
  },
  clear() {
    const going = plan.lines().filter(mayChange);
    plan.change([], going);
    toast("warning", word("cleared", { count: going.length }));
  },
  async repeat() {
    const proposal = await consult("repeat");
    if (!proposal) return;
    turnTo("plan", { opened: null });
    const count = proposal.lines.length;
    if (count) plan.change(proposal.lines);
    toast(proposal.remarks.length ? "warning" : "success", count && word("repeated", { count }), ...proposal.remarks);
  },
  propose() {
    pickCell(PLAYERS_CELL);
    if (hand.opened) ORDER_ACTIONS.move();
  },
  suggest,
  vary: () => suggest(variant += 1),
  take() {
    plan.change(advice.lines.map((line) => ({ ...line, reason: "" })));
    close();
  },
  async "as-text"() {
    const answer = await consult("text");
    if (!answer) return;
    beginText(answer.text);
    turnTo("text", { opened: null });
  },
  async "take-text"() {
    if (await takeText()) close();
  },
  async "explain-offers"() {
    if (forWatchers()) return explain("squads");
    const [{ line }] = offersFor(sending(), hand.habitat);
    const answer = await consult("explain", { order: JSON.stringify(line.order) });
    if (answer) showExplanation(answer.html);
  },
  async "outlook-line"() {
    const answer = await consult("outlook");
    if (!answer) return;
    byId("outlook").innerHTML = answer.html;
    turnTo("outlook", { opened: null });
  },
};

play.addEventListener("click", (event) => {
  const pressed = event.target.closest("button");
  if (!pressed || !plan.drawn) return;
  const { spot, cell, offer, party, join, line, like, leave, do: action } = pressed.dataset;
  if (spot && pickHabitat(spot)) event.preventDefault();
  else if (cell) pickCell(cell);
  else if (offer) pickOffer(offer);
  else if (party) pickParty(parties().find(({ id }) => id === party).keys);
  else if (like) turnTo("like", { like: likeness(plan.lines()[like]), opened: null });
  else if (join) give([joined(sending(), plan.lines()[join]).line], { add: [], remove: [plan.lines()[join]] });
  else if (line) open(plan.lines()[line]);
  else if (leave) amend({ cells: openLine().order.cells.filter((key) => key !== leave) });
  else if (action) ORDER_ACTIONS[action]();
  else BUTTONS[pressed.id]?.();
});

play.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && plan.drawn && hand.pane !== "plan") close();
  const chip = event.target.closest("[data-cell]");
  ({ ArrowLeft: chip?.previousElementSibling, ArrowRight: chip?.nextElementSibling })[event.key]?.focus();
});

byId("note").addEventListener("input", ({ target }) => {
  hand.typed = { text: target.value, over: hand.typed?.over ?? hand.opened.order.note };
  remember();
});
byId("note").addEventListener("change", saveNote);
byId("find-cell").addEventListener("input", drawPlanner);
byId("wishes").addEventListener("change", suggest);

plan.events.addEventListener("changed", draw);

// Nobody is ready for a plan that they have not seen. Sending the waiting changes may end in another plan than the
// one on the screen: one of them may be refused, or the reply may bring a teammate's.
beforeSending.push(async (form) => {
  if (plan.drawn) saveNote();
  const seen = plan.drawn && plan.lines();
  await plan.flush();
  if (!plan.drawn) return true;
  if (seen && !plan.sameOrders(seen.filter(isOwnPart), plan.lines().filter(isOwnPart))) {
    toast("warning", word("changed"));
    return false;
  }
  if (form.elements.side?.value === plan.drawn.side) form.elements.version.value = plan.drawn.revision;
  return true;
});

allowDragging({
  cell: pickCell,
  line: (place) => open(plan.lines()[place]),
  spot: pickHabitat,
});

// What was still being typed when the plans were sealed is shown, so that it can be used elsewhere.
function handBackTyping() {
  // While a round is told or the players watch, a plan may be open and merely out of sight.
  if (!plan.drawn && (byId("pulse").dataset.shared || play.querySelector("[data-beat]"))) return;
  for (const side of ["player", "gm"]) handBack(takeStaleHand(side) ?? {}, side, word("sealed"));
}

function take(page) {
  const read = (id) => {
    const script = page.getElementById(id);
    script?.remove();
    return script && JSON.parse(script.textContent);
  };
  const [before, fresh] = [plan.drawn, read("plan")];
  const turned = fresh?.side !== before?.side || fresh?.round !== before?.round;
  if (turned) {
    if (before) remember();
    wipe();
    dismissCompany();
    forgetWatchers();
  }
  learn("player", read("resistance-choices"));
  learn("gm", read("watcher-choices"));
  plan.receive(fresh);
  if (turned || !fresh) handBackTyping();
  drawUnsaved();
  if (turned && fresh) resume();
  draw();
}

document.addEventListener("merged", ({ detail: page }) => take(page));
take(document);
plan.flush().catch(() => {});
