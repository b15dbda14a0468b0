function hasWebGL() {
  if (window.rocketlabHasWebGL === undefined) {
    const context = document.createElement("canvas").getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext(); // a page may hold only a few
    window.rocketlabHasWebGL = Boolean(context);
  }
  return window.rocketlabHasWebGL;
}
