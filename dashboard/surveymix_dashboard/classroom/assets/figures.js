// The figures that the scenes are made of. Sizes are pixels of the 1280 x 720 stage.
// Each figure is {node, draw}: the node is built once, and `draw` updates it, so that CSS can glide between frames.

const SHAPES = {
  circle: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  square: "M-.9-.9H.9V.9H-.9Z",
  "triangle-up": "M0-1.25L1.2.85H-1.2Z",
  diamond: "M0-1.25L1.15 0 0 1.25-1.15 0Z",
  "triangle-down": "M0 1.25L1.2-.85H-1.2Z",
  star: "M0-1.35L.38-.5 1.3-.4.6.2.8 1.1 0 .65-.8 1.1-.6.2-1.3-.4-.38-.5Z",
};

// Children that are strings become text nodes: nothing that a respondent wrote is ever parsed.
function fill(node, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter((child) => child !== null));
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const box = (classes, ...children) => html("div", { class: classes }, ...children);
const label = (x, y, anchor, ...children) =>
  svg("text", { x, y, "text-anchor": anchor, fill: "currentColor" }, ...children);
const canvas = (width, height, name, ...children) =>
  svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": name, "font-size": 21 }, ...children);

const say = (template, values) => template.replace(/\{(\w+)\}/g, (field, name) => values[name]);
const percent = (share) => `${Math.round(100 * share)}%`;
const tenths = (number) => number.toFixed(1).replace("-", "−");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const range = (count) => [...Array(count).keys()];

// The style glides on screen; the attribute is for slide software, which reads no CSS.
function place(node, x, y) {
  node.style.transform = `translate(${x}px, ${y}px)`;
  node.setAttribute("transform", `translate(${x} ${y})`);
}

// A state or a true group has a colour and a shape. Index -1 is a respondent with neither: a grey ring.
function marker(look, index, size) {
  const paint = index < 0 ? { fill: "none", stroke: look.grey } : { fill: look.colours[index], stroke: "currentColor" };
  const d = SHAPES[look.symbols[Math.max(index, 0)]];
  return { d, transform: `scale(${size})`, "stroke-width": (index < 0 ? 2.5 : 0.8) / size, ...paint };
}

const icon = (look, index) =>
  svg("svg", { class: "icon", viewBox: "-14 -14 28 28" }, svg("path", marker(look, index, 10)));
const badge = (look, state) => html("b", { class: "badge" }, icon(look, state), `${state + 1}`);
const groupName = (look, group, name) => box("group", icon(look, group), html("span", {}, name));

// Roughly, in em: Japanese characters are square, and Latin ones a little over half as wide.
const emWidth = (text) => sum([...text].map((character) => (character > "\u2e7f" ? 1 : 0.56)));
const legendWidths = (names) => names.map((name) => emWidth(name) + 2.7);
const needsTwoLines = (names) => sum(legendWidths(names)) > 52;

// A term is a word, or a choice as its question and its option.
function termName(term) {
  if (!Array.isArray(term)) return term;
  const [question, option] = term;
  return html("div", { class: "choice", title: question }, "☑", html("span", {}, question), html("b", {}, option));
}

// `at` turns memberships into a point. `draw` marks each respondent by their state, or by `truth` if it is given.
// The corners then give up their marks, so that a colour never means two things in one picture.
function simplex({ lesson, look, text }, width, height) {
  const [outline, names] = [svg("polygon", { fill: "none", stroke: look.grey, "stroke-width": 3 }), svg("g")];
  const points = range(lesson.size).map(() => svg("g", { class: "point glides", opacity: 0.85 }, svg("path")));
  const size = Math.min(width / 50, lesson.size > 150 ? 7 : 10);
  const band = height / 2 - 60; // how far above and below a line its points are spread

  function cornersOf(count) {
    const unit = look.corners[count];
    const [xs, ys] = [unit.map(([x]) => x), unit.map(([, y]) => y)];
    const [top, bottom] = [Math.max(...ys), Math.min(...ys)];
    const scale = Math.min((width / 2 - (count > 3 ? 78 : 58)) / Math.max(...xs), (height - 96) / (top - bottom));
    return unit.map(([x, y]) => [width / 2 + scale * x, height / 2 - scale * (y - (top + bottom) / 2)]);
  }

  function at(shares, row, corners = cornersOf(shares.length)) {
    const [x, y] = [0, 1].map((axis) => sum(shares.map((share, k) => share * corners[k][axis])) / sum(shares));
    return [x, shares.length === 2 ? y + look.heights[row] * band : y];
  }

  // Above a line, above or below a corner that is clear of the edges, and otherwise beside it on two lines.
  function cornerName([x, y], state, members, count, marked) {
    const side = count > 3 ? Math.sign(Math.round(x - width / 2)) : 0;
    const [left, baseline] = side
      ? [x + 46 * side - 22, y]
      : [x - 48, count === 2 ? 38 : y + (y < height / 2 ? -22 : 38)];
    return svg(
      "g",
      { transform: `translate(${left} ${baseline})` },
      marked ? svg("g", { transform: "translate(10 -8)" }, svg("path", marker(look, state, 10))) : null,
      fill(label(26, 0, "start", `${state + 1}`), { "font-weight": 700, "font-size": 24 }),
      fill(label(side ? -6 : 50, side ? 24 : 0, "start", members), { "font-size": 18 }),
    );
  }

  function draw(frame, truth) {
    const corners = cornersOf(frame.states.length);
    const placed = frame.labels.filter((own) => own >= 0);
    const members = (state) => (placed.length ? `n=${placed.filter((own) => own === state).length}` : "");
    const ends = corners.flatMap(([x, y]) => [
      [x, y],
      [x, y - band],
      [x, y + band],
      [x, y],
    ]);
    outline.setAttribute("points", (corners.length === 2 ? ends : corners).join(" "));
    names.replaceChildren(
      ...frame.states.map((state, k) => cornerName(corners[k], state, members(state), corners.length, !truth)),
    );
    points.forEach((point, row) => {
      place(point, ...at(frame.memberships[row], row, corners));
      fill(point.firstChild, marker(look, (truth ?? frame.labels)[row], size));
    });
  }

  return { node: canvas(width, height, text.simplex, outline, points, names), draw, at };
}

