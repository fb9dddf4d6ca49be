// One floor's talk, as a chat.

import { element } from "./dom.js";
import { on } from "./link.js";
import { appendRow } from "./long_list.js";

/** `speakers` maps each stream of the floor to its name, and `own` is the reader's stream. */
export function chat(list, speakers, own, onPicture) {
  function add(className, name, content) {
    const speaker = element("span", { className: "speaker" }, name);
    appendRow(list, element("div", { className: `line ${className}` }, speaker, content));
  }
  on("clear", () => list.replaceChildren());
  on("line", ({ stream, text, doubtful }) => {
    const name = speakers[stream] + (doubtful ? " (perhaps misheard)" : "");
    if (stream in speakers) add(stream === own ? "own" : "", name, element("p", {}, text));
  });
  if (!onPicture) return;
  on("picture", ({ name }) => {
    const src = `images/${name}`;
    const thumbnail = element("img", { src, alt: "A picture from the robot", loading: "lazy" });
    const button = element("button", { type: "button", className: "thumbnail" }, thumbnail);
    button.addEventListener("click", () => onPicture(src));
    add(own === "DM->CMD" ? "own" : "", speakers["DM->CMD"], button);
  });
}
