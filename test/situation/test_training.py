"""The published model, from a manifest of files to the node's estimator."""

import json
import math

import av
import numpy as np
import pytest
import torch
import transformers
from PIL import Image
from support import assert_refused, mfd
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from voices import RATE

from dialogue_structure_ros.bench.inputs import write_wav
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.recording.format import OURS, encode, encode_utterance, typestore
from dialogue_structure_ros.recording.writer import new_bag, our_topics
from dialogue_structure_ros.situation import cejc, scoring
from dialogue_structure_ros.situation.encoders import MODALITIES, Encoder, vggish_patch
from dialogue_structure_ros.situation.recordings import read_bag, read_manifest
from dialogue_structure_ros.situation.segments import Segment, Split, segments_of
from dialogue_structure_ros.situation.trained import Trained, write_model
from dialogue_structure_ros.situation.training.exporting import export_encoder
from dialogue_structure_ros.situation.training.network import task_weights
from dialogue_structure_ros.situation.training.trainer import Recipe, Trainer
from dialogue_structure_ros.situations import TASKS


@pytest.fixture(scope="module")
def trainer():
    """Each modality holds one bit of Place, so any two leave a coin toss. Relation is noise."""
    chance, segments = np.random.default_rng(0), []
    for number in range(1000):
        bits = chance.integers(2, size=3)
        features = {
            name: chance.normal(2 * bit - 1, 1, (chance.integers(2, 7), 6)).astype(np.float32)
            for name, bit in zip(MODALITIES, bits, strict=True)
        }
        labels = {"place": str(bits), "relation": str(chance.integers(2))}
        segments.append(Segment(f"group {number % 10}", labels, features))
    return Trainer(Split.by_group(segments, seed=0), Recipe(hidden_sizes=[32], epochs=12))


@pytest.fixture(scope="module")
def network(trainer):
    return trainer.best(MODALITIES, list(trainer.labels))


def place_f1(trainer, network):
    gold, scores = trainer.scores(network, trainer.split.test)["place"]
    return scoring.macro(gold, scores.argmax(axis=1)).f1


def test_it_learns_a_task_that_needs_all_three_modalities(trainer, network):
    assert place_f1(trainer, network) > 0.9
    assert place_f1(trainer, trainer.best(MODALITIES[:2], ["place"])) < 0.6


def test_a_split_keeps_each_group_together(trainer):
    split = trainer.split
    groups = [{each.group for each in part} for part in (split.train, split.validation, split.test)]
    assert [len(each) for each in groups] == [6, 2, 2]
    assert len(set().union(*groups)) == 10


def test_task_weights_follow_the_formula():
    assert task_weights([], 4) == task_weights([[3, 2, 1, 1]], 4) == [1, 1, 1, 1]
    # The ratios are 0.5, 1, 1 and 2, so exp(w / 2) is 1.2840, 1.6487, 1.6487 and 2.7183.
    weights = task_weights([[9, 9, 9, 9], [2, 3, 1, 0.5], [1, 3, 1, 1]], 4)
    assert weights == pytest.approx([0.7036, 0.9034, 0.9034, 1.4895], abs=1e-4)


def test_onnx_agrees_with_pytorch_and_an_unlearnt_task_stays_unknown(trainer, network, tmp_path):
    manifest = trainer.manifest(network, dict.fromkeys(MODALITIES, "an encoder"))
    write_model(tmp_path / "m.zip", manifest, network.as_onnx())
    trained, some = Trained(tmp_path / "m.zip"), trainer.split.test[:20]
    for using in (MODALITIES, ["audio"]):
        ours = [
            trained.scores({m: list(each.features[m]) for m in using})["place"] for each in some
        ]
        assert np.allclose(ours, trainer.scores(network, some, using)["place"][1], atol=1e-4)
    estimates = trained.estimates({name: list(some[0].features[name]) for name in MODALITIES})
    assert {task: e.label for task, e in estimates.items()} == {"place": some[0].labels["place"]}
    assert trained.estimates({}) == {}


