const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
const addButton = (parent, textContent, onclick, more) => add(parent, "button", { textContent, onclick, ...more });

// Calls `show` now, and whenever one of these traits changes.
function follow(model, names, show) {
  model.on(names.map((name) => `change:${name}`).join(" "), show);
  show();
}

// Sets a trait, and tells the kernel.
function sync(model, name, value) {
  model.set(name, value);
  model.save_changes();
}

