"""What an estimate costs: beside the published pipeline in PyTorch, and in the live graph.

It needs the train extra, and fetches the encoders.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from geometry_msgs.msg import Twist
from PIL import Image
from std_msgs.msg import String
from voices import RATE, noise

from dialogue_structure_ros import msg
from dialogue_structure_ros.bench.inputs import pcm
from dialogue_structure_ros.settings import DEFAULT_MODELS
from dialogue_structure_ros.sim.simulator import Simulator
from dialogue_structure_ros.situation.encoders import Encoder, vggish_patch
from dialogue_structure_ros.situation.estimator import Estimator
from dialogue_structure_ros.situation.trained import Manifest, write_model
from dialogue_structure_ros.situation.training.exporting import export_encoder, vggish
from dialogue_structure_ros.situation.training.network import Network
from dialogue_structure_ros.situations import TASKS

sys.path.append(str(Path(__file__).parents[1] / "test"))
from team import Team, ros_on_loopback

LINE = "go through the doorway ahead of you and take a picture"
PERIOD = 2


def untrained_model(folder):
    """The cost does not depend on the weights, so VGGish and the GRUs keep random ones."""
    encoders = {name: DEFAULT_MODELS[name] for name in ("text", "audio", "video")}
    for name, encoder in encoders.items():
        export_encoder(encoder, name)
    network = Network({"text": 768, "audio": 384, "video": 2048}, dict.fromkeys(TASKS, 3), 128)
    labels, trusted = {task: list("abc") for task in TASKS}, dict.fromkeys(TASKS, 1.0)
    manifest = Manifest(encoders, network.widths, labels, {"text+audio+video": trusted})
    write_model(folder / "model.zip", manifest, network.as_onnx())
    return folder / "model.zip"


def offline(model):
    import transformers  # after our package, which caps the hub's timeout

    torch.set_num_threads(1)
    frame, second = (
        Image.fromarray(Simulator().picture()),
        0.1 * noise(RATE, np.random.default_rng(0)),
    )
    bert, resnet = (
        transformers.AutoModel.from_pretrained(DEFAULT_MODELS[n]) for n in ("text", "video")
    )
    text, video, audio = (
        Encoder(DEFAULT_MODELS["text"], "text"),
        Encoder(DEFAULT_MODELS["video"], "video"),
        vggish(),
    )
    network = Network({"text": 768, "audio": 128, "video": 2048}, dict.fromkeys(TASKS, 3), 128)
    began = time.process_time()
    with torch.no_grad():
        words = bert(torch.tensor(np.array([text.prepared(LINE)] * 8))).last_hidden_state[:, 0]
        patches = audio.features(torch.tensor(np.array([vggish_patch(second) for _ in range(30)])))
        sounds = audio.embeddings(patches.permute(0, 2, 3, 1).flatten(1))
        pictures = resnet(torch.tensor(np.array([video.prepared(frame) for _ in range(30)])))
        network(words[None], sounds[None], pictures.pooler_output.flatten(1)[None])
    published = time.process_time() - began
    print(f"The published pipeline on a 30 s window: {published:.2f} s")
    for name, estimator in (("three-modality", Estimator(model)), ("default", Estimator())):
        began = time.process_time()
        for now in range(60):  # each input differs, since a repeated one is not encoded again
            estimator.add("audio", now, np.roll(second, now))
            if now % estimator.frame_period == 0:
                estimator.add("video", now, frame.rotate(now))
            if now % 4 == 0:
                estimator.add("text", now, f"{LINE} {now}")
            if now % PERIOD == 0:
                estimator.estimate(now)
        ours = (time.process_time() - began) / (60 / PERIOD)
        print(
            f"An update of the {name} model: {ours:.3f} s, {ours / published:.3f} of that",
            flush=True,
        )


def live(name, argument):
    with tempfile.TemporaryDirectory() as folder:
        team = Team(Path(folder)).start(
            f"situation:={argument}", "speech:=none", "navigator:=wizard"
        )
        came, delays, chance = [], [], np.random.default_rng(0)
        team.node.create_subscription(
            String, "dm/to_navigator", lambda _: came.append(time.monotonic()), 10
        )
        microphone = team.node.create_publisher(msg.Audio, "audio", 10)
        wheels, turn = team.node.create_publisher(Twist, "cmd_vel", 10), Twist()
        turn.angular.z = 0.5
        team.idle(2)
        node = team.children.get("situation")
        used, began = node and sum(node.cpu_times()[:2]), time.monotonic()
        for _ in range(40):
            sound = pcm(0.1 * noise(RATE, chance))
            microphone.publish(msg.Audio(sample_rate=RATE, channels=1, format="S16LE", data=sound))
            wheels.publish(turn)
            came.clear()
            sent = time.monotonic()
            team.say("take a picture")
            team.until(lambda came=came: came)
            delays.append(1000 * (came[0] - sent))
            team.navigator.publish(String(data="sent"))
            team.idle(chance.uniform(0.8, 1.2))
        load = (sum(node.cpu_times()[:2]) - used) / (time.monotonic() - began) if node else 0
        median, high = np.percentile(delays, [50, 95])
        print(
            f"Live, {name}: {load:.2f} of a core; relay {median:.1f} ms, p95 {high:.1f} ms",
            flush=True,
        )
        team.end()


if __name__ == "__main__":
    export_encoder(DEFAULT_MODELS["scene"], "scene")
    with tempfile.TemporaryDirectory() as scratch:
        model_file = untrained_model(Path(scratch))
        offline(model_file)
        with ros_on_loopback():
            for pair in (("without", "none"), ("default", ""), ("three-modality", model_file)):
                live(*pair)
