function render({ model, el }) {
  const slider = { type: "range", min: 0, ariaLabel: "Time" };
  const [play, back, forward, scrub, clock, speed] = addBar(el, "input", slider, "Playing speed", [0.1, 0.25, 0.5, 1, 2, 4]);

  let position = model.get("frame");
  let timer = null;
  const go = (frame) => {
    position = Math.min(Math.max(frame, 0), model.get("last"));
    scrub.value = Math.floor(position);
    // One frame at a time, so that a slow kernel drops frames and never falls behind.
    const asked = model.get("frame");
    if (model.get("shown").frame === asked && Math.floor(position) !== asked) sync(model, "frame", Math.floor(position));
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
  model.on("change:frame", () => {
    if (model.get("frame") !== Math.floor(position)) position = model.get("frame");
    scrub.max = model.get("last");
    scrub.value = Math.floor(position);
  });
  model.on("change:shown change:last", () => setTimeout(show));
  pause();
  show();
  return pause;
}

export default { render };
