const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "+", "=", "-", "Home"];

function render({ model, el }) {
  el.classList.add("rl-viewport");
  const add = (tag, properties) => el.appendChild(Object.assign(document.createElement(tag), properties));
  model.set("has_webgl", hasWebGL());
  model.save_changes();

  if (hasWebGL()) {
    const pad = add("div", { className: "rl-camera", tabIndex: 0, role: "application", ariaLabel: model.get("label") });
    pad.dataset.lmSuppressShortcuts = "true";
    pad.onkeydown = (event) => {
      if (!KEYS.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      model.send({ key: event.key, shift: event.shiftKey });
    };
  } else {
    el.classList.add("rl-flat");
    const image = add("img", { alt: "" }); // the panel's summary speaks for it
    const show = () => model.get("picture") && (image.src = model.get("picture"));
    model.on("change:picture", show);
    show();
  }
}

export default { render };
