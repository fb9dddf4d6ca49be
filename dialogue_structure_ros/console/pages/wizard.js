import { chat } from "./chat.js";
import { bindKeys, byId } from "./dom.js";
import { connect, on } from "./link.js";
import { mapView } from "./map.js";
import { composer } from "./shell.js";
import { camera, health, modeSwitch } from "./staff.js";
import "./wizard_palette.js";
import "./wizard_proposal.js";

chat(byId("left"), { CMD: "Commander", "DM->CMD": "Manager" }, "DM->CMD", (source) => open(source));
chat(byId("right"), { RN: "Navigator", "DM->RN": "Manager" }, "DM->RN");
for (const [id, stream] of [["to-commander", "DM->CMD"], ["to-navigator", "DM->RN"]]) {
  composer(
    byId(id),
    (text) => ({ type: "relay", lines: [{ stream, text }] }),
    (command) => command.type === "relay" && command.lines.length === 1 && command.lines[0].stream === stream && command.lines[0].text,
  );
}
mapView(byId("map"));
camera(byId("camera"));
health(byId("health"));
modeSwitch();
bindKeys();
on("mode", (mode) => (byId("watching").hidden = mode !== "auto"));
connect();
