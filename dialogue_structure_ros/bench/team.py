"""`mfd up` as a process of its own, with the benchmark's probe beside it."""

import subprocess
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from dialogue_structure_ros.bench.figures import MFD, as_from_a_shell
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.graph.description import describe
from dialogue_structure_ros.nodes.base import Spin
from dialogue_structure_ros.nodes.probe import ProbeNode
from dialogue_structure_ros.nodes.running import joined

_PATIENCE = 60.0


@dataclass
class Team:
    probe: ProbeNode
    spin: Spin
    process: "subprocess.Popen[bytes]"
    log: Path
    seconds_to_ready: float = 0.0

    def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not condition():
            if time.monotonic() > deadline or self.process.poll() is not None:
                raise InputError("the graph stopped answering", self.log.read_text()[-500:])
            self.spin(0.02)

    def idle(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.spin(left)

    @property
    def _processes(self) -> list[psutil.Process]:
        launcher = psutil.Process(self.process.pid)
        return [launcher, *launcher.children()]

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._processes)

    def megabytes(self) -> float:
        """The proportional set size, which counts a shared library once."""
        return sum(each.memory_full_info().pss for each in self._processes) / 1e6


@contextmanager
def started(folder: Path, *arguments: str, environment: Mapping[str, str] = {}) -> Iterator[Team]:
    namespace = f"bench_{uuid.uuid4().hex[:8]}"
    command, log = [*MFD, "up", f"namespace:={namespace}", *arguments], folder / f"{namespace}.log"
    with (
        joined(describe({"namespace": namespace}), ProbeNode) as (probe, spin),
        log.open("w") as out,
    ):
        began = time.monotonic()
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
            cwd=folder,
            env=as_from_a_shell() | dict(environment),
        )
        try:
            team = Team(probe, spin, process, log)
            team.until(lambda: "Ready" in log.read_text())
            team.seconds_to_ready = time.monotonic() - began
            team.until(lambda: probe.is_heard)
            yield team
        finally:
            process.terminate()
            process.wait()
