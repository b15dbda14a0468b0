const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

// Sets a trait, and tells the kernel.
function sync(model, name, value) {
  model.set(name, value);
  model.save_changes();
}

