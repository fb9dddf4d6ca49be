// The searchable palette. Numbers and suggested words in the search fill an entry's slots.

import { byId, element, onShortcut } from "./dom.js";
import { on, send, state } from "./link.js";

const SLOT = /\{([^{}]+)\}/g;
const NUMBER = /^\d+(\.\d+)?$/;
const search = byId("search"), list = byId("palette"), form = byId("slots");
let shown = [], selected = 0;

const wordsOf = (text) => text.toLowerCase().split(/[^\p{L}\p{N}.']+/u).filter(Boolean);
const slotsOf = (entry) => [...new Set(entry.lines.flatMap((l) => [...l.text.matchAll(SLOT)].map((m) => m[1])))];
const optionsOf = (slot) => (Object.hasOwn(state.palette.slots, slot) ? state.palette.slots[slot] : []);
const filled = (text, values) => text.replace(SLOT, (whole, slot) => values.get(slot) ?? whole);
const fits = (word, text) => wordsOf(text).some((each) => each.startsWith(word));

/** The slot values that the search gives the entry, or null if it does not match. */
function match(entry, words) {
  const fixed = entry.lines.map((line) => line.text.replace(SLOT, " ")).join(" ");
  let rest = words.filter((word) => !(NUMBER.test(word) ? wordsOf(fixed).includes(word) : fits(word, fixed)));
  const values = new Map();
  for (const slot of slotsOf(entry)) {
    const options = optionsOf(slot);
    const mine = options.length
      ? rest.filter((word) => options.some((option) => fits(word, option)))
      : rest.filter((word) => NUMBER.test(word)).slice(0, 1);
    if (!mine.length) continue;
    const fitting = options.length ? options.filter((o) => mine.every((word) => fits(word, o))) : mine;
    const exact = fitting.find((option) => option.toLowerCase() === mine.join(" "));
    if (!fitting.length) return null;
    if (exact || fitting.length === 1) values.set(slot, exact ?? fitting[0]);
    rest = rest.filter((word) => !mine.includes(word));
  }
  return rest.length ? null : values;
}

function render() {
  const words = wordsOf(search.value);
  shown = state.palette.entries.map((entry) => ({ entry, values: match(entry, words) })).filter((e) => e.values);
  list.replaceChildren(
    ...shown.flatMap(({ entry, values }, at) => {
      const lines = entry.lines.map(({ stream, text }) =>
        element("span", {}, element("b", {}, stream === "DM->RN" ? "to RN" : "to CMD"), filled(text, values)),
      );
      const option = element("li", { id: `entry-${at}`, role: "option" }, ...lines);
      if (entry.key) option.append(element("kbd", {}, entry.key.toUpperCase()));
      option.addEventListener("click", () => use(entry, values));
      const opensGroup = entry.group !== shown[at - 1]?.entry.group;
      return opensGroup ? [element("li", { role: "presentation" }, entry.group), option] : [option];
    }),
  );
  select(0);
}

function select(at) {
  byId(`entry-${selected}`)?.removeAttribute("aria-selected");
  selected = Math.max(0, Math.min(at, shown.length - 1));
  const option = byId(`entry-${selected}`);
  option?.setAttribute("aria-selected", "true");
  search.setAttribute("aria-activedescendant", option?.id ?? "");
  if (selected) option.scrollIntoView({ block: "nearest" });
  else list.scrollTop = 0;
}

function use(entry, values = new Map()) {
  if (slotsOf(entry).some((slot) => !values.has(slot))) return askForSlots(entry, values);
  send({ type: "relay", lines: entry.lines.map(({ stream, text }) => ({ stream, text: filled(text, values) })) });
  form.hidden = true;
  search.value = "";
  render();
}

/** A unique beginning stands for its option, so "l" gives "left". */
function completed(slot, typed) {
  const fitting = optionsOf(slot).filter((option) => option.toLowerCase().startsWith(typed.toLowerCase()));
  return fitting.length === 1 ? fitting[0] : typed;
}

function askForSlots(entry, values) {
  const boxes = new Map(), lists = [];
  for (const [at, slot] of slotsOf(entry).entries()) {
    const box = element("input", { ariaLabel: slot, placeholder: slot, required: true, value: values.get(slot) ?? "" });
    box.setAttribute("list", `options-${at}`);
    lists.push(element("datalist", { id: `options-${at}` }, ...optionsOf(slot).map((value) => element("option", { value }))));
    boxes.set(slot, box);
  }
  const sentence = entry.lines[0].text.split(SLOT).map((part, at) => (at % 2 ? boxes.get(part) : part));
  const others = [...boxes.values()].filter((box) => !sentence.includes(box));
  form.replaceChildren(...sentence, ...others, ...lists, element("button", { className: "primary" }, "Send"));
  form.onsubmit = (event) => {
    event.preventDefault();
    use(entry, new Map([...boxes].map(([slot, box]) => [slot, completed(slot, box.value.trim())])));
  };
  form.hidden = false;
  [...boxes.values()].find((box) => !box.value).focus();
}

form.addEventListener("keydown", (event) => event.key === "Escape" && (form.hidden = true));
search.addEventListener("input", render);
search.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isChoosing = event.key === "Enter" && !event.repeat && (search.value.trim() || selected);
  if (step) select(selected + step);
  else if (isChoosing && shown[selected]) use(shown[selected].entry, shown[selected].values);
  else return;
  event.preventDefault();
});
onShortcut((key) => {
  const entry = state.palette?.entries.find((each) => each.key === key);
  if (entry) use(entry);
  return Boolean(entry);
});
on("palette", render);
