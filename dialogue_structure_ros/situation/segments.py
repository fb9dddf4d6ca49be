"""Recordings cut into 30 s segments of frozen features, which are cached on disk."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dialogue_structure_ros.errors import InputError, naming
from dialogue_structure_ros.situation.encoders import Encoder, is_blank
from dialogue_structure_ros.situation.recordings import Recording, Source
from dialogue_structure_ros.situation.trained import SEGMENT_SECONDS
from dialogue_structure_ros.speech.spectrum import Samples


@dataclass(frozen=True)
class Segment:
    group: str
    labels: Mapping[str, str]
    features: Mapping[str, Samples]
    """For each modality that it has, of shape (steps, width)."""


def segments_of(
    recording: Recording, encoders: Mapping[str, Encoder], cache: Path
) -> list[Segment]:
    """An utterance that straddles a segment's edge is dropped."""
    found: dict[int, dict[str, Samples]] = defaultdict(dict)
    for modality in encoders.keys() & recording.sources:
        numbers, vectors = _features(recording.sources[modality], encoders[modality], cache)
        for number in map(int, np.unique(numbers)):
            found[number][modality] = vectors[numbers == number]
    return [Segment(recording.group, recording.labels, found[number]) for number in sorted(found)]


def _features(source: Source, encoder: Encoder, cache: Path) -> tuple[Samples, Samples]:
    with naming(source.path):
        files = sorted(source.path.iterdir()) if source.path.is_dir() else [source.path]
        stamps = [(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files]
    key = hashlib.sha256(repr((stamps, source.part, encoder.manifest["sha256"])).encode())
    path = cache / f"{key.hexdigest()[:32]}.npz"
    with naming(cache):
        if not path.exists():
            numbers, vectors = [], []
            for start, end, modality, content in source.read():
                number = int(start // SEGMENT_SECONDS)
                if end <= (number + 1) * SEGMENT_SECONDS and not is_blank(modality, content):
                    numbers.append(number)
                    vectors.append(encoder(content))
            cache.mkdir(mode=0o700, parents=True, exist_ok=True)
            np.savez(part := path.with_suffix(".part.npz"), numbers=numbers, vectors=vectors)
            part.rename(path)
        with np.load(path) as stored:
            return stored["numbers"], stored["vectors"]


@dataclass(frozen=True)
class Split:
    train: Sequence[Segment]
    validation: Sequence[Segment]
    test: Sequence[Segment]

    @classmethod
    def by_group(cls, segments: Sequence[Segment], seed: int) -> "Split":
        """Three fifths of the groups, a fifth and a fifth, with each label spread over them."""
        labels_of: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for segment in segments:
            labels_of[segment.group].update(segment.labels.items())
        if len(labels_of) < 5:
            raise InputError("the data", f"it has {len(labels_of)} groups; a split needs five")
        chance, groups = random.Random(seed), sorted(labels_of)

        def drawn() -> list[list[str]]:
            order, fifth = chance.sample(groups, len(groups)), len(groups) // 5
            return [order[2 * fifth :], order[:fifth], order[fifth : 2 * fifth]]

        def coverage(parts: Iterable[Iterable[str]]) -> list[int]:
            counts = [len(set().union(*(labels_of[group] for group in part))) for part in parts]
            return [counts[0], sum(counts)]

        parts = map(set, max((drawn() for _ in range(200)), key=coverage))
        return cls(*([each for each in segments if each.group in part] for part in parts))
