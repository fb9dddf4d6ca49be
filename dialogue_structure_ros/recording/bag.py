"""A bag, ours or another's, as the topics that this package knows."""

import json
import struct
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from rosbags.serde import SerdeError

from dialogue_structure_ros.dialogue import utterance
from dialogue_structure_ros.errors import InputError, naming
from dialogue_structure_ros.provenance import FORMAT_VERSION
from dialogue_structure_ros.recording.format import STRING, TOPICS, encode_utterance, typestore
from dialogue_structure_ros.recording.messages import Message
from dialogue_structure_ros.recording.storage import Storage, bag_name, is_bag

_PLAIN_TEXT = {
    "commander/text": utterance.COMMANDER,
    "dm/to_commander": utterance.TO_COMMANDER,
    "dm/to_navigator": utterance.TO_NAVIGATOR,
    "navigator/text": utterance.NAVIGATOR,
}
_KNOWN = {**TOPICS, **dict.fromkeys(_PLAIN_TEXT, STRING)}


class Record(NamedTuple):
    topic: str
    time: int
    """When it was recorded, in nanoseconds."""
    data: bytes
    message: Message


class Bag:
    """`renames` maps our topics' names to the bag's own, where they do not end in ours."""

    def __init__(self, path: Path, renames: Mapping[str, str] | None = None) -> None:
        self.path = path
        self.notes: dict[str, None] = {}
        """What the reader should know, in order and once each."""
        self.storage = Storage(path, self.note)
        self._sources = self._resolve(renames or {})
        if skipped := sorted(self.storage.topics.keys() - self._sources.values()):
            self.note(f"skipped {self._listing(skipped)}")

    @property
    def name(self) -> str:
        return bag_name(self.path)

    def has(self, topic: str) -> bool:
        return topic in self._sources or topic == "utterances"

    def note(self, text: str) -> None:
        self.notes[f"{self.path}: {text}"] = None

    @cached_property
    def settings(self) -> dict[str, Any]:
        """What `provenance` noted of the run. Empty for a bag from elsewhere."""
        first = next(self.records(["settings"]), None) if self.has("settings") else None
        try:
            settings: dict[str, Any] = json.loads(first.message.data) if first else {}
            is_newer = first is not None and settings["format"] > FORMAT_VERSION
        except (ValueError, KeyError, TypeError):
            self.note("its settings topic is not this package's, and was skipped")
            return {}
        if is_newer:
            raise InputError(self.path, f"bag format {settings['format']} needs a newer release")
        return settings

    def records(self, topics: Iterable[str]) -> Iterator[Record]:
        """In the order of recording. Plain text topics stand in where there is no `utterances`."""
        wanted = set(topics)
        if "utterances" in wanted and "utterances" not in self._sources:
            wanted |= _PLAIN_TEXT.keys()
        ours = {source: name for name, source in self._sources.items() if name in wanted}
        decode, ids, latest = typestore().deserialize_cdr, count(1), b""
        for source, time, data in self.storage.messages(ours):
            topic = ours[source]
            if topic == "utterances":
                if data == latest:
                    continue  # a write that failed on a full disk was made again
                latest = data
            try:
                message: Message = decode(data, _KNOWN[topic])
            except (SerdeError, struct.error, ValueError, AssertionError, IndexError):
                self.note(f"skipped messages on {source} that could not be decoded")
                continue
            if stream := _PLAIN_TEXT.get(topic):
                data = encode_utterance(time, "text", next(ids), stream, message.data)
                topic, message = "utterances", decode(data, TOPICS["utterances"])
            yield Record(topic, time, data, message)

    def _resolve(self, renames: Mapping[str, str]) -> dict[str, str]:
        sources = {name: self._renamed(name, source) for name, source in renames.items()}
        is_plain = bool(sources.keys() & _PLAIN_TEXT.keys())
        for name, kind in _KNOWN.items():
            if name in sources or (name == "utterances" and is_plain):
                continue
            if name in _PLAIN_TEXT and "utterances" in sources:
                continue
            fitting = [
                source
                for source, topic in self.storage.topics.items()
                if f"/{source}".endswith(f"/{name}")
                and topic.type == kind
                and source not in sources.values()
                and not any(source.endswith(k) for k in _KNOWN if k.endswith(f"/{name}"))
            ]
            if source := self._only(name, fitting, sources):
                sources[name] = source
        if not sources.keys() & {"utterances", "commander/text"}:
            raise InputError(
                self.path,
                "found neither utterances nor commander/text; name the commander's topic with"
                f" --topic commander/text=NAME. {self._contents()}",
            )
        return sources

    def _only(self, name: str, fitting: list[str], sources: Mapping[str, str]) -> str | None:
        """Where several teams were recorded, the one whose dialogue was chosen."""
        homes = {source.removesuffix(known) for known, source in sources.items()}
        at_home = [source for source in fitting if source.removesuffix(name) in homes]
        if len(fitting := at_home or fitting) > 1:
            if name == "settings":
                return None
            raise InputError(
                self.path, f"{' and '.join(fitting)} could each be {name}; use --topic {name}=NAME"
            )
        return next(iter(fitting), None)

    def _renamed(self, name: str, source: str) -> str:
        if name not in _KNOWN:
            raise InputError(f"--topic {name}", f"ours are {', '.join(_KNOWN)}")
        topics = self.storage.topics
        if (topic := topics.get(source) or topics.get(f"/{source}")) is None:
            raise InputError(self.path, f"it has no topic {source}. {self._contents()}")
        if topic.type != _KNOWN[name]:
            raise InputError(self.path, f"{source} is {topic.type}, but {name} is {_KNOWN[name]}")
        return topic.name

    def _contents(self) -> str:
        listing = self._listing(self.storage.topics)
        return f"It has {listing}." if listing else "It has no topics; it may have been cut short."

    def _listing(self, names: Iterable[str]) -> str:
        listing = ", ".join(f"{name} ({self.storage.topics[name].type})" for name in names)
        return utterance.printable(listing)


def bag_paths(paths: Iterable[Path]) -> list[Path]:
    """The bags given, with each folder of bags replaced by those in it."""
    found = []
    for path in paths:
        with naming(path):
            inside = [] if is_bag(path) else [p for p in path.iterdir() if p.is_dir() and is_bag(p)]
        found += sorted(inside) or [path]
    return list({path.resolve(): path for path in found}.values())
