"""Commanders' sentences, synthesised by Piper voices, clean and with reverb and noise."""

import random
import sys
from functools import cache
from pathlib import Path

import numpy as np
import soxr
from piper_tts import PiperVoice, SynthesisConfig
from scipy.signal import fftconvolve

from dialogue_structure_ros.bench.inputs import write_wav
from dialogue_structure_ros.dialogue.marks import without_marks
from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.model_folder import checkpoint_file
from dialogue_structure_ros.speech.spectrum import RATE

VOICES = (
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "en/en_US/john/medium/en_US-john-medium",
    "en/en_GB/cori/high/en_GB-cori-high",
)


@cache
def _voice(name):
    model, _ = (
        checkpoint_file("rhasspy/piper-voices", name + end) for end in (".onnx", ".onnx.json")
    )
    return PiperVoice.load(model)


def spoken(text, voice=0):
    """Without Piper's random variation, so that a text always sounds the same."""
    steady = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0)
    chunks = list(_voice(VOICES[voice]).synthesize(text, steady))
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    return 0.5 * soxr.resample(samples, chunks[0].sample_rate, RATE)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def noise(length, chance, slope=1.0):
    """White at a slope of 0, pink at 1 and brown at 2, with unit power."""
    spectrum = np.fft.rfft(chance.standard_normal(length))
    shaped = np.fft.irfft(
        spectrum / np.maximum(np.fft.rfftfreq(length, 1 / RATE), 50) ** (slope / 2), length
    )
    return (shaped / shaped.std()).astype(np.float32)


def in_a_noisy_room(samples, chance):
    """A reverberation time of 0.4 s, 6 dB below the direct sound, and pink noise 10 dB down."""
    time = np.arange(round(0.4 * RATE)) / RATE
    response = chance.standard_normal(len(time)) * 10 ** (-3 * time / 0.4)
    response *= 0.5 / np.linalg.norm(response)
    response[0] = 1
    wet = fftconvolve(samples, response)[: len(samples)]
    level = np.sqrt(np.mean(wet[np.abs(samples) > 0] ** 2)) / 10 ** (10 / 20)
    return (wet + level * noise(len(wet), chance)).astype(np.float32)


def sentences(corpus: Path, count):
    """Distinct ones of two words or more, on the task, and with nothing marked as unclear."""
    texts = {
        " ".join(without_marks(said.text).split())
        for trial in read_labelled([corpus])
        for said in trial.on_task().utterances
        if said.stream == "CMD" and not any(m in said.text for m in ("<disfl", "<unint", "xxx"))
    }
    return random.Random(0).sample(sorted(text for text in texts if " " in text), count)


def clips(corpus, count):
    """Gives (text, condition, samples). The voices take turns."""
    chance = np.random.default_rng(0)
    for at, text in enumerate(sentences(corpus, count)):
        clean = np.concatenate([silence(0.3), spoken(f"{text}.", at % len(VOICES)), silence(0.3)])
        yield text, "clean", clean
        yield text, "noisy", in_a_noisy_room(clean, chance)


def not_speech(seconds, chance):
    """Silence, noise of three colours, mains hum and clicks, in equal parts, at three levels."""
    length = round(seconds * RATE / 18)
    time = np.arange(length) / RATE
    for level in (0.003, 0.03, 0.2):
        hum = sum(np.sin(2 * np.pi * 50 * n * time) / n for n in range(1, 12))
        clicks = fftconvolve(
            chance.random(length) < 1e-4, noise(800, chance) * np.exp(-time[:800] * 90)
        )
        for sound in (
            0 * time,
            *(noise(length, chance, s) for s in (0, 1, 2)),
            hum,
            clicks[:length],
        ):
            yield (level * sound).astype(np.float32)


if __name__ == "__main__":  # voices.py SCOUT_SPLIT FOLDER: ten clips for `mfd bench --sound`
    (folder := Path(sys.argv[2])).mkdir(parents=True)
    for number, sentence in enumerate(sentences(Path(sys.argv[1]), 10)):
        write_wav(folder / f"{number}.wav", spoken(f"{sentence}.", number % len(VOICES)))
