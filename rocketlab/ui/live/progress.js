function render({ model, el }) {
  el.classList.add("rl-progress");
  const add = (tag, properties) => el.appendChild(Object.assign(document.createElement(tag), properties));
  const button = add("button", { className: "jupyter-button" });
  const bar = add("progress", { ariaLabel: "Flights done" });
  const count = add("span");
  button.onclick = () => model.send(model.get("stopped") ? "resume" : "stop");
  const show = () => {
    const [done, size] = [model.get("done"), model.get("size")];
    Object.assign(bar, { max: size, value: done });
    button.textContent = model.get("stopped") && done < size ? "Carry on" : "Stop";
    button.disabled = done >= size;
    count.textContent = `${done.toLocaleString("en")} of ${size.toLocaleString("en")} flights`;
  };
  model.on("change:done change:size change:stopped", show);
  show();
  const observer = new IntersectionObserver((entries) => {
    model.set("in_view", entries.at(-1).isIntersecting);
    model.save_changes();
  }, { scrollMargin: "400px" }); // the charts may show while the bar does not
  observer.observe(el);
  return () => observer.disconnect();
}
export default { render };
