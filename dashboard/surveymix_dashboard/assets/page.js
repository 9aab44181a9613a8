// A browser that translates a page sends its text, answers included, to an outside service.
document.documentElement.translate = false;

// Plotly's toolbar saves in one format only, and a button for a second cannot be declared from Python.
document.onpointerover = ({ target }) => {
  const chart = target.closest?.(".js-plotly-plot");
  const toolbar = chart?.querySelector(".modebar");
  if (!toolbar || toolbar.querySelector(".save-chart")) return;
  const group = Object.assign(document.createElement("div"), { className: "modebar-group" });
  for (const [format, scale] of [["svg", 1], ["png", 3]]) {
    const button = Object.assign(document.createElement("button"), {
      className: "modebar-btn save-chart",
      textContent: `↓${format.toUpperCase()}`,
      onclick: () => {
        const { filename } = chart._context.toImageButtonOptions;
        Plotly.downloadImage(chart, { format, scale, filename, width: null, height: null });
      },
    });
    group.append(button);
  }
  toolbar.prepend(group);
  // With the lasso in hand, Streamlit would ignore a click on one point.
  chart.on("plotly_click", ({ points: [{ customdata }] }) => {
    if (chart.layout.dragmode === "lasso") chart.emit("plotly_selected", { points: [{ customdata, data: {} }] });
  });
};
