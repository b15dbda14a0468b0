function render({ model, el }) {
  el.classList.add("rl-player");
  const [play, back, forward] = [0, 1, 2].map(() => add(el, "button", { className: "jupyter-button" }));
  const scrub = add(el, "input", { type: "range", min: 0, ariaLabel: "Time" });
  const clock = add(el, "output", { ariaLive: "off" });
  const speed = add(el, "select", { ariaLabel: "Playing speed", title: "Playing speed" });
  for (const value of [0.1, 0.25, 0.5, 1, 2, 4]) speed.add(new Option(`${value}×`, value, false, value === 1));

  let position = model.get("frame");
  let timer = null;
  const ask = () => {
    // One frame at a time, so that a slow kernel drops frames and never falls behind.
    if (model.get("shown").frame !== model.get("frame")) return;
    if (Math.floor(position) === model.get("frame")) return;
    sync(model, "frame", Math.floor(position));
  };
  const go = (frame) => {
    position = Math.min(Math.max(frame, 0), model.get("last"));
    scrub.value = Math.floor(position);
    ask();
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    dress(play, "play", "Play");
  };
  play.onclick = () => {
    if (timer) return pause();
    if (position >= model.get("last")) go(0);
    dress(play, "pause", "Pause");
    let before = performance.now();
    timer = setInterval(() => {
      const now = performance.now();
      go(position + (Math.min(now - before, 250) / 1000) * model.get("rate") * speed.value);
      before = now;
      if (position >= model.get("last")) pause();
    }, 20);
  };
  back.onclick = () => (pause(), go(Math.floor(position) - 1));
  forward.onclick = () => (pause(), go(position >= model.get("last") ? 0 : Math.floor(position) + 1));
  scrub.oninput = () => (pause(), go(Number(scrub.value)));

  const show = () => {
    const step = model.get("in_ticks") ? "tick" : "step";
    dress(back, "back", `One ${step} back`);
    dress(forward, "forward", `One ${step} on`);
    scrub.max = model.get("last");
    clock.value = scrub.ariaValueText = model.get("shown").clock;
    go(position);
  };
  const follow = () => {
    if (model.get("frame") !== Math.floor(position)) position = model.get("frame");
    scrub.max = model.get("last");
    scrub.value = Math.floor(position);
  };
  model.on("change:frame", follow);
  model.on("change:shown change:last", () => setTimeout(show));
  pause();
  show();
  return pause;
}

export default { render };
