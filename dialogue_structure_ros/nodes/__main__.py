"""Run one node: `ros2 run dialogue_structure_ros node NAME`."""

import gc
import importlib
import os
import sys
import time

from dialogue_structure_ros.errors import BAD_INPUT_STATUS, InputError, missing_package
from dialogue_structure_ros.settings import DEFAULTS
from dialogue_structure_ros.signals import Interruption


def main() -> None:
    interruption = Interruption()  # before the slow imports, so that an early Ctrl-C is quiet too
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    gc.disable()
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    try:
        if name not in DEFAULTS:
            raise InputError("node", f"name the one to run: {', '.join(DEFAULTS)}")
        try:
            module = importlib.import_module(f"{__package__}.{name}")
        except ImportError as error:
            raise missing_package(error) from error
        _run(getattr(module, f"{name.capitalize()}Node"), interruption)
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT_STATUS)


def _run(node_class: type, interruption: Interruption) -> None:
    from dialogue_structure_ros.graph.description import LAUNCHER_VARIABLE
    from dialogue_structure_ros.nodes.base import SPIN_SECONDS, spinning

    # `ros2 launch` leaves its children behind when it gets SIGTERM or SIGKILL.
    launcher = os.environ.get(LAUNCHER_VARIABLE)
    with spinning(node_class, sys.argv) as (node, spin_once):
        gc.freeze()  # a collection that walked the libraries' objects would hold up a stop
        gc.enable()
        while not interruption.happened and launcher in (None, str(os.getppid())):
            spin_once(SPIN_SECONDS)
            if node.failure:
                raise node.failure
        end = time.monotonic() + node.lingers
        while time.monotonic() < end:
            spin_once(SPIN_SECONDS)


if __name__ == "__main__":
    main()
