const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 2h2v12H3zM14 2L6 8l8 6z",
  forward: "M11 2h2v12h-2zM2 2l8 6-8 6z",
};

function dress(button, icon, label) {
  if (button.title === label) return; // redrawing it under the pointer would swallow a click
  button.innerHTML = `<svg viewBox="0 0 16 16" width="13" height="13"><path d="${ICONS[icon]}"/></svg>`;
  button.title = button.ariaLabel = label;
}

// The bar under a lab's views: three buttons, the given element, a clock and a menu of speeds.
function addBar(el, tag, properties, speedLabel, speeds) {
  el.classList.add("rl-player");
  const buttons = [0, 1, 2].map(() => add(el, "button", { className: "jupyter-button" }));
  const middle = add(el, tag, properties);
  const clock = add(el, "output", { ariaLive: "off" });
  const menu = add(el, "select", { ariaLabel: speedLabel, title: speedLabel });
  for (const value of speeds) menu.add(new Option(`${value}×`, value, false, value === 1));
  return [...buttons, middle, clock, menu];
}