def test_the_statistics_match_worked_examples():
    gold, first, second = (
        np.zeros(12),
        np.array([0] * 10 + [1] * 2),
        np.array([1] * 8 + [0] * 3 + [1]),
    )
    assert scoring.mcnemar(gold, first, second) == pytest.approx(2 * (1 + 9) / 2**9)
    names, values = scoring.affinity([{"a": "x", "b": "y"}, {"a": "x"}, {"b": "y"}, {"b": "z"}])
    assert values[names.index(("a", "x")), names.index(("b", "y"))] == pytest.approx(1 / 3)


def test_vggish_gets_its_own_kind_of_spectrogram():
    patch = vggish_patch(np.sin(2 * np.pi * 1000 * np.arange(RATE) / RATE))
    low, high, tone = (1127 * math.log1p(hertz / 700) for hertz in (125, 7500, 1000))
    assert patch.shape == (1, 96, 64)
    assert patch[0, 50].argmax() == round((tone - low) / (high - low) * 65) - 1


@pytest.fixture(scope="module")
def encoders(tmp_path_factory):
    """Tiny checkpoints of the real architectures, with random weights."""
    folder = tmp_path_factory.mktemp("encoders")
    torch.manual_seed(0)
    words = {word: at for at, word in enumerate("[UNK] [CLS] tea agenda".split())}
    tokenizer = Tokenizer(models.WordLevel(words, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "[CLS] $A", special_tokens=[("[CLS]", 1)]
    )
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(
        folder / "text"
    )
    small = {"num_attention_heads": 2, "intermediate_size": 16, "initializer_range": 0.5}
    heads = {"encoder_attention_heads": 2, "decoder_attention_heads": 2}
    for name, config in {
        "text": transformers.BertConfig(vocab_size=4, hidden_size=16, num_hidden_layers=1, **small),
        "audio": transformers.WhisperConfig(
            d_model=16, encoder_layers=1, decoder_layers=1, **heads
        ),
        "video": transformers.ResNetConfig(embedding_size=8, hidden_sizes=[16], depths=[1]),
    }.items():
        transformers.AutoModel.from_config(config).save_pretrained(folder / name)
    preprocessing = {"size": 32, "image_mean": [0.5] * 3, "image_std": [0.5] * 3}
    (folder / "video" / "preprocessor_config.json").write_text(json.dumps(preprocessing))
    return {name: str(folder / name) for name in MODALITIES}


def write_video(path, colour, seconds):
    with av.open(path, "w") as file:
        stream = file.add_stream("mpeg4", 1, width=64, height=48)
        for _ in range(seconds):
            picture = Image.new("RGB", (64, 48))
            picture.paste(colour, (0, 0, 40, 48))
            file.mux(stream.encode(av.VideoFrame.from_image(picture)))
        file.mux(stream.encode(None))


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    write_wav(folder / "a.wav", 0.1 * np.sin(np.arange(31 * RATE, dtype=np.float32)))
    for name, colour in (("tea", "red"), ("agenda", "blue")):
        (folder / f"{name}.txt").write_text(f"{name} {name}\n" * 150)
        write_video(folder / f"{name}.mp4", colour, 450)
    kinds = ("tea.txt,a.wav,tea.mp4,Chat,My lab", "agenda.txt,,agenda.mp4,Meeting,Yard")
    rows = [f"g{number},{kind}" for number in range(5) for kind in kinds]
    (folder / "m.csv").write_text("\n".join(["group,transcript,audio,video,style,place", *rows]))
    return folder / "m.csv"


def test_an_exported_encoder_agrees_with_its_checkpoint_at_any_length(encoders):
    export_encoder(encoders["text"], "text")
    encoder, model = (
        Encoder(encoders["text"], "text"),
        transformers.AutoModel.from_pretrained(encoders["text"]),
    )
    for text in ("tea", "agenda tea and tea " * 9):
        wanted = model(torch.tensor(encoder.prepared(text))[None]).last_hidden_state[0, 0]
        assert np.allclose(encoder(text), wanted.detach(), atol=1e-4)


def test_features_are_encoded_once_and_cut_into_half_minutes(encoders, manifest, tmp_path):
    export_encoder(encoders["audio"], "audio")
    recording, encoder = read_manifest(manifest)[0], Encoder(encoders["audio"], "audio")
    first = segments_of(recording, {"audio": encoder}, tmp_path)
    assert [each.features["audio"].shape for each in first] == [(30, 16), (1, 16)]
    encoder.prepared = None  # it would fail if it were used again
    assert len(segments_of(recording, {"audio": encoder}, tmp_path)) == 2


def test_from_a_manifest_to_estimates_and_the_papers_table(encoders, manifest, tmp_path):
    options = [f"--{name}={path}" for name, path in encoders.items()] + ["--hidden=16"]
    trained = mfd("train", "situation", manifest, "--out", tmp_path / "m.zip", *options)
    assert trained.returncode == 0, trained.stderr
    files = (
        "--transcript",
        manifest.with_name("tea.txt"),
        "--video",
        manifest.with_name("tea.mp4"),
    )
    result = mfd("situation", *files, "--model", tmp_path / "m.zip", "--json")
    first = json.loads(result.stdout.splitlines()[0])
    labels = [first[task]["label"] for task in ("style", "place", "relation")]
    assert (labels, first["modalities"]) == (["Chat", "My lab", "unknown"], ["text", "video"])
    table = mfd(
        "evaluate", "situation", manifest, *options, "--epochs=2", "--plot", tmp_path / "a.png"
    )
    assert table.stdout.count("-task  ") >= 14 + 12
    assert "| chance" in table.stdout
    assert Image.open(tmp_path / "a.png").width > 300
    assert_refused(mfd("situation", *files, "--model", manifest), "m.csv", "not a model")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("audio,style\na.wav,Chat", "found no header with group"),
        ("group,audio,style\n,a.wav,Chat", "row 2: give a group"),
        ("group,audio,style\ng,b.wav,Chat", "row 2: there is no file"),
    ],
)
def test_a_faulty_manifest_is_named(tmp_path, text, cause):
    (tmp_path / "a.wav").touch()
    (tmp_path / "m.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_manifest(tmp_path / "m.csv")


def test_cejcs_layout_is_read_and_an_unknown_value_is_refused(tmp_path):
    (session := tmp_path / "data" / "K001" / "K001_001").mkdir(parents=True)
    lines = "luuID,startTime,endTime,speakerID,text\n1,0.5,2,IC01,(F あの)こんにちは(L)\n"
    (session / "K001_001-luu.csv").write_text(lines, "cp932")

    def read(place):
        table = f"会話ID,協力者ID,形式,場所,活動,話者間の関係性\nK001_001,K001,雑談,{place},,家族\n"
        (tmp_path / "会話.csv").write_text(table, "cp932")
        return cejc.read_cejc(tmp_path, cejc.metadata_file(tmp_path))

    (recording,) = read("自宅")
    assert recording.labels == {"style": "Chat", "place": "Home", "relation": "Family"}
    assert [tuple(each) for each in recording.sources["text"].read()] == [
        (0.5, 2, "text", "あのこんにちは")
    ]
    with pytest.raises(InputError, match="add '月面' under 場所"):
        read("月面")


def test_a_bags_labels_hold_until_they_change_and_its_media_come_a_second_at_a_time(tmp_path):
    estimate = typestore().types[f"{OURS}Estimate"]
    picture = {"height": 2, "width": 2, "encoding": "mono8", "is_bigendian": 0, "step": 2}
    sound = {"sample_rate": 16000, "channels": 1, "format": "U8", "pressed": False}
    topics = ["situation/labels", "utterances", "audio", "camera/image_raw"]
    with new_bag(tmp_path / "b", our_topics("mfd", topics)) as bag:
        for half in range(2, 12):
            time = half * 5 * 10**8
            if place := {2: "Lab", 8: "Yard"}.get(half):
                labels = {task: estimate(place * (task == "place"), 1) for task in TASKS}
                bag.write(topics[0], time, encode(topics[0], header=time, modalities=[], **labels))
            bag.write(topics[1], time, encode_utterance(time, "r", half, "CMD", str(half)))
            for topic, fields, size in ((topics[2], sound, 8000), (topics[3], picture, 4)):
                data = np.zeros(size, np.uint8)
                bag.write(topic, time, encode(topic, header=time, data=data, **fields))
    lab, yard = read_bag(tmp_path / "b")
    assert (lab.labels, yard.labels) == ({"place": "Lab"}, {"place": "Yard"})
    counts = {name: len(list(source.read())) for name, source in lab.sources.items()}
    assert counts == {"text": 6, "audio": 3, "video": 3}
    assert next(iter(yard.sources["text"].read())) == (0, 0, "text", "8")
