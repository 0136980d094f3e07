// Planning by taps: a habitat and then an operation, for the cell in hand.
import { forget, recall } from "../drafts/vault.js";
import { announce } from "../live/pulse.js";
import { fail } from "../requests.js";
import { cellOf, choices, describe, forgetWatchers, forWatchers, joined, learn, lineOf, offersAt } from "./choices.js";
import { byId, toast, word } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { advice, drawPlanner, mayChange, wipe } from "./drawing.js";
import { hand, linesAt, lineWith, openLine, remember, resume, sending, takeUpACell, weighed } from "./hand.js";
import { bringIntoView } from "./marks.js";
import * as plan from "./plan.js";
import { beforeSending } from "./screen.js";
import { beginText, takeText } from "./text.js";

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
    remember();
  }
  drawPlanner();
  if (!plan.drawn) return;
  weigh();
  if (hand.cell && hand.cell !== shownCell) {
    byId(`cell-${hand.cell}`)?.scrollIntoView({ inline: "center", block: "nearest" });
    bringIntoView(cellOf(hand.cell).home);
  }
  shownCell = hand.cell;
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
  Object.assign(hand, { pane, moving: false }, more);
  byId("toasts").replaceChildren();
  draw();
  byId("sheet").scrollTo(0, 0);
  if (pane !== "plan") byId("pane-title").focus({ preventScroll: true });
}

// Puts another order in the open one's place, with whatever has been typed as its note.
function amend(changes, more = {}, others = { add: [], remove: [] }) {
  const old = openLine();
  const line = lineOf({ ...old.order, ...changes, ...(hand.typed && { note: hand.typed.text.trim() }) }, more);
  Object.assign(hand, { opened: line, typed: null });
  if (!plan.same(line.order, old.order)) plan.change([line, ...others.add], [old, ...others.remove]);
}

function saveNote() {
  const open = openLine();
  if (hand.typed && open && mayChange(open)) amend({}, { success: open.success, risk: open.risk });
}

function close() {
  saveNote();
  const from = hand.pane === "offers" ? `spot-${hand.habitat}` : "sheet";
  turnTo("plan", { opened: null, typed: null });
  byId(from)?.focus({ preventScroll: true });
}

function open(line) {
  saveNote();
  turnTo("order", { opened: line, typed: null });
}

function give(add, remove) {
  hand.pane = "plan";
  plan.change(add, remove);
  given(add[0]);
}

function given(line) {
  byId("first-steps")?.remove();
  turnTo("plan", { opened: null, typed: null });
  byId(`spot-${line.order.habitat}`).focus({ preventScroll: true });
  announce(`${word("given", { order: describe(line) })} ${byId("prompt").textContent}`);
}

function pickCell(key) {
  const line = lineWith(key);
  if (line) return open(line);
  saveNote();
  turnTo(hand.pane === "offers" && !hand.opened ? "offers" : "plan", { cell: key, opened: null, typed: null });
}

// False if the tap is not the planner's, and so shows the tribe's card.
function pickHabitat(habitat) {
  const [there] = forWatchers() && !hand.opened ? linesAt(habitat) : [];
  if (there) open(there);
  else if (sending() && choices().habitats.includes(habitat) && !(openLine() && !mayChange(openLine()))) {
    turnTo("offers", { habitat });
  } else return false;
  return true;
}

function pickOffer(key) {
  const sent = sending();
  const { line, barred } = offersAt(sent, hand.habitat).find((offer) => offer.key === key);
  if (barred) return;
  // A habitat holds one order of the Watchers, so a new one takes its place.
  const displaced = forWatchers()
    ? linesAt(hand.habitat).filter((each) => each.order.habitat !== sent.replaces?.order.habitat)
    : [];
  if (!sent.replaces) return give([line], displaced);
  amend(line.order, { success: line.success, risk: line.risk }, { add: [], remove: displaced });
  given(line);
}

