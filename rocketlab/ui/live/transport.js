function render({ model, el }) {
  el.classList.add("rl-player");
  const add = (tag, properties = {}) => el.appendChild(Object.assign(document.createElement(tag), properties));
  const set = (name, value) => {
    model.set(name, value);
    model.save_changes();
  };
  const [play, restart, step] = [0, 1, 2].map(() => add("button", { className: "jupyter-button" }));
  const pad = add("div", { className: "rl-pad" });
  const clock = add("output", { ariaLive: "off" });
  const warp = add("select", { ariaLabel: "Speed of time", title: "Speed of time" });
  for (const value of model.get("warps")) warp.add(new Option(`${value}×`, value));
  dress(restart, "back", "Restart");
  dress(step, "forward", "One step on");
  play.onclick = () => model.send(model.get("playing") ? "pause" : "play");
  restart.onclick = () => model.send("restart");
  step.onclick = () => model.send("step");
  warp.onchange = () => set("warp", Number(warp.value));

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
      set("held", [...held]);
    };
    pad.onkeydown = listen((key) => held.add(key));
    pad.onkeyup = listen((key) => held.delete(key));
    pad.onblur = () => (held.clear(), set("held", []));
  }

  const show = () => {
    dress(play, ...(model.get("playing") ? ["pause", "Pause"] : ["play", "Play"]));
    clock.value = model.get("clock");
    if (Number(warp.value) !== model.get("warp")) warp.value = model.get("warp");
  };
  const acknowledge = () => requestAnimationFrame(() => set("seen", model.get("frame")));
  model.on("change:playing change:clock change:warp", show);
  model.on("change:frame", acknowledge);
  show();
  acknowledge();

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (target === el) set("in_view", isIntersecting);
      else set("out_of_sight", !isIntersecting);
    }
    const lab = el.closest(".rl-lab");
    if (lab) observer.observe(lab);
  });
  observer.observe(el);
  return () => observer.disconnect();
}

export default { render };
