"""One measured figure, and the ways of taking one."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from dialogue_structure_ros.errors import InputError

MFD = (sys.executable, "-m", "dialogue_structure_ros.cli")
HEADING = "| Interface | What | Ours | Beside | Ratio | Aim |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Reference:
    """A peer or a floor, in the unit of the figure that it stands beside."""

    name: str
    value: float


@dataclass(frozen=True)
class Figure:
    """`aim` is the most that it should be."""

    interface: str
    what: str
    value: float
    unit: str
    beside: Reference | None = None
    aim: float | None = None

    def __str__(self) -> str:
        ours, beside, ratio, aim = self._written(self.value), "", "", ""
        if self.beside:
            beside = f"{self.beside.name}: {self._written(self.beside.value)}"
            ratio = f"{self.value / self.beside.value:.2f}" if self.beside.value else ""
        if self.aim is not None:
            aim = self._written(self.aim) + (", **missed**" if self.value > self.aim else "")
        return f"| {self.interface} | {self.what} | {ours} | {beside} | {ratio} | {aim} |"

    def _written(self, value: float) -> str:
        return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}".strip()


def milliseconds[T](step: Callable[[T], object], inputs: Iterable[T]) -> list[float]:
    times = []
    for each in inputs:
        began = time.perf_counter()
        step(each)
        times.append(1000 * (time.perf_counter() - began))
    return times


def median_ms[T](step: Callable[[T], object], inputs: Iterable[T]) -> float:
    return statistics.median(milliseconds(step, inputs))


def as_from_a_shell() -> dict[str, str]:
    """The ROS wheels restart Python once, which our children would otherwise be spared."""
    return {k: v for k, v in os.environ.items() if k != "_ROS_WHEELS_BOOTSTRAP_COMPLETE"}


def command_seconds(*command: object, runs: int = 3) -> float:
    """The median for the whole process. A `{run}` in an argument becomes the run's number."""

    def run(number: int) -> None:
        words = [str(word).replace("{run}", str(number)) for word in command]
        result = subprocess.run(words, capture_output=True, text=True, env=as_from_a_shell())
        if result.returncode:
            raise InputError(" ".join(words), result.stderr)

    return median_ms(run, range(runs)) / 1000


def importing(*modules: str) -> Reference:
    seconds = command_seconds(sys.executable, "-c", f"import {', '.join(modules)}")
    return Reference(f"importing {', '.join(modules)}", seconds)
