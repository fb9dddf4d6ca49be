"""Mends what a killed process can leave of Fast DDS's shared memory."""

import sys
import time
from contextlib import suppress
from pathlib import Path

PORTS_FOLDER = Path("/dev/shm")
_INITIALISED = 2  # the state in a segment's first word, in Boost.Interprocess
_LONGEST_MAKING = 2.0  # after which Fast DDS, too, takes the holder of a port's lock for dead


def remove_half_made_ports() -> None:
    """Fast DDS 2.14 waits for ever on one, so no node would start again until a reboot."""
    for port in PORTS_FOLDER.glob("fastrtps_port*[0-9]"):
        with suppress(OSError):  # it has gone, or is another user's
            began = min(port.stat().st_mtime, time.time())
            while not _is_made(port):
                if time.time() - began > _LONGEST_MAKING:
                    port.unlink()
                    break
                time.sleep(0.01)


def _is_made(port: Path) -> bool:
    with port.open("rb", buffering=0) as segment:
        return int.from_bytes(segment.read(4), sys.byteorder) >= _INITIALISED
