const SLOW = 700; // ms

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

// When a new flight is slow to come, the lab shows that its pictures are of the one before.
function showWaits(lab, model) {
  let timer = 0;
  const wait = () => (timer ||= setTimeout(() => lab.classList.add("rl-is-waiting"), SLOW));
  const stopWaiting = () => {
    clearTimeout(timer);
    timer = 0;
    lab.classList.toggle("rl-is-waiting", false);
  };
  lab.addEventListener("rl-moved", wait);
  lab.addEventListener("click", ({ target }) => target.closest(".rl-flies") && wait());
  lab.addEventListener("rl-answered", stopWaiting); // a number that is refused, or the same, flies nothing
  follow(model, ["runs", "story"], stopWaiting);
}

// A heading, and figures beside it.
function addGroup(parent) {
  const group = add(parent, "div", { className: "rl-figure-group", role: "group" });
  const [heading, content] = [add(group, "b"), add(group, "div")];
  return { group, heading, content, figures: add(content, "div", { className: "rl-pairs" }) };
}

function fill({ group, heading, figures }, words, pairs) {
  write(heading, (group.ariaLabel = words));
  group.classList.toggle("rl-now", words.startsWith("Now"));
  while (figures.children.length > pairs.length) figures.lastChild.remove();
  pairs.forEach(([label, value], place) => {
    const pair = nth(figures, place, "<small></small><strong></strong>");
    write(pair.firstChild, label);
    write(pair.lastChild, value);
  });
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
    copyText(restore.textContent);
  };
  const units = addButton(foot, "US units", () => model.send({ ask: "units" }), {
    className: "jupyter-button",
    title: "Show model rockets' figures in feet and pounds, in every lab and command",
  });
  follow(model, ["units"], () => {
    units.style.display = model.get("units") ? "" : "none";
    units.ariaPressed = model.get("units") === "us";
  });
  addSaving(model, foot);

  // The story stays in the last group, since a screen reader would lose a status that was replaced.
  const [earlier, last] = [add(readouts, "div", { className: "rl-earlier" }), addGroup(readouts)];
  const made = [];
  last.content.append(story);
  follow(model, ["readouts", "groups"], () => {
    const pairs = [...model.get("readouts")], groups = model.get("groups");
    const wanted = groups.slice(0, -1).filter(([, count]) => count);
    for (const { group } of made.splice(wanted.length)) group.remove();
    wanted.forEach(([heading, count], place) => fill((made[place] ??= addGroup(earlier)), heading, pairs.splice(0, count)));
    fill(last, groups.at(-1)?.[0] ?? "", pairs);
  });
  follow(model, ["runs", "story"], () => {
    write(story, model.get("story"));
    story.classList.toggle("rl-error", model.get("is_error"));
    write(restore, model.get("restore"));
    const runs = model.get("runs");
    requestAnimationFrame(() => setTimeout(() => (el.dataset.drawn = runs)));
  });

  let explainer = null;
  const observer = new ResizeObserver(() => {
    const lab = el.closest(".rl-lab");
    if (!lab || explainer) return;
    explainer = explain(lab, model.get("title"));
    showWaits(lab, model);
  });
  observer.observe(el);
  return () => (observer.disconnect(), explainer?.disconnect());
}

export default { render };
