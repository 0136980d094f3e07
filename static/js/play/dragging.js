// Dragging a cell or an order onto a habitat is the same as tapping the one and then the other.
import { byId } from "./dom.js";

export function allowDragging(pick) {
  const play = byId("play");
  const spotUnder = ({ target }) => dragged && target.closest?.("[data-spot]");
  let dragged = null;

  play.addEventListener("dragstart", ({ target, dataTransfer }) => {
    dragged = target.closest?.("[data-cell], [data-line]") && { ...target.dataset };
    if (dragged) dataTransfer.setData("application/x-order", "");
  });
  play.addEventListener("dragover", (event) => spotUnder(event) && event.preventDefault());
  play.addEventListener("dragenter", (event) => spotUnder(event)?.classList.add("under"));
  play.addEventListener("dragleave", (event) => spotUnder(event)?.classList.remove("under"));
  play.addEventListener("dragend", () => (dragged = null));
  play.addEventListener("drop", (event) => {
    const spot = spotUnder(event);
    if (!spot) return;
    event.preventDefault();
    spot.classList.remove("under");
    if (dragged.cell) pick.cell(dragged.cell);
    else pick.line(dragged.line);
    pick.spot(spot.dataset.spot);
    dragged = null;
  });
}
