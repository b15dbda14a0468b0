const FIELDS = [
  ["time", "At, s", "Time of the burn (s)"],
  ["prograde", "Prograde", "Prograde (m/s)"],
  ["radial", "Radial", "Radial (m/s)"],
  ["normal", "Normal", "Normal (m/s)"],
];

function render({ model, el }) {
  el.classList.add("rl-burn-editor");
  const button = (parent, textContent, label, ...message) =>
    addButton(parent, textContent, () => model.send(message), { title: label, ariaLabel: label });
  const head = add(el, "div");
  const adder = button(head, "+ Burn", "Add a burn", "add");
  const chooser = button(head, "", "Next burn", "next");
  const remover = button(head, "✕", "Remove the burn", "remove");
  const inputs = FIELDS.map(([part, text, ariaLabel]) => {
    const input = add(add(el, "label", { textContent: text }), "input", { type: "number", step: "any", ariaLabel });
    input.onchange = () => Number.isFinite(input.valueAsNumber) && model.send(["move", part, input.valueAsNumber]);
    input.onkeydown = (event) => event.key === "Enter" && input.onchange(); // JupyterLab cancels Enter's own effect
    return input;
  });
  const snaps = add(el, "div");
  button(snaps, "At Ap", "Move the burn to apoapsis", "snap", "Ap");
  button(snaps, "At Pe", "Move the burn to periapsis", "snap", "Pe");
  const words = add(el, "p");
  const fly = button(add(el, "div"), "Fly", "Fly the burns", "fly");

  let shown = {};
  follow(model, ["form"], () => {
    const { can_plan: canPlan, is_armed: isArmed, name, values, words: text } = model.get("form");
    adder.disabled = !canPlan;
    for (const part of [chooser, remover, snaps, ...inputs.map((input) => input.parentNode)]) part.hidden = !values;
    chooser.textContent = name ?? "";
    inputs.forEach((input, n) => {
      const part = FIELDS[n][0]; // a number that is being typed is left alone until the node changes
      if (values && (values[part] !== shown[part] || document.activeElement !== input)) input.value = values[part];
    });
    shown = values ?? {};
    words.textContent = text ?? (isArmed ? "Burning…" : canPlan ? "Or click on the path." : "Burns are planned on a coast in space.");
    Object.assign(fly, { textContent: isArmed ? "Cancel" : "Fly", ariaPressed: Boolean(isArmed), hidden: !values && !isArmed });
    fly.classList.toggle("rl-lit", Boolean(isArmed));
  });
}

export default { render };
