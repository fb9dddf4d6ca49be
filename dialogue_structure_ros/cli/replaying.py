"""The work of `mfd replay`."""

import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from dialogue_structure_ros import provenance
from dialogue_structure_ros.cli.options import warn
from dialogue_structure_ros.graph.description import for_replay
from dialogue_structure_ros.graph.supervisor import GraphFailedError
from dialogue_structure_ros.nodes.player import PlayerNode
from dialogue_structure_ros.nodes.running import RunInterruptedError, running
from dialogue_structure_ros.recording.bag import Bag
from dialogue_structure_ros.signals import Interruption


def replay_bags(
    jobs: Sequence[tuple[Bag, Path]], changes: Mapping[str, object], model: str, rate: float
) -> int:
    """Each job is a bag and the folder for its result. Returns the exit status."""
    interruption = Interruption()
    graph = for_replay(f"replay_{uuid.uuid4().hex}", model)
    now = provenance.versions() | {"models": {"structure": provenance.model_version(model)}}
    try:
        with running(graph, PlayerNode, warn, interruption) as (player, wait_until):

            def wait(condition: Callable[[], bool]) -> None:
                wait_until(lambda: bool(player.lost) or condition())
                if player.lost:
                    warn(f"The {player.lost} node stopped, so the replay ends here.")
                    raise GraphFailedError(1)

            wait(lambda: player.is_ready)
            for bag, out in jobs:
                began = time.monotonic()
                settings = {**bag.settings, **now, **changes, "replay_of": bag.name}
                seconds = player.play(bag, settings, out, rate, wait)
                took = time.monotonic() - began
                for note in bag.notes:
                    warn(note)
                print(f"{out}: {seconds:.0f} s replayed in {took:.2f} s", flush=True)
    except GraphFailedError as failure:
        return failure.status
    except RunInterruptedError:
        return 128 + interruption.happened
    return 0
