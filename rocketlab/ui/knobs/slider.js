function render({ model, el }) {
  const [low, high, label, isLog] = ["low", "high", "label", "is_log"].map((name) => model.get(name));
  const toTrack = isLog ? Math.log10 : (value) => value;
  el.classList.add("rl-slider");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes Enter and the arrows for itself
  add(el, "span", { textContent: label });
  const typed = add(el, "input", { type: "number", min: low, max: high, step: "any", ariaLabel: label });
  const track = add(el, "input", { type: "range", min: toTrack(low), max: toTrack(high), ariaLabel: label });
  track.step = model.get("step");

  const show = () => {
    typed.value = model.get("value");
    track.value = toTrack(model.get("value"));
    track.ariaValueText = model.get("value"); // the track may hold a logarithm, or a rounded value
  };
  const send = (value) => {
    if (Number.isFinite(value)) sync(model, "value", Math.min(Math.max(value, low), high));
    show();
  };
  track.oninput = () => send(isLog ? Number((10 ** track.value).toPrecision(3)) : track.valueAsNumber);
  typed.onchange = () => send(typed.valueAsNumber);
  typed.onkeydown = (event) => event.key === "Enter" && typed.onchange(); // JupyterLab cancels Enter's own effect
  model.on("change:value", show);
  show();
}

export default { render };
