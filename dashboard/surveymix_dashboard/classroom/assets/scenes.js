// The scenes, by the name that the script of the lesson gives them. Each takes the deck (the lesson's numbers, the
// look and the text) and returns its `node`. It may add the names of its `frames`, `draw(frame, revealed)`, the frame
// to show `first`, its `pace`, a `hint(frame)` for the footnote, whether the true groups are `revealable`, whether it
// `reveals` them from the start, and whether it `hasLegend` of its own for them.

const STRIP_STEPS = [1, 4, 1024]; // as in the paper's Figure 6

const letter = (person) => String.fromCharCode(65 + person);
const stepNames = ({ lesson, text }) => lesson.steps.map((step) => say(text.step, { step }));
const weightNames = (weights) => weights.map((weight) => `λ = ${weight.toFixed(1)}`);
const hintOf = ({ text }, { states }) => ({ 2: text.line, 3: "" })[states.length] ?? text.polygon;

function stepAxis({ lesson, text }) {
  const at = (step) => Math.log(Math.max(step, 1)) / Math.log(lesson.steps.at(-1));
  const ticks = [1, 8, 64, lesson.steps.at(-1)].map((step) => [at(step), `${step}`]);
  return { title: text.steps, places: lesson.steps.map(at), ticks };
}

// Step 0 lies so far below the rest that it would flatten the climb.
function likelihoodCurves(deck, runs, width, height) {
  const lines = runs.map((run) => run.map((frame, i) => (i ? frame.likelihood : null)));
  return curves(deck, { width, height, title: deck.text.likelihood, axis: stepAxis(deck), lines, format: tenths });
}

function errorCurve(deck, frames, axis, width, height) {
  const lines = [frames.map((frame) => frame.error)];
  return curves(deck, { width, height, title: deck.text.error, axis, lines, format: percent, floor: 0 });
}

// The simplex on the left; on the right, a figure of the current frame above a curve through all of them.
function besideSimplex(deck, run, frames, detail, curve) {
  const plot = simplex(deck, 520, 490);
  const node = box("beside", plot.node, box("column", detail.node, curve?.node ?? null));
  const draw = (i, revealed) => {
    plot.draw(run[i], revealed ? deck.lesson.truth : undefined);
    detail.draw(run[i]);
    curve?.draw(i);
  };
  return { node, frames, draw, revealable: true, hint: (i) => hintOf(deck, run[i]) };
}

// The same run is on the left each time, and each scene tries to beat it on the right.
function twoRuns(deck, right, names, reveals) {
  const { lesson, text } = deck;
  const left = lesson.rival;
  const curve = likelihoodCurves(deck, [left, right], 370, 400);
  const sides = [left, right].map((run, i) => {
    const [plot, words] = [simplex(deck, 420, 350), cornerWords(deck, true)];
    const score = html("span");
    const node = box("column", box("side", html("b", {}, i ? "╍╍○ " : "━━● ", names[i]), score), plot.node, words.node);
    return { run, plot, words, score, node };
  });
  const draw = (i, revealed) => {
    for (const { run, plot, words, score } of sides) {
      const { likelihood, error } = run[i];
      plot.draw(run[i], revealed ? lesson.truth : undefined);
      words.draw(run[i]);
      score.textContent = `L = ${tenths(likelihood)}`;
      if (revealed && error !== null) score.append(` · ${text.error} ${percent(error)}`);
    }
    curve.draw(i);
  };
  const node = box("pair", sides[0].node, curve.node, sides[1].node);
  return { node, frames: stepNames(deck), draw, revealable: true, reveals, hint: (i) => hintOf(deck, left[i]) };
}

function answersScene({ lesson: { excerpt } }) {
  const clamped = (content) => box("clamped", content);
  const rows = excerpt.answers.map((answers, i) => [heading(letter(i)), ...answers.map(clamped)]);
  const node = table("answers", [[heading(""), ...excerpt.questions.map((title) => heading(clamped(title)))], ...rows]);
  node.rows[0].cells[excerpt.questions.length].toggleAttribute("data-wide", excerpt.terms.length > 0);
  return { node };
}

