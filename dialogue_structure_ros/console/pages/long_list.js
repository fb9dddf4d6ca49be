// Rows go in batches, and the browser skips the batches that are out of sight. So a new row costs
// no more in a long trial than in a short one.

import { element } from "./dom.js";
import { state } from "./link.js";

const BATCH = 40;

/** Returns the old rows that had to make room. */
export function appendRow(list, row) {
  if (!(list.lastElementChild?.childElementCount < BATCH)) {
    list.append(element("div", { className: "batch", role: "presentation" }));
  }
  list.lastElementChild.append(row);
  const isFull = BATCH * (list.childElementCount - 1) > state.capacity;
  return isFull ? [...list.removeChild(list.firstElementChild).children] : [];
}

export function neighbour(row, step) {
  const [sibling, child] = step > 0 ? ["next", "first"] : ["previous", "last"];
  return row[`${sibling}ElementSibling`] ?? row.parentElement[`${sibling}ElementSibling`]?.[`${child}ElementChild`];
}

/** The rows of the batches that lie between two heights in the window. */
export function rowsBetween(list, top, bottom) {
  return [...list.children].flatMap((batch) => {
    const box = batch.getBoundingClientRect();
    return box.bottom > top && box.top < bottom ? [...batch.children] : [];
  });
}
