"""The one error that users see, and the file access that raises it."""

import os
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

BAD_INPUT_STATUS = 2
MAX_FILE_BYTES = 64_000_000


class InputError(Exception):
    """Something that the user supplied is wrong. The message is one line, fit to print."""

    def __init__(self, source: Path | str, cause: object) -> None:
        super().__init__(source, cause)

    def __str__(self) -> str:
        source, cause = self.args
        return f"{source}: {' '.join(str(cause).split())}"


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn the system's refusal to read or write `path` into an InputError."""
    try:
        yield
    except OSError as error:
        raise InputError(path, error.strerror or error) from error
    except UnicodeDecodeError as error:
        raise InputError(path, "this is not UTF-8 text; save it as UTF-8") from error


def user_path(written: str) -> Path:
    """Unlike Path's own expanduser, it leaves the name of an unknown user as it is."""
    if "\0" in written:
        raise InputError(repr(written), "a path cannot hold a null character")
    return Path(os.path.expanduser(written))  # noqa: PTH111


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    with naming(path), path.open("rb") as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise InputError(path, f"the file is larger than the limit of {limit / 1e6:g} MB")
    return content


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    with naming(path):
        return read_bytes(path, limit).decode("utf-8-sig")


def checked_zip(content: IO[bytes], limit: int) -> zipfile.ZipFile:
    """Raises ValueError if it would unpack to more than `limit` bytes."""
    archive = zipfile.ZipFile(content)
    if sum(part.file_size for part in archive.filelist) > limit:
        raise ValueError(f"it unpacks to more than the limit of {limit / 1e6:g} MB")
    return archive


def missing_package(error: ImportError) -> InputError:
    """Names the interpreter, since the usual cause is that another one has the packages."""
    package = (error.name or "").partition(".")[0]
    if package in ("torch", "matplotlib", "transformers"):
        cure = "install the train extra: pip install '.[train]'"
    elif package in ("rclpy", "dialogue_structure_ros") or package.endswith("_msgs"):
        cure = "this needs ROS 2: source your workspace, or on Linux x86_64 run `make setup`"
    else:
        cure = "activate the environment that has it, or pip install -r requirements.txt"
    return InputError(sys.executable, f"{error}; {cure}")
