import { chat } from "./chat.js";
import { bindKeys, byId, element } from "./dom.js";
import { connect, isPending, on, send, serverTime } from "./link.js";
import { mapView } from "./map.js";
import "./navigator_stick.js";
import { composer, notify } from "./shell.js";
import { camera } from "./staff.js";
import "./talk.js";

const FEET_PER_METRE = 1 / 0.3048;
const REPORTS = ["done", "picture", "cant"];

chat(byId("chat"), { "DM->RN": "Manager", RN: "You" }, "RN");
mapView(byId("map"), { namesObjects: true });
camera(byId("camera"));
composer(byId("say"), (text) => ({ type: "say", text }), (command) => command.text);
byId("say").addEventListener("submit", () => document.activeElement.blur());
bindKeys();

for (const type of [...REPORTS, "zero"]) {
  // A second press before the first is answered would close the next order too.
  byId(type).addEventListener("click", () => isPending(...REPORTS) || send({ type }));
}

on("orders", (orders) => {
  const steps = orders.flatMap(({ steps, ticked }, order) =>
    steps.map((text, at) => {
      const isCurrent = order === 0 && at === ticked;
      const className = `${at < ticked ? "ticked" : ""} ${at === 0 ? "opens" : ""}`;
      return element("li", { className, ariaCurrent: isCurrent ? "step" : null }, text);
    }),
  );
  byId("orders").replaceChildren(...steps);
  byId("orders").classList.toggle("halted", orders[0]?.steps[0].toLowerCase() === "stop");
});
on("progress", ({ metres, degrees }) => {
  byId("distance").textContent = `${(metres * FEET_PER_METRE).toFixed(1)} ft`;
  byId("metres").textContent = `${metres.toFixed(2)} m`;
  byId("angle").textContent = `${Math.abs(degrees)}°`;
  byId("side").textContent = degrees ? (degrees > 0 ? "left" : "right") : "turned";
});
on("draft", ({ text, time }) => {
  if (serverTime() - time > 2) return; // it was offered before this page was loaded
  Object.assign(byId("say").querySelector("input"), { value: text }).focus();
  notify("That may have been misheard. Check it, and press Enter.");
});
on("hindrance", (text) => (byId("hindrance").textContent = text));
on("by_hand", (isByHand) => {
  byId("watching").hidden = isByHand;
  for (const control of document.querySelectorAll("main button, main input")) control.disabled = !isByHand;
});
connect();
