// Editing the plan as text. The server parses the text whenever typing pauses.
import { fail } from "../requests.js";
import { choices, habitatName } from "./choices.js";
import { byId, element, fill, toast } from "./dom.js";
import { hand, remember } from "./hand.js";
import { planLine } from "./parts.js";
import * as plan from "./plan.js";

const REST_MS = 250;
const field = byId("plan-text");
let reading = null; // The server's answer, with the text that it is for.
let taken = null;
let timer;

// A mission that is typed goes straight into the plan, whereas a tapped one is put to the vote.
const asGiven = (line) => ({ ...line, asGiven: true });
const isRead = () => Boolean(reading) && reading.text === hand.text?.typed;

async function read() {
  if (!hand.text || !plan.drawn) return;
  const text = hand.text.typed;
  const answer = await plan.ask("text", { text }).catch(() => fail());
  if (!answer || text !== hand.text?.typed) return;
  reading = { text, lines: answer.lines ?? [], problems: answer.problems ?? [answer.refusal], remarks: answer.remarks };
  plan.events.dispatchEvent(new Event("changed"));
}

// `over` is the plan that the text replaces. What a teammate adds meanwhile is no part of it, and stays.
export function beginText(typed) {
  if (!hand.text || hand.text.typed === hand.text.first) {
    hand.text = { typed, first: typed, over: plan.lines() };
  }
  reading = null;
}

export function drawText() {
  const { cells, offers, habitats } = choices();
  const example = `${offers[0].name}, ${habitatName(habitats[0])}`;
  field.placeholder = cells.length ? `${cells.at(-1).name}: ${example}` : example;
  if (field.value !== hand.text.typed) field.value = hand.text.typed;
  if (!reading) read();
  const { lines = [], problems = [], remarks = [] } = reading ?? {};
  fill(byId("read"), lines.map((line, place) => planLine(line, `${place + 1}`, {})));
  const said = (look) => (words) => element("p", { class: `${look} small` }, words);
  fill(byId("text-problems"), [...problems.map(said("bad")), ...remarks.map(said("muted"))]);
  byId("take-text").disabled = !plan.drawn.open || (isRead() && problems.length > 0);
}

// Makes the text the plan. Returns false, and saves nothing, if a line is unclear.
export async function takeText() {
  clearTimeout(timer);
  if (!isRead()) await read();
  if (!isRead() || reading.problems.length) return false;
  const lacks = (lines) => (line) => !lines.some((other) => plan.same(line.order, other.order));
  const [present, over] = [plan.lines(), hand.text.over];
  const add = reading.lines.filter(lacks(over)).filter(lacks(present));
  const remove = over.filter(lacks(reading.lines)).filter((line) => !lacks(present)(line));
  taken = { add, remove, typed: hand.text.typed };
  Object.assign(hand, { text: null, pane: "plan" });
  if (add.length || remove.length) plan.change(add.map(asGiven), remove.map(asGiven));
  // The server's remarks are repeated in a toast, since a quick tap leaves no time to read them below the
  // text.
  if (reading?.remarks?.length) toast("warning", ...reading.remarks);
  return true;
}

field.addEventListener("input", () => {
  hand.text.typed = field.value;
  byId("take-text").disabled = false;
  // An old refusal is cleared, since its toast would cover the button.
  byId("toasts").replaceChildren();
  remember();
  clearTimeout(timer);
  timer = setTimeout(read, REST_MS);
});

// If the change is refused because a teammate was quicker, the text reopens over the plan as they left it.
plan.events.addEventListener("refused", ({ detail: { add, remove } }) => {
  if (!taken || !plan.drawn || !plan.sameOrders(add, taken.add) || !plan.sameOrders(remove, taken.remove)) return;
  Object.assign(hand, { pane: "text", text: { typed: taken.typed, first: null, over: plan.lines() } });
  reading = taken = null;
});
