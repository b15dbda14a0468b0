function render({ model, el }) {
  el.role = "status";
  el.style.cssText = "margin: 2px; color: var(--jp-widgets-color)";
  const show = () => (el.innerHTML = model.get("value"));
  model.on("change:value", show);
  show();
}

export default { render };
