// JupyterLab takes Enter, Space and the arrows for its cells. In our controls they are ours.
const OUR_KEYS = ["Enter", " ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];

function claimKey(event) {
  const ours = event.target.closest?.(".rl-lab, .rl-prediction");
  if (!ours) return;
  if (event.key === "Tab") return event.stopPropagation(); // or the focus could never leave a box
  const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
  const isTyping = event.target.matches("input, select, textarea") && event.key.length === 1;
  ours.toggleAttribute("data-lm-suppress-shortcuts", isTyping || (isPlain && OUR_KEYS.includes(event.key)));
  if (isPlain && event.key === "Enter" && event.target.matches("button, summary")) {
    event.preventDefault(); // as JupyterLab would, whatever we asked of it
    event.target.click();
  }
}

if (!window.rocketlabClaimsKeys) window.addEventListener("keydown", claimKey, true);
window.rocketlabClaimsKeys = true;

