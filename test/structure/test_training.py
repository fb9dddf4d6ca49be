import random

import pytest
from support import assert_refused, mfd, write_table
from typer.testing import CliRunner

from dialogue_structure_ros.cli.__main__ import app
from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.provenance import SHIPPED_MODEL
from dialogue_structure_ros.structure.evaluation import Evaluation
from dialogue_structure_ros.structure.model_file import ModelFile
from dialogue_structure_ros.structure.parser import Parser
from dialogue_structure_ros.structure.training import cross_validation, trainer
from dialogue_structure_ros.structure.training.network import Recipe


def restaurant(path, seed):
    """Orders go from the dining room to the kitchen, and come back ready in another order."""
    chance, rows = random.Random(seed), []

    def add(stream, text, unit, antecedent=None, relation=None):
        rows.append(
            tuple(map(str, (len(rows) + 1, len(rows), stream, text, unit, antecedent, relation)))
        )
        return len(rows)

    for table in range(10):
        cooking = []
        for unit, dish in enumerate(
            chance.sample(["soup", "pie", "fish", "rice"], 2), 2 * table + 1
        ):
            asked = add("Guest", f"the {dish} please", unit)
            cooking.append((dish, unit, add("Waiter->Cook", f"one {dish}", unit, asked, "ticket")))
        for dish, unit, ticket in chance.sample(cooking, 2):
            add("Cook", f"{dish} is up", unit, ticket, "ready")
    return write_table(path, rows)


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kitchen")
    for seed in range(6):
        restaurant(folder / f"waiter{seed}_lunch.txt", seed)
    return folder


def scores(model, path, offline=False):
    (gold,) = read_labelled([path])
    return Evaluation.of([(gold, Parser(model).parse(gold.utterances, offline))]).total.figures()


def quietly(steps, _):
    return steps


def test_fine_tuning_learns_other_streams_and_labels(kitchen, tmp_path):
    model = tmp_path / "kitchen.zip"
    options = ["--fine-tune", "--epochs", 5, "--out", model]
    assert mfd("train", "structure", kitchen, *options).returncode == 0
    unseen = restaurant(tmp_path / "unseen.txt", 99)
    assert scores(model, unseen)["tree_rel_acc"] >= 90
    assert scores(model, unseen, offline=True)["tree_rel_acc"] >= 90
    manifest = Parser(model).manifest
    assert {"ticket", "ack-done"} <= set(manifest.relations)
    assert {"waiter0_lunch", "p1.02_main1"} <= set(manifest.training_files)
    assert "\tready\t" in mfd("parse", unseen, "--model", model).stdout


def test_fine_tuning_starts_from_what_the_base_knows(kitchen, tmp_path, parser):
    base = ModelFile.read(SHIPPED_MODEL)
    recipe = Recipe(**base.manifest.settings | {"epochs": 0})
    grown = Parser(trainer.train(read_labelled([kitchen]), recipe, quietly, base))
    (sample,) = read_labelled([write_table(tmp_path / "t.txt")])
    before, after = (each.parse(sample.utterances) for each in (parser, grown))
    assert [s.unit_confidence for s in after] == pytest.approx(
        [s.unit_confidence for s in before], abs=0.01
    )


def test_one_seed_gives_one_model(kitchen):
    def graphs(seed):
        recipe = Recipe(members=1, epochs=1, seed=seed)
        return trainer.train(read_labelled([kitchen]), recipe, quietly, modes=["online"]).graphs

    assert graphs(1) == graphs(1) != graphs(2)


@pytest.mark.parametrize("options", [[], ["--offline", "--single-task", "--no-floors"]])
def test_the_published_model_trains_and_parses(kitchen, tmp_path, options):
    model = tmp_path / "published.zip"
    assert (
        mfd("train", "structure", kitchen, "--published", *options, "--out", model).returncode == 0
    )
    assert scores(model, restaurant(tmp_path / "unseen.txt", 99), bool(options))["rel_f1"] > 95


def test_cross_validation_scores_everyone_and_never_trains_on_the_scored_only(kitchen, tmp_path):
    unseen = read_labelled([restaurant(tmp_path / "guest_dinner.txt", 7)])
    splits = cross_validation.splits(read_labelled([kitchen]), unseen)
    assert sorted(each.name for _, scored in splits for each in scored) == sorted(
        ["guest_dinner", *(path.stem for path in kitchen.iterdir())]
    )
    for training, scored in splits:
        assert not {each.commander for each in training} & {
            each.commander for each in (*scored, *unseen)
        }


def test_the_published_table_is_printed_beside_ours(kitchen, tmp_path, monkeypatch):
    monkeypatch.setattr(cross_validation, "FOLDS", 2)  # each trains nine models
    options = ["--names=*", "--epochs=1", "--jobs=1", f"--plot={tmp_path / 'confusion.png'}"]
    command = ["evaluate", "structure", str(kitchen), "--cross-validate", *options]
    table = CliRunner().invoke(app, command, catch_exceptions=False).stdout
    assert all(figure in table for figure in ("(63.80)", "(95.99)", "(68.67)", "95% interval"))
    assert (tmp_path / "confusion.png").read_bytes().startswith(b"\x89PNG")


def test_faults_are_found_before_training_starts(kitchen, tmp_path):
    taken = write_table(tmp_path / "taken.txt", [("1", "CMD", "hi")], ("id", "stream", "text"))
    assert_refused(mfd("train", "structure", kitchen, "--out", taken), "exists")
    assert_refused(
        mfd("train", "structure", taken, "--out", tmp_path / "m.zip"), taken, "no labels"
    )
