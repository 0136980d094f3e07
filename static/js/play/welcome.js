// The welcome cards work without this script. With it they count as seen at once, and close in place.
import { byId } from "./dom.js";
import { request } from "./sending.js";

const dialog = byId("welcome");

if (dialog) {
  dialog.close();
  dialog.showModal();
  dialog.querySelector(".primary").focus();
  request(dialog.querySelector("form").action, {}, { "X-Part": "1" }).catch(() => {});
  dialog.addEventListener("close", () => dialog.open || dialog.remove());
  dialog.addEventListener("click", (event) => {
    const pressed = event.target.closest("a, button:not([name=lesson])");
    if (!pressed) return;
    event.preventDefault();
    if (!pressed.hash) return dialog.close();
    const card = dialog.querySelector(pressed.hash);
    card.scrollIntoView({ block: "nearest", inline: "center" });
    card.querySelector(".primary").focus({ preventScroll: true });
  });
}
