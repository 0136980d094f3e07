// A tap on anything with `data-term` fetches its explanation, so the play screen carries none of the texts.
import { fail } from "../requests.js";
import { byId } from "./dom.js";
import { request } from "./sending.js";

const dialog = byId("explanation");

export function showExplanation(html) {
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTo(0, 0);
  dialog.querySelector("button").focus();
}

export async function explain(term, round) {
  document.dispatchEvent(new Event("explaining"));
  const address = `${byId("play").dataset.address}explain/${term}/${round ? `?round=${round}` : ""}`;
  const { response, text } = await request(address, null, { "X-Part": "1" }).catch(() => ({}));
  if (response?.ok) showExplanation(text);
  else fail();
}

document.addEventListener("click", (event) => {
  // Whichever is nearer counts, so a link or a button inside a term keeps its own tap.
  const tapped = event.target.closest("[data-term], a, button, summary, label");
  if (!tapped?.dataset.term || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  explain(tapped.dataset.term, tapped.dataset.term === "losses" && tapped.closest("[data-round]")?.dataset.round);
});
// Tab stops once at each term that is in view. A stop at every figure would make a long plan tedious.
function addStops() {
  const scope = document.activeElement.closest("dialog") ?? document;
  const reached = new Set();
  for (const each of scope.querySelectorAll("[data-term]:not(a, button *)")) {
    if (reached.has(each.dataset.term) || !each.getClientRects().length) continue;
    reached.add(each.dataset.term);
    each.tabIndex = 0;
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Tab") addStops();
  if (event.key !== "Enter" || event.repeat || !event.target.matches("[data-term]:not(a)")) return;
  event.preventDefault();
  event.target.click();
});
// The arrow keys would otherwise turn the beats of a report behind the explanation.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
