// The table screen has nobody at its keyboard: long lists turn their own pages.
(() => {
  const PAGE_MS = 8000;
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";

  setInterval(() => {
    for (const list of document.querySelectorAll("[data-rolling]:not(:hover, :focus-within)")) {
      const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
      list.scrollTo({ top: atEnd ? 0 : list.scrollTop + list.clientHeight * 0.75, behavior });
    }
  }, PAGE_MS);

  const button = document.querySelector("[data-full-screen]");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => document.documentElement.requestFullscreen().catch(() => {}));
})();
