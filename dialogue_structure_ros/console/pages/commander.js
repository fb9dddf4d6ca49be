import { chat } from "./chat.js";
import { byId } from "./dom.js";
import { connect, on } from "./link.js";
import { mapView } from "./map.js";
import { composer } from "./shell.js";
import "./talk.js";

function showPicture(source) {
  byId("picture").classList.toggle("empty", !source);
  if (source) byId("picture").querySelector("img").src = source;
}

chat(byId("chat"), { CMD: "You", "DM->CMD": "Robot" }, "CMD", showPicture);
mapView(byId("map"));
composer(byId("say"), (text) => ({ type: "say", text }), (command) => command.text);

// After a reload, only the last of many pictures is worth fetching.
let nextPicture;
on("picture", ({ name }) => {
  clearTimeout(nextPicture);
  nextPicture = setTimeout(() => showPicture(`images/${name}`));
});
on("clear", () => showPicture(null));
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.repeat && !event.isComposing) byId("stop").click();
});
connect();
