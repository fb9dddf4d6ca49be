"""The manager on experiment 4's raw recogniser text. Usage: recogniser_text.py SCOUT_SPLIT"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import openpyxl

from dialogue_structure_ros.dialogue.reading import read_transcript
from dialogue_structure_ros.manager.first_response import first_response
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.world.steps import SendImage, Stop, Visit, parse_step

REPLIES = Replies()
ASKS_AGAIN = re.compile("repeat|rephrase", re.IGNORECASE)


def cases(split: Path) -> Iterator[tuple[str, str, bool]]:
    """Each on-task utterance as recognised and as transcribed, and whether ARL asked again."""
    for listed in sorted(split.glob("p4*.txt")):
        book = split.parent / "spreadsheets" / f"{listed.stem}.xlsx"
        sheet = openpyxl.load_workbook(book, read_only=True).worksheets[0]
        recognised = {str(row[0]): row[2] for row in sheet.iter_rows(values_only=True) if row}
        rows = read_transcript(book).on_task().rows
        asked = {
            row.structure.antecedent
            for row in rows
            if row.utterance.stream == "DM->CMD" and ASKS_AGAIN.search(row.utterance.text)
        }
        for said in (row.utterance for row in rows):
            if said.stream == "CMD" and recognised.get(said.id):
                yield str(recognised[said.id]), said.text, said.id in asked


def motion(response: dict[str, list[str]]) -> list[object]:
    """A description goes to the navigator word for word, so only its approach is compared."""
    steps = filter(None, map(parse_step, response["to_navigator"]))
    moving = (step for step in steps if not isinstance(step, (SendImage, Stop)))
    return [step.approach if isinstance(step, Visit) else step for step in moving]


def measure(split: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for recognised, transcribed, arl_asked in cases(split):
        raw, clean = (first_response([text], REPLIES) for text in (recognised, transcribed))
        reply = raw["to_commander"][-1]
        counts["utterances"] += 1
        counts["ARL asked again"] += arl_asked
        counts["we ask again"] += reply in (REPLIES("not_understood"), REPLIES("not_an_order"))
        counts["we read back for a yes or no"] += "Should I" in reply
        if motion(raw) != motion(clean):
            counts[
                "moves, but differently" if motion(raw) else "holds back, where it would move"
            ] += 1
    return counts


if __name__ == "__main__":
    result = measure(Path(sys.argv[1]))
    for name, count in result.items():
        print(f"{name}: {count} ({count / result['utterances']:.2%})")
