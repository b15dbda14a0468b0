function render({ model, el }) {
  const button = add(el, "button", { className: "jupyter-button", textContent: "Export CSV" });
  Object.assign(button, { title: "Every row, for a spreadsheet", style: "width: 100%; margin: 0" });
  button.onclick = () => {
    button.disabled = true;
    model.send({});
  };
  model.on("msg:custom", ({ name }, [content]) => {
    if (button.disabled && name) {
      const href = URL.createObjectURL(new Blob([content]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }
    button.disabled = false;
  });
}

export default { render };
