// Says what ipywidgets and bqplot leave unsaid, and hides the scraps of text that a summary replaces.
function explain(lab, title) {
  Object.assign(lab, { role: "group", ariaLabel: title || "Lab" });
  const mend = () => {
    for (const button of lab.querySelectorAll(".widget-toggle-button")) {
      button.ariaPressed = button.classList.contains("mod-active");
    }
    for (const figure of lab.querySelectorAll(".bqplot.figure:not([aria-hidden])")) figure.ariaHidden = true;
  };
  const observer = new MutationObserver((changes) => changes.some(({ target }) => target instanceof HTMLElement) && mend());
  observer.observe(lab, { subtree: true, childList: true, attributeFilter: ["class"] });
  mend();
  return observer;
}

function render({ model, el }) {
  el.classList.add("rl-report");
  const readouts = add(el, "div", { className: "rl-readouts" });
  const story = add(el, "div", { className: "rl-story", role: "status" });
  const foot = add(el, "div", { className: "rl-restore" });
  const restore = add(foot, "code");
  const copy = add(foot, "button", { className: "jupyter-button", textContent: "Copy" });
  copy.title = "Copy the line that restores these settings";
  copy.onclick = () => {
    getSelection().selectAllChildren(restore);
    navigator.clipboard?.writeText(restore.textContent);
  };

  follow(model, ["readouts"], () => {
    readouts.replaceChildren();
    for (const [label, value] of model.get("readouts")) {
      const pair = add(readouts, "div");
      add(pair, "small").textContent = label;
      add(pair, "strong").textContent = value;
    }
  });
  follow(model, ["runs", "story"], () => {
    story.textContent = model.get("story");
    story.classList.toggle("rl-error", model.get("is_error"));
    restore.textContent = model.get("restore");
    const runs = model.get("runs");
    requestAnimationFrame(() => setTimeout(() => (el.dataset.drawn = runs)));
  });

  let explainer = null;
  const observer = new ResizeObserver(() => {
    const lab = el.closest(".rl-lab");
    if (lab) explainer ??= explain(lab, model.get("title"));
    const width = Math.round(el.clientWidth);
    if (width > 0 && Math.abs(width - model.get("lab_width")) > 3) sync(model, "lab_width", width);
  });
  observer.observe(el);
  return () => (observer.disconnect(), explainer?.disconnect());
}

export default { render };
