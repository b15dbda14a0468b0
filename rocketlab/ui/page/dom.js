const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
const addButton = (parent, textContent, onclick, more) => add(parent, "button", { textContent, onclick, ...more });
const nth = (parent, n, markup) => parent.children[n] ?? add(parent, "div", { innerHTML: markup });

// Even the same words, written again, would have to be laid out again.
function write(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

// Calls `show` now, and whenever one of these traits changes.
function follow(model, names, show) {
  model.on(names.map((name) => `change:${name}`).join(" "), show);
  show();
}

// Call it from a click. Unlike navigator.clipboard, it works on a school's server that has no HTTPS.
function copyText(text) {
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener("copy", supply, true);
  const isCopied = document.execCommand("copy");
  window.removeEventListener("copy", supply, true);
  return isCopied;
}

// Sets a trait, and tells the kernel.
function sync(model, name, value) {
  model.set(name, value);
  model.save_changes();
}

