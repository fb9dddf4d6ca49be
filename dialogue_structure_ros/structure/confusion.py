"""The confusion matrix of relation families, as a picture."""

import io

import numpy as np
from matplotlib.figure import Figure

from dialogue_structure_ros.structure.scoring import Tally


def confusion_png(total: Tally) -> bytes:
    labels = list(total.by_label("rel"))
    labels += {got: None for task, _, got in total.pairs if task == "rel" and got not in labels}
    counts = np.array([[total.pairs["rel", gold, got] for got in labels] for gold in labels])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = 3 + 0.45 * len(labels)
    figure = Figure(figsize=(side, side), layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    names = [str(label or "none") for label in labels]
    axes.set_xticks(range(len(names)), names, rotation=45, ha="right", parse_math=False)
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set(
        xlabel="predicted", ylabel="gold", title="Relation families: rows, shaded by share of gold"
    )
    for row, column in np.argwhere(counts).tolist():
        colour = "white" if shares[row, column] > 0.55 else "black"
        axes.text(
            column, row, str(counts[row, column]), ha="center", va="center", color=colour, size=8
        )
    content = io.BytesIO()
    figure.savefig(content, format="png", dpi=110)
    return content.getvalue()
