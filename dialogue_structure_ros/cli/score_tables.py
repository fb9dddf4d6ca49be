"""Scores as Markdown tables, which read well in a terminal and paste into a paper's notes."""

import json
from collections.abc import Iterable, Mapping, Sequence

from dialogue_structure_ros.dialogue.utterance import printable
from dialogue_structure_ros.structure.evaluation import Evaluation, Parsed, calibration_errors

_TASK_TITLES = {
    "tu": "TU boundary",
    "ant": "Distance",
    "rel": "Relation family",
    "fine_rel": "Relation",
}


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = [
        [f"{c:.2f}" if isinstance(c, float) else printable(str(c)) for c in row]
        for row in (header, *rows)
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    for row in table:
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
    print()


def _counts(evaluation: Evaluation) -> dict[str, int]:
    return {name: evaluation.total.counts[name] for name in ("dialogues", "rows", "units")}


def print_json(evaluation: Evaluation) -> None:
    figures = {name: round(value, 2) for name, value in evaluation.total.figures().items()}
    print(json.dumps({**_counts(evaluation), **figures}))


def print_report(evaluation: Evaluation, with_confidences: list[Parsed] | None) -> None:
    commanders = len(evaluation.by_commander)
    print(
        *(f"{n} {name}," for name, n in _counts(evaluation).items()), f"{commanders} commanders\n"
    )
    intervals = evaluation.intervals() if commanders > 1 else {}
    print_table(
        ("Figure", "Score", "95% interval"),
        (
            (name, value, "{:.2f} to {:.2f}".format(*intervals[name]) if intervals else "")
            for name, value in evaluation.total.figures().items()
        ),
    )
    if with_confidences:
        print_table(("Task", "Calibration error"), calibration_errors(with_confidences).items())
    for task, title in _TASK_TITLES.items():
        scores = evaluation.total.by_label(task).items()
        print_table(
            (title, "Precision", "Recall", "F1", "Rows"), ((label, *s) for label, s in scores)
        )


def print_comparison(
    rows: Iterable[tuple[str, Mapping[str, float], Mapping[str, float]]], figures: Sequence[str]
) -> None:
    def cell(ours: float | None, published: float | None) -> str:
        return "" if ours is None else f"{ours:.2f}" + (f" ({published:.2f})" if published else "")

    print_table(
        ("Ours (published)", *figures),
        (
            (name, *(cell(ours.get(f), theirs.get(f)) for f in figures))
            for name, ours, theirs in rows
        ),
    )
