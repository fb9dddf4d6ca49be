"""Tells voices from other sound, with Silero VAD."""

from typing import Any

import numpy as np

from dialogue_structure_ros.speech.spectrum import Samples

FRAME = 512
_CONTEXT = 64


class VoiceDetector:
    """One for each stream of sound. They can share a session."""

    def __init__(self, session: Any) -> None:
        self._session = session
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}
        self._unread: Samples = np.zeros(_CONTEXT, np.float32)

    def frames(self, samples: Samples) -> tuple[Samples, list[float]]:
        """The whole frames so far, as rows, and each one's chance of holding a voice."""
        sound = np.concatenate([self._unread, samples], dtype=np.float32)
        count = (len(sound) - _CONTEXT) // FRAME
        self._unread = sound[count * FRAME :]
        if not count:
            return np.empty((0, FRAME), np.float32), []
        rows = np.lib.stride_tricks.sliding_window_view(sound, _CONTEXT + FRAME)[::FRAME].copy()
        chances, self._state["h"], self._state["c"] = self._session.run(
            None, {"input": rows, **self._state}
        )
        return rows[:, _CONTEXT:], chances.tolist()
