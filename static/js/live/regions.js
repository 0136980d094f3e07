// Merges a fresh copy of the page into this one, region by region, and spares whatever is in use.
const REGIONS = "[data-live][id]";
export const FIELDS = "input:not([type=hidden]), select, textarea";
const TYPING = "input:not([type=checkbox], [type=radio], [type=submit], [type=button]), select, textarea";

// A merge names this element as the source of its swaps, so that forms.js can tell them from a form's own.
export const source = document.getElementById("connection");
const served = new Map(); // Each region's HTML as the server sent it, by its id.
export const sent = new WeakMap(); // Each field's value when its form was last accepted.
let held = []; // The ids of regions that are out of date but in use.

export const within = (
  root,
  selector,
) => [...(root.matches(selector) ? [root] : []), ...root.querySelectorAll(selector)];

export function valueOf(field) {
  if (field.options) return [...field.options].map((option) => option.selected).join();
  return ["checkbox", "radio"].includes(field.type) ? field.checked : field.value;
}

// Resetting a copy lets the browser say what an untouched select, colour or range would hold.
export function firstValueOf(field) {
  const form = document.createElement("form");
  const copy = form.appendChild(field.cloneNode(true));
  form.reset();
  return valueOf(copy);
}

const isChanged = (field) => valueOf(field) !== (sent.has(field) ? sent.get(field) : firstValueOf(field));

function inUse(region) {
  const focused = document.activeElement;
  return (
    (region.contains(focused) && focused.matches(TYPING) && !focused.readOnly) ||
    // A region under a finger (:active) is in use too, since changing it would send the tap elsewhere.
    within(region, "[data-unsent], [data-sending], .htmx-request, form .errorlist, :active").length > 0 ||
    within(region, FIELDS).some(isChanged)
  );
}

export const anyFreed = () => held.map((id) => document.getElementById(id)).some((region) => region && !inUse(region));
export const forgetHeld = () => (held = []);

// The CSRF token is left out of the comparison, since it is masked anew in every response.
const signature = (region) => region.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w*"/g, "");

function remember(root) {
  for (const region of within(root, REGIONS)) served.set(region.id, signature(region));
}

export function forgetAround(target) {
  for (const region of document.querySelectorAll(REGIONS)) {
    if (region.contains(target) || target.contains(region)) served.delete(region.id);
  }
}

function purpose(control) {
  const own = ["href", "formaction", "name", "value", "aria-label"].map((name) => control.getAttribute(name));
  const acts = control.matches("a, button, input, summary");
  return acts ? [control.textContent.trim(), control.form?.getAttribute("action"), ...own].join() : "";
}

function morph(region, twin, asked) {
  const focused = region.contains(document.activeElement) && document.activeElement;
  const before = focused && purpose(focused);
  remember(twin);
  if (!asked) within(twin, "[autofocus]").forEach((eager) => eager.removeAttribute("autofocus"));
  // A new step empties the region first, so that nothing stays unfolded from the step before.
  if (twin.dataset.step !== region.dataset.step) region.replaceChildren();
  htmx.swap({ text: twin.outerHTML, target: region, swap: "outerMorph", sourceElement: source });
  // A field that was ever touched keeps its value until it is reset.
  for (const field of within(region, FIELDS)) sent.delete(field);
  for (const form of within(region, "form")) form.reset();
  // Focus must not stay on a button that has become another, where the next Enter would do something else.
  if (focused && (focused !== document.activeElement || purpose(focused) !== before)) {
    const heir = focused.isConnected && (asked || purpose(focused) === before) ? focused : region;
    if (heir === region && !region.hasAttribute("tabindex")) region.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
}

// On a slow line, news can come before the page's other scripts, which would then never hear of it.
let scriptsHaveRun = false;
document.addEventListener("DOMContentLoaded", () => scriptsHaveRun = true);

// `asked` is for the answer to the reader's own action, which replaces even what they were using.
export function merge(page, asked = false) {
  if (!scriptsHaveRun) return document.addEventListener("DOMContentLoaded", () => merge(page, asked));
  held = [];
  document.dispatchEvent(new CustomEvent("merging", { detail: page }));
  for (const region of document.querySelectorAll(REGIONS)) {
    const twin = page.getElementById(region.id);
    if (!region.isConnected || !twin || signature(twin) === served.get(region.id)) continue;
    // A region in use is spared only within one step, since a form for a past step can no longer be sent.
    if (!asked && twin.dataset.step === region.dataset.step && inUse(region)) held.push(region.id);
    else morph(region, twin, asked);
  }
  document.dispatchEvent(new CustomEvent("merged", { detail: page }));
}

remember(document.body);
