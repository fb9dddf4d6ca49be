// The four streams live, with each row's unit and an arc to its antecedent.

import { byId, element, minutesAndSeconds, shape } from "./dom.js";
import { on, state } from "./link.js";
import { appendRow, neighbour, rowsBetween } from "./long_list.js";

const STREAMS = ["CMD", "DM->CMD", "DM->RN", "RN"];
const GUTTER = 56;
const scroller = byId("scroller"), body = byId("rows"), arcs = byId("arcs");
const rows = new Map(), early = new Map(), rowOf = new WeakMap();
let firstTimes = {}, selected, isDrawDue = false;

const keyOf = (run, id) => `${run} ${id}`;
const hueOf = (unit) => (unit * 137) % 360;
export const linksOf = (row) => row.correction ?? row.structure;
export const findRow = (run, id) => rows.get(keyOf(run, id));

export function describe({ unit, antecedent, spans_run, relation }) {
  if (!unit) return "off task";
  return antecedent ? `← ${antecedent}${spans_run ? "*" : ""} ${relation ?? ""}` : "no link";
}

const cell = (className, ...content) => element("div", { className, role: "gridcell" }, ...content);

// Simulation time starts near zero, and the trial's own start is by the calendar.
function timeCell(time) {
  const isDated = time > 1e9, origin = (isDated && state.clock?.began) || (firstTimes[isDated] ??= time);
  return cell("time", minutesAndSeconds(time - origin));
}

function append(node) {
  for (const old of appendRow(body, node).map((each) => rowOf.get(each))) {
    if (old) rows.delete(keyOf(old.run, old.id));
  }
  drawSoon();
}

function addLine({ run, id, stream, text, time }) {
  const key = keyOf(run, id), [unit, link] = [cell("unit"), cell("link")];
  const spoken = cell(`said column-${STREAMS.indexOf(stream)}`, text);
  spoken.ariaDescription = stream;
  const node = element("div", { className: "row", role: "row" }, cell("id", id), timeCell(time), spoken, unit, link);
  const row = { run, id, stream, text, node, unit, link };
  rows.set(key, row);
  rowOf.set(node, row);
  append(node);
  if (early.has(key)) addLinks(early.get(key));
  early.delete(key);
}

function addLinks(links) {
  const row = findRow(links.run, links.id);
  if (!row) return void early.set(keyOf(links.run, links.id), links);
  row[links.type] = links;
  showLinks(row);
  // As in an export, a row that nobody corrected goes with its antecedent.
  for (let id = Number(row.id) + 1; row.correction && findRow(row.run, id); id++) showLinks(findRow(row.run, id));
  drawSoon();
}

function showLinks(row) {
  const shown = linksOf(row);
  if (!shown) return;
  const parent = !row.correction && shown.unit && findRow(row.run, shown.antecedent);
  row.shownUnit = parent?.shownUnit || shown.unit;
  row.node.classList.toggle("on-task", Boolean(shown.unit));
  row.node.style.setProperty("--hue", hueOf(row.shownUnit));
  row.unit.textContent = row.shownUnit ?? "";
  row.link.replaceChildren(describe(shown));
  if (row.correction) row.link.append(element("span", { className: "badge corrected" }, "corrected"));
  else if (shown.doubt !== null) {
    row.link.append(element("span", { className: "badge" }, `? ${Math.round(100 * shown.doubt)}%`));
  }
}

/** Only the arcs near the window are drawn, so a long trial costs no more than a short one. */
function drawArcs() {
  isDrawDue = false;
  const { top, bottom } = scroller.getBoundingClientRect();
  const heightOf = (node) => node.getBoundingClientRect().top - top;
  const paths = [];
  for (const node of rowsBetween(body, top, bottom + 400)) {
    const row = rowOf.get(node), links = row && linksOf(row);
    const parent = links?.antecedent && findRow(row.run, links.antecedent);
    if (!parent) continue;
    const [from, to] = [heightOf(node) + 17, heightOf(parent.node) + 13];
    if (from < 0 || top + to > bottom) continue;
    const x = GUTTER - Math.min(GUTTER + 12, 6 + 9 * (row.id - parent.id));
    const d = `M${GUTTER} ${from} C${x} ${from} ${x} ${to} ${GUTTER} ${to} m-5 -3 l5 3 l-5 3`;
    paths.push(shape("path", { d, stroke: `hsl(${hueOf(row.shownUnit)} 60% 36%)` }));
  }
  arcs.replaceChildren(...paths);
}

function drawSoon() {
  if (!isDrawDue) requestAnimationFrame(drawArcs);
  isDrawDue = true;
}

function select(node) {
  if (!node) return;
  selected?.removeAttribute("aria-selected");
  selected?.removeAttribute("id");
  Object.assign((selected = node), { ariaSelected: "true", id: "selected-row" });
  node.scrollIntoView({ block: "nearest" });
}

/** `open` gets the row that is clicked, or chosen with the arrows and Enter. */
export function onChosen(open) {
  const choose = () => rowOf.has(selected) && open(rowOf.get(selected));
  body.addEventListener("click", (event) => {
    select(event.target.closest(".row"));
    choose();
  });
  scroller.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) select(selected?.isConnected ? neighbour(selected, step) : body.lastElementChild?.lastElementChild);
    else if (event.key === "Enter") choose();
    else return;
    event.preventDefault();
  });
}

on("line", addLine);
on("structure", addLinks);
on("correction", addLinks);
on("note", ({ text, time }) => {
  append(element("div", { className: "row note", role: "row" }, cell("id", "note"), timeCell(time), cell("said", text)));
});
on("clear", () => {
  rows.clear();
  early.clear();
  firstTimes = {};
  body.replaceChildren();
  drawSoon();
});
scroller.addEventListener("scroll", drawSoon, { passive: true });
new ResizeObserver(drawSoon).observe(scroller);
new ResizeObserver(drawSoon).observe(body);
