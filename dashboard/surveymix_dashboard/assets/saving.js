// Gives every chart an SVG and a PNG button when the pointer first comes over it.

const PNG_SCALE = 3;

function buttons(className, save) {
  const group = Object.assign(document.createElement("div"), { className });
  for (const format of ["svg", "png"]) {
    const button = { className: "modebar-btn save-chart", textContent: `↓${format.toUpperCase()}` };
    group.append(Object.assign(document.createElement("button"), button, { onclick: () => save(format) }));
  }
  return group;
}

// Plotly's toolbar saves in one format only, and a button for a second cannot be declared from Python.
function equipPlot(chart) {
  const save = (format) => {
    const { filename } = chart._context.toImageButtonOptions;
    const scale = format === "png" ? PNG_SCALE : 1;
    Plotly.downloadImage(chart, { format, scale, filename, width: null, height: null });
  };
  chart.querySelector(".modebar")?.prepend(buttons("modebar-group", save));
  // With the lasso in hand, Streamlit would ignore a click on one point.
  chart.on("plotly_click", ({ points: [{ customdata }] }) => {
    if (chart.layout.dragmode === "lasso") chart.emit("plotly_selected", { points: [{ customdata, data: {} }] });
  });
}

// Bars and heat maps are HTML. They are traced into plain rectangles and text, which Word and PowerPoint can read.
function traced(chart) {
  const frame = chart.getBoundingClientRect();
  const make = (tag, attributes, ...children) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  };
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colour, opacity = 1) => {
    pixel.reset();
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const [r, g, b, a] = pixel.getImageData(0, 0, 1, 1).data;
    return { fill: `rgb(${r},${g},${b})`, "fill-opacity": (a / 255) * opacity };
  };
  const shapes = [];
  for (const element of chart.querySelectorAll(":not(button)")) {
    const [look, box] = [getComputedStyle(element), element.getBoundingClientRect()];
    const place = { x: box.x - frame.x, y: box.y - frame.y, width: box.width, height: box.height };
    const ground = paint(look.backgroundColor, look.opacity);
    if (ground["fill-opacity"]) shapes.push(make("rect", { ...place, ...ground }));
    for (const { box, text } of [...element.childNodes].filter((node) => node instanceof Text).flatMap(lines)) {
      const at = { x: box.x - frame.x, y: box.y - frame.y + 0.77 * box.height };
      const type = { "font-size": look.fontSize, "font-weight": look.fontWeight, textLength: box.width };
      shapes.push(make("text", { ...at, ...type, ...paint(look.color) }, text));
    }
  }
  const size = { width: frame.width + 16, height: frame.height + 16 };
  const page = getComputedStyle(chart.closest(".stApp"));
  const paper = make("rect", { x: -8, y: -8, ...size, ...paint(page.backgroundColor) });
  const view = { viewBox: `-8 -8 ${size.width} ${size.height}`, "font-family": getComputedStyle(chart).fontFamily };
  return new XMLSerializer().serializeToString(make("svg", { ...size, ...view }, paper, ...shapes));
}

function lines(node) {
  const [found, range] = [[], new Range()];
  let start = 0;
  for (const { 0: letter, index } of node.data.matchAll(/[^\s\p{Cc}]/gu)) {
    range.setStart(node, found.length ? start : (start = index));
    range.setEnd(node, index + letter.length);
    if (range.getClientRects().length > 1) range.setStart(node, (start = index));
    const line = { box: range.getBoundingClientRect(), text: range.toString().replace(/\p{Cc}/gu, " ") };
    start === index ? found.push(line) : (found[found.length - 1] = line);
  }
  return found;
}

async function saveFragment(chart, format) {
  let href = `data:image/svg+xml,${encodeURIComponent(traced(chart))}`;
  if (format === "png") {
    const image = Object.assign(new Image(), { src: href });
    await image.decode();
    const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    href = URL.createObjectURL(await canvas.convertToBlob());
  }
  Object.assign(document.createElement("a"), { href, download: `${chart.dataset.chart}.${format}` }).click();
}

document.onpointerover = ({ target }) => {
  const chart = target.closest?.(".js-plotly-plot, [data-chart]");
  if (!chart || chart.querySelector(".save-chart")) return;
  if (chart.dataset.chart) chart.append(buttons("save-fragment", (format) => saveFragment(chart, format)));
  else equipPlot(chart);
};
