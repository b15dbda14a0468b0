export default { initialize: ({ model }) => sync(model, "has_webgl", hasWebGL()) };
