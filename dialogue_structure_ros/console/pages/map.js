// The explored map with the robot on it, over the floor plan where the role has one.
// SVG's y runs down, so north is negative here.

import { setAttributes, shape } from "./dom.js";
import { on, state } from "./link.js";
import { liveImage } from "./shell.js";

const METRES_PER_FOOT = 0.3048;
const SMALLEST_SPAN = 8, NAMED_WITHIN = 4; // metres
const LETTER_WIDTH = 6.8, LINE_HEIGHT = 12; // pixels

export function mapView(svg, { namesObjects = false } = {}) {
  const plan = shape("g", { class: "plan" });
  const labels = shape("g", { class: "labels" });
  const explored = shape("image", { preserveAspectRatio: "none" });
  const robot = shape("path", { class: "robot", d: "M1.3 0 L-0.9 0.9 L-0.4 0 L-0.9 -0.9 Z" });
  const legend = shape("g", { class: "legend" });
  svg.append(plan, explored, labels, robot, legend);
  let bounds = null, pixel = 0.02, framed = "";

  function frame() {
    const [x, y] = state.robot ?? [0, 0];
    const points = (state.plan?.rooms ?? []).flatMap((room) => room.outline);
    if (bounds) points.push(bounds, [bounds[0] + bounds[2], bounds[1] + bounds[3]]);
    points.push([Math.round(x), Math.round(y)]);
    const [[west, east], [south, north]] = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      return [Math.min(...values) - 0.7, Math.max(...values) + 0.7];
    });
    const [width, height] = [svg.clientWidth || 1, svg.clientHeight || 1];
    pixel = Math.max((east - west) / width, Math.max(north - south, SMALLEST_SPAN) / height);
    const [left, top] = [(west + east - pixel * width) / 2, -(north + south + pixel * height) / 2];
    const viewBox = `${left} ${top} ${pixel * width} ${pixel * height}`;
    if (viewBox === framed) return;
    svg.setAttribute("viewBox", (framed = viewBox));
    drawLabels();
    const feet = [3, 10, 30, 100, 300].find((each) => (each * METRES_PER_FOOT) / pixel > 40) ?? 300;
    legend.setAttribute("transform", `translate(${left} ${top}) scale(${pixel})`);
    legend.replaceChildren(
      shape("text", { x: 12, y: 22 }, "↑ North"),
      shape("path", { d: `M12 ${height - 16} v5 h${(feet * METRES_PER_FOOT) / pixel} v-5` }),
      shape("text", { x: 12, y: height - 22 }, `${feet} feet`),
    );
  }

  function drawLabels() {
    const { rooms = [], objects = [] } = state.plan ?? {};
    const [x, y] = state.robot ?? [0, 0];
    const range = (thing) => Math.hypot(thing.at[0] - x, thing.at[1] - y);
    const near = objects.filter((thing) => namesObjects && range(thing) < NAMED_WITHIN);
    const taken = [{ x: x / pixel, y: -y / pixel, width: 20, height: 20 }];
    labels.replaceChildren(
      ...objects.map(({ name, at }) =>
        shape("circle", { cx: at[0], cy: -at[1], r: 2.5 * pixel }, shape("title", {}, name)),
      ),
      ...near.sort((a, b) => range(a) - range(b)).flatMap((thing) => label([thing.name], thing.at, 11, "", taken)),
      ...rooms.flatMap((room) => label(room.name.split(" "), room.at, 0, "room", taken)),
    );
  }

  /** Nothing, where it would cover a label in `taken`. */
  function label(lines, [x, y], drop, className, taken) {
    const width = LETTER_WIDTH * Math.max(...lines.map((line) => line.length));
    const box = { x: x / pixel, y: drop - y / pixel, width, height: LINE_HEIGHT * lines.length };
    const covers = (other) =>
      Math.abs(other.x - box.x) < (other.width + box.width) / 2 &&
      Math.abs(other.y - box.y) < (other.height + box.height) / 2;
    if (taken.some(covers)) return [];
    taken.push(box);
    const top = box.y - box.height / 2 + 9;
    const spans = lines.map((line, at) => shape("tspan", { x: box.x, y: top + LINE_HEIGHT * at }, line));
    return shape("text", { class: className, transform: `scale(${pixel})` }, ...spans);
  }

  function draw() {
    frame();
    robot.style.display = state.robot ? "" : "none";
    const [x, y, degrees] = state.robot ?? [0, 0, 0];
    const size = Math.max(0.25, 9 * pixel);
    robot.setAttribute("transform", `translate(${x} ${-y}) rotate(${-degrees}) scale(${size})`);
    if (namesObjects) drawLabels();
  }

  on("plan", ({ rooms, doorways }) => {
    const outline = (room) => room.outline.map(([x, y]) => `${x},${-y}`).join(" ");
    plan.replaceChildren(
      ...rooms.map((room) => shape("polygon", { points: outline(room) })),
      ...doorways.map(([x, y, r]) => shape("circle", { cx: x, cy: -y, r })),
    );
    framed = "";
    draw();
  });
  liveImage("map", (href, details) => {
    bounds = href && details.bounds;
    const [west, south, width, height] = bounds ?? [0, 0, 0, 0];
    setAttributes(explored, { href: href ?? "", x: west, y: -south - height, width, height });
    draw();
  });
  on("robot", draw);
  new ResizeObserver(draw).observe(svg);
}
