import json
import subprocess
import sys

import everyday_talk
import pytest
import recogniser_text
from support import DIALOGUE, HEADER, assert_refused, mfd, write_table

from dialogue_structure_ros import __version__


@pytest.fixture
def transcript(tmp_path):
    return write_table(tmp_path / "x_transcript.txt", [row[:4] for row in DIALOGUE], HEADER[:4])


def test_version_and_help():
    assert mfd("--version").stdout == f"mfd {__version__}\n"
    assert "navigator:=auto" in mfd("up", "--help").stdout


def test_one_file_is_printed(transcript):
    header, *rows = [line.split("\t") for line in mfd("parse", transcript).stdout.splitlines()]
    assert header == "id time stream text tu ant rel context".split()
    assert rows[5] == ["6", "20", "RN", '"done"', "1", "4", "ack-done", "None"]


def test_json_lines_carry_the_confidences(transcript):
    record = json.loads(mfd("parse", transcript, "--format", "jsonl").stdout.splitlines()[5])
    assert (record["id"], record["antecedent"]) == ("6", "4")
    assert 0.9 < record["antecedent_confidence"] <= 1


def test_one_bad_file_fails_the_batch_but_loses_no_other(transcript, tmp_path):
    result = mfd("parse", tmp_path / "missing.txt", transcript, "--out", tmp_path / "out")
    assert_refused(result, "missing.txt", "No such file")
    assert (tmp_path / "out" / "x_dialogue-structure.txt").exists()


def test_nothing_is_overwritten(transcript, tmp_path):
    gold = write_table(tmp_path / "x_dialogue-structure.txt")
    labels = gold.read_text()
    assert_refused(mfd("parse", gold, "--out", tmp_path), "would replace the input")
    for _ in range(2):
        assert mfd("parse", transcript, "--out", tmp_path).returncode == 0
    assert [path.read_text() for path in tmp_path.glob("*~")] == [labels]
    assert_refused(
        mfd("parse", transcript, gold, "--out", tmp_path / "both"), "would replace that of"
    )


def test_the_page_keeps_text_as_text_and_marks_differences_from_gold(tmp_path):
    rows = [*DIALOGUE, ("10", "30", "RN", "sent <script>x</script>", "1", "1", "nack")]
    page = mfd("parse", write_table(tmp_path / "x.txt", rows), "--html").stdout
    assert "sent &lt;script&gt;" in page
    assert "≠ gold: TU 1 ← 1 nack" in page
    assert 'data-parent="3"' in page


def test_respond(tmp_path):
    (tmp_path / "q").write_text('{"id": 7, "commander": ["turn left", "ten degrees"]}\r\n\r\n')
    answer = json.loads(mfd("respond", tmp_path / "q").stdout)
    assert (answer["id"], answer["to_navigator"]) == (7, ["turn left 10 degrees"])
    (tmp_path / "q").write_text('\n{"id": 7}')
    assert_refused(mfd("respond", tmp_path / "q"), "line 2")


def test_parsing_and_responding_need_neither_ros_nor_torch(transcript):
    code = (
        "import sys; sys.modules.update(rclpy=None, torch=None);"
        "import dialogue_structure_ros.manager.first_response;"
        "from dialogue_structure_ros.cli.__main__ import main; main()"
    )
    assert b"ack-done" in subprocess.check_output([sys.executable, "-c", code, "parse", transcript])


def yardstick(data, script, *arguments):
    command = [
        sys.executable,
        "-B",
        data / "yardstick" / script,
        data / "scout" / "test",
        *arguments,
    ]
    return subprocess.check_output(command, text=True)


def test_evaluate_agrees_with_the_yardstick(data, tmp_path):
    yardstick(data, "strip_labels.py", tmp_path / "plain")
    assert mfd("parse", tmp_path / "plain", "--out", tmp_path / "out").returncode == 0
    wanted = json.loads(yardstick(data, "score_structure.py", tmp_path / "out"))
    assert wanted["dialogues"] == 45
    for options in ([], ["--predicted", tmp_path / "out"]):
        result = mfd("evaluate", "structure", data / "scout" / "test", "--json", *options)
        assert json.loads(result.stdout) == wanted


def test_the_managers_scores_have_not_dropped(data, tmp_path):
    (tmp_path / "questions").write_text(yardstick(data, "score_relay.py"))
    (tmp_path / "answers").write_text(mfd("respond", tmp_path / "questions").stdout)
    scores = json.loads(yardstick(data, "score_relay.py", tmp_path / "answers"))
    assert scores["complete_acc"] >= 94
    assert scores["wrong_motion_rate"] <= 0.8
    assert min(scores["unclear_acc"], scores["landmark_acc"]) >= 88


def test_everyday_talk_hardly_ever_moves_the_robot(data):
    counts = everyday_talk.measure(data / "conversations", every=40)
    assert counts["utterances"] > 9000
    assert (
        counts["a move or a turn"] + counts["a description passed on"]
        <= counts["utterances"] / 1000
    )


def test_on_recogniser_text_it_asks_again_half_as_often_as_arl(data):
    counts = recogniser_text.measure(data / "scout" / "test")
    assert 0 < counts["we ask again"] <= counts["ARL asked again"] / 2
