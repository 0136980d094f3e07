// Shows the lesson's sentence that fits the plan and the hand, and points at what to tap next. The sentences
// are in templates/lesson/coach.html.
import { byId } from "./dom.js";
import { hand, lineWith } from "./hand.js";
import { drawn } from "./plan.js";

const NEWS_MS = 15000;
const sentence = (holder, step) => holder.querySelector(`[data-step=${step}]`);

function isFollowed({ dataset: { task, taskType, taskHabitat } }) {
  const order = lineWith(task)?.order;
  return order?.type === taskType && order.habitat === taskHabitat;
}

// Returns the sentence to show, and the id of what it asks the player to tap.
function advice() {
  const tasks = [...byId("lesson").querySelectorAll("[data-task]")];
  const cell = hand.opened?.order.cells[0] ?? hand.cell;
  const task = tasks.find(({ dataset }) => dataset.task === cell);
  const { taskType, taskHabitat } = task?.dataset ?? {};
  if (task && hand.pane === "offers") {
    return hand.habitat === taskHabitat
      ? [sentence(task, "pick"), `offer-${taskType}`]
      : [sentence(task, "elsewhere"), `spot-${taskHabitat}`];
  }
  if (hand.pane !== "plan") return [];
  if (task) return [sentence(task, "send"), `spot-${taskHabitat}`];
  const differing = tasks.find((each) => !isFollowed(each));
  return [differing ? sentence(differing, "differs") : sentence(byId("lesson"), "done"), "go"];
}

document.addEventListener("planner-drawn", () => {
  const [shown, target] = drawn?.open ? advice() : [];
  for (const each of byId("lesson").querySelectorAll("[data-step]")) each.hidden = each !== shown;
  for (const each of document.querySelectorAll(".taught")) each.classList.toggle("taught", each.id === target);
  byId(target)?.classList.add("taught");
});

// The page's own poll hears only of the lesson, so the learner's table is asked about separately.
setInterval(async () => {
  if (document.hidden) return;
  const text = await fetch(byId("way-back").dataset.news).then((response) => response.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("way-back");
  if (fresh && fresh.textContent !== byId("way-back").textContent) byId("way-back").replaceWith(fresh);
}, NEWS_MS);
