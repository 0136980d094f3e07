// The side's plan: what the server last said, and on top of it the changes that have yet to reach it.
import { newKey } from "../asking.js";
import { sharedList } from "../drafts/vault.js";
import { acting, advance, note } from "../live/pulse.js";
import { wordsOf } from "../requests.js";
import { byId } from "./dom.js";
import { request } from "./sending.js";

const RETRY_MS = 2000;

export const events = new EventTarget();
// This is the data from operations/web/play/drawing.py, or null while no plan is open.
export let drawn = null;
// Any tab may send any change, since the server knows a repeat by its key. The tab that made it has the first try.
const outbox = sharedList(`${byId("play").dataset.address}outbox/`, () => {
  tell("changed");
  flushSoon();
});
let made = []; // The changes made on this page are kept, so that they can be undone.
let sending = null;
let retry;

const tell = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
const isHere = ({ side, round }) => side === drawn?.side && round === drawn?.round;
const text = ({ type, habitat, cells, disinformation, scouting, note }) =>
  JSON.stringify([type, habitat, [...cells].sort(), disinformation, scouting, note]);
const orderOf = (line) => line.order;
export const same = (a, b) => text(a) === text(b);

// An order that a change both adds and removes stays in the plan, and is only `marked` as standing or not.
function sorted({ add, remove }) {
  const [added, removed] = [add, remove].map((lines) => new Set(lines.map(orderOf).map(text)));
  return {
    add: add.filter((line) => !removed.has(text(line.order))),
    remove: remove.filter((line) => !added.has(text(line.order))),
    marked: add.filter((line) => removed.has(text(line.order))),
  };
}

// Applies a change as the server does: the first line added takes the place of the first one removed.
function applied(lines, change) {
  const { add, remove, marked } = sorted(change);
  const places = new Map(lines.map((line, place) => [text(line.order), place]));
  const coming = add.filter((line) => !places.has(text(line.order))).map((line) => ({
    ...line,
    by: "",
    pending: true,
  }));
  const after = [...lines];
  for (const { order, standing } of marked) {
    const place = places.get(text(order));
    if (place !== undefined) after[place] = { ...lines[place], standing, pending: true };
  }
  for (const line of remove) if (places.has(text(line.order))) after[places.get(text(line.order))] = coming.shift();
  return [...after.filter(Boolean), ...coming];
}

export const lines = () => outbox.all().filter(isHere).reduce(applied, drawn.plan.lines);
export const sameOrders = (a, b) => String(a.map(orderOf).map(text).sort()) === String(b.map(orderOf).map(text).sort());
export const canUndo = () => made.length > 0;

export function receive(fresh) {
  if (!fresh || !isHere(fresh)) made = [];
  drawn = fresh;
}

function queue(add, remove) {
  const entry = { key: newKey(), side: drawn.side, round: drawn.round, add, remove };
  outbox.add(entry);
  flush().catch(() => {});
  return entry;
}

export function change(add, remove = []) {
  made.push(queue(add, remove));
  tell("changed");
}

export function undo() {
  const { add, remove } = made.pop();
  queue(remove, add);
  tell("changed");
}

// Returns the server's answer, or `{ refusal }`. Throws if it is worth trying again.
export async function ask(what, fields = {}, { side, round, key } = drawn) {
  const { response, text } = await request(byId("planner").dataset[what], { side, round, ...fields }, {
    Accept: "application/json",
    // Only a change has a key. The server drops a question that is still waiting when the page gives up on it.
    ...(key ? { "Idempotency-Key": key } : { "X-Question": "1" }),
  });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  if (response.headers.get("Content-Type") !== "application/json") {
    return response.ok ? { html: text } : { refusal: wordsOf({ response, text }) ?? response.statusText };
  }
  return response.ok ? JSON.parse(text) : { refusal: JSON.parse(text).words };
}

async function sendFirst() {
  const [entry] = outbox.all();
  if (!entry) return; // Another tab has sent it meanwhile.
  const { add, remove, marked } = sorted(entry);
  const change = JSON.stringify({
    add: add.map(orderOf),
    remove: remove.map(orderOf),
    stand: entry.add.filter((line) => line.standing).map(orderOf),
    halt: marked.filter((line) => !line.standing).map(orderOf),
  });
  const asGiven = [...add, ...remove].some((line) => line.asGiven);
  const reply = await ask("change", { change, ...(asGiven && { as_given: 1 }) }, entry);
  outbox.remove(entry.key);
  note("offline", false);
  document.dispatchEvent(new Event("saved"));
  if (reply.drawn && isHere(reply.drawn)) drawn = reply.drawn;
  if (reply.after) advance(reply.before, reply.after);
  if (reply.refusal) {
    made = made.filter((each) => each.key !== entry.key);
    tell("refused", { ...entry, words: reply.refusal });
  }
  tell("changed");
}

async function sendAll() {
  while (outbox.all().length) await acting(sendFirst);
}

function flushSoon() {
  clearTimeout(retry);
  retry = setTimeout(() => flush().catch(() => {}), RETRY_MS);
}

// Sends the waiting changes. The promise is fulfilled once every change has had its answer.
export function flush() {
  sending ??= sendAll().catch((error) => {
    note("offline", true);
    flushSoon();
    throw error;
  }).finally(() => (sending = null));
  return sending.then(() => outbox.all().length && flush());
}
