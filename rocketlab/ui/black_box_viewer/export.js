function render({ model, el }) {
  const button = add(el, "button", { className: "jupyter-button", textContent: "Export CSV" });
  Object.assign(button, { title: "Every row, for a spreadsheet", style: "width: 100%; margin: 0" });
  button.onclick = () => {
    button.disabled = true;
    model.send({});
  };
  model.on("msg:custom", ({ name }, buffers) => {
    if (button.disabled && name) download(name, buffers);
    button.disabled = false;
  });
}

export default { render };
