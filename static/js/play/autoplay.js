// In a solo game the result goes from beat to beat by itself, until the player steps in.
import { byId } from "./dom.js";

const OPENING_MS = 900;
// A long round is told more briskly.
const beatMs = (beats) => Math.max(1800, 2900 - 75 * beats);
const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
let held = still, timer, timed;

function schedule() {
  const [beat, hold, sheet] = [document.querySelector("[data-beat]"), byId("hold"), byId("sheet")];
  if (!beat) held = still;
  hold?.setAttribute("aria-pressed", held);
  const due = hold && !held && !document.hidden ? beat.id : null;
  // A refresh of the page must not restart the timer of the same beat.
  if (due === timed) return;
  clearTimeout(timer);
  timed = due;
  if (!due) return;
  const pause = beat.querySelector("[data-lit]") ? beatMs(beat.querySelector("progress").max) : OPENING_MS;
  const next = () => byId("hold") && byId("go").click();
  timer = setTimeout(() => {
    const rest = beat.getBoundingClientRect().bottom - sheet.getBoundingClientRect().bottom;
    if (rest <= 0) return next();
    sheet.scrollBy({ top: rest + 8, behavior: "smooth" });
    timer = setTimeout(next, pause / 2);
  }, pause);
}

function hold(on) {
  held = on;
  schedule();
}

byId("buttons").addEventListener("click", ({ target }) => {
  if (target.closest("#hold")) hold(!held);
  else if (target.closest("#back")) hold(true);
});
// Scrolling or asking about a term pauses the telling, since the player is reading.
document.addEventListener("explaining", () => hold(true));
for (const name of ["wheel", "touchmove"]) byId("sheet").addEventListener(name, () => hold(true), { passive: true });
for (const name of ["merged", "visibilitychange"]) document.addEventListener(name, schedule);
schedule();
