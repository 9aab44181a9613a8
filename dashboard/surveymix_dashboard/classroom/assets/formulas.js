// The two scenes that follow one respondent through a step, with their numbers beside the formulas.

const fraction = (above, below) =>
  html("span", { class: "fraction" }, html("span", {}, above), html("span", {}, below));
const sigma = (over) => html("span", {}, "Σ", html("sub", {}, over), " ");
const formula = (...parts) => box("formula", ...parts.flatMap((part) => [html("span", {}, "="), part]).slice(1));
const two = (number) => number.toFixed(2);
const small = (number) => number.toFixed(4);

function followed({ lesson, text }, node, draw) {
  const frames = lesson.followed.steps.map((step, i) => say(text.step, { step: i + 1 }));
  return { node, frames, draw: (i) => draw(lesson.followed.steps[i], i), pace: 900 };
}

function expectationScene(deck) {
  const { lesson, look, text } = deck;
  const { terms } = lesson.followed;
  const states = lesson.run[0].states;
  const node = box("worked");
  const badges = () => states.map((state) => heading(badge(look, state)));
  const shares = (row) => row.map((share, state) => shaded(two(share), share, look.colours[state]));

  return followed(deck, node, ({ before, components, posteriors }) => {
    const products = states.map((state) => `${two(before[state])} × ${small(components[0][state])}`);
    const below = products.length > 3 ? [products[0], "…", products.at(-1)] : products;
    node.replaceChildren(
      formula(
        "P(z|t,d)",
        fraction("P(z|d) P(t|z)", [sigma("z′"), "P(z′|d) P(t|z′)"]),
        fraction(products[0], below.join(" + ")),
        html("mark", {}, two(posteriors[0][0])),
      ),
      table("sums", [
        [heading(""), heading(text.components, states.length), heading(text.posteriors, states.length)],
        [heading(text.term), ...badges(), ...badges()],
        ...terms.map((term, t) => [heading(termName(term)), ...components[t].map(small), ...shares(posteriors[t])]),
        [heading(text.before), ...shares(before)],
      ]),
    );
    node.lastChild.rows[2].cells[1 + states.length].classList.add("marked");
  });
}

function maximisationScene(deck) {
  const { lesson, look, text } = deck;
  const { terms, counts, total, row } = lesson.followed;
  const states = lesson.run[0].states;
  const [sums, plot] = [box("column"), simplex(deck, 340, 340)];
  const trail = svg("polyline", { fill: "none", stroke: "currentColor", "stroke-width": 3 });
  const ring = svg("circle", { class: "glides", r: 13, fill: "none", stroke: "currentColor", "stroke-width": 5 });
  const formulas = box("formulas");
  fill(plot.node, { class: "following" }, [trail, ring]);

  return followed(deck, box("worked", formulas, box("beside", sums, plot.node)), (step, i) => {
    const { posteriors, gathered, after, term_gathered, state_gathered, new_component } = step;
    const given = posteriors.map((shares, t) => shares.map((share) => share * counts[t]));
    const rest = states.map((state) => Math.max(0, gathered[state] - sum(given.map((own) => own[state]))));
    formulas.replaceChildren(
      formula(
        "P(z|d)",
        fraction([sigma("t"), "a P(z|t,d)"], [sigma("t"), "a"]),
        fraction(two(gathered[0]), two(total)),
        html("mark", {}, two(after[0])),
      ),
      formula(
        "P(t|z)",
        fraction([sigma("d"), "a P(z|t,d)"], [sigma("t,d"), "a P(z|t,d)"]),
        fraction(two(term_gathered), two(state_gathered)),
        small(new_component),
      ),
    );
    sums.replaceChildren(
      table("sums", [
        [heading("a × P(z|t,d)"), heading("a"), ...states.map((state) => heading(badge(look, state)))],
        ...terms.map((term, t) => [heading(termName(term)), two(counts[t]), ...given[t].map(two)]),
        [heading(text.other_terms), two(Math.max(0, total - sum(counts))), ...rest.map(two)],
        [heading(text.total), two(total), ...gathered.map(two)],
        [heading(text.after), "", ...after.map((share, state) => shaded(two(share), share, look.colours[state]))],
      ]),
    );
    [...sums.firstChild.rows].at(-1).cells[2].classList.add("marked");
    const path = [lesson.followed.steps[0].before, ...lesson.followed.steps.slice(0, i + 1).map((own) => own.after)];
    plot.draw(lesson.run[lesson.steps.indexOf(i + 1)]);
    trail.setAttribute("points", path.map((shares) => plot.at(shares, row)).join(" "));
    place(ring, ...plot.at(after, row));
  });
}

const WORKED_SCENES = { expectation: expectationScene, maximisation: maximisationScene };
