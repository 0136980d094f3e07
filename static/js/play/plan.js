// The side's plan: what the server last said, and on top of it the changes that have yet to reach it.
import { forget, keep, recall } from "../drafts/vault.js";
import { acting, advance, note } from "../live/pulse.js";
import { wordsOf } from "../requests.js";
import { byId } from "./dom.js";
import { request } from "./sending.js";

const RETRY_MS = 2000;
const OUTBOX = `${byId("play").dataset.address}outbox`;

export const events = new EventTarget();
export let drawn = null; // As operations/web/play/drawing.py gives it, or null while no plan lies open.
const outbox = recall(OUTBOX) ?? [];
let made = []; // This page's changes, for taking back.
let sending = null;

const tell = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
const isHere = ({ side, round }) => side === drawn?.side && round === drawn?.round;
const text = ({ type, habitat, cells, disinformation, scouting, note }) =>
  JSON.stringify([type, habitat, [...cells].sort(), disinformation, scouting, note]);
export const same = (a, b) => text(a) === text(b);

// As the server does it: the first line added takes the place of the first removed.
function applied(lines, { add, remove }) {
  const places = new Map(lines.map((line, place) => [text(line.order), place]));
  const coming = add.filter((line) => !places.has(text(line.order))).map((line) => ({
    ...line,
    by: "",
    pending: true,
  }));
  const after = [...lines];
  for (const line of remove) if (places.has(text(line.order))) after[places.get(text(line.order))] = coming.shift();
  return [...after.filter(Boolean), ...coming];
}

export const lines = () => outbox.filter(isHere).reduce(applied, drawn.plan.lines);
export const canUndo = () => made.length > 0;

export function receive(fresh) {
  if (!fresh || !isHere(fresh)) made = [];
  drawn = fresh;
}

const store = () => (outbox.length ? keep(OUTBOX, outbox) : forget(OUTBOX));

function queue(add, remove) {
  const entry = { side: drawn.side, round: drawn.round, add, remove };
  outbox.push(entry);
  store();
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

// The server's answer, or `{ refusal }`. Throws if it is worth trying again.
export async function ask(what, fields = {}, { side, round } = drawn) {
  const { response, text } = await request(byId("planner").dataset[what], { side, round, ...fields }, {
    Accept: "application/json",
  });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  if (response.headers.get("Content-Type") !== "application/json") {
    return response.ok ? { html: text } : { refusal: wordsOf({ response, text }) ?? response.statusText };
  }
  return response.ok ? JSON.parse(text) : { refusal: JSON.parse(text).words };
}

async function sendFirst() {
  const [entry] = outbox;
  const orders = (lines) => lines.map((line) => line.order);
  const reply = await ask("change", {
    change: JSON.stringify({ add: orders(entry.add), remove: orders(entry.remove) }),
  }, entry);
  outbox.shift();
  store();
  note("offline", false);
  if (reply.drawn && isHere(reply.drawn)) drawn = reply.drawn;
  if (reply.after) advance(reply.before, reply.after);
  if (reply.refusal) {
    made = made.filter((each) => each !== entry);
    tell("refused", { ...entry, words: reply.refusal });
  }
  tell("changed");
}

async function sendAll() {
  while (outbox.length) await acting(sendFirst);
}

// Fulfilled once every change has had its answer.
export function flush() {
  sending ??= sendAll().catch((error) => {
    note("offline", true);
    setTimeout(() => flush().catch(() => {}), RETRY_MS);
    throw error;
  }).finally(() => (sending = null));
  return sending.then(() => outbox.length && flush());
}
