"""What is made of a bag: transcripts and reports."""

import csv
import json

import pytest
from PIL import Image
from support import DIALOGUE, FORMAT_1, assert_refused, mfd, write_table

from dialogue_structure_ros.dialogue.reading import read_labelled, read_transcript
from dialogue_structure_ros.dialogue.utterance import Structure, Utterance
from dialogue_structure_ros.dialogue.writing import as_text
from dialogue_structure_ros.recording import comparison, labels
from dialogue_structure_ros.recording.bag import Bag
from dialogue_structure_ros.recording.evaluation import evaluate_bag
from dialogue_structure_ros.recording.exporting import Export
from dialogue_structure_ros.recording.format import encode, encode_utterance
from dialogue_structure_ros.recording.importing import import_transcript
from dialogue_structure_ros.recording.writer import new_bag, our_topics


def study(folder, trials):
    """Each trial is a participant, a condition and the seconds that the wizard takes."""
    with new_bag(folder, our_topics("mfd", ["trial", "utterances"])) as bag:
        for number, (participant, condition, delay) in enumerate(trials, 1):
            start = number * 100 * 10**9
            details = {"participant": participant, "condition": condition, "notes": "<i>n</i>"}
            event = encode(
                "trial", header=start, event="start", minutes=0, reset_robot=False, **details
            )
            bag.write("trial", start, event)
            lines = [("CMD", "turn around <b>"), ("DM->RN", "turn 180"), ("RN", "done")]
            for at, (stream, text) in enumerate(lines):
                time = start + at * delay * 10**9
                bag.write(
                    "utterances", time, encode_utterance(time, f"r-{number}", at + 1, stream, text)
                )
    return folder


@pytest.mark.parametrize("suffix", ["txt", "xlsx"])
def test_an_export_has_the_corrections_and_pictures_and_can_be_trained_on(tmp_path, suffix):
    assert mfd("export", FORMAT_1, "--out", tmp_path / f"x.{suffix}").returncode == 0
    (exported,) = read_labelled([tmp_path / f"x.{suffix}"])
    assert exported.structures[6] == Structure(1, "3", "ack-try")
    assert exported.rows[0].context == "trial 1: P01 assisted"
    assert any(row.context == "picture_001" for row in exported.rows)
    assert Image.open(tmp_path / "x_pictures" / "picture_001.jpg").size == (640, 480)


def test_every_scout_trial_comes_back_from_its_bag_as_it_went_in(data, tmp_path):
    odd_times = data / "scout" / "train" / "p3.09_main2_dialogue-structure.txt"
    for transcript in read_labelled([data / "scout" / "test", odd_times])[::-3]:
        import_transcript(transcript, tmp_path / transcript.name)
        (path,) = Export(Bag(tmp_path / transcript.name)).to_folder(tmp_path, "txt", None)
        assert path.name == f"{transcript.name}_dialogue-structure.txt"
        assert path.read_bytes() == as_text(transcript)


def test_rows_follow_a_corrected_antecedent_and_units_go_on_through_a_restart():
    rows = [("a", "1", 1, None), ("a", "2", 2, None), ("a", "3", 2, "2"), ("b", "1", 1, None)]
    said = [labels.Said(run, Utterance(id_, "CMD", "x"), None) for run, id_, *_ in rows]
    predicted = {(run, id_): Structure(unit, parent) for run, id_, unit, parent in rows}
    made = labels.transcript("t", said, predicted, {("a", "2"): Structure(1, "1", "continue")})
    assert [(s.unit, s.antecedent) for s in made.structures] == [
        (1, None),
        (1, "1"),
        (1, "2"),
        (2, None),
    ]


def test_trials_are_exported_together_alone_or_a_file_each(tmp_path):
    bag = study(tmp_path / "run", [("../P 1", "a", 1), ("P2", "b", 1)])
    mfd("export", bag, "--out", tmp_path / "all.txt")
    assert [s.unit for s in read_transcript(tmp_path / "all.txt").structures] == [1, 1, 1, 2, 2, 2]
    mfd("export", bag, "--out", tmp_path / "one.txt", "--trial", 2)
    assert len(read_transcript(tmp_path / "one.txt").rows) == 3
    mfd("export", bag, "--out", tmp_path / "each")
    assert [each.commander for each in read_labelled([tmp_path / "each"])] == ["-P-1", "P2"]
    assert_refused(mfd("export", bag, "--out", tmp_path / "x.txt", "--trial", 3), "it has 1, 2")


def test_the_studys_measures(tmp_path):
    import_transcript(read_transcript(write_table(tmp_path / "x.txt", DIALOGUE)), tmp_path / "b")
    (result,), _ = evaluate_bag(tmp_path / "b", {})
    assert result.figures == pytest.approx(
        {
            "utterances": 9,
            "transactions": 2,
            "minutes": 26.5 / 60,
            "completion_pct": 50,
            "clarification_pct": 50,
            "relay_s": (4.75 + 2) / 2,
            "finish_s": 20.5,
        }
    )
    assert result.tally.counts["rows"] == 8
    assert result.counts["compared"] == 2


def test_a_live_bag_gives_the_ground_covered_and_the_wizards_choices():
    figures = json.loads(mfd("evaluate", "bag", FORMAT_1, "--json").stdout)["groups"]["all"]
    assert figures["distance_m"] == pytest.approx(0.1524, abs=0.01)
    assert 30 < figures["area_m2"] < 60
    assert (figures["casualties_found"], figures["accepted_pct"]) == (0, 100)
    assert (figures["same_relay_pct"], figures["ant_f1"]) == (100, 100)
    assert figures["fine_rel_f1"] < 100, "one relation was corrected"


def test_two_conditions_are_compared_with_participants_paired(tmp_path):
    trials = [(f"P{n}", c, 3 * n + extra) for n in range(1, 7) for c, extra in (("a", 0), ("b", 2))]
    results, _ = evaluate_bag(study(tmp_path / "run", trials), {})
    gap = comparison.differences(*comparison.grouped(results, ["condition"]).values())["relay_s"]
    assert (gap.value, gap.interval) == (pytest.approx(2), pytest.approx((2, 2)))


def test_the_report_keeps_text_as_text_and_one_bad_bag_spoils_no_other(tmp_path):
    bag = study(tmp_path / "run", [("=1+1", "<script>", 1), ("P2", "b", 1)])
    (tmp_path / "empty.mcap").touch()
    result = mfd("evaluate", "bag", bag, tmp_path / "empty.mcap", "--out", tmp_path)
    assert_refused(result, "empty.mcap")
    assert "Difference" in result.stdout
    with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
        assert [row["participant"] for row in csv.DictReader(file)] == ["'=1+1", "P2"]
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "turn around &lt;b&gt;" in page
    assert not any(markup in page for markup in ("<script>", "<b>", "<i>n</i>"))


def test_two_models_are_compared_on_one_bag():
    result = mfd("evaluate", "bag", FORMAT_1, "--model", "recorded", "--model", "shipped", "--json")
    report = json.loads(result.stdout)
    assert len(report["groups"]) == 2
    assert report["difference"]["transactions"] == {"value": 0, "interval": None}
    assert "links_changed_pct" in report["groups"]["shipped"]
