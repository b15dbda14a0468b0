const ROUNDING = 1e-6; // of a step

function render({ model, el }) {
  const [label, isLog] = ["label", "is_log"].map((name) => model.get(name));
  const toTrack = isLog ? Math.log10 : (value) => value;
  el.classList.add("rl-slider");
  const caption = add(el, "span");
  const shown = (size = model.get("unit_size")) => Number((model.get("value") / size).toPrecision(size === 1 ? 12 : 4));
  const tellLab = (news) => el.dispatchEvent(new Event(news, { bubbles: true }));
  const ask = (text) => (tellLab("rl-moved"), model.send(text));
  const [box, showNumber] = addNumberBox(el, label, {
    value: () => model.get("edited") ?? shown(),
    submit: ask,
    nudge: (way) => (track.stepUp(way), track.oninput()),
  });
  const track = add(el, "input", { type: "range", ariaLabel: label });
  track.step = model.get("step");
  const refusal = add(el, "small", { role: "alert", hidden: true });

  const show = (problem = "") => {
    const [low, high] = [model.get("low"), model.get("high")];
    const size = model.get("unit_size");
    write(caption, (box.ariaLabel = track.ariaLabel = model.get("label")));
    Object.assign(box, { ariaValueMin: low / size, ariaValueMax: high / size });
    // A track stops at its last whole step, so a logarithmic one is made long enough to reach `high`.
    const steps = Math.ceil(Math.log10(high / low) / track.step - ROUNDING) + ROUNDING;
    Object.assign(track, { min: toTrack(low), max: isLog ? toTrack(low) + steps * track.step : high });
    showNumber();
    const edited = model.get("edited");
    el.classList.toggle("rl-edited", edited !== null);
    const value = Number.isFinite(edited) ? edited : model.get("value");
    track.value = value === high ? track.max : toTrack(value);
    track.ariaValueText = edited ?? shown(); // the track may hold a logarithm, or a rounded value
    Object.assign(refusal, { hidden: !problem, textContent: problem });
  };
  track.oninput = () => {
    const value = isLog ? Number((10 ** track.value).toPrecision(3)) : track.valueAsNumber;
    const allowed = Math.min(Math.max(value, model.get("low")), model.get("high"));
    if (model.get("edited") !== null) return ask(String(allowed)); // which takes the edit back
    if (allowed !== model.get("value")) tellLab("rl-moved");
    sync(model, "value", allowed);
    show();
  };
  follow(model, ["value", "low", "high", "edited", "label"], () => show());
  model.on("msg:custom", ({ problem }) => (show(problem), tellLab("rl-answered")));
}

export default { render };
