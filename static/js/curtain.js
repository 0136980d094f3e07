// Once a tab has shown a page that the whole table may watch, a GM's page stays covered until the GM says so.
// The browser must see to it: Back reaches no server, and the GM's other windows are not being watched.
(() => {
  const root = document.documentElement;
  let { shared } = document.currentScript.dataset;

  function draw() {
    if (shared) sessionStorage.setItem("watched", "yes");
    else root.classList.toggle("curtained", sessionStorage.getItem("watched") === "yes");
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-lift-curtain]")) return;
    sessionStorage.removeItem("watched");
    root.classList.remove("curtained");
  });
  // The play screen turns from a shared page into a secret one, and back, without being loaded.
  document.addEventListener("merging", ({ detail: page }) => {
    shared = page.getElementById("pulse")?.dataset.shared ?? shared;
    root.classList.remove("curtained");
    draw();
  });
  addEventListener("pageshow", draw);
  // The browser may keep the page as it is left, and show that first on the way back.
  addEventListener("pagehide", () => root.classList.toggle("curtained", !shared));
  draw();
})();
