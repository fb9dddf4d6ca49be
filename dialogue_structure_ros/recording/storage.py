"""The files of a rosbag2, read as far as they are intact. They need no index or metadata.yaml."""

import re
import sqlite3
import struct
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from io import BufferedIOBase
from pathlib import Path
from typing import IO, Any, cast

import zstandard
from mcap import records
from mcap.exceptions import EndOfFile, McapError
from mcap.reader import SeekingReader
from mcap.stream_reader import StreamReader

from dialogue_structure_ros.errors import InputError, naming

_MCAP_MAGIC, _SQLITE_MAGIC = b"\x89MCAP0\r\n", b"SQLite format 3\0"
_SUFFIXES = (".mcap", ".db3", ".mcap.zstd", ".db3.zstd")
# lz4 raises RuntimeError, and a wild length in a chunk MemoryError or OverflowError.
_DAMAGE = (
    *(McapError, struct.error, zstandard.ZstdError, sqlite3.Error),
    *(ValueError, KeyError, RuntimeError, MemoryError, OverflowError),
)

Stored = tuple[str, int, bytes]
"""A message's topic, its log time in nanoseconds, and its CDR."""


@dataclass(frozen=True)
class Topic:
    name: str
    type: str
    schema: bytes = field(default=b"", repr=False)
    schema_encoding: str = "ros2msg"
    type_hash: str = ""
    qos: str = ""


class Storage:
    """`note` is told of each file that ends early or is damaged."""

    def __init__(self, path: Path, note: Callable[[str], None]) -> None:
        self._note = note
        self._unpacked = tempfile.TemporaryDirectory()
        folder = path.parent if path.name == "metadata.yaml" else path
        with naming(path):
            parts = _parts(folder) if folder.is_dir() else [path]
            self._is_zstd_inside = _compresses_messages(parts[0].with_name("metadata.yaml"))
            opened = [self._open(part, is_alone=len(parts) == 1) for part in parts]
        self._files = [file for file in opened if file]
        self.topics: dict[str, Topic] = {}
        for file in self._files:
            with self._as_far_as_intact(file):
                self.topics.update((topic.name, topic) for topic in file.topics())

    def messages(self, topics: Collection[str]) -> Iterator[Stored]:
        for file in self._files:
            with self._as_far_as_intact(file):
                for topic, time, data in file.messages(topics):
                    if self._is_zstd_inside:
                        data = zstandard.ZstdDecompressor().decompressobj().decompress(data)
                    yield topic, time, data

    @contextmanager
    def _as_far_as_intact(self, file: "_Mcap | _Sqlite") -> Iterator[None]:
        try:
            with naming(file.path):
                yield
        except _DAMAGE:
            self._note(f"{file.path.name} is unfinished or damaged; its intact part was read")

    def _open(self, path: Path, is_alone: bool) -> "_Mcap | _Sqlite | None":
        readable = self._unpack(path) if path.suffix == ".zstd" else path
        with readable.open("rb") as file:
            head = file.read(len(_SQLITE_MAGIC))
        if head.startswith(_MCAP_MAGIC):
            return _Mcap(readable)
        if head == _SQLITE_MAGIC:
            return _Sqlite(readable)
        if head.startswith(b"#ROSBAG"):
            raise InputError(path, "this is a ROS 1 bag; convert it with rosbags-convert")
        cause = "not a rosbag2 in MCAP or sqlite3" if head else "empty"
        if is_alone:
            raise InputError(path, f"this file is {cause}")
        self._note(f"{path.name} is {cause}, and was left out")
        return None

    def _unpack(self, path: Path) -> Path:
        unpacked = Path(self._unpacked.name, path.stem)
        with path.open("rb") as packed, unpacked.open("wb") as file:
            try:
                zstandard.ZstdDecompressor().copy_stream(packed, file)
            except zstandard.ZstdError as error:
                raise InputError(path, error) from error
        return unpacked


def bag_root(path: Path) -> Path:
    return path.resolve().parent if path.name == "metadata.yaml" else path.resolve()


def bag_name(path: Path) -> str:
    return bag_root(path).name.removesuffix(".zstd").removesuffix(".mcap").removesuffix(".db3")


def is_bag(path: Path) -> bool:
    return not path.is_dir() or any(each.name.endswith(_SUFFIXES) for each in path.iterdir())


