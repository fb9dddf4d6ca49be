"""Run the graph's nodes as child processes, where `ros2 launch` is not at hand."""

import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from threading import Thread
from typing import Self

from dialogue_structure_ros.errors import BAD_INPUT_STATUS
from dialogue_structure_ros.graph.description import MAX_RESTARTS, PACKAGE, RESTART_DELAY, Graph

_GRACE_SECONDS = 4.0


class GraphFailedError(Exception):
    """A node has given up, and has already said why."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status


class Supervisor:
    def __init__(self, graph: Graph, report: Callable[[str], None]) -> None:
        self._graph, self._report = graph, report
        self._processes: dict[str, subprocess.Popen[str]] = {}
        self._readers: list[Thread] = []
        self._restart_at: dict[str, float] = {}
        self._restarts: Counter[str] = Counter()
        self._last_line = ""

    def __enter__(self) -> Self:
        for name in self._graph.nodes:
            self._start(name)
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes.values():
            process.terminate()
        deadline = time.monotonic() + _GRACE_SECONDS
        for process in self._processes.values():
            try:
                process.wait(max(0.0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
        for reader in self._readers:
            reader.join()

    def tend(self) -> None:
        """Restart any node that has died. Raises GraphFailedError where that would not help."""
        for name, process in self._processes.items():
            if (status := process.poll()) is None:
                continue
            if status == BAD_INPUT_STATUS:
                raise GraphFailedError(status)
            if not self._graph.restarts(name):
                continue
            if self._restarts[name] == MAX_RESTARTS:
                self._report(f"The {name} node keeps stopping; giving up.")
                raise GraphFailedError(1)
            if name not in self._restart_at:
                self._report(f"The {name} node stopped (status {status}); restarting it.")
                self._restart_at[name] = time.monotonic() + RESTART_DELAY
            elif time.monotonic() >= self._restart_at[name]:
                del self._restart_at[name]
                self._restarts[name] += 1
                self._start(name)

    def _start(self, name: str) -> None:
        command = [sys.executable, "-m", f"{PACKAGE}.nodes", name, "--ros-args"]
        command += ["-r", f"__ns:=/{self._graph.namespace}"]
        for topic, target in self._graph.remappings.items():
            command += ["-r", f"{topic}:={target}"]
        for parameter, value in self._graph.nodes[name].items():
            command += ["-p", f"{parameter}:={json.dumps(value, ensure_ascii=False)}"]
        # In its own group, a node gets one signal from us and not another from the terminal. In
        # its own session, Linux would give it an equal share of the cores however nice it was.
        self._processes[name] = process = subprocess.Popen(
            command,
            env=dict(self._graph.environment_of(name), PYTHONSAFEPATH="1"),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            process_group=0,
        )
        self._readers.append(Thread(target=self._pass_on, args=(process,), daemon=True))
        self._readers[-1].start()

    def _pass_on(self, process: subprocess.Popen[str]) -> None:
        for line in process.stdout or ():
            previous, self._last_line = self._last_line, line
            if line != previous:  # two nodes may find the same fault in one file
                self._report(line.rstrip())