function matricesScene({ lesson, look, text }) {
  const { excerpt, weights } = lesson;
  const node = box("matrices");
  const most = Math.max(1, ...excerpt.words.flat());
  const heatMap = (title, terms, counts, weight, colour) => {
    const cell = (count) => shaded(count ? (weight * count).toFixed(1) : "", weight * Math.sqrt(count / most), colour);
    const rows = terms.map((term, t) => [heading(termName(term)), ...counts.map((own) => cell(own[t]))]);
    return table("heat", [[heading(html("b", {}, title)), ...counts.map((own, i) => heading(letter(i)))], ...rows]);
  };
  const draw = (i) => {
    const [choices, words] = [weights[i] * lesson.choice_total, (1 - weights[i]) * lesson.word_total];
    const share = choices / (choices + words || 1);
    const part = (own, colour) => html("div", { style: `flex: ${own}; background: ${colour}` });
    node.replaceChildren(
      heatMap("λG", excerpt.options, excerpt.choices, weights[i], look.colours[0]),
      heatMap("(1 − λ)H", excerpt.terms, excerpt.words, 1 - weights[i], look.colours[1]),
      box(
        "balance",
        say(text.choice_share, { share: percent(share) }),
        box("bar", part(share, look.colours[0]), part(1 - share, look.colours[1])),
        say(text.word_share, { share: percent(1 - share) }),
      ),
    );
  };
  return { node, frames: weightNames(weights), first: weights.indexOf(lesson.setup.choice_weight), draw };
}

function truthScene(deck) {
  const { lesson, look, text } = deck;
  const node = box(lesson.classes.some((name) => emWidth(name) > 8) ? "counts wide" : "counts");
  const draw = ({ states, labels }) => {
    const row = (name, group) => {
      const own = labels.filter((state, i) => lesson.truth[i] === group);
      const counts = states.map((state) => own.filter((found) => found === state).length);
      const cells = counts.map((count) => shaded(`${count}`, count / own.length, look.colours[group]));
      return [heading(groupName(look, group, name)), ...cells];
    };
    // Many narrow columns have room for their numbers only, so the word goes to the head of the first.
    const isNarrow = states.length > 3;
    const corners = states.map((state) => heading(isNarrow ? `${state + 1}` : say(text.corner, { number: state + 1 })));
    const title = isNarrow ? box("crossed", html("span", {}, text.true_group), text.corners) : text.true_group;
    node.replaceChildren(table("heat", [[heading(title), ...corners], ...lesson.classes.map(row)]));
  };
  const curve = errorCurve(deck, lesson.run, stepAxis(deck), 690, 220);
  const scene = besideSimplex(deck, lesson.run, stepNames(deck), { node, draw }, curve);
  return { ...scene, first: lesson.run.length - 1, reveals: true };
}

function weightScene(deck) {
  const { sweep, weights, classes } = deck.lesson;
  const axis = {
    title: "λ",
    places: weights,
    ticks: [
      [0, deck.text.text_only],
      [0.5, "0.5"],
      [1, deck.text.choices_only],
    ],
  };
  const curve = classes.length ? errorCurve(deck, sweep, axis, 690, sweep[0].states.length > 3 ? 165 : 185) : null;
  return { ...besideSimplex(deck, sweep, weightNames(weights), cornerWords(deck), curve), pace: 1100, reveals: true };
}

