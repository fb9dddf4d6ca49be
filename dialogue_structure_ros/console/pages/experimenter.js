import { bindKeys, byId, element } from "./dom.js";
import { describe, linksOf, onChosen } from "./experimenter_table.js";
import { connect, on, send, state } from "./link.js";
import { mapView } from "./map.js";
import { composer } from "./shell.js";
import { health, modeSwitch } from "./staff.js";

const trial = byId("trial"), dialog = byId("correcting"), correction = byId("correction");
const isRunning = () => state.trial?.event === "start";

trial.addEventListener("submit", (event) => {
  event.preventDefault();
  const { participant, condition, minutes, reset } = trial.elements;
  const details = {
    participant: participant.value,
    condition: condition.value,
    minutes: Number(minutes.value),
    reset_robot: state.can_reset && reset.checked,
  };
  send(isRunning() ? { type: "end" } : { type: "start", ...details });
});
on("trial", ({ participant, condition, minutes }) => {
  const fields = trial.elements;
  for (const [name, value] of Object.entries({ participant, condition, minutes })) fields[name].value = value || "";
  trial.querySelector("fieldset").disabled = isRunning();
  fields.toggle.textContent = isRunning() ? "End trial" : "Start trial";
});
on("can_reset", (canReset) => (byId("reset").hidden = !canReset));

onChosen((row) => {
  const links = { ...linksOf(row), unit: row.shownUnit }, fields = correction.elements;
  byId("corrected-line").textContent = `${row.id} ${row.stream}: ${row.text}`;
  const predicted = row.structure;
  byId("predicted").textContent = predicted
    ? `Predicted: ${predicted.unit ? `TU ${predicted.unit}, ` : ""}${describe(predicted)}`
    : "No prediction.";
  for (const name of ["unit", "antecedent", "relation"]) fields[name].value = links[name] ?? "";
  fields.antecedent.max = row.id - 1;
  fields.spans_run.checked = Boolean(links.spans_run);
  correction.onsubmit = (event) => {
    event.preventDefault();
    const unit = Number(fields.unit.value) || null;
    const antecedent = (unit && Number(fields.antecedent.value)) || null;
    fields.relation.required = Boolean(antecedent);
    if (!correction.reportValidity()) return void (fields.relation.required = false);
    const relation = antecedent && fields.relation.value;
    send({ type: "correct", run: row.run, id: Number(row.id), unit, antecedent, relation, spans_run: fields.spans_run.checked });
    fields.relation.required = false;
    dialog.close();
  };
  dialog.showModal();
});
byId("cancel").addEventListener("click", () => dialog.close());
on("relations", (names) => {
  correction.elements.relation.replaceChildren(...["", ...names].map((name) => new Option(name || "none", name)));
});

on("situation", (estimates) => {
  byId("situation").replaceChildren(
    ...Object.entries(estimates).flatMap(([task, [label, confidence]]) => [
      element("dt", {}, task),
      element("dd", {}, label === "unknown" ? label : `${label} (${confidence})`),
    ]),
  );
});
byId("label").addEventListener("click", () => byId("labelling").showModal());
byId("leave").addEventListener("click", () => byId("labelling").close());
byId("labels").addEventListener("submit", (event) => {
  event.preventDefault();
  send({ type: "label", labels: Object.fromEntries(new FormData(event.target)) });
  byId("labelling").close();
});
on("labels", (labels) => {
  const given = Object.entries(labels).map(([task, [label]]) => [task, label === "unknown" ? "" : label]);
  for (const [task, label] of given) byId("labels").elements[task].value = label;
  byId("label").textContent = given.some(([, label]) => label) ? "✓ Labelled" : "Label…";
});
composer(byId("note"), (text) => ({ type: "note", text }), (command) => command.text);
mapView(byId("map"));
health(byId("health"));
modeSwitch();
bindKeys();
connect();
