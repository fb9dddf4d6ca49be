"""Each source of speech, on the live graph."""

import math
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import av
import interfaces
import numpy as np
import pytest
import soxr
from playwright.sync_api import expect
from support import say
from team import LEAN, NO_MODELS
from voices import silence, spoken

from dialogue_structure_ros import msg
from dialogue_structure_ros.bench.chromium import launch, links, open_console
from dialogue_structure_ros.bench.inputs import pcm, write_wav
from dialogue_structure_ros.graph.description import RESTART_DELAY

ORDER, STEP = "turn left ninety degrees.", "turn left 90 degrees"
EARS_ONLY = ("sim:=none", "navigator:=wizard", "situation:=none", "consoles:=false")


def order(text=ORDER):
    return np.concatenate([silence(0.5), spoken(text), silence(1)])


def until_relayed(team, step=STEP):
    team.until(lambda: step in team.texts("dm/to_navigator"))


@pytest.fixture
def packages(pytestconfig):
    return lambda *what: interfaces.built(pytestconfig.cache.mkdir("interfaces"), *what)


@contextmanager
def publishing(team, environment, kind, content):
    script = Path(__file__).with_name("foreign_publisher.py")
    command = [sys.executable, script, kind, f"/{team.namespace}", content]
    with subprocess.Popen(command, env=os.environ | environment) as process:
        try:
            yield
        finally:
            process.kill()


def test_a_sound_file_as_the_browsers_microphone_drives_the_robot(
    team, playwright, speech_model, tmp_path
):
    team.start(f"speech:={speech_model}", "speed:=4", "situation:=none")
    samples = order()
    flags = (
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={write_wav(tmp_path / 'order.wav', samples)}%noloop",
    )
    with launch(playwright, *flags) as browser:
        commander = open_console(browser, links(team.log.read_text())["commander"])
        commander.locator("#talk").wait_for()
        commander.keyboard.down("Space")
        expect(commander.locator("#talk")).to_contain_text("Listening")
        team.idle(len(samples) / 16000 + 0.5)
        assert team.got["utterances"] == [], "the button is still held"
        commander.keyboard.up("Space")
        expect(commander.locator("#chat p").last).to_have_text("done", timeout=20_000)
    team.idle(0.3)
    assert math.degrees(team.pose.yaw) == pytest.approx(90, abs=2)


def test_without_a_model_the_console_says_why_and_typing_works(team, browser):
    team.start()
    commander = open_console(browser, links(team.log.read_text())["commander"])
    expect(commander.locator("#no-speech")).to_contain_text("mfd models fetch")
    say(commander, "turn around")
    until_relayed(team, "turn 180")


def test_a_file_our_own_message_and_a_navigators_voice(team, speech_model, tmp_path):
    voices = {t: team.node.create_publisher(msg.Audio, t, 10) for t in ("navigator/audio", "audio")}
    path = write_wav(tmp_path / "order.wav", order())
    team.start(f"speech:={speech_model}", f"microphone:={path}", *EARS_ONLY)
    until_relayed(team)
    team.children["microphone"].kill()

    def speak(topic, text, format_="S16LE"):
        audio = msg.Audio(sample_rate=16000, channels=1, format=format_)
        audio.header.frame_id = "probe"
        audio.data.frombytes(pcm(order(text)))
        voices[topic].publish(audio)

    speak("navigator/audio", "I have finished.")
    team.until_told("done")
    speak("audio", "face north.", "G711")
    team.until(lambda: "the sample format 'G711'" in team.log.read_text())
    assert [said.stream for said in team.got["utterances"]].count("CMD") == 1
    team.idle(RESTART_DELAY + 0.5)
    assert "microphone" not in team.children, "it would play its file's order again"


def test_an_order_that_was_begun_before_a_stop_is_read_back(team):
    speech = team.node.create_publisher(msg.Speech, "commander/speech", 10)
    team.start(*LEAN)
    team.say("stop")
    team.until_told("stopped")
    speech.publish(msg.Speech(text="turn around", confidence=1.0, age=60.0))
    team.until_told("Should I turn 180?")
    assert team.texts("dm/to_navigator") == ["stop"]


def test_a_navigators_doubtful_report_is_theirs_to_check(team, browser):
    speech = team.node.create_publisher(msg.Speech, "navigator/speech", 10)
    team.start("sim:=none", "navigator:=wizard", *NO_MODELS)
    navigator = open_console(browser, links(team.log.read_text())["navigator"])
    speech.publish(msg.Speech(text="dun", confidence=0.2))
    expect(navigator.locator("#say input")).to_have_value("dun", timeout=20_000)
    say(navigator, "done")
    team.until(lambda: team.got["utterances"])
    assert team.got["utterances"][0].text == "done"


@pytest.mark.parametrize("kind", ["plain", "stamped"])
def test_ros_drivers_audio_as_mp3_with_a_late_audio_info(
    team, speech_model, packages, tmp_path, kind
):
    with av.open(tmp_path / "order.mp3", "w", options={"id3v2_version": "0"}) as file:
        stream = file.add_stream("mp3", 16000, layout="stereo")
        for part in np.array_split(order(), 20):
            frame = av.AudioFrame.from_ndarray(part[None], "flt", "mono")
            frame.sample_rate = 16000
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    environment = packages("audio_common_msgs", interfaces.ROS_DRIVERS)
    team.start(f"speech:={speech_model}", *EARS_ONLY, environment=environment)
    with publishing(team, environment, kind, tmp_path / "order.mp3"):
        until_relayed(team)


def test_typed_audio_in_stereo_at_48_khz_and_best_effort(team, speech_model, packages, tmp_path):
    (tmp_path / "order.raw").write_bytes(pcm(np.repeat(soxr.resample(order(), 16000, 48000), 2)))
    environment = packages("audio_common_msgs", interfaces.MGONZS13)
    team.start(f"speech:={speech_model}", *EARS_ONLY, environment=environment)
    with publishing(team, environment, "typed", tmp_path / "order.raw"):
        until_relayed(team)


def test_live_speech_needs_no_model_and_its_confidence_counts(team, packages):
    environment = packages("hri_msgs", interfaces.HRI)
    team.start(*EARS_ONLY, environment=environment)
    with publishing(team, environment, "live_speech", "turn left 45 degrees"):
        team.until_told("Should I turn to face South?")
    assert team.texts("dm/to_navigator") == ["turn left 45 degrees"]
