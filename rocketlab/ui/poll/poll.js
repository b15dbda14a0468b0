function render({ model, el }) {
  el.classList.add("rl-poll");
  add(el, "p", { className: "rl-asked", textContent: model.get("question") });
  const rows = model.get("options").map((text, place) => {
    const letter = String.fromCharCode(65 + place);
    const row = add(el, "div", { className: "rl-option" });
    add(row, "b", { textContent: letter });
    const words = add(row, "div");
    add(words, "span", { textContent: text });
    const verdict = add(words, "strong");
    const reply = add(words, "small");
    const share = add(row, "output", { ariaLive: "off" });
    const votes = add(row, "input", { type: "number", min: 0, placeholder: "votes", ariaLabel: `Votes for ${letter}` });
    votes.oninput = tally;
    addButton(row, "+1", () => (votes.stepUp(), tally()), { ariaLabel: `One more vote for ${letter}` });
    return { row, verdict, reply, share, votes };
  });
  function tally() {
    const counts = rows.map(({ votes }) => Math.max(votes.valueAsNumber || 0, 0));
    const total = counts.reduce((sum, count) => sum + count);
    rows.forEach(({ row, share }, place) => {
      share.value = total ? `${Math.round((100 * counts[place]) / total)}%` : "";
      row.style.setProperty("--share", share.value || "0%");
    });
  }

  const foot = add(el, "div", { className: "rl-steps" });
  const toggle = (stage) => () => sync(model, "stage", model.get("stage") === stage ? "voting" : stage);
  const attempt = addButton(foot, "", toggle("trying"), { className: "rl-try" });
  const reveal = addButton(foot, "", toggle("revealed"));
  const status = add(foot, "span", { role: "status" });

  follow(model, ["stage", "answers"], () => {
    const stage = (el.dataset.stage = model.get("stage"));
    const answers = stage === "revealed" ? model.get("answers") : [];
    const right = answers.findIndex((answer) => answer.is_right);
    attempt.textContent = stage === "trying" ? "Hide the lab" : "Try it in the lab";
    attempt.hidden = stage === "revealed";
    reveal.textContent = stage === "revealed" ? "Conceal the answer" : "Reveal the answer";
    status.textContent = right < 0 ? "" : `The answer is ${String.fromCharCode(65 + right)}.`;
    rows.forEach(({ row, verdict, reply }, place) => {
      row.classList.toggle("rl-right", place === right);
      verdict.textContent = right < 0 ? "" : place === right ? " ✓ Yes." : " ✗ Not so.";
      reply.textContent = answers[place]?.reply ?? "";
    });
  });
  model.on("change:stage change:answers", () => {
    const lab = el.closest(".rl-question")?.nextElementSibling.querySelector(".rl-experiment");
    (el.dataset.stage === "trying" && lab ? lab : el).scrollIntoView({ block: "nearest" });
  });
}

export default { render };
