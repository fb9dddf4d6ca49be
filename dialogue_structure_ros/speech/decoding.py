"""Sound in any declared format, as mono samples at Whisper's rate."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import av
import numpy as np
import soxr
from av.container import InputContainer

from dialogue_structure_ros.errors import InputError, naming
from dialogue_structure_ros.speech.spectrum import RATE, Samples

MAX_MESSAGE_BYTES = 16_000_000
_LONGEST_FRAME = 40_000
_RATES, _CHANNELS = range(4000, 384_001), range(1, 65)
_PCM = re.compile(r"[su]8|[su](16|24|32)[lb]e|f(32|64)[lb]e")
_UNCODED = ("", "wave", "wav", "pcm", "raw")
_CODECS = ("mp3", "flac", "aac")
_NOTHING: Samples = np.zeros(0, np.float32)


@dataclass(frozen=True)
class Format:
    """`sample` is named as GStreamer has it. A `coding` such as mp3 carries its own format."""

    rate: int
    channels: int
    sample: str
    coding: str = ""


@dataclass(frozen=True)
class Chunk:
    """`speaker` is the stream that it is said on, and `source` tells their microphones apart."""

    speaker: str
    source: str
    format: Format
    data: bytes
    pressed: bool
    came_at: float


def _decoder(codec: str) -> av.AudioCodecContext:
    return cast(av.AudioCodecContext, av.CodecContext.create(codec, "r"))


class _Converter:
    def __init__(self) -> None:
        self._rate = 0
        self._to_floats = av.AudioResampler("flt")

    def floats(self, frames: Iterable[av.AudioFrame]) -> Iterator[tuple[Samples, int]]:
        for frame in frames:
            frame.pts = None
            for each in self._to_floats.resample(frame):
                yield each.to_ndarray().reshape(each.samples, -1).astype(np.float32), each.rate

    def mono(self, samples: Samples, rate: int, last: bool = False) -> Samples:
        """`samples` has a column for each channel."""
        mixed = np.nan_to_num(samples).clip(-1, 1).mean(axis=1, dtype=np.float32)
        if rate != self._rate:
            self._rate, self._resampler = rate, soxr.ResampleStream(rate, RATE, 1, quality="MQ")
        return np.asarray(mixed if rate == RATE else self._resampler.resample_chunk(mixed, last))


class StreamDecoder:
    """Raises ValueError, naming the format, for one that it cannot decode."""

    def __init__(self, format_: Format) -> None:
        self.format, self._converter, self._unread = format_, _Converter(), b""
        coding, sample = format_.coding.lower(), format_.sample.lower()
        self._frame_bytes, self._undecoded, self._is_in_step = 0, 0, False
        if coding in _CODECS:
            self._codec = _decoder(coding)
            return
        if coding not in _UNCODED:
            raise ValueError(f"the coding {format_.coding!r} is not wave, {', '.join(_CODECS)}")
        if not _PCM.fullmatch(sample):
            raise ValueError(f"the sample format {format_.sample!r} is not one such as S16LE")
        if format_.rate not in _RATES or format_.channels not in _CHANNELS:
            raise ValueError(f"{format_.channels} channels at {format_.rate} Hz cannot be right")
        # Decoded as one long channel, since FFmpeg has no layout for many microphone arrays.
        self._codec = _decoder(f"pcm_{sample}")
        self._codec.sample_rate, self._codec.layout = format_.rate, "mono"
        self._frame_bytes = format_.channels * int(re.sub(r"\D", "", sample)) // 8

    def decode(self, data: bytes) -> Samples:
        if len(data) > MAX_MESSAGE_BYTES:
            raise ValueError(f"a message is over the limit of {MAX_MESSAGE_BYTES / 1e6:g} MB")
        converter, parts = self._converter, [_NOTHING]
        self._undecoded += len(data)
        for samples, rate in converter.floats(self._frames(data)):
            columns = self.format.channels if self._frame_bytes else samples.shape[1]
            parts.append(converter.mono(samples.reshape(-1, columns), rate))
            self._undecoded, self._is_in_step = 0, True
        if self._undecoded > _LONGEST_FRAME:
            raise ValueError(f"the data is not the {self.format.coding} declared")
        return np.concatenate(parts)

    def _frames(self, data: bytes) -> Iterator[av.AudioFrame]:
        for packet in self._packets(data):
            try:
                yield from self._codec.decode(packet)
            except av.FFmpegError as error:
                if self._is_in_step:  # a stream that is joined in mid-frame starts with a fragment
                    raise ValueError(f"some of the {self.format.coding} is damaged") from error

    def _packets(self, data: bytes) -> list[Any]:
        if not self._frame_bytes:
            return self._codec.parse(data) if data else []
        data = self._unread + data
        whole = len(data) - len(data) % self._frame_bytes
        self._unread = data[whole:]
        return [av.Packet(data[:whole])] if whole else []


@contextmanager
def opened(path: Path, what: str) -> Iterator[InputContainer]:
    """With no protocol allowed, a playlist cannot make FFmpeg open other files or URLs."""
    options = {"protocol_whitelist": "none"}
    try:
        with (
            naming(path),
            path.open("rb") as file,
            av.open(file, "r", options=options) as container,
        ):
            yield container
    except (av.FFmpegError, ValueError) as error:
        raise InputError(path, f"this is not {what} that can be decoded") from error


def read_sound(path: Path) -> Iterator[Samples]:
    """Ten seconds at a time, from any sound or video file that FFmpeg reads."""
    converter, parts, length, rate = _Converter(), [_NOTHING], 0, RATE
    with opened(path, "sound") as container:
        if not container.streams.audio:
            raise InputError(path, "it has no sound")
        for samples, rate in converter.floats(container.decode(audio=0)):
            parts.append(converter.mono(samples, rate))
            if (length := length + len(parts[-1])) > 10 * RATE:
                yield np.concatenate(parts)
                parts, length = [_NOTHING], 0
    yield np.concatenate([*parts, converter.mono(np.zeros((0, 1), np.float32), rate, last=True)])
