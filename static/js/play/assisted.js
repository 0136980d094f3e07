// A solo game is scored apart once the advisor has helped, so the first press of Suggest asks before it acts.
const byId = (id) => document.getElementById(id);
let agreed = false;

// This listener captures the click, so that it comes before the planner's.
document.addEventListener("click", (event) => {
  if (event.target.closest("#ask-anyway")) {
    agreed = true;
    byId("ask-first").close();
    byId("suggest").click();
  } else if (event.target.closest("#suggest") && !agreed && document.querySelector("[data-ask-first]")) {
    event.stopPropagation();
    byId("ask-first").showModal();
  }
}, { capture: true });
