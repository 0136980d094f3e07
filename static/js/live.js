// Keeps a campaign page up to date without wiping what someone is typing. See "Live pages" in docs/look.md.
(() => {
  const TIMEOUT_MS = 10000;
  const FAILURE_SHOWN_MS = 8000;
  const REGIONS = "[data-live][id]";
  const FIELDS = "input:not([type=hidden]), select, textarea";
  const TYPING = "input:not([type=checkbox], [type=radio], [type=submit], [type=button]), select, textarea";
  const FOCUSABLE = "a[href], button, summary, input, select, textarea, [tabindex]";
  const announcer = document.getElementById("announcer");
  const connection = document.getElementById("connection");

  const served = new WeakMap(); // Each region's HTML as the server sent it, before scripts and clicks changed it.
  const sent = new WeakMap(); // Each field's value when its form was last accepted.
  const toggled = new WeakSet(); // The <details> that the reader opened or closed.
  let held = []; // The ids of regions that are out of date but in use.
  let behind = false;
  let unannounced = false;
  let fetching = false;
  let stopped = false;
  let failureTimer;

  const pulse = () => document.getElementById("pulse");
  const role = pulse()?.dataset.role;
  const within = (root, selector) => [...(root.matches(selector) ? [root] : []), ...root.querySelectorAll(selector)];

  function note(name, shown) {
    connection.querySelector(`[data-note=${name}]`).hidden = !shown;
  }

  function stop() {
    stopped = true;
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
      within(region, "[data-unsent], [data-sending], .htmx-request, form .errorlist").length > 0 ||
      within(region, FIELDS).some(isChanged)
    );
  }

  // Replacing a region

  // The CSRF token is masked anew in every response.
  const signature = (region) => region.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w*"/g, "");

  function remember(root) {
    for (const region of within(root, REGIONS)) served.set(region, signature(region));
  }

  function identity(element) {
    const label = (element.matches("details") ? element.querySelector("summary") : element)?.textContent.trim();
    const place = element.parentElement?.closest("[id]")?.id;
    return element.id || [place, element.tagName, label, element.getAttribute("href"), element.name].join("|");
  }

  // An element's counterpart in the fresh region: the one that reads the same, else the one in its place.
  function counterpart(element, region, twin, selector) {
    const [before, after] = [within(region, selector), within(twin, selector)];
    const alike = (other) => identity(other) === identity(element);
    const inPlace = before.length === after.length ? after[before.indexOf(element)] : undefined;
    return after.filter(alike)[before.filter(alike).indexOf(element)] ?? (element.id ? undefined : inPlace);
  }

  function replace(region, twin) {
    remember(twin);
    for (const details of within(region, "details")) {
      const fresh = (details.open || toggled.has(details)) && counterpart(details, region, twin, "details");
      if (!fresh) continue;
      fresh.open = details.open;
      toggled.add(fresh);
    }
    const scrolled = within(region, "[role=region]")
      .filter((box) => box.scrollLeft || box.scrollTop)
      .map((box) => [counterpart(box, region, twin, "[role=region]"), box.scrollLeft, box.scrollTop]);
    const focused = region.contains(document.activeElement) && document.activeElement;
    let heir = focused && counterpart(focused, region, twin, FOCUSABLE);
    // Focus must not slip onto a different button, where the next Enter would do something else.
    if (focused && (!heir || identity(heir) !== identity(focused))) {
      heir = twin;
      twin.tabIndex = -1;
    }

    region.replaceWith(twin);
    htmx.process(twin);
    for (const [box, left, top] of scrolled) box?.scrollTo(left, top);
    if (heir) heir.focus({ preventScroll: true });
    htmx.trigger(twin, "htmx:load", { elt: twin });
  }

  function merge(page) {
    held = [];
    for (const region of document.querySelectorAll(REGIONS)) {
      const twin = page.getElementById(region.id);
      if (!region.isConnected || !twin || signature(twin) === served.get(region)) continue;
      // Replacing what is under a finger would swallow the tap.
      if (inUse(region) || region.matches(":active")) held.push(region.id);
      else replace(region, twin);
    }
  }

  // Fetching the page

  // The page's own pulse knows what the poll does not: the news in words, and how soon to ask again.
  function takePulse(twin) {
    if (!twin || !pulse()) return;
    // A new node, so that the same sentence twice is read twice.
    if (unannounced) announcer.replaceChildren(new Text(twin.dataset.announce));
    unannounced = false;
    if (["hx-get", "hx-trigger"].every((name) => twin.getAttribute(name) === pulse().getAttribute(name))) return;
    pulse().replaceWith(twin);
    htmx.process(twin);
  }

  function receive(_source, { xhr }) {
    if ([403, 404].includes(xhr.status)) return stop();
    if (xhr.status >= 500) behind = true;
    // `behind` again means that something changed meanwhile, and this copy may be older than the screen.
    if (xhr.status !== 200 || behind) return;
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const twin = page.getElementById("pulse");
    // Only a reload draws the frame of another seat, and nobody may be shown its secrets unasked.
    if (twin && twin.dataset.role !== role) return stop();
    takePulse(twin);
    merge(page);
  }

  async function catchUp() {
    const freed = held.map((id) => document.getElementById(id)).some((region) => region && !inUse(region));
    if (!(behind || freed) || fetching || stopped || document.hidden) return;
    const url = document.querySelector("[data-page]")?.dataset.page || location.pathname + location.search;
    [behind, fetching] = [false, true];
    try {
      await htmx.ajax("GET", url, { source: connection, headers: { "X-Live": "1" }, handler: receive });
    } catch {
      behind = true;
    } finally {
      fetching = false;
    }
  }

  // Polling

  const isPoll = ({ detail }) => detail.requestConfig?.elt.id === "pulse";
  const isRefresh = ({ detail }) => detail.requestConfig?.elt === connection;

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (isPoll(event) && (stopped || document.hidden)) event.preventDefault();
    if (isPoll(event) || isRefresh(event)) event.detail.xhr.timeout = TIMEOUT_MS;
  });

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, requestConfig } = event.detail;
    // The sign-in page must not take the place of a form and its input.
    if (!isPoll(event) && new URL(xhr.responseURL).pathname === "/accounts/login/") {
      event.preventDefault();
      return stop();
    }
    if (!isPoll(event)) return;
    const redirected =
      xhr.getResponseHeader("HX-Redirect") ||
      new URL(xhr.responseURL).pathname !== new URL(requestConfig.path, location.href).pathname;
    if (redirected || [401, 403, 404].includes(xhr.status)) {
      event.preventDefault();
      return stop();
    }
    note("offline", xhr.status >= 500);
    if (xhr.status === 204) catchUp();
  });

  document.addEventListener("htmx:load", ({ target }) => {
    if (target.id !== "pulse" || !target.hasAttribute("data-changed")) return;
    behind = unannounced = true;
    catchUp();
  });

  document.addEventListener("visibilitychange", () => {
    const url = pulse()?.getAttribute("hx-get");
    if (url && !document.hidden) htmx.ajax("GET", url, { source: pulse() }).catch(() => {});
  });

  for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(name, (event) => {
      if (isPoll(event)) return note("offline", !stopped);
      if (isRefresh(event)) return;
      note("failed", true);
      clearTimeout(failureTimer);
      failureTimer = setTimeout(() => note("failed", false), FAILURE_SHOWN_MS);
    });
  }

  // The page's own htmx requests

  document.addEventListener("htmx:beforeSend", (event) => {
    const { elt, xhr, requestConfig } = event.detail;
    if (requestConfig.verb === "get" || !["submit", "click"].includes(requestConfig.triggeringEvent?.type)) return;
    const form = elt.closest("form");
    const values = form ? within(form, FIELDS).map((field) => [field, valueOf(field)]) : [];
    xhr.addEventListener("load", () => {
      if (xhr.status >= 400) return;
      if (fetching) behind = true;
      for (const [field, value] of values) sent.set(field, value);
      form?.removeAttribute("data-unsent");
      note("failed", false);
    });
  });

  document.addEventListener("htmx:afterSwap", (event) => {
    const { target, detail } = event;
    if (isPoll(event)) return;
    for (let box = target.closest(REGIONS); box; box = box.parentElement.closest(REGIONS)) served.delete(box);
    // A form drawn again around the reader's input looks untouched, but that input is still unsent.
    const previewed = detail.requestConfig?.verb === "get" && detail.requestConfig.triggeringEvent?.target?.matches?.(FIELDS);
    if (detail.xhr?.status !== 422 && !previewed) return;
    const id = detail.requestConfig.elt.closest("form")?.getAttribute("id");
    const form = (id && document.getElementById(id)) || target.closest("form") || target.querySelector("form");
    if (form && target.querySelector(FIELDS)) form.setAttribute("data-unsent", "");
  });

  document.addEventListener("reset", ({ target }) => target.removeAttribute("data-unsent"));
  document.addEventListener("click", ({ target }) => {
    const summary = target.closest("summary");
    if (summary) toggled.add(summary.parentElement);
  });

  remember(document.body);
})();
