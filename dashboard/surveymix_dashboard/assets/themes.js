// Passes a press on one of the buttons that templates/themes.html writes on to the server.
export default function ({ setTriggerValue }) {
  const pass = ({ target }) => {
    const button = target.closest?.(".themes button");
    if (button) setTriggerValue("pressed", { ...button.dataset });
  };
  document.addEventListener("click", pass);
  document.body.dataset.themesListen = "";
  return () => document.removeEventListener("click", pass);
}
