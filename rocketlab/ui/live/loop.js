// Acknowledges each frame once it is drawn, and says what is on screen. Gives a function that stops it.
function followLoop(model, el, scrollMargin = "0px") {
  follow(model, ["frame"], () => requestAnimationFrame(() => sync(model, "seen", model.get("frame"))));
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (target === el) sync(model, "in_view", isIntersecting);
      else sync(model, "out_of_sight", !isIntersecting);
    }
    const lab = el.closest(".rl-lab");
    if (lab) observer.observe(lab);
  }, { scrollMargin });
  observer.observe(el);
  return () => observer.disconnect();
}