def _parts(folder: Path) -> list[Path]:
    parts = [p for p in folder.iterdir() if p.name.endswith(_SUFFIXES) and p.name[0] != "."]
    if not parts:
        raise InputError(folder, "this folder is not a bag: it has no .mcap or .db3 file")
    # While a part is being compressed, both forms of it exist.
    parts = [p for p in parts if p.suffix != ".zstd" or p.with_suffix("") not in parts]
    if len({re.sub(r"(_\d+)?\.(mcap|db3).*", "", part.name) for part in parts}) > 1:
        raise InputError(folder, "its files are of different bags; name them one by one")
    return sorted(parts, key=lambda part: (len(part.name.removesuffix(".zstd")), part.name))


def _compresses_messages(metadata: Path) -> bool:
    pattern = rb"(?i)compression_mode:\W*message"
    return metadata.is_file() and bool(re.search(pattern, metadata.read_bytes()))


class _Exact(BufferedIOBase):
    """mcap would take a short read for a whole record, and give half a message."""

    def __init__(self, file: IO[bytes]) -> None:
        self._read = file.read

    def read(self, size: int | None = -1) -> bytes:
        if len(data := self._read(size or 0)) != size:
            raise EndOfFile
        return data


class _Mcap:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                self._summary = SeekingReader(file, record_size_limit=self._size).get_summary()
        except (*_DAMAGE, OSError):
            self._summary = None

    @property
    def _size(self) -> int:
        return self.path.stat().st_size

    def _records(self) -> Iterator[Any]:
        with self.path.open("rb") as file:
            exact = cast(IO[bytes], _Exact(file))
            yield from StreamReader(exact, validate_crcs=True, record_size_limit=self._size).records

    def topics(self) -> Iterator[Topic]:
        summary, schemas = self._summary, {}
        is_listed = summary and summary.channels and summary.schemas
        listed = summary and [*summary.schemas.values(), *summary.channels.values()]
        for record in listed if listed and is_listed else self._records():
            if isinstance(record, records.Schema):
                schemas[record.id] = record
            elif isinstance(record, records.Channel):
                schema = schemas.get(record.schema_id) or records.Schema(0, b"", "", "no type")
                is_cdr, details = record.message_encoding == "cdr", record.metadata
                yield Topic(
                    record.topic,
                    schema.name if is_cdr else f"{schema.name} in {record.message_encoding}",
                    schema.data,
                    schema.encoding,
                    details.get("topic_type_hash", ""),
                    details.get("offered_qos_profiles", ""),
                )

    def messages(self, topics: Collection[str]) -> Iterator[Stored]:
        if self._summary and self._summary.chunk_indexes and topics:
            with self.path.open("rb") as file:
                reader = SeekingReader(file, validate_crcs=True, record_size_limit=self._size)
                for _, channel, message in reader.iter_messages(topics):
                    yield channel.topic, message.log_time, message.data
            return
        wanted: dict[int, str] = {}
        for record in self._records():
            if isinstance(record, records.Message):
                if record.channel_id in wanted:
                    yield wanted[record.channel_id], record.log_time, record.data
            elif isinstance(record, records.Channel) and record.topic in topics:
                wanted[record.id] = record.topic


class _Sqlite:
    def __init__(self, path: Path) -> None:
        self.path = path

    def _rows(self, query: str) -> Iterator[Any]:
        # A killed recorder's latest messages are in the log beside the file. Without one, nothing
        # need be written, so a read-only folder will do.
        mode = "mode=ro" if Path(f"{self.path}-wal").exists() else "immutable=1"
        with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?{mode}", uri=True)) as db:
            db.execute("PRAGMA writable_schema = ON")  # or a truncated file is refused outright
            db.row_factory = sqlite3.Row
            yield from db.execute(query)

    def topics(self) -> Iterator[Topic]:
        schemas = {}
        if list(self._rows("SELECT 1 FROM sqlite_master WHERE name = 'message_definitions'")):
            schemas = {
                row["topic_type"]: (row["encoded_message_definition"].encode(), row["encoding"])
                for row in self._rows("SELECT * FROM message_definitions")
            }
        for row in map(dict, self._rows("SELECT * FROM topics")):
            schema, encoding = schemas.get(row["type"], (b"", ""))
            type_hash, qos = row.get("type_description_hash"), row.get("offered_qos_profiles")
            yield Topic(row["name"], row["type"], schema, encoding, type_hash or "", qos or "")

    def messages(self, topics: Collection[str]) -> Iterator[Stored]:
        names = {row["id"]: row["name"] for row in self._rows("SELECT id, name FROM topics")}
        ids = ", ".join(str(int(id_)) for id_, name in names.items() if name in topics)
        query = f"SELECT topic_id, timestamp, data FROM messages WHERE topic_id IN ({ids})"
        for id_, time, data in self._rows(f"{query} ORDER BY timestamp, id"):
            yield names[id_], time, data
