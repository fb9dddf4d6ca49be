"""The paper's experiment: every subset of modalities, single- and multi-task."""

import io
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from dialogue_structure_ros.situation import scoring
from dialogue_structure_ros.situation.scoring import Macro, Numbers
from dialogue_structure_ros.situation.segments import Segment
from dialogue_structure_ros.situation.training.trainer import Trainer, subsets

Progress = Callable[[Sequence[int], str], Iterable[int]]


class Experiment:
    def __init__(self, trainer: Trainer, progress: Progress) -> None:
        self._gold: dict[str, Numbers] = {}
        self._predicted: dict[str, dict[str, Numbers]] = {}
        tasks = list(trainer.labels)
        kinds = {"single-task": [[task] for task in tasks], "multi-task": [tasks]}
        settings = [(using, kind) for using in subsets(trainer.widths) for kind in kinds]
        for at in progress(range(len(settings)), "Training"):
            using, kind = settings[at]
            predicted = self._predicted[f"{'+'.join(using)}, {kind}"] = {}
            for own in kinds[kind]:
                results = trainer.scores(trainer.best(using, own), trainer.split.test)
                for task, (self._gold[task], scores) in results.items():
                    predicted[task] = scores.argmax(axis=1)

    def table(self) -> list[list[str]]:
        """Macro precision, recall and F1, with the header first."""
        gold = self._gold
        scores: dict[str, list[Macro]] = {"chance": [scoring.chance(g) for g in gold.values()]}
        for name, predicted in self._predicted.items():
            scores[name] = [scoring.macro(gold[task], predicted[task]) for task in gold]
        rows = [["P / R / F1", *gold, "Mean F1"]]
        for name, own in scores.items():
            cells = ["{:.3f} / {:.3f} / {:.3f}".format(*each) for each in own]
            rows.append([name, *cells, f"{fmean(each.f1 for each in own):.3f}"])
        return rows

    def tests(self) -> list[list[str]]:
        """McNemar's p against the full multi-task model, with Bonferroni's correction."""
        *others, (full_name, full) = self._predicted.items()
        rows = [[f"p against {full_name}", *self._gold]]
        for name, predicted in others:
            ps = (scoring.mcnemar(g, full[t], predicted[t]) for t, g in self._gold.items())
            rows.append([name, *(f"{min(1.0, p * len(others)):.3f}" for p in ps)])
        return rows


def affinity_png(segments: Iterable[Segment]) -> bytes:
    from matplotlib.figure import Figure

    names, values = scoring.affinity(each.labels for each in segments)
    figure = Figure((3.5 + 0.35 * len(names),) * 2, layout="constrained")
    axes, ticks = (
        figure.subplots(),
        [f"{task}: {label}".replace("$", r"\$") for task, label in names],
    )
    figure.colorbar(axes.imshow(values, cmap="Blues", vmin=0, vmax=1), shrink=0.6, label="Affinity")
    axes.set_xticks(range(len(names)), ticks, rotation=60, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(names)), ticks)
    figure.savefig(encoded := io.BytesIO(), format="png", dpi=110)
    return encoded.getvalue()
