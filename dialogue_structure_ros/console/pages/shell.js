// What every page has: its status, the trial's clock, refusals, and boxes to type in.

import { byId, minutesAndSeconds } from "./dom.js";
import { on, send, serverTime, state } from "./link.js";

let trouble = "Connecting…";
let noticeTimer;

function showStatus() {
  const text = trouble || (state.ready ? "" : "Waiting for the robot…");
  byId("status").textContent = text ? `▲ ${text}` : "● Connected";
  byId("status").className = text ? "status warning" : "status";
}

function showClock() {
  const { clock } = state;
  const elapsed = clock ? (clock.ended ?? serverTime()) - clock.began : 0;
  const limit = clock?.minutes ? ` of ${minutesAndSeconds(60 * clock.minutes)}` : "";
  const isOver = Boolean(limit) && !clock.ended && elapsed > 60 * clock.minutes;
  const label = clock?.ended ? "Trial ended at " : isOver ? "Time is up: " : "";
  byId("clock").textContent = clock ? label + minutesAndSeconds(elapsed) + limit : "";
  byId("clock").classList.toggle("warning", isOver);
}

export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), 8000);
}

/** A form with one box. Its draft survives a reload, and a refused line comes back into it. */
export function composer(form, commandFor, textOf) {
  const box = form.querySelector("input");
  const store = `draft ${location.pathname} ${form.id}`;
  const fill = (text) => sessionStorage.setItem(store, (box.value = text));
  box.value = sessionStorage.getItem(store) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(store, box.value));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!box.value.trim()) return;
    send(commandFor(box.value));
    fill("");
  });
  on("refused", (_, command) => {
    const text = textOf(command);
    if (text) fill(`${text} ${box.value}`.trim());
  });
}

/** Shows each new version of an image once it has loaded, skipping those it is too slow for. */
export function liveImage(name, show) {
  let wanted, isLoading = false, shown;
  async function load() {
    if (isLoading || !wanted) return;
    const details = wanted;
    [isLoading, wanted] = [true, null];
    const response = await fetch(`images/${name}`).catch(() => null);
    const blob = response?.ok && (await response.blob().catch(() => null));
    if (blob && state[name]) {
      const earlier = shown;
      show((shown = URL.createObjectURL(blob)), details);
      if (earlier) URL.revokeObjectURL(earlier);
    }
    isLoading = false;
    load();
  }
  on(name, (details) => {
    wanted = details;
    if (details) load();
    else show(null);
  });
}

on("connection", (text) => {
  trouble = text;
  showStatus();
});
on("ready", showStatus);
on("clock", showClock);
on("refused", notify);
setInterval(showClock, 250);
byId("stop")?.addEventListener("click", () => send({ type: "stop" }));
