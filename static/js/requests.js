// What every htmx request does: it is sent once, its reply is the newest, and a failure is put into words.
import { fetchOnce, fetchPatiently } from "./asking.js";

const FAILURE_SHOWN_MS = 8000;
const failed = document.querySelector("[data-note=failed]");
const latest = new WeakMap(); // The last request under each hx-sync that replaces.
const here = () => location.pathname + location.search;
let shownPath = here();
let failureTimer;

const on = (name, listener) => document.addEventListener(`htmx:${name}`, (event) => listener(event.detail.ctx, event));
const isPress = (ctx) => ctx.request.method === "POST" && ["submit", "click"].includes(ctx.sourceEvent?.type);

// The token is read from the cookie, as a sign-in in another tab changes it. X-Seat tells the server whose
// page this is.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

// Without words from the server, only the reply may have been lost, and the request may have acted. A page that was
// kept for the host's sleep knows why its requests fail.
export function fail(words = document.querySelector("[data-kept]")?.dataset.asleep ?? "") {
  failed.textContent = words ? `${words.trim()} ${failed.dataset.refused}` : failed.dataset.unanswered;
  failed.hidden = false;
  clearTimeout(failureTimer);
  failureTimer = setTimeout(() => (failed.hidden = true), FAILURE_SHOWN_MS);
}

// Returns the server's own words for a failure, from plain text or from an error page.
export function wordsOf({ response, text }) {
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) return text;
  return new DOMParser().parseFromString(text, "text/html").querySelector(".dead-end .lede")?.textContent;
}

// A second submit is dropped, since htmx would queue it behind the first.
on("config:request", (ctx, event) => {
  if (isPress(ctx) && ctx.sourceElement.hasAttribute("data-sending")) event.preventDefault();
});

on("before:request", (ctx) => {
  ctx.fetch = isPress(ctx) ? fetchOnce : fetchPatiently;
  if (isPress(ctx)) ctx.sourceElement.setAttribute("data-sending", "");
  // Once it has replaced one request, htmx loses track of the next, whose reply could then come last.
  const sync = ctx.sourceElement.closest("[hx-sync], [hx-sync\\:inherited]");
  if (!sync || ctx.queueStrategy !== "replace") return;
  latest.get(sync)?.request.abort();
  latest.set(sync, ctx);
});

on("after:request", (ctx, event) => {
  const { status } = ctx.response;
  if (status >= 400 && status !== 422) {
    event.preventDefault();
    fail(wordsOf(ctx));
  } else if (isPress(ctx)) failed.hidden = true;
});

// A preview is aborted when a newer one replaces it. A press is aborted when htmx has waited too long for its answer.
on("error", (ctx, event) => {
  if (event.detail.error?.name !== "AbortError" || (ctx && isPress(ctx))) fail();
});
on("finally:request", (ctx) => isPress(ctx) && ctx.sourceElement.removeAttribute("data-sending"));

// Going back from an anchor must not reload the page under a half-filled form.
on("after:history:update", () => (shownPath = here()));
on("before:history:restore", (_ctx, event) => here() === shownPath && event.preventDefault());
