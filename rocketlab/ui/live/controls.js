function render({ model, el }) {
  el.classList.add("rl-player");
  const [play, restart, step] = [0, 1, 2].map(() => add(el, "button", { className: "jupyter-button" }));
  const pad = add(el, "div", { className: "rl-pad" });
  const clock = add(el, "output", { ariaLive: "off" });
  const warp = add(el, "select", { ariaLabel: "Speed of time", title: "Speed of time" });
  for (const value of model.get("warps")) warp.add(new Option(`${value}×`, value));
  dress(restart, "back", "Restart");
  dress(step, "forward", "One step on");
  play.onclick = () => model.send(model.get("running") ? "pause" : "play");
  restart.onclick = () => model.send("restart");
  step.onclick = () => model.send("step");
  warp.onchange = () => sync(model, "warp", Number(warp.value));

  if (model.get("key_help")) {
    const held = new Set();
    Object.assign(pad, { tabIndex: 0, role: "application", ariaLabel: model.get("key_help") });
    Object.assign(pad, { textContent: `⌨ ${model.get("key_help")}` });
    pad.dataset.lmSuppressShortcuts = "true";
    const listen = (change) => (event) => {
      if (event.key === "Tab" || event.key === "Escape") return; // there must be a way out
      if (event.type === "keydown" && (event.ctrlKey || event.metaKey || event.altKey)) return;
      event.preventDefault();
      event.stopPropagation();
      change(event.key.toLowerCase());
      sync(model, "held", [...held]);
    };
    pad.onkeydown = listen((key) => held.add(key));
    pad.onkeyup = listen((key) => held.delete(key));
    pad.onblur = () => (held.clear(), sync(model, "held", []));
  }

  const show = () => {
    dress(play, ...(model.get("running") ? ["pause", "Pause"] : ["play", "Play"]));
    clock.value = model.get("clock");
    if (Number(warp.value) !== model.get("warp")) warp.value = model.get("warp");
  };
  model.on("change:running change:clock change:warp", show);
  show();
  return followLoop(model, el);
}

export default { render };
