const SIGNS = { pending: "○ pending", go: "✓ GO", "no-go": "✗ NO-GO" };

function render({ model, el }) {
  const table = add(el, "table");
  const side = add(el, "div");
  const launch = add(side, "button", { className: "rl-launch", ariaLabel: "launch" });
  const warning = add(side, "div", { className: "rl-warning" });
  const log = add(side, "div", { className: "rl-log", role: "log", ariaLabel: "Checklist log" });
  launch.onclick = () => {
    el.closest(".rl-cockpit").focus({ preventScroll: true });
    model.send(["launch", ""]);
  };

  const addRow = (item, isManual) => {
    const row = add(table, "tr");
    add(row, "td", { textContent: item[0].toUpperCase() + item.slice(1) });
    add(row, "td");
    const calls = add(row, "td");
    for (const [state, textContent] of isManual ? [["go", "Go"], ["no-go", "No-go"]] : [])
      addButton(calls, textContent, () => model.send([item, state]), { ariaLabel: `${item}: ${state}` });
    return row;
  };
  follow(model, ["poll"], () => {
    const poll = model.get("poll");
    if (!poll.items) return;
    poll.items.forEach(([item, state, note, isManual], n) => {
      const row = table.rows[n] ?? addRow(item, isManual);
      row.dataset.state = state;
      row.cells[1].textContent = SIGNS[state];
      if (!isManual) row.cells[2].textContent = note;
    });
    for (const button of el.querySelectorAll("button")) button.disabled = poll.is_closed;
    launch.textContent = poll.is_closed ? "LAUNCHED" : poll.is_go ? "LAUNCH" : "HOLD";
    launch.classList.toggle("rl-lit", poll.is_go && !poll.is_closed);
    warning.textContent = poll.warning && `⚠ Winds aloft: ${poll.warning}`;
    log.replaceChildren();
    add(log, "small", { textContent: "Calls" });
    for (const textContent of poll.log) add(log, "div", { textContent });
    log.scrollTop = log.scrollHeight;
  });
}

export default { render };
