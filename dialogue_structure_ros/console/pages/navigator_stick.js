// Driving. The robot moves only while something is held, and this page has the focus.

import { isTyping } from "./dom.js";
import { on, sendNow } from "./link.js";

const PERIOD_MS = 50;
// The stick travels best-effort, and after a stop it counts only once it is known to be let go.
const RELEASE_REPEATS = 10;
const SLOW = 0.3;
const DEAD_ZONE = 0.15;
const SHOULDER_BUTTONS = [4, 5]; // in the standard gamepad layout
const ARROWS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, 1], ArrowRight: [0, -1] };

const held = new Set();
let isSlow = false, releasesDue = 0;

function gamepad() {
  const pad = navigator.getGamepads().find((each) => SHOULDER_BUTTONS.some((b) => each?.buttons[b]?.pressed));
  const axis = (number) => (Math.abs(pad.axes[number]) > DEAD_ZONE ? -pad.axes[number] : 0);
  return pad && [axis(1), axis(0)];
}

function stick() {
  if (!document.hasFocus() || document.hidden) return [0, 0];
  const keys = (axis) => [...held].reduce((sum, key) => sum + ARROWS[key][axis], 0);
  return (gamepad() ?? [keys(0), keys(1)]).map((share) => share * (isSlow ? SLOW : 1));
}

function transmit([forward, left] = stick()) {
  if (forward || left || releasesDue) sendNow({ type: "drive", forward, left });
  releasesDue = forward || left ? RELEASE_REPEATS : Math.max(releasesDue - 1, 0);
  for (const button of document.querySelectorAll("[data-arrow]")) {
    button.classList.toggle("held", held.has(button.dataset.arrow));
  }
}

function letGo() {
  held.clear();
  transmit([0, 0]);
}

function hold(key, isDown) {
  held[isDown ? "add" : "delete"](key);
  transmit();
}

for (const type of ["keydown", "keyup"]) {
  addEventListener(type, (event) => {
    isSlow = event.shiftKey;
    // On a Mac, no keyup comes for a key that is let go while Command is down.
    if (event.metaKey) return letGo();
    if (!(event.key in ARROWS) || (type === "keydown" && isTyping(event))) return;
    event.preventDefault();
    if (!event.repeat) hold(event.key, type === "keydown");
  });
}
for (const button of document.querySelectorAll("[data-arrow]")) {
  button.addEventListener("pointerdown", () => hold(button.dataset.arrow, true));
  for (const type of ["pointerup", "pointerleave", "pointercancel"]) {
    button.addEventListener(type, () => hold(button.dataset.arrow, false));
  }
}
for (const type of ["blur", "pagehide", "contextmenu", "visibilitychange"]) addEventListener(type, letGo);
on("connection", letGo);
setInterval(transmit, PERIOD_MS);
