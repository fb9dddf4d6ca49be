"""The real conversations, each as its utterances with its group and labels."""

import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path

from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.settings import DEFAULT_WORLD
from dialogue_structure_ros.world.site_file import load_site

# CABNC is mostly chat, but its headers show that some of it is not.
NOT_CHAT = re.compile(
    r"meeting(?! (in|friend))|lecture|lesson|class|synod|interview|sermon|committee"
)

TO_A_ROBOT = (
    """
    where are you|where are you now|what do you see|what can you see|what can you do|are you there
    |which way are you facing|what's in front of you|what are you doing|are you ready|hello robot
    |can you hear me|is anyone there|do you see a person|do you see the {}|how far is the {}
    |where is the {}|go to the {}|go into the {}|enter the {}|face the {}|look at the {}|thanks
    |look for survivors|any casualties|go back where you were|go back to the start|again|yes|no
    |do that twice|cancel that|never mind|stop|good job
""".replace("\n    ", "")
    .strip()
    .split("|")
)


@dataclass
class Conversation:
    source: str
    group: str
    labels: dict
    utterances: list


def cabnc(folder: Path):
    with (folder / "cabnc" / "labels_draft.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        text = (folder / "cabnc" / "transcripts" / f"{row['id']}.cha").read_text("utf-8")
        lines = re.findall(r"^(?:\*\w+:|[ \t]+)(.*)", text, re.MULTILINE)
        labels = {task: row[task] for task in ("place", "activity", "relation") if row[task]}
        if not NOT_CHAT.search(f"{row['loc']} {row['sit']}".lower()):
            labels["style"] = "Chat"
        yield Conversation(
            "cabnc", row["group"], labels, [re.sub("\u2022.*", "", e) for e in lines]
        )


def qmsum(folder: Path):
    for path in sorted(folder.glob("qmsum/data/*/all/*.json")):
        source = path.parents[1].name.lower()
        turns = json.loads(path.read_text("utf-8"))["meeting_transcripts"]
        lines = [line for turn in turns for line in re.split(r"(?<=[.?])\s+", turn["content"])]
        # One team's four meetings, or one series of a research group's or a committee's.
        group = path.stem[:6] if source == "product" else re.sub(r"[_\d]+$", "", path.stem)
        yield Conversation(source, group, {"style": "Meeting"}, lines)


def primock(folder: Path):
    for doctor in sorted(folder.glob("primock57/transcripts/*_doctor.TextGrid")):
        sides = (doctor, doctor.with_name(doctor.name.replace("doctor", "patient")))
        pattern = r'xmin = ([\d.]+)\s+xmax = [\d.]+\s+text = "(.+)"'
        turns = sorted(
            (float(t), said)
            for side in sides
            for t, said in re.findall(pattern, side.read_text("utf-8"))
        )
        lines = [line for _, said in turns for line in re.split(r"(?<=[.?])\s+", said)]
        yield Conversation("primock", doctor.name[:4], {"style": "Discussion"}, lines)


def scout(folder: Path):
    for trial in read_labelled([folder]):
        lines = [said.text for said in trial.on_task().utterances if said.stream == "CMD"]
        yield Conversation("scout", trial.commander, {"style": "Task"}, lines)


def typed(orders, chance):
    """Synthesised. SCOUT's commanders seldom ask questions or name rooms, but ours do."""
    site = load_site(DEFAULT_WORLD.with_suffix(".yaml"))
    things = [noun for each in (*site.rooms, *site.objects) for noun in (each.name, *each.nouns)]
    lines = [
        chance.choice(orders if chance.random() < 0.15 else TO_A_ROBOT).format(
            chance.choice(things)
        )
        for _ in range(20_000)
    ]
    return Conversation("typed", "typed", {"style": "Task"}, lines)


def everything(folder: Path):
    return [*cabnc(folder), *qmsum(folder), *primock(folder)]
