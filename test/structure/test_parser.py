import json
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.dialogue.utterance import STREAMS, KnownLink, Utterance
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.provenance import SHIPPED_MODEL
from dialogue_structure_ros.structure import conditions
from dialogue_structure_ros.structure.evaluation import Evaluation, calibration_errors
from dialogue_structure_ros.structure.parser import Parser

TEXTS = [
    "move forward two feet",
    "turn left 90 degrees",
    "done",
    "sent",
    "How far?",
    "<pause>",
    "ok",
]
DIALOGUES = st.lists(
    st.tuples(
        st.sampled_from([*STREAMS, ""]),
        st.sampled_from(TEXTS) | st.text(max_size=8),
        st.none() | st.floats(0, 2e9),
    ),
    max_size=40,
).map(lambda rows: [Utterance(str(at), *row) for at, row in enumerate(rows, 1)])


def labels(structures):
    return [(s.unit, s.antecedent, s.relation, s.spans_run) for s in structures]


def test_an_interleaved_report_goes_back_to_its_unit(parser):
    rows = [
        ("CMD", "scoot ahead a little"),
        ("DM->CMD", "How far should I go?"),
        ("CMD", "a couple of feet"),
        ("DM->RN", "move forward 2 feet"),
        ("CMD", "what can you see"),
        ("RN", "done"),
        ("DM->CMD", "done"),
    ]
    found = parser.parse([Utterance(str(at), *row) for at, row in enumerate(rows, 1)])
    assert [s.unit for s in found] == [1, 1, 1, 1, 2, 1, 1]
    assert [s.antecedent for s in found] == [None, "1", "2", "3", None, "4", "6"]
    assert [s.relation for s in found[-2:]] == ["ack-done", "translation-l"]


@given(said=DIALOGUES, offline=st.booleans())
def test_the_result_is_a_forest(parser, said, offline):
    units = {}
    for utterance, found in zip(said, parser.parse(said, offline), strict=True):
        if found.antecedent:
            assert found.unit == units[found.antecedent] is not None
            assert found.relation
        assert (found.unit or 0) <= max(filter(None, units.values()), default=0) + 1
        assert 0 <= found.confidence <= 1
        units[utterance.id] = found.unit


@given(DIALOGUES)
def test_a_file_parses_as_it_would_have_live(parser, said):
    stream = parser.stream()
    assert labels(parser.parse(said)) == labels(map(stream.add, said))


def test_a_known_link_holds_however_far_back_it_goes(parser):
    stream = parser.stream()
    for at in range(1, 100):
        stream.add(Utterance(str(at), "DM->CMD", "hello"), KnownLink(None, None))
    found = stream.add(Utterance("100", "DM->RN", "stop"), KnownLink("7", "my-own-label"))
    assert labels([found]) == [(7, "7", "my-own-label", False)]


def test_a_bad_model_file_is_named(tmp_path):
    path = tmp_path / "m.zip"
    path.write_bytes(SHIPPED_MODEL.read_bytes()[:-999])
    with pytest.raises(InputError, match=r"m\.zip: not a model"):
        Parser(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="format 99 needs a newer release"):
        Parser(path)


def test_an_unknown_stream_is_named(parser):
    with pytest.raises(ValueError, match="'chef'"):
        parser.parse([Utterance("1", "chef", "two soups")])


@pytest.fixture(scope="module")
def gold(data):
    return read_labelled([data / "scout" / "test"])


def parsed(parser, transcripts, offline=False):
    return [(each, parser.parse(each.utterances, offline)) for each in transcripts]


def figures(*arguments):
    return Evaluation.of(parsed(*arguments)).total.figures()


def test_the_shipped_model_has_seen_no_test_commander(parser, gold):
    trained_on = {replace(gold[0], name=name).commander for name in parser.manifest.training_files}
    assert len(trained_on) == 60
    assert not trained_on & {each.commander for each in gold}
    assert SHIPPED_MODEL.stat().st_size < 15e6


def test_the_shipped_models_scores_have_not_dropped(parser, gold):
    floors = {
        "tu_f1": 97.5,
        "ant_f1": 95.55,
        "rel_f1": 96.15,
        "fine_rel_f1": 92.55,
        "tree_rel_acc": 78.6,
    }
    online, offline = figures(parser, gold), figures(parser, gold, True)
    assert {name: online[name] for name, floor in floors.items() if online[name] < floor} == {}
    assert all(offline[name] > online[name] for name in ("tu_f1", "ant_f1", "tree_rel_acc"))
    assert max(calibration_errors(parsed(parser, gold)).values()) < 2
    for condition in (conditions.unmarked, conditions.untimed, conditions.with_instant_manager):
        live = figures(parser, list(map(condition, gold)))
        assert all(live[name] > online[name] - 0.5 for name in ("ant_f1", "rel_f1"))
