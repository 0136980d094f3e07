// Keeps a campaign page up to date without wiping what someone is typing. See "Live pages" in docs/look.md.
(() => {
  const HOLD_SECONDS = 25;
  const PATIENCE_MS = 15000;
  const PACE_MS = 1000;
  // A browser opens six connections to a host, and clicks need some of them.
  const HOLDING_TABS = 3;
  const REGIONS = "[data-live][id]";
  const FIELDS = "input:not([type=hidden]), select, textarea";
  const TYPING = "input:not([type=checkbox], [type=radio], [type=submit], [type=button]), select, textarea";
  const announcer = document.getElementById("announcer");
  const connection = document.getElementById("connection");
  const pulse = document.getElementById("pulse");
  const tabs = new BroadcastChannel("live");

  const served = new Map(); // Each region's HTML as the server sent it, by its id.
  const sent = new WeakMap(); // Each field's value when its form was last accepted.
  let held = []; // The ids of regions that are out of date but in use.
  let behind = false;
  let unannounced = false;
  let fetching = false;
  let stopped = false;
  let failures = 0;
  let waiting = new AbortController();

  const within = (root, selector) => [...(root.matches(selector) ? [root] : []), ...root.querySelectorAll(selector)];
  const interrupt = () => waiting.abort();

  function note(name, shown) {
    connection.querySelector(`[data-note=${name}]`).hidden = !shown;
  }

  function stop() {
    stopped = true;
    interrupt();
    note("offline", false);
    note("stopped", true);
  }

  // Forms in use

  function valueOf(field) {
    if (field.options) return [...field.options].map((option) => option.selected).join();
    return ["checkbox", "radio"].includes(field.type) ? field.checked : field.value;
  }

  // Resetting a copy lets the browser say what an untouched select, colour or range would hold.
  function firstValueOf(field) {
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
      // Changing what is under a finger would send the tap elsewhere.
      within(region, "[data-unsent], [data-sending], .htmx-request, form .errorlist, :active").length > 0 ||
      within(region, FIELDS).some(isChanged)
    );
  }

  const anyFreed = () => held.map((id) => document.getElementById(id)).some((region) => region && !inUse(region));

  // Merging a fresh page

  // The CSRF token is masked anew in every response.
  const signature = (region) => region.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w*"/g, "");

  function remember(root) {
    for (const region of within(root, REGIONS)) served.set(region.id, signature(region));
  }

  function purpose(control) {
    const own = ["href", "formaction", "name", "value", "aria-label"].map((name) => control.getAttribute(name));
    const acts = control.matches("a, button, input, summary");
    return acts ? [control.textContent.trim(), control.form?.getAttribute("action"), ...own].join() : "";
  }

  function morph(region, twin) {
    const focused = region.contains(document.activeElement) && document.activeElement;
    const before = focused && purpose(focused);
    remember(twin);
    for (const eager of within(twin, "[autofocus]")) eager.removeAttribute("autofocus");
    htmx.swap({ text: twin.outerHTML, target: region, swap: "outerMorph", sourceElement: connection });
    // A field that was ever touched keeps its value until it is reset.
    for (const field of within(region, FIELDS)) sent.delete(field);
    for (const form of within(region, "form")) form.reset();
    // Focus must not stay on a button that has become another, where the next Enter would do something else.
    if (focused && (focused !== document.activeElement || purpose(focused) !== before)) {
      const heir = focused.isConnected && purpose(focused) === before ? focused : region;
      if (heir === region && !region.hasAttribute("tabindex")) region.tabIndex = -1;
      heir.focus({ preventScroll: true });
    }
  }

  function merge(page) {
    held = [];
    for (const region of document.querySelectorAll(REGIONS)) {
      const twin = page.getElementById(region.id);
      if (!region.isConnected || !twin || signature(twin) === served.get(region.id)) continue;
      if (inUse(region)) held.push(region.id);
      else morph(region, twin);
    }
  }

  // Asking the server

  const pageUrl = () => document.querySelector("[data-page]")?.dataset.page || location.pathname + location.search;
  const isSignIn = (response) => new URL(response.url).pathname === "/accounts/login/";

  // The reply's text, or nothing once this reader is turned away. Throws if it is worth trying again.
  async function ask(url, options, patience, asking = new AbortController()) {
    const timer = setTimeout(() => asking.abort(new Error("No answer")), patience);
    try {
      // Through the cache, a second tab's poll would wait for the first's.
      const response = await fetch(url, { ...options, cache: "no-store", signal: asking.signal });
      if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
      if ([0, 401, 403, 404].includes(response.status) || isSignIn(response)) return stop();
      return response.ok ? await response.text() : "";
    } finally {
      clearTimeout(timer);
    }
  }

  async function refresh() {
    const url = pageUrl();
    [behind, fetching, held] = [false, true, []];
    const text = await ask(url, { headers: { "X-Live": "1" } }, PATIENCE_MS)
      .catch((error) => {
        behind = true;
        throw error;
      })
      .finally(() => (fetching = false));
    // The reader has acted meanwhile, so this copy may be older than the screen.
    behind ||= url !== pageUrl();
    if (!text || behind) return;
    const page = new DOMParser().parseFromString(text, "text/html");
    const fresh = page.getElementById("pulse")?.dataset;
    // Only a reload draws the frame of another seat, and nobody may be shown its secrets unasked.
    if (fresh && fresh.role !== pulse.dataset.role) return stop();
    if (fresh) pulse.dataset.seen = fresh.seen;
    // A new node, so that the same sentence twice is read twice.
    if (fresh && unannounced) announcer.replaceChildren(new Text(fresh.announce));
    unannounced = false;
    merge(page);
  }

  async function poll() {
    // After a failure, a quick answer takes the note away.
    const seconds = mayHold() && !failures ? HOLD_SECONDS : 0;
    const options = { headers: { Prefer: `wait=${seconds}` }, redirect: "manual" };
    const url = `${pulse.dataset.poll}?seen=${pulse.dataset.seen}`;
    const news = await ask(url, options, seconds * 1000 + PATIENCE_MS, waiting);
    if (!news) return;
    pulse.dataset.seen = JSON.parse(news).revision;
    behind = unannounced = true;
    pulse.dispatchEvent(new Event("news", { bubbles: true }));
  }

  const rest = (ms) =>
    new Promise((resolve) => {
      waiting.signal.addEventListener("abort", resolve);
      if (ms !== undefined) setTimeout(resolve, ms);
    });

  async function keepLive() {
    while (!stopped) {
      waiting = new AbortController();
      tellTabs();
      const due = performance.now() + PACE_MS;
      if (document.hidden) {
        await rest();
        continue;
      }
      const polling = !behind && !anyFreed();
      try {
        await (polling ? poll() : refresh());
        failures = 0;
      } catch (error) {
        if (error.name === "AbortError") continue;
        failures += 1;
      }
      // Leaving a page cuts its poll off too, which is no reason for a note.
      note("offline", failures > 1 && !stopped);
      if (waiting.signal.aborted) continue;
      if (failures) await rest(PACE_MS * (1 + Math.random()));
      else if (polling && !behind) await rest(due - performance.now());
    }
    tellTabs();
  }

  // Other tabs. Those shown last hold their polls, and the rest ask once a second.

  const tab = Math.random();
  const newer = new Map(); // The tabs shown since this one was, and when each was last heard from.
  let shownAt = Date.now() + tab;

  function mayHold() {
    const since = Date.now() - HOLD_SECONDS * 1000 - PATIENCE_MS;
    return [...newer.values()].filter((heardAt) => heardAt > since).length < HOLDING_TABS;
  }

  function tellTabs(shown = !document.hidden && !stopped) {
    tabs.postMessage({ tab, shownAt: shown ? shownAt : 0 });
  }

  // The page's own htmx requests

  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (ctx.request.method === "GET" || !["submit", "click"].includes(ctx.sourceEvent?.type)) return;
    const form = ctx.request.form;
    ctx.sentValues = form ? within(form, FIELDS).map((field) => [field, valueOf(field)]) : [];
  });

  document.addEventListener("htmx:after:request", (event) => {
    const { response, request, sentValues } = event.detail.ctx;
    // The sign-in page must not take the place of a form and its input.
    if (isSignIn(response.raw)) {
      event.preventDefault();
      return stop();
    }
    if (!sentValues || response.status >= 400) return;
    if (fetching) behind = true;
    for (const [field, value] of sentValues) sent.set(field, value);
    request.form?.removeAttribute("data-unsent");
  });

  document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
    for (const task of tasks) task.ctx = ctx;
  });

  document.addEventListener("htmx:after:settle", ({ target, detail: { task } }) => {
    const { sourceElement, sourceEvent, request, response } = task.ctx;
    if (sourceElement === connection || !target.matches) return;
    for (const region of document.querySelectorAll(REGIONS)) {
      if (region.contains(target) || target.contains(region)) served.delete(region.id);
    }
    // A form drawn again around the reader's input looks untouched, but that input is still unsent.
    const previewed = request.method === "GET" && sourceEvent?.target?.matches?.(FIELDS);
    if (response.status !== 422 && !previewed) return;
    const id = sourceElement.closest("form")?.getAttribute("id");
    const form = (id && document.getElementById(id)) || target.closest("form") || target.querySelector("form");
    if (form && target.querySelector(FIELDS)) form.setAttribute("data-unsent", "");
  });

  document.addEventListener("reset", ({ target }) => target.removeAttribute("data-unsent"));

  // Signing out leads to a page with no pulse. The other tabs then find out at once.
  if (!pulse) return tabs.postMessage({ askAgain: true });

  tabs.addEventListener("message", ({ data }) => {
    const mayHaveHeld = mayHold();
    if (data.shownAt > shownAt) newer.set(data.tab, Date.now());
    else newer.delete(data.tab);
    if (data.askAgain || (mayHaveHeld && !mayHold())) interrupt();
  });
  document.addEventListener("visibilitychange", () => {
    shownAt = Date.now() + tab;
    newer.clear();
    interrupt();
  });
  addEventListener("pagehide", () => tellTabs(false));
  for (const name of ["online", "offline"]) addEventListener(name, interrupt);
  setInterval(() => anyFreed() && interrupt(), 250);

  remember(document.body);
  keepLive();
})();
