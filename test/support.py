"""What several test files share."""

import subprocess
import sys
from pathlib import Path

MFD = str(Path(sys.executable).with_name("mfd"))
FORMAT_1 = Path(__file__).with_name("recording") / "format_1"

# id, time, stream, text, unit, antecedent, relation
DIALOGUE = [
    ("1", "0.5", "CMD", "scoot ahead a little", "1", "None", "None"),
    ("2", "4", "DM->CMD", "How far should I go?", "1", "1", "req-clar"),
    ("3", "7.25", "CMD", "a couple of feet, please", "1", "2", "clar-repair"),
    ("4", "12", "DM->RN", "move forward 2 feet", "1", "3*", "translation-r-direct"),
    ("5", "13", "CMD", "<no speech>", "None", "None", "None"),
    ("6", "20", "RN", "done", "1", "4", "ack-done"),
    ("7", "21", "DM->CMD", "done", "1", "6", "translation-l"),
    ("8", "25", "CMD", "take a picture", "2", "None", "None"),
    ("9", "27", "DM->RN", "send image", "2", "8", "translation-r-direct"),
]
CHAT = [
    "did you ring your mum last night",
    "no she was out at the shops with your dad",
    "do you want a cup of tea love",
    "I'll have it after my dinner",
    "he said he's coming round on Saturday didn't he",
]
HEADER = ("id", "time", "stream", "text", "tu", "ant", "rel")


def write_table(path, rows=DIALOGUE, header=HEADER):
    path.write_text("".join("\t".join(row) + "\n" for row in (header, *rows)), encoding="utf-8")
    return path


def mfd(*arguments, timeout=200, **options):
    command = [MFD, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)


def assert_refused(result, *words):
    """Exit status 2, and one line that holds each of the words."""
    assert result.returncode == 2, result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for word in words:
        assert str(word) in result.stderr


def say(page, text, form="#say"):
    page.fill(f"{form} input", text)
    page.press(f"{form} input", "Enter")
