"""Scores of predicted structure against gold labels. docs/parser.md defines each figure."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dialogue_structure_ros.dialogue.relations import family, fine
from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.dialogue.utterance import Structure

ROW_TASKS = ("tu", "ant", "rel", "fine_rel")
UNIT_FIGURES = ("tu_acc", "tu_exact", "tree_acc", "tree_rel_acc")


class Classes(NamedTuple):
    """A row's class in each of ROW_TASKS, and the unit that it is in."""

    tu: str
    ant: int | None
    rel: str | None
    fine_rel: str | None
    unit: Hashable


class LabelScore(NamedTuple):
    precision: float
    recall: float
    f1: float
    support: int


def classes(ids: Sequence[str], structures: Sequence[Structure]) -> list[Classes]:
    positions: dict[str | None, int] = {}
    seen: set[Hashable] = set()
    rows: list[Classes] = []
    for position, (id_, structure) in enumerate(zip(ids, structures, strict=True)):
        unit: Hashable = ("alone", position) if structure.unit is None else structure.unit
        continues = bool(rows) and rows[-1].unit == unit
        boundary = "continue" if continues else "other" if unit in seen else "start"
        parent = positions.get(structure.antecedent)
        distance = None if parent is None else position - parent
        relation = structure.relation
        rows.append(Classes(boundary, distance, family(relation), fine(relation), unit))
        positions[id_] = position
        seen.add(unit)
    return rows


@dataclass
class Tally:
    """Counts that add up over dialogues: (task, gold, predicted) for rows, and right units."""

    pairs: Counter[tuple[str, Hashable, Hashable]] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        result = cls()
        for each in tallies:
            result.pairs.update(each.pairs)
            result.counts.update(each.counts)
        return result

    def by_label(self, task: str) -> dict[Hashable, LabelScore]:
        gold: Counter[Hashable] = Counter()
        predicted: Counter[Hashable] = Counter()
        for (name, wanted, got), count in self.pairs.items():
            if name == task:
                gold[wanted] += count
                predicted[got] += count
        scores = {}
        for label, support in gold.most_common():
            hits, guesses = 100 * self.pairs[task, label, label], predicted[label]
            scores[label] = LabelScore(
                hits / (guesses or 1), hits / support, 2 * hits / (support + guesses), support
            )
        return scores

    def figures(self) -> dict[str, float]:
        rows, units = self.counts["rows"] or 1, self.counts["units"] or 1
        result = {
            f"{task}_f1": sum(s.f1 * s.support for s in self.by_label(task).values()) / rows
            for task in ROW_TASKS
        }
        result |= {name: 100 * self.counts[name] / units for name in UNIT_FIGURES}
        off_task = self.by_label("on_task").get(False)
        return result | {"off_task_f1": off_task.f1 if off_task else 100.0}


def scored_rows(
    gold: Transcript, predicted: Sequence[Structure]
) -> list[tuple[int, Classes, Classes]]:
    """The position, gold classes and predicted classes of each on-task row of `gold`."""
    labels, said = gold.structures, gold.utterances
    kept = [at for at, label in enumerate(labels) if label.unit is not None]
    ids = [said[at].id for at in kept]
    wanted, got = (classes(ids, [each[at] for at in kept]) for each in (labels, predicted))
    return list(zip(kept, wanted, got, strict=True))


def tally(gold: Transcript, predicted: Sequence[Structure]) -> Tally:
    result = Tally()
    both = zip(gold.structures, predicted, strict=True)
    result.pairs.update(("on_task", a.unit is not None, b.unit is not None) for a, b in both)
    rows = scored_rows(gold, predicted)
    units = defaultdict(list)
    for _, right, guess in rows:
        units[right.unit].append((right, guess))
        result.pairs.update(zip(ROW_TASKS, right, guess, strict=False))
    sizes = Counter(guess.unit for _, _, guess in rows)
    result.counts.update(dialogues=1, rows=len(rows), units=len(units))
    for members in units.values():
        boundaries, links, relations = (
            all(right[task] == guess[task] for right, guess in members) for task in range(3)
        )
        named = {guess.unit for _, guess in members}
        result.counts["tu_acc"] += boundaries
        result.counts["tu_exact"] += len(named) == 1 and sizes[named.pop()] == len(members)
        result.counts["tree_acc"] += boundaries and links
        result.counts["tree_rel_acc"] += boundaries and links and relations
    return result