function mergeScene(deck) {
  const { lesson, text } = deck;
  const { frames: merging, merges, leaves } = lesson.merging;
  const [plot, words, joins] = [simplex(deck, 520, 490), cornerWords(deck), tree(deck, 200, 420)];
  const note = box("note");
  words.draw({ states: leaves, key_terms: leaves.map((state) => merging[0].key_terms[state]) });
  const draw = (i, revealed) => {
    const { error } = merging[i];
    plot.draw(merging[i], revealed ? lesson.truth : undefined);
    joins.draw(i);
    note.replaceChildren(
      html("span", {}, i ? say(text.merged, { cosine: two(merges[i - 1].cosine) }) : ""),
      html("b", {}, revealed ? `${text.error} ${percent(error)}` : ""),
    );
  };
  const node = box("beside", plot.node, box("column", box("branches", words.node, joins.node), note));
  const frames = merging.map(({ states }) => `S = ${states.length}`);
  return { node, frames, draw, pace: 1600, revealable: true, hint: (i) => hintOf(deck, merging[i]) };
}

function stripScene(deck) {
  const { lesson, look, text } = deck;
  const panels = STRIP_STEPS.map((step, i) => {
    const plot = simplex(deck, 380, 380);
    fill(plot.node, { x: 15 + 410 * i, y: 40, width: 380, height: 380, overflow: "visible" });
    const title = fill(label(410 * i + 205, 28, "middle", say(text.step, { step })), { "font-size": 28 });
    return { plot, title, frame: lesson.run[lesson.steps.indexOf(step)] };
  });
  const twoLines = needsTwoLines(lesson.classes);
  const widths = legendWidths(lesson.classes).map((width) => 21 * width);
  const entry = (name, group) => {
    const at = twoLines
      ? `translate(${15 + 410 * (group % 3)} ${422 + 24 * Math.floor(group / 3)})`
      : `translate(${640 - sum(widths) / 2 + sum(widths.slice(0, group))} 440)`;
    return svg("g", { transform: at }, svg("path", marker(look, group, 10)), label(18, 7, "start", name));
  };
  const legend = svg("g", twoLines ? { "font-size": 16 } : {});
  const figure = canvas(1230, 456, text.simplex, ...panels.map(({ plot, title }) => [title, plot.node]), legend);
  const buttons = Object.entries({ SVG: asSvg, PNG: asPng }).map(([format, convert]) => {
    const button = html("button", {}, say(text.save, { format }));
    button.onclick = async () =>
      html("a", { href: await convert(figure), download: `em-steps.${format.toLowerCase()}` }).click();
    return button;
  });
  const draw = (i, revealed) => {
    for (const { plot, frame } of panels) plot.draw(frame, revealed ? lesson.truth : undefined);
    legend.replaceChildren(...(revealed ? lesson.classes.map(entry) : []));
  };
  return { node: box("strip", figure, box("saves", buttons)), draw, revealable: true, hasLegend: true };
}

// The file keeps the ink of the screen, on a transparent ground: save from the theme that suits the slides.
function asSvg(figure) {
  const { color, fontFamily } = getComputedStyle(figure);
  const { width, height } = figure.viewBox.baseVal;
  const copy = fill(figure.cloneNode(true), { width, height, color, "font-family": fontFamily });
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
}

async function asPng(figure) {
  const image = html("img", { src: asSvg(figure) });
  await image.decode();
  const sheet = html("canvas", { width: 2 * image.width, height: 2 * image.height });
  sheet.getContext("2d").drawImage(image, 0, 0, sheet.width, sheet.height);
  return sheet.toDataURL();
}

const SCENES = {
  answers: answersScene,
  matrices: matricesScene,
  run: (deck) => {
    const { run } = deck.lesson;
    const curve = likelihoodCurves(deck, [run], 690, run[0].states.length > 3 ? 165 : 185);
    return besideSimplex(deck, run, stepNames(deck), cornerWords(deck), curve);
  },
  ...WORKED_SCENES,
  truth: truthScene,
  starts: (deck) => twoRuns(deck, deck.lesson.run, [deck.text.rival, deck.text.start], false),
  seeded: (deck) => twoRuns(deck, deck.lesson.seeded, [deck.text.rival, deck.text.seeded], true),
  tempered: (deck) => twoRuns(deck, deck.lesson.tempered, [deck.text.plain, deck.text.tempered], true),
  weight: weightScene,
  merge: mergeScene,
  strip: stripScene,
};
