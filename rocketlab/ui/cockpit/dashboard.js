const BALL = 150; // px
const DIAL = `<svg viewBox="-36 -33 72 54"><g fill="none" stroke-width="5">
  <path class="rl-scale" d="M-24.2 14A28 28 0 1 1 24.2 14"/>
  <path class="rl-sweep" d="M-24.2 14A28 28 0 1 1 24.2 14" pathLength="1"/>
  <path class="rl-needle" d="M0 -19V-32" stroke-width="2"/></g><text y="7"></text></svg><small></small>`;

function initialize({ model }) {
  model.on("msg:custom", ({ file }, buffers) => {
    if (file) download(file, buffers);
  });
}

function addButtons(el, rows, held) {
  const buttons = new Map();
  const board = add(el, "div", { className: "rl-buttons" });
  for (const groups of rows) {
    const row = add(board, "div", { className: "rl-controls" });
    for (const [name, controls] of groups) {
      const group = add(row, "div", { className: "rl-group" });
      add(group, "small", { textContent: name });
      for (const control of controls) {
        const title = [control.action, control.keys.join(" or ")].filter(Boolean).join(": ");
        const button = add(group, "button", { textContent: control.label, ariaLabel: control.action, title });
        if (control.keys.length) add(button, "kbd").textContent = control.keys[0].replace("Shift+", "⇧");
        button.onpointerdown = (event) => event.button === 0 && held.press("pointer", control, event.shiftKey);
        button.onclick = (event) => event.detail === 0 && held.press("pointer", { ...control, repeats: false }, false);
        if (!control.once) button.dataset.repeats = "";
        buttons.set(control.action, button);
      }
    }
  }
  return buttons;
}

function showStep(strip, step) {
  if (strip.dataset.shown === JSON.stringify(step)) return; // a screen reader says it at each change
  strip.dataset.shown = JSON.stringify(step);
  strip.hidden = !step;
  strip.replaceChildren();
  if (!step) return;
  add(strip, "b", { textContent: step.heading });
  step.tasks.forEach((words, n) => {
    // Struck out, not ticked: a task is also over when it is too late for it.
    add(strip, n < step.done ? "s" : "span", { textContent: ` ${words}`, ariaCurrent: n === step.done ? "step" : null });
  });
}

function render({ model, el }) {
  el.classList.add("rl-dashboard");
  const step = add(el, "div", { className: "rl-step", role: "status", hidden: true });
  const lamps = add(el, "div", { className: "rl-lamps" });
  const instruments = add(el, "div", { className: "rl-instruments" });
  const pixels = Math.round(BALL * Math.max(devicePixelRatio, 1.5)); // a large screen enlarges it
  const ball = add(instruments, "canvas", { className: "rl-ball", width: pixels, height: pixels, role: "img" });
  ball.ariaLabel = "Attitude indicator: it shows the pitch and heading that are listed beside it";
  ball.title = "Orange wings: the nose. Green ring: the way you are moving. Pink diamond: the aim.";
  const [dials, figures] = ["rl-dials", "rl-figures"].map((name) => add(instruments, "div", { className: name }));
  const log = add(instruments, "div", { className: "rl-log", role: "log", ariaLabel: "Mission log" });
  add(log, "small").textContent = "Mission log";
  new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log); // a narrow cockpit shows one line
  const { rows, unseen } = model.get("controls");
  const held = heldControls((press) => model.send(press));
  const buttons = addButtons(el, rows, held);
  buttons.get("copy log").addEventListener("click", () => copyText(model.get("log")));

  follow(model, ["needles"], () => {
    const { attitude, gauges = [] } = model.get("needles");
    if (attitude) drawBall(ball, BALL, attitude);
    gauges.forEach(([name, words, part, isAlarming], n) => {
      const dial = nth(dials, n, DIAL);
      dial.classList.toggle("rl-alarm", isAlarming);
      dial.querySelector(".rl-sweep").setAttribute("stroke-dasharray", `${part} 2`);
      dial.querySelector(".rl-needle").setAttribute("transform", `rotate(${240 * part - 120})`);
      write(dial.querySelector("text"), words);
      write(dial.lastChild, isAlarming ? `⚠ ${name}` : name);
    });
  });
  follow(model, ["words"], () => {
    const words = model.get("words");
    if (!words.phase) return;
    el.dataset.phase = words.phase;
    showStep(step, words.step);
    while (lamps.children.length > words.lamps.length) lamps.lastChild.remove();
    for (const [parent, pairs] of [[figures, words.readouts], [lamps, words.lamps]])
      pairs.forEach(([label, text, mood = ""], n) => {
        const cell = nth(parent, n, "<small></small><strong></strong>");
        write(cell.firstChild, label);
        write(cell.lastChild, text);
        cell.dataset.mood = mood;
      });
    for (const [action, button] of buttons) {
      button.classList.toggle("rl-lit", words.lit.includes(action));
      button.classList.toggle("rl-idle", words.idle.includes(action));
    }
    // Only new lines are added, so that a screen reader says each once.
    const lines = words.log.map((line) => line.join(" "));
    for (const row of log.querySelectorAll("div")) {
      const place = lines.indexOf(row.textContent);
      if (place < 0) row.remove();
      else lines[place] = null;
    }
    words.log.forEach(([time, text], n) => {
      if (!lines[n]) return;
      const row = add(log, "div");
      add(row, "time").textContent = time;
      row.append(` ${text}`);
      log.scrollTop = log.scrollHeight;
    });
  });
  const stopFollowing = followLoop(model, el);

  // The cockpit round us can be found only once we are on the page.
  const life = new AbortController();
  const observer = new ResizeObserver(() => {
    const cockpit = el.closest(".rl-cockpit");
    if (!cockpit) return;
    observer.disconnect();
    const controls = [...rows.flat().flatMap(([, group]) => group), ...unseen];
    takeKeys(cockpit, controls, held, life.signal);
    model.on("msg:custom", ({ edit }) => {
      const find = (tries) =>
        cockpit.querySelector("textarea")?.focus({ preventScroll: true }) ??
        (tries && !cockpit.querySelector("textarea:focus") && setTimeout(find, 50, tries - 1));
      if (edit && cockpit.contains(document.activeElement)) find(100);
    });
  });
  observer.observe(el);
  return () => (observer.disconnect(), life.abort(), stopFollowing());
}

export default { initialize, render };
