"""Which open order does a report close? Usage: interleaving.py SCOUT_SPLIT

Replays real missions, and looks at the navigator's reports that came with several orders open.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.dialogue.transcript import Row
from dialogue_structure_ros.settings import ManagerSettings
from dialogue_structure_ros.structure.parser import Parser

STALE_AFTER_ROWS = 20


def is_a(row: Row, stream: str, relation: str) -> bool:
    return row.utterance.stream == stream and (row.structure.relation or "").startswith(relation)


def measure(parser: Parser, split: Path) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for trial in read_labelled([split]):
        unit_of = {row.utterance.id: row.structure.unit for row in trial.rows}
        reports = {
            at: row.structure.unit
            for at, row in enumerate(trial.rows)
            if is_a(row, "RN", "ack-done")
        }
        relayed_at: dict[int, int] = {}  # the open orders' units, oldest first
        for at, (row, found) in enumerate(
            zip(trial.rows, parser.parse(trial.utterances), strict=True)
        ):
            unit = row.structure.unit
            if is_a(row, "DM->RN", "translation-r"):
                relayed_at[unit] = at
            elif at in reports and unit in relayed_at:
                is_open = [
                    u
                    for u, when in relayed_at.items()
                    if at - when <= STALE_AFTER_ROWS or u == unit
                ]
                del relayed_at[unit]
                if len(is_open) == 1:
                    continue
                later = {u for when, u in reports.items() if when > at}
                kind = (
                    "another is reported later"
                    if later & (set(is_open) - {unit})
                    else "the others never are"
                )
                linked = unit_of.get(found.antecedent)
                is_usable = (
                    linked in is_open and found.unit_confidence >= ManagerSettings().min_confidence
                )
                counts[kind]["reports"] += 1
                counts[kind]["latest"] += is_open[-1] == unit
                counts[kind]["oldest"] += is_open[0] == unit
                counts[kind]["predicted, else oldest"] += (
                    linked if is_usable else is_open[0]
                ) == unit
    return counts


if __name__ == "__main__":
    for name, result in measure(Parser(), Path(sys.argv[1])).items():
        print(f"{name}: {dict(result)}")
