"""A parsed dialogue as one HTML page."""

from dataclasses import dataclass
from pathlib import Path

import jinja2

from dialogue_structure_ros.dialogue.transcript import Row, Transcript
from dialogue_structure_ros.dialogue.utterance import DOUBTFUL_BELOW
from dialogue_structure_ros.dialogue.writing import labels
from dialogue_structure_ros.structure.scoring import Classes, scored_rows


@dataclass(frozen=True)
class _Drawn:
    row: Row
    labels: tuple[str | None, ...]
    parent: int | None
    gold: str | None


def page(parsed: Transcript, gold: Transcript) -> bytes:
    """Where `gold` has labels, the rows that differ from it are marked."""
    position: dict[str | None, int] = {u.id: at for at, u in enumerate(parsed.utterances)}
    scored = {at: _differ(wanted, got) for at, wanted, got in scored_rows(gold, parsed.structures)}
    gold_structures = gold.structures
    rows, has_gold = [], gold.is_labelled
    for at, (row, found) in enumerate(zip(parsed.rows, parsed.structures, strict=True)):
        differs = has_gold and scored.get(at, found.unit is not None)
        unit, antecedent, relation = labels(gold.rows[at])
        if gold_structures[at].unit is None:
            wanted = "off task"
        else:
            wanted = f"TU {unit} ← {antecedent} {relation}" if antecedent else f"TU {unit}, no link"
        rows.append(
            _Drawn(row, labels(row), position.get(found.antecedent), wanted if differs else None)
        )
    template: jinja2.Template = jinja2.Template(
        Path(__file__).with_name("drawing.html").read_text("utf-8"), autoescape=True
    )
    return template.render(
        transcript=parsed, rows=rows, doubt=DOUBTFUL_BELOW, has_gold=has_gold
    ).encode()


def _differ(wanted: Classes, got: Classes) -> bool:
    return (wanted.tu, wanted.ant, wanted.fine_rel) != (got.tu, got.ant, got.fine_rel)
