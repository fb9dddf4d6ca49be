// Runs on the audio thread, and hands the page each 40 ms or so of the microphone as 16-bit samples.

registerProcessor(
  "talk",
  class extends AudioWorkletProcessor {
    samples = [];

    process([[channel]]) {
      for (const sample of channel ?? []) this.samples.push(32767 * Math.max(-1, Math.min(sample, 1)));
      if (this.samples.length >= 0.04 * sampleRate) this.port.postMessage(Int16Array.from(this.samples.splice(0)));
      return true;
    }
  },
);