function toggleDisinformation() {
  const { order } = openLine();
  const holders = order.disinformation ? [] : plan.lines().filter((line) => line.order.disinformation);
  const stripped = holders.map((line) => lineOf({ ...line.order, disinformation: false }));
  amend({ disinformation: !order.disinformation }, {}, { add: stripped, remove: holders });
}

const ORDER_ACTIONS = {
  change: () => turnTo("offers", { habitat: openLine().order.habitat }),
  move: () => turnTo("order", { moving: !hand.moving }),
  remove() {
    const line = openLine();
    turnTo("plan", { opened: null, typed: null, cell: line.order.cells[0] ?? null });
    hand.cell = line.order.cells[0] ?? null;
    plan.change([], [line]);
    byId("sheet").focus({ preventScroll: true });
  },
  restore: () => plan.change([lineOf(hand.opened.order)]),
  disinformation: toggleDisinformation,
  scouting: () => amend({ scouting: !openLine().order.scouting }),
};

// Asks once every change is in, since the answer goes by the whole plan.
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
    turnTo("plan", { opened: null, typed: null });
    plan.undo();
    announce(word("undone"));
  },
  clear: () => plan.change([], plan.lines().filter(mayChange)),
  async repeat() {
    const proposal = await consult("repeat");
    if (!proposal) return;
    turnTo("plan", { opened: null });
    const count = proposal.lines.length;
    if (count) plan.change(proposal.lines);
    toast(proposal.remarks.length ? "warning" : "success", count && word("repeated", { count }), ...proposal.remarks);
  },
  suggest,
  vary: () => suggest(variant += 1),
  take() {
    plan.change(advice.lines.map((line) => ({ ...line, reason: "" })));
    byId("first-steps")?.remove();
    close();
  },
  async "as-text"() {
    const answer = await consult("text");
    if (!answer) return;
    beginText(answer.text);
    turnTo("text", { opened: null });
  },
  async "take-text"() {
    if (!(await takeText())) return;
    byId("first-steps")?.remove();
    close();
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
  const { spot, cell, offer, join, line, leave, do: action } = pressed.dataset;
  if (spot && pickHabitat(spot)) event.preventDefault();
  else if (cell) pickCell(cell);
  else if (offer) pickOffer(offer);
  else if (join) give([joined(sending(), plan.lines()[join]).line], [plan.lines()[join]]);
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
plan.events.addEventListener("refused", ({ detail: { add, words } }) => {
  const lost = add.slice(0, 3).flatMap((line) => [word("notGiven", { order: describe(line) }), line.order.note]);
  toast("error", words, ...lost);
});

beforeSending.push(async (form) => {
  if (plan.drawn) saveNote();
  await plan.flush();
  // Nobody is ready for a plan that they have not seen, and this is the one on the screen.
  if (plan.drawn && form.elements.side?.value === plan.drawn.side) form.elements.version.value = plan.drawn.revision;
});

allowDragging({
  cell: pickCell,
  line: (place) => open(plan.lines()[place]),
  spot: pickHabitat,
});

// A note that was still being typed when the plans were sealed is shown, so that it can be used elsewhere.
function handBackNote(side) {
  const name = `${play.dataset.address}hand-${side}`;
  const { typed, opened, round } = recall(name) ?? {};
  if (!typed?.text || round === plan.drawn?.round || play.querySelector("[data-beat]")) return;
  toast("warning", word("notGiven", { order: describe(opened) }), typed.text);
  forget(name);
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
    wipe();
    forgetWatchers();
  }
  learn("player", read("resistance-choices"));
  learn("gm", read("watcher-choices"));
  plan.receive(fresh);
  const { role, shared } = byId("pulse").dataset;
  if (!shared && (turned || !fresh)) handBackNote(role);
  if (turned && fresh) resume();
  draw();
}

document.addEventListener("merged", ({ detail: page }) => take(page));
take(document);
plan.flush().catch(() => {});
