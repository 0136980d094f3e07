// Draws each [data-chart] from the Plotly figure in the JSON script inside it, in the page's colours.
(() => {
  const figures = new WeakMap();
  // Without showSendToCloud, a button would offer the campaign's secrets to Plotly's cloud.
  const CONFIG = { responsive: true, displaylogo: false, showSendToCloud: false, modeBarButtons: [["toImage", "resetScale2d"]] };

  function draw(box) {
    if (!figures.has(box)) figures.set(box, JSON.parse(box.querySelector("script").textContent));
    const { data, layout } = structuredClone(figures.get(box));
    const style = getComputedStyle(box);
    const look = {
      paper_bgcolor: style.getPropertyValue("--sheet").trim(),
      plot_bgcolor: style.getPropertyValue("--sheet").trim(),
      font: { color: style.color, family: style.fontFamily },
      margin: { t: 10, r: 10, b: 40, l: 35 },
      legend: { orientation: "h", y: -0.18 },
    };
    Plotly.react(box, data, { ...look, ...layout }, CONFIG);
  }

  const drawAll = (root) => root.querySelectorAll?.("[data-chart]").forEach(draw);
  drawAll(document);
  document.addEventListener("htmx:load", ({ target }) => target !== document.body && drawAll(target));
  document.addEventListener("themechange", () => drawAll(document));
})();
