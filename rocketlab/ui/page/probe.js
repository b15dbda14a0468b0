function initialize({ model }) {
  model.set("has_webgl", hasWebGL());
  model.save_changes();
}

export default { initialize };
