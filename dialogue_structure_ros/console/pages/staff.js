// Parts that the navigator's, wizard's and experimenter's pages share.

import { byId, element } from "./dom.js";
import { on, send } from "./link.js";
import { liveImage } from "./shell.js";

const FROZEN_MS = 2000;

/** An old frame is covered, since someone might drive by it. */
export function camera(figure) {
  const image = figure.querySelector("img");
  let timer;
  liveImage("camera", (source) => {
    image.src = source;
    figure.classList.remove("empty");
    clearTimeout(timer);
    timer = setTimeout(() => figure.classList.add("empty"), FROZEN_MS);
  });
}

/** The buttons show the mode that the manager reports, not the one that was asked for. */
export function modeSwitch() {
  const buttons = [...byId("mode").querySelectorAll("button")];
  for (const button of buttons) {
    button.addEventListener("click", () => send({ type: "mode", mode: button.value }));
  }
  on("mode", (mode) => buttons.forEach((each) => (each.ariaPressed = each.value === mode)));
}

export function health(list) {
  on("health", ({ nodes, faults }) => {
    const item = (text, isFine) => element("li", { className: isFine ? "fine" : "warning" }, text);
    list.replaceChildren(
      ...Object.entries(nodes).map(([name, isUp]) => item(isUp ? `✓ ${name}` : `▲ ${name} is down`, isUp)),
      ...faults.map((fault) => item(`▲ ${fault}`, false)),
    );
  });
}
