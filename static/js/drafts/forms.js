// Keeps what is typed into any form until the server has saved it, and puts it back when the form returns.
import { firstValueOf, valueOf } from "../live/regions.js";
import { unfold } from "../page.js";
import { forget, keep, recall } from "./vault.js";

const RECEIPT = "saved_draft"; // insurgency/web/unsent.py sets this cookie.
// Hidden fields that say what a form is about.
const SUBJECT = ["round", "step", "do", "unit", "item"];
// A tick that confirms something has to be set anew each time.
const NEVER_KEPT =
  "[type=hidden], [type=password], [type=file], [type=checkbox][required], [readonly], [data-fleeting], button, fieldset";

const touched = new Set();
const sent = new Set();
const offered = new WeakSet();

const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const fieldsOf = (form) => [...form.elements].filter((field) => field.name && !field.matches(NEVER_KEPT));
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const isKept = (form) => form?.matches("main form[method=post]:not([data-fleeting])") && !fieldsOf(form).every(isTick);

function idOf(form) {
  const address = new URL(form.getAttribute("action") ?? "", location).pathname;
  const subject = SUBJECT.map((name) => form.querySelector(`[type=hidden][name=${name}]`)?.value);
  const text = [address, fieldsOf(form)[0].name, ...subject].join();
  return [...text].reduce((hash, sign) => BigInt.asUintN(64, hash * 257n + BigInt(sign.codePointAt(0))), 0n).toString(
    36,
  );
}

// Saves each changed field with its first value, since a refused form comes back with the input as its
// default.
function save(form) {
  const draft = recall(idOf(form)) ?? {};
  for (const field of fieldsOf(form)) {
    const { first = firstValueOf(field) } = draft[nameOf(field)] ?? {};
    if (valueOf(field) === first) delete draft[nameOf(field)];
    else draft[nameOf(field)] = { first, value: valueOf(field), chosen: field.options && field.value };
  }
  if (Object.keys(draft).length) keep(idOf(form), draft);
  else forget(idOf(form));
}

function put(field, { value, chosen }) {
  if (isTick(field)) field.checked = value;
  else field.value = chosen ?? value;
}

function restore(form) {
  const draft = recall(idOf(form)) ?? {};
  const fields = fieldsOf(form).filter((field) => !offered.has(field));
  const lacking = fields.filter((field) => nameOf(field) in draft && draft[nameOf(field)].value !== valueOf(field));
  for (const field of fields) offered.add(field);
  for (const field of lacking) put(field, draft[nameOf(field)]);
  for (const field of lacking) {
    unfold(field);
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
  if (!lacking.length || form.querySelector(".draft-notice")) return;
  const notice = document.getElementById("draft-notice").content.firstElementChild.cloneNode(true);
  // In a secret form the notice goes below the frame's label.
  form.insertBefore(notice, form.querySelector(":scope > .frame-label + *") ?? form.firstChild);
}

// Only a page that has just opened, or that sent the form, takes the receipt. If another tab took it, the sender
// could see the cookie gone before it sees the draft gone, and would put back what is already saved.
function settle({ type }) {
  const saved = document.cookie.match(`(?:^|; )${RECEIPT}=(\\w+)`)?.[1];
  if (saved && (type === "pageshow" || sent.has(saved))) {
    forget(saved);
    document.cookie = `${RECEIPT}=; path=/; max-age=0`;
  }
  [...document.forms].filter(isKept).forEach(restore);
}

function touch({ target, type, isTrusted }) {
  const form = target.form ?? target.closest?.("form");
  if (!isTrusted || !isKept(form)) return;
  touched.add(form);
  if (type === "input") save(form);
}

// The map's editor fills its fields by script, which raises no event. So a form is also saved as it is left.
function saveTouched() {
  for (const form of touched) if (form.isConnected && isKept(form)) save(form);
  touched.clear();
}

for (const type of ["input", "pointerup", "keyup"]) document.addEventListener(type, touch);
for (const type of ["submit", "visibilitychange", "merging"]) document.addEventListener(type, saveTouched, true);
addEventListener("pagehide", saveTouched);

document.addEventListener("formdata", ({ target, formData }) => {
  if (!isKept(target)) return;
  formData.set("draft_id", idOf(target));
  sent.add(idOf(target));
});
document.addEventListener("accepted", ({ target }) => isKept(target) && forget(idOf(target)));
document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-discard]")?.form;
  if (!form) return;
  touched.delete(form);
  forget(idOf(form));
  form.reset();
  target.closest(".draft-notice").remove();
  for (const field of fieldsOf(form)) field.dispatchEvent(new Event("input", { bubbles: true }));
});

// Drafts are put back on `pageshow`, after the page's own scripts have begun to listen for input.
addEventListener("pageshow", settle);
for (const type of ["merged", "htmx:after:settle"]) document.addEventListener(type, settle);
