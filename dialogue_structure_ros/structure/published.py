"""Input and output of the published model (Kawano et al. 2021). training/ has the network."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dialogue_structure_ros.dialogue.utterance import Structure, Utterance
from dialogue_structure_ros.structure.encoding import MAX_CUES, padded
from dialogue_structure_ros.structure.window import Floats

ARCHITECTURE = "published"
LOOK_BACK = 10
BOUNDARIES = ("start", "continue", "other")
UNKNOWN = "<unknown>"


def symbols(utterance: Utterance, floors: bool) -> list[str]:
    edge = f"<{utterance.stream}>" if floors else "<edge>"
    return [edge, *re.findall(r"[\w']+|[^\w\s]", utterance.text.lower())[:MAX_CUES], edge]


def word_numbers(
    utterances: Sequence[Utterance], vocabulary: dict[str, int], floors: bool
) -> NDArray[np.int64]:
    unknown = vocabulary[UNKNOWN]
    return padded([[vocabulary.get(s, unknown) for s in symbols(u, floors)] for u in utterances])


def structures(
    utterances: Sequence[Utterance], relations: Sequence[str], probabilities: Sequence[Floats]
) -> list[Structure]:
    """Each task is decided alone, as published, so a link may cross between units.

    The model gives no unit to Other. It gets its antecedent's, or else the last one left.
    """
    labels = [None, *relations]
    found: list[Structure] = []
    current = left = count = 0
    for at, (boundary, distance, relation) in enumerate(zip(*probabilities, strict=True)):
        back = int(distance.argmax())
        kind = BOUNDARIES[boundary.argmax()]
        if kind == "start" or not found:
            count += 1
            current, left = count, current
        elif kind == "other":
            linked = found[at - back].unit if back else None
            if target := (linked if linked and linked != current else left):
                current, left = target, current
        antecedent = utterances[at - back].id if back else None
        confidences = (float(each.max()) for each in (boundary, distance, relation))
        found.append(Structure(current, antecedent, labels[relation.argmax()], False, *confidences))
    return found
