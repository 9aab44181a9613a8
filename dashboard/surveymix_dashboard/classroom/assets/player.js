// Steps through the scenes. It is the Streamlit component, and the exported file calls it in the same way.

const PACE = 450; // milliseconds a frame, unless the scene has its own

export default function mount({ parentElement, data, setStateValue }) {
  const stage = parentElement.querySelector(".stage");
  if (stage.deck !== data.deck) {
    // New settings leave the lecturer at the same place in the lesson.
    const from = stage.player?.leave() ?? { name: new URLSearchParams(location.search).get("scene") };
    stage.deck = data.deck;
    stage.player = player(stage, JSON.parse(data.deck), from, (name) => setStateValue?.("scene", name));
  }
  return stage.player.leave;
}

function player(stage, deck, from, onScene) {
  const { lesson, look, text, script } = deck;
  const part = (name) => stage.querySelector(`[data-part="${name}"]`);
  const [scrubber, menu] = [part("scrubber"), part("menu")];
  const groups = lesson.classes.map((name, group) => groupName(look, group, name));
  stage.classList.toggle("long-names", needsTwoLines(lesson.classes));
  let scene, frame, timer, revealed;

  function open(index, wanted) {
    if (!script[index]) return;
    pause();
    const { name, title, lead } = script[index];
    scene = { frames: [""], pace: PACE, draw() {}, ...SCENES[name](deck) };
    revealed = Boolean(scene.reveals) && lesson.classes.length > 0;
    menu.selectedIndex = index;
    scrubber.max = scene.frames.length - 1;
    part("title").textContent = title;
    part("lead").textContent = lead;
    part("transport").hidden = scene.frames.length < 2;
    part("reveal").hidden = !scene.revealable || !lesson.classes.length;
    part("previous").disabled = index === 0;
    part("next").disabled = index === script.length - 1;
    show(wanted ?? scene.first ?? 0);
    part("figure").replaceChildren(scene.node);
  }

  function turn(index) {
    // The M-step adds up the shares that the E-step has just shown, so the two stay at one step.
    const worked = [menu.selectedIndex, index].every((i) => script[i]?.name in WORKED_SCENES);
    open(index, worked ? frame : undefined);
    stage.focus(); // the control that had the keys may now be hidden
    onScene(script[menu.selectedIndex].name);
  }

  function show(wanted) {
    frame = Math.max(0, Math.min(wanted, scene.frames.length - 1));
    scene.draw(frame, revealed);
    stage.classList.toggle("revealed", revealed);
    scrubber.value = frame;
    scrubber.ariaValueText = part("frame").textContent = scene.frames[frame];
    part("reveal").ariaPressed = revealed;
    const notes = [text.source, text.sample, scene.hint?.(frame)].filter(Boolean).map((note) => html("span", {}, note));
    const legend = [html("b", {}, text.true_group), box("groups", groups)];
    part("legend").replaceChildren(...(revealed && !scene.hasLegend ? legend : notes));
  }

  function setPlaying(interval) {
    clearInterval(timer);
    timer = interval;
    part("play").ariaPressed = Boolean(timer);
  }

  function pause() {
    setPlaying(undefined);
  }

  function advance() {
    show(frame + 1);
    if (frame === scene.frames.length - 1) pause();
  }

  function seek(wanted) {
    pause();
    show(wanted);
  }

  const actions = {
    previous: () => turn(menu.selectedIndex - 1),
    next: () => turn(menu.selectedIndex + 1),
    back: () => seek(frame - 1),
    forward: () => seek(frame + 1),
    play() {
      if (timer) return pause();
      setPlaying(setInterval(advance, scene.pace));
      frame === scene.frames.length - 1 ? show(0) : advance();
    },
    reveal() {
      revealed = !revealed && !part("reveal").hidden;
      show(frame);
    },
    present: () => (document.fullscreenElement ? document.exitFullscreen() : stage.parentElement.requestFullscreen()),
  };

  const keys = {};
  for (const [name, action] of Object.entries(actions)) {
    const button = part(name);
    const shortcut = button.getAttribute("aria-keyshortcuts");
    keys[shortcut.toLowerCase()] = action;
    fill(button, { "aria-label": text[name], title: `${text[name]} (${shortcut})` });
    button.querySelector("span")?.replaceChildren(text[name]);
    button.onclick = (event) => {
      action();
      if (event.detail) stage.focus(); // after a mouse click, Space should play and not press the button again
    };
  }
  stage.onkeydown = (event) => {
    const action = keys[event.key === " " ? "space" : event.key.toLowerCase()];
    const native = event.target === menu || (event.key === " " && event.target.matches("button"));
    if (!action || native || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  scrubber.oninput = () => seek(scrubber.valueAsNumber);
  menu.onchange = () => turn(menu.selectedIndex);

  stage.lang = deck.language;
  stage.style.fontFamily = look.font;
  [scrubber.ariaLabel, menu.ariaLabel] = [text.scrubber, text.menu];
  menu.replaceChildren(...script.map(({ short }, i) => html("option", {}, `${i + 1}. ${short}`)));
  const resumed = script.findIndex(({ name }) => name === from.name);
  resumed < 0 ? open(0) : open(resumed, from.frame);

  return {
    leave() {
      pause();
      return { name: script[menu.selectedIndex].name, frame: scene.first === undefined ? frame : undefined };
    },
  };
}
