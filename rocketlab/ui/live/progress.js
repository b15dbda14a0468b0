function render({ model, el }) {
  el.classList.add("rl-progress");
  const button = add(el, "button", { className: "jupyter-button" });
  const bar = add(el, "progress", { ariaLabel: "Flights done" });
  const count = add(el, "span");
  button.onclick = () => model.send(model.get("paused") ? "resume" : "stop");
  follow(model, ["done", "size", "paused"], () => {
    const [done, size] = [model.get("done"), model.get("size")];
    Object.assign(bar, { max: size, value: done });
    button.textContent = model.get("paused") && done < size ? "Carry on" : "Stop";
    button.disabled = done >= size;
    count.textContent = `${done.toLocaleString("en")} of ${size.toLocaleString("en")} flights`;
  });
  return followLoop(model, el, "400px"); // the charts may show while the bar does not
}
export default { render };
