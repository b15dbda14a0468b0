const PIECE = 1_000_000; // bytes: Jupyter hangs up on a message over 10 MB

function render({ model, el }) {
  el.classList.add("rl-backup");
  const save = add(el, "button", { className: "jupyter-button", textContent: "Download my work" });
  const more = add(el, "button", { className: "jupyter-button", textContent: "Download the rest" });
  const bringBack = add(el, "button", { className: "jupyter-button", textContent: "Bring it back…" });
  const chooser = add(el, "input", { type: "file", accept: ".zip", hidden: true });
  const note = add(el, "span", { role: "status" });
  const tell = (words, isError = false) => {
    note.textContent = words;
    note.classList.toggle("rl-backup-error", isError);
  };

  let isWaiting = false; // every view of this widget hears the reply
  const ask = (wants) => {
    isWaiting = true;
    tell("Packing…");
    model.send({ wants });
  };
  save.onclick = () => ask("download");
  more.onclick = () => ask("more");
  const offerMore = () => (more.style.display = model.get("has_more") ? "" : "none");
  model.on("change:has_more", offerMore);
  offerMore();
  model.on("msg:custom", ({ name }, [content]) => {
    if (!isWaiting) return;
    isWaiting = false;
    download(name, [content]);
  });

  bringBack.onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    const largest = model.get("largest");
    if (file.size > largest) return tell(`${file.name} is over the limit of ${largest / 1e6} MB.`, true);
    tell("Unpacking…");
    for (let start = 0; start === 0 || start < file.size; start += PIECE) {
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      model.send({ wants: "restore", name: file.name, size: file.size, start }, undefined, [piece]);
    }
    chooser.value = "";
  };
  model.on("change:note change:is_error", () => model.get("note") && tell(model.get("note"), model.get("is_error")));

  // Exercises are solved in other notebooks, so look again whenever the learner comes back to the map.
  // A timer would keep an idle kernel alive on a shared server.
  const refresh = () => sync(model, "refreshes", model.get("refreshes") + 1);
  const observer = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && refresh());
  const watch = () => {
    const course = el.closest(".rl-course");
    if (!course) return (retry = setTimeout(watch, 200));
    observer.observe(course);
    course.onpointerenter = refresh; // it may have been in view all along, beside the lesson
  };
  let retry = setTimeout(watch);
  return () => {
    clearTimeout(retry);
    observer.disconnect();
  };
}

export default { render };
