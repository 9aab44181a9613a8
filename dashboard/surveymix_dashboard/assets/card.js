// Makes the report's own card answer clicks: a word shows its sentences, and a quote gives way to another.
export default function ({ data, parentElement, setTriggerValue }) {
  const card = parentElement.querySelector(".card");
  card.innerHTML = data.html; // from a template that escapes all that users wrote

  for (const chip of card.querySelectorAll(".cc-words > span")) {
    const choose = () => setTriggerValue("word", chip.firstChild.textContent.trim());
    Object.assign(chip, { role: "button", tabIndex: 0, title: data.wordHint, onclick: choose });
    chip.onkeydown = ({ key }) => key === "Enter" && choose();
  }
  card.querySelectorAll(".cc-quote").forEach((quote, position) => {
    const button = { className: "swap", textContent: "↻", title: data.swapHint, ariaLabel: data.swapHint };
    const onclick = () => setTriggerValue("swap", { position });
    quote.append(Object.assign(document.createElement("button"), button, { onclick }));
  });
}
