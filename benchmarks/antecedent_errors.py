"""The parser's wrong antecedents, by cause. Usage: antecedent_errors.py SCOUT_SPLIT"""

import sys
from collections import Counter
from pathlib import Path

from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.structure.parser import Parser
from dialogue_structure_ros.structure.scoring import scored_rows
from dialogue_structure_ros.structure.window import WINDOW


def causes(parser: Parser, split: Path) -> Counter[str]:
    """Each error takes the first cause that applies."""
    counts: Counter[str] = Counter()
    for trial in read_labelled([split]):
        said, gold, found = trial.utterances, trial.structures, parser.parse(trial.utterances)
        position = {utterance.id: at for at, utterance in enumerate(said)}
        for at, wanted, got in scored_rows(trial, found):
            if wanted.ant == got.ant:
                continue
            right, guess = position.get(gold[at].antecedent), position.get(found[at].antecedent)
            is_crossed = right is not None and (right >= at or gold[right].unit != gold[at].unit)
            is_loose = right is None and (wanted.tu != "start" or wanted.rel is not None)
            both = right is not None and guess is not None
            tests = {
                "gold has no usable link, yet continues a unit or has a relation": is_loose,
                "gold links to itself, a later row or another unit": is_crossed,
                "gold lies beyond the window": right is not None and at - right > WINDOW,
                "an on-task row taken for off the task, or a link to an off-task one": (
                    found[at].unit is None or (guess is not None and gold[guess].unit is None)
                ),
                "a commander's new order, or a follow-up?": said[at].stream == "CMD" and not both,
                "the right unit and speaker, but another of their rows": (
                    both
                    and gold[guess].unit == gold[at].unit
                    and said[guess].stream == said[right].stream
                ),
                "the right unit, but another speaker's row": both
                and gold[guess].unit == gold[at].unit,
                "the wrong unit": True,
            }
            counts[next(cause for cause, applies in tests.items() if applies)] += 1
    return counts


if __name__ == "__main__":
    for name, count in causes(Parser(), Path(sys.argv[1])).most_common():
        print(count, name)
