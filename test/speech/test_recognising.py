"""The real model, on synthesised voices and on real ones."""

from unittest.mock import create_autospec

import numpy as np
import pytest
from support import assert_refused, mfd
from voices import not_speech, silence, spoken

from dialogue_structure_ros.bench.inputs import write_wav
from dialogue_structure_ros.manager.first_response import first_response
from dialogue_structure_ros.manager.language.understanding import understand
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.settings import DOUBTFUL_SPEECH_BELOW
from dialogue_structure_ros.speech.decoding import read_sound
from dialogue_structure_ros.speech.recogniser import Recogniser
from dialogue_structure_ros.speech.whisper import Whisper

REPLIES = Replies()


@pytest.fixture(scope="module")
def recogniser(speech_model):
    return Recogniser(speech_model)


def sound(*parts):
    """Words, and pauses in seconds."""
    return np.concatenate([spoken(p) if isinstance(p, str) else silence(p) for p in (0.5, *parts)])


def live(recogniser, samples, pressed=False):
    """Each utterance, with the second of sound at which it came."""
    listener = recogniser.listener()
    return [
        (heard, (at + 640) / 16000)
        for at in range(0, len(samples), 640)
        for heard in listener.hear(samples[at : at + 640], pressed)
    ]


def steps(heard):
    lines = first_response([heard.text], REPLIES)["to_navigator"]
    return [line for line in lines if line != "then. . ."]


@pytest.mark.parametrize(
    ("first", "second", "step"),
    [
        ("turn left,", "forty degrees.", "turn left 40 degrees"),
        ("turn right one hundred,", "and twenty degrees.", "turn right 120 degrees"),
        ("turn left forty.", "five degrees.", "turn left 45 degrees"),
        ("move forward two,", "and a half feet.", "move forward 2.5 feet"),
        ("turn ninety degrees,", "to the right.", "turn right 90 degrees"),
    ],
)
def test_a_pause_within_an_order_does_not_split_it(recogniser, first, second, step):
    assert [steps(h) for h, _ in live(recogniser, sound(first, 1.2, second, 3))] == [[step]]


@pytest.mark.parametrize(
    ("text", "word", "times"),
    [("can you carry on along the hallway.", "hallway", 1), ("no no.", "no", 2)],
)
def test_words_are_written_as_often_as_they_were_said(recogniser, text, word, times):
    for voice in range(3):
        (heard,) = recogniser.utterances([silence(0.3), spoken(text, voice), silence(0.3)])
        assert heard.text.lower().count(word) == times


@pytest.mark.parametrize("text", ["stop stop stop.", "stop robot stop robot.", "no no stop."])
def test_a_repeated_stop_takes_one_pass_of_the_model(recogniser, monkeypatch, text):
    decode = create_autospec(Whisper._decode, side_effect=Whisper._decode)
    monkeypatch.setattr(Whisper, "_decode", decode)
    (heard,) = recogniser.utterances([sound(text, 0.3)])
    assert understand(heard.text).stop
    assert decode.call_count == 1


def test_whole_orders_end_promptly_and_apart(recogniser):
    first = sound("turn left ninety degrees.")
    heard = live(recogniser, np.concatenate([first, sound(1, "take a picture.", 1)]))
    assert [steps(each) for each, _ in heard] == [["turn left 90 degrees"], ["send image"]]
    assert heard[0][1] - len(first) / 16000 < 0.7
    assert min(each.confidence for each, _ in heard) > DOUBTFUL_SPEECH_BELOW


def test_a_stop_does_not_wait_for_the_button_to_be_let_go(recogniser):
    assert live(recogniser, sound("take a picture.", 3), pressed=True) == []
    assert [steps(h) for h, _ in live(recogniser, sound("stop!", 0.4), pressed=True)] == [["stop"]]


def test_speech_longer_than_whispers_window_is_not_cut_off(recogniser):
    amounts = range(2, 12)
    legs = (
        f"move forward {n} inches and then turn left {n + 20} degrees and then" for n in amounts
    )
    samples = sound(f"{' '.join(legs)} take a picture.")
    assert len(samples) > 35 * 16000
    (heard,) = recogniser.utterances([samples])
    pairs = ((f"move forward {n} inches", f"turn left {n + 20} degrees") for n in amounts)
    assert steps(heard) == [*(step for pair in pairs for step in pair), "send image"]


def test_silence_noise_and_hum_give_no_words(recogniser):
    assert recogniser.utterances(not_speech(90, np.random.default_rng(0))) == []


def test_real_voices_say_stop(recogniser, data):
    clips = sorted((data / "speech" / "stop").glob("*.wav"))[::6]
    heard = [recogniser.utterances(read_sound(path)) for path in clips]
    assert sum(any(understand(each.text).stop for each in own) for own in heard) >= len(clips) - 2


def test_mfd_transcribe_gives_a_line_for_each_file(speech_model, tmp_path):
    order = write_wav(tmp_path / "order.wav", sound("take a picture."))
    quiet = write_wav(tmp_path / "quiet.wav", silence(1))
    result = mfd("transcribe", order, tmp_path / "absent.wav", quiet, "--model", speech_model)
    assert_refused(result, "absent.wav")
    assert result.stdout.lower().replace(".\n", "\n") == "order.wav\ttake a picture\nquiet.wav\t\n"


def test_without_a_model_the_cure_is_named(tmp_path):
    assert_refused(mfd("transcribe", tmp_path / "x.wav"), "mfd models fetch")
    assert_refused(mfd("models", "fetch", tmp_path), "it has no config.json")