// Lines that grow frame by frame, so the class can guess the end. A null value is left out; a second line is dashed.
function curves({ look }, { width, height, title, axis, lines, format, floor }) {
  const values = lines.flat().filter((value) => value !== null);
  const [low, high] = [floor ?? Math.min(...values), Math.max(...values)];
  const [left, right, top, bottom] = [Math.max(100, 13 * format(low).length + 16), width - 10, 48, height - 30];
  const x = (share) => left + share * (right - left);
  const y = (value) => bottom - 10 - ((value - low) / (high - low || 1)) * (bottom - 10 - top);
  const trace = (line) => line.flatMap((value, i) => (value === null ? [] : [[x(axis.places[i]), y(value)]]));

  const pens = lines.map((line, i) =>
    svg("polyline", { fill: "none", stroke: "currentColor", "stroke-width": 4, "stroke-dasharray": 7 * i }),
  );
  const heads = lines.map((line, i) =>
    svg("circle", {
      class: "glides",
      r: 7,
      "stroke-width": 3,
      stroke: "currentColor",
      fill: i ? "none" : "currentColor",
    }),
  );
  const reading = svg("tspan", { "font-weight": 700, dx: 10 });
  const node = canvas(
    width,
    height,
    title,
    label(0, 22, "start", title, reading),
    svg("path", { d: `M${left} ${top - 10}V${bottom}H${right}`, fill: "none", stroke: look.grey, "stroke-width": 2 }),
    [low, high].map((value) => label(left - 12, y(value) + 7, "end", format(value))),
    axis.ticks.map(([share, name]) => label(x(share), bottom + 25, { 0: "start", 1: "end" }[share] ?? "middle", name)),
    label(left - 14, bottom + 25, "end", axis.title),
    pens,
    heads,
  );

  function draw(frame) {
    lines.forEach((line, i) => {
      pens[i].setAttribute("points", trace(line.slice(0, frame + 1)).join(" "));
      place(heads[i], x(axis.places[frame]), y(line[frame] ?? low));
      heads[i].setAttribute("opacity", line[frame] === null ? 0 : 1);
    });
    reading.textContent = lines.length > 1 || lines[0][frame] === null ? "" : format(lines[0][frame]);
  }

  return { node, draw };
}

// What marks each corner. A chip fills as its word or choice comes to belong to that state alone: P(z|t).
function cornerWords({ look }, brief = false) {
  const node = box(brief ? "corners brief" : "corners");
  const chip = ([term, share]) => html("span", { class: "chip", style: `--share: ${100 * share}%` }, termName(term));

  function draw(frame) {
    const row = ({ words, choices }, k) => {
      const chips = [box("chips", words.map(chip)), box("chips", choices.map(chip))];
      const shown = chips.filter((line) => line.hasChildNodes()).slice(0, brief ? 1 : 2);
      const style = `--colour: ${look.colours[frame.states[k]]}`;
      return html("div", { class: "corner", style }, badge(look, frame.states[k]), box("lines", shown));
    };
    node.classList.toggle("many", frame.states.length > 3);
    node.replaceChildren(...frame.key_terms.map(row));
  }

  return { node, draw };
}

// The order in which states merge, drawn to the right of one row a state. Merges already made are thick.
function tree({ lesson, look, text }, width, height) {
  const { leaves, merges } = lesson.merging;
  const ends = new Map(leaves.map((state, k) => [state, [0, ((k + 0.5) * height) / leaves.length]]));
  const branches = merges.map(({ kept, joined }, i) => {
    const [[x1, y1], [x2, y2]] = [ends.get(kept), ends.get(joined)];
    const x = ((i + 1) * (width - 56)) / merges.length;
    ends.set(kept, [x, (y1 + y2) / 2]);
    const path = svg("path", { d: `M${x1} ${y1}H${x}V${y2}H${x2}`, fill: "none" });
    return { path, colour: look.colours[kept] };
  });

  function draw(frame) {
    branches.forEach(({ path, colour }, i) => {
      const made = i < frame;
      fill(path, { stroke: made ? colour : look.grey, "stroke-width": made ? 7 : 2, "stroke-dasharray": made ? 0 : 5 });
    });
  }

  const paths = branches.map(({ path }) => path);
  return { node: canvas(width, height, text.tree, paths), draw };
}

// A table of `rows`, each a list of cells; anything that is not yet a cell is put in one.
function table(classes, rows) {
  const cell = (content) => (content instanceof HTMLTableCellElement ? content : html("td", {}, content));
  const lines = rows.map((cells) => html("tr", {}, cells.map(cell)));
  return html("table", { class: classes }, lines);
}

const heading = (content, span = 1) => html("th", { colspan: span }, content);
const shaded = (content, share, colour) =>
  html("td", { class: "shaded", style: `--colour: ${colour}; --share: ${70 * share}%` }, content);
