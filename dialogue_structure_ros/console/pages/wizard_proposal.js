// The automatic manager's oldest proposal, for the wizard to accept, edit or reject.

import { byId, element } from "./dom.js";
import { on, send, state } from "./link.js";

const form = byId("proposal"), list = byId("proposed");
let current, boxes = [];

function show(proposal) {
  current = proposal;
  boxes = (proposal?.lines ?? []).map(({ stream, text }) => {
    const ariaLabel = stream === "DM->RN" ? "to RN" : "to CMD";
    return element("input", { value: text, ariaLabel, hidden: true });
  });
  const row = (box) => element("div", {}, element("b", {}, box.ariaLabel), element("span", {}, box.value), box);
  list.replaceChildren(...boxes.map(row));
  form.classList.toggle("waiting", Boolean(proposal));
  for (const button of form.querySelectorAll("button")) button.disabled = !proposal;
}

function decide(lines) {
  if (current) send({ type: "decide", run: current.run, proposal: current.id, lines });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const lines = boxes.map((box, at) => ({ stream: current.lines[at].stream, text: box.value }));
  decide(lines.filter((line) => line.text.trim()));
});
byId("reject").addEventListener("click", () => decide([]));
byId("edit").addEventListener("click", () => {
  for (const box of boxes) [box.hidden, box.previousSibling.hidden] = [false, true];
  boxes[0].focus();
});
on("proposals", ([oldest, ...later]) => {
  byId("later").textContent = later.length ? `${later.length} more waiting` : "";
  if (oldest?.id !== current?.id || oldest?.run !== current?.run) show(oldest);
});
on("mode", () => (form.hidden = state.mode !== "assisted"));
show(undefined);
