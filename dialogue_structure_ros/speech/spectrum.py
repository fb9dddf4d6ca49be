"""Whisper's log-mel spectrogram."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
HOP = 160
_WINDOW = 400

Samples = NDArray[np.float32]
"""Mono at RATE, between -1 and 1."""


@cache
def _filters(bands: int) -> Samples:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / log_step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(log_step * (mels - 15)))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = [np.interp(hertz, edges[at : at + 3], [0, 1, 0]) for at in range(bands)]
    return np.asarray(triangles * (2 / (edges[2:] - edges[:-2]))[:, None], np.float32)


def log_mel(samples: Samples, frames: int, bands: int) -> Samples:
    """Of shape (bands, frames). The sound is followed by silence to make up the length."""
    heard = min(frames, len(samples) // HOP + 3)
    padded = np.pad(samples, (0, max(0, heard * HOP + _WINDOW - len(samples))))
    padded = np.pad(padded, (_WINDOW // 2, 0), "reflect")
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::HOP][:heard]
    spectra = np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))
    power = (spectra.real**2 + spectra.imag**2).astype(np.float32)
    levels = np.full((bands, frames), -10, np.float32)
    levels[:, :heard] = np.log10(np.maximum(_filters(bands) @ power.T, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)
