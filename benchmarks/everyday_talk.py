"""How often talk not meant for a robot moves it. Usage: everyday_talk.py CONVERSATIONS"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from dialogue_structure_ros.manager.first_response import first_response
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.world.steps import SendImage, Stop, Visit, parse_step


def utterances(folder: Path) -> Iterator[str]:
    """With each corpus's own marks removed, since they would make the manager more wary."""
    for path in sorted(folder.glob("cabnc/transcripts/*.cha")):
        for line in re.findall(r"^\*\w+:(.*(?:\n\t.*)*)", path.read_text("utf-8"), re.MULTILINE):
            yield re.sub(r"\u2022.*?\u2022|\([\d.]*\)|\[.*?\]|&=\S+|\b0\b", " ", line)
    for path in sorted(folder.glob("qmsum/data/*/all/*.json")):
        for turn in json.loads(path.read_text("utf-8"))["meeting_transcripts"]:
            yield re.sub(r"\{\w+\}", " ", turn["content"])
    for path in sorted(folder.glob("primock57/transcripts/*.TextGrid")):
        for text in re.findall(r'text = "(.+)"', path.read_text("utf-8")):
            yield re.sub(r"<.*?>", " ", text)


def measure(folder: Path, every: int = 1) -> Counter[str]:
    replies = Replies()
    counts = Counter({"utterances": 0, "a move or a turn": 0, "a description passed on": 0})
    for text in list(utterances(folder))[::every]:
        lines = first_response([text], replies)["to_navigator"]
        steps = [s for s in map(parse_step, lines) if s and not isinstance(s, (SendImage, Stop))]
        counts["utterances"] += 1
        if steps:
            described = all(isinstance(step, Visit) for step in steps)
            counts["a description passed on" if described else "a move or a turn"] += 1
    return counts


if __name__ == "__main__":
    result = measure(Path(sys.argv[1]))
    for name, count in result.items():
        print(f"{name}: {count} ({1000 * count / result['utterances']:.3f} in 1,000)")
