const CAMERA_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "+", "=", "-", "Home"];
const cameraLabel = (title) => `${title} camera: arrow keys turn it, plus and minus zoom, Home puts it back`;

// An element that can be tabbed to, and then hears the keys that move a camera.
function cameraPad(parent, className, press) {
  const pad = add(parent, "div", { className, tabIndex: 0, role: "application" });
  pad.dataset.lmSuppressShortcuts = "true";
  pad.onkeydown = (event) => {
    if (!CAMERA_KEYS.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    press({ key: event.key, shift: event.shiftKey });
  };
  return pad;
}

