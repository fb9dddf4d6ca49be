"""Write a rosbag2 in MCAP, with its schemas embedded."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import yaml
from mcap.writer import Writer

from dialogue_structure_ros.errors import InputError, naming
from dialogue_structure_ros.recording.format import TOPICS, typestore
from dialogue_structure_ros.recording.storage import Topic

_METADATA_VERSION = 8


def our_topics(namespace: str, names: Iterable[str]) -> dict[str, Topic]:
    store = typestore()
    return {
        name: Topic(
            f"/{namespace}/{name}",
            TOPICS[name],
            store.generate_msgdef(TOPICS[name], ros_version=2)[0].encode(),
            type_hash=store.hash_rihs01(TOPICS[name]),
        )
        for name in names
    }


class BagWriter:
    """Adds the next part to the bag in a folder. Raises OSError when it cannot write.

    With `live`, each message is with the operating system before `write` returns, so it outlives
    this process. That rules out MCAP's chunks, and with them compression and the index.
    """

    def __init__(self, folder: Path, topics: Mapping[str, Topic], live: bool) -> None:
        parts = (folder / f"bag_{number}.mcap" for number in count())
        self.path = next(path for path in parts if not path.exists())
        self.file = self.path.open("xb")
        self._topics, self._live = topics, live
        self._counts: Counter[str] = Counter()
        self._first, self._last = 0, 0
        self._mcap = Writer(self.file, use_chunking=not live)
        try:
            self._mcap.start(profile="ros2")
            self._channels = {key: self._register(topic) for key, topic in topics.items()}
            self.file.flush()
        except OSError:
            self.abandon()
            self.path.unlink()
            raise

    def _register(self, topic: Topic) -> int:
        schema = self._mcap.register_schema(topic.type, topic.schema_encoding, topic.schema)
        details = {"offered_qos_profiles": topic.qos, "topic_type_hash": topic.type_hash}
        return self._mcap.register_channel(topic.name, "cdr", schema, details)

    def write(self, key: str, time: int, data: bytes) -> None:
        """Log times never go back, since readers sort by them or refuse the file."""
        self._last = max(self._last, time)
        self._first = self._first if self._counts else self._last
        self._mcap.add_message(self._channels[key], self._last, data, self._last)
        self._counts[key] += 1
        if self._live:
            self.file.flush()

    def abandon(self) -> None:
        with suppress(OSError):
            self.file.close()

    def close(self) -> None:
        """A bag with an earlier, unfinished part gets no metadata.yaml: it needs `mfd repair`."""
        self._mcap.finish()  # type: ignore[no-untyped-call]
        self.file.close()
        metadata = self.path.with_name("metadata.yaml")
        if self.path.name == "bag_0.mcap":
            metadata.write_text(yaml.safe_dump({"rosbag2_bagfile_information": self._metadata()}))
        else:
            metadata.unlink(missing_ok=True)

    def _metadata(self) -> dict[str, object]:
        def extent() -> dict[str, object]:
            return {
                "starting_time": {"nanoseconds_since_epoch": self._first},
                "duration": {"nanoseconds": self._last - self._first},
                "message_count": self._counts.total(),
            }

        return extent() | {
            "version": _METADATA_VERSION,
            "storage_identifier": "mcap",
            "relative_file_paths": [self.path.name],
            "files": [{"path": self.path.name} | extent()],
            "topics_with_message_count": [
                {
                    "topic_metadata": {
                        "name": topic.name,
                        "type": topic.type,
                        "serialization_format": "cdr",
                        "offered_qos_profiles": topic.qos,
                        "type_description_hash": topic.type_hash,
                    },
                    "message_count": self._counts[key],
                }
                for key, topic in self._topics.items()
            ],
            "compression_format": "",
            "compression_mode": "",
            "custom_data": {},
            "ros_distro": "",
        }


def check_unused(folder: Path) -> None:
    with naming(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(folder, "this exists already, and a bag is never written over")


@contextmanager
def new_bag(folder: Path, topics: Mapping[str, Topic]) -> Iterator[BagWriter]:
    """A compressed, indexed bag. If the work fails, none is left that could pass for whole."""
    check_unused(folder)
    with naming(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        writer = BagWriter(folder, topics, live=False)
        try:
            yield writer
            writer.close()
        except BaseException:
            writer.abandon()
            writer.path.unlink()
            with suppress(OSError):
                folder.rmdir()
            raise
