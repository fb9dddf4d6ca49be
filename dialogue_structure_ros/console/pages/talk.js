// Push-to-talk. Sound leaves the page only while the button or the space bar is held.

import { byId, isTyping } from "./dom.js";
import { on, sendSound, state } from "./link.js";
import { notify } from "./shell.js";

const TAIL_MS = 120; // people let go just before the end of their last word
const button = byId("talk");
let microphone, isHeld = false, isSending = false, lastUntil = 0;

async function openMicrophone() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
  const context = new AudioContext();
  await context.audioWorklet.addModule("talk_worklet.js");
  const worklet = new AudioWorkletNode(context, "talk", { numberOfOutputs: 0 });
  worklet.port.onmessage = ({ data }) => pass(data, context.sampleRate);
  context.createMediaStreamSource(stream).connect(worklet);
  stream.getTracks()[0].onended = () => {
    context.close();
    microphone = null;
  };
}

function pass(samples, rate) {
  if (!isHeld && !isSending) return;
  isSending = isHeld || performance.now() < lastUntil;
  const message = new Int16Array(4 + samples.length);
  new Uint32Array(message.buffer, 0, 2).set([rate, isSending]);
  message.set(samples, 4);
  sendSound(message);
  button.classList.toggle("listening", isSending);
  button.firstChild.textContent = isSending ? "Listening… " : "Hold to talk ";
}

function press() {
  if (button.disabled) return;
  if (state.speech) return notify(`Speech is off: ${state.speech}`);
  isHeld = true;
  microphone ??= openMicrophone().catch((error) => {
    microphone = null;
    notify(`The microphone cannot be used: ${error.message}`);
  });
}

function letGo(tail = TAIL_MS) {
  if (isHeld) lastUntil = performance.now() + tail;
  isHeld = false;
}

/** In a box with something in it, a space is a space. On another button, it presses that. */
const isTalkKey = (event) =>
  event.code === "Space" &&
  (isTyping(event) ? !event.target.value : event.target === button || !event.target.matches("button"));

addEventListener("keydown", (event) => {
  if (!isTalkKey(event)) return;
  event.preventDefault();
  if (!event.repeat) press();
});
addEventListener("keyup", (event) => event.code === "Space" && letGo());
button.addEventListener("pointerdown", (event) => {
  button.setPointerCapture(event.pointerId);
  press();
});
button.addEventListener("contextmenu", (event) => event.preventDefault());
button.addEventListener("lostpointercapture", () => letGo());
addEventListener("blur", () => letGo());
on("deaf", ({ reason }) => notify(reason));
on("connection", () => (isHeld = isSending = false));
on("speech", (hindrance) => {
  button.hidden = Boolean(hindrance);
  byId("no-speech").textContent = hindrance && `Speech is off: ${hindrance}`;
});
