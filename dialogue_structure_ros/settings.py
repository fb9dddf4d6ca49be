"""Each node's parameters. config/mfd.yaml explains them."""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from dialogue_structure_ros import written_numbers
from dialogue_structure_ros.situations import speed_limits

MODES = ("auto", "wizard", "assisted")
DEFAULT_SPEECH_MODEL = "openai/whisper-base.en"
DEFAULT_SCENE_MODEL = "google/siglip-base-patch16-224"
DEFAULT_MODELS = {
    "speech": DEFAULT_SPEECH_MODEL,
    "scene": DEFAULT_SCENE_MODEL,
    "text": "google-bert/bert-base-multilingual-cased",
    "audio": "openai/whisper-tiny",
    "video": "microsoft/resnet-50",
}
DOUBTFUL_SPEECH_BELOW = 0.6
WORLDS = Path(__file__).with_name("sim") / "worlds"
DEFAULT_WORLD = WORLDS / "building.sdf"
FILE_PARAMETERS = (
    "world",
    "site",
    "model",
    "situation",
    "replies",
    "palette",
    "certificate",
    "key",
)


@dataclass(frozen=True)
class FloorsSettings:
    waits_for: str = "structure manager"
    replies: str = ""
    print_dialogue: bool = False
    recording: str = ""
    record_media: str = "none"


@dataclass(frozen=True)
class StructureSettings:
    model: str = ""


@dataclass(frozen=True)
class ManagerSettings:
    mode: str = "auto"
    automatic_navigator: bool = False
    is_split: bool = False
    site: str = ""
    replies: str = ""
    confirm_above_metres: float = 15.0
    confirm_above_degrees: float = 360.0
    question_lifetime: float = 60.0
    navigator_patience: float = 45.0
    min_confidence: float = 0.6
    min_speech_confidence: float = DOUBTFUL_SPEECH_BELOW
    confirm_in_styles: str = "Chat, Meeting, Discussion"
    formal_with: str = "Social relationships"
    casual_with: str = "Family, Friends"
    sight_range: float = 8.0
    field_of_view_degrees: float = 80.0


@dataclass(frozen=True)
class ShadowSettings:
    batched: bool = False


@dataclass(frozen=True)
class NavigatorSettings:
    site: str = ""
    is_split: bool = False
    robot_radius: float = 0.22
    footprint: str = ""
    lidar_mount: str = ""
    stopping_gap: float = 0.2
    max_speed: float = 0.5
    place_speeds: str = "Home=0.3, Restaurant=0.3, Car=0.1"
    max_turn_rate: float = 1.0
    acceleration: float = 0.8
    turn_acceleration: float = 2.0
    sensor_timeout: float = 1.0


@dataclass(frozen=True)
class SimSettings:
    world: str = ""
    speed: float = 1.0
    frame_rate: float = 2.0


@dataclass(frozen=True)
class GazeboSettings(SimSettings):
    gui: bool = False


@dataclass(frozen=True)
class SpeechSettings:
    speech: str = DEFAULT_SPEECH_MODEL
    threads: float = 2.0
    audio_topic: str = "audio"
    audio_info_topic: str = "audio_info"
    live_speech_topic: str = "commander/live_speech"


@dataclass(frozen=True)
class SituationSettings:
    situation: str = ""
    scene: str = DEFAULT_SCENE_MODEL
    guess_activity: bool = False
    period: float = 2.0
    is_split: bool = False
    audio_topic: str = "audio"
    audio_info_topic: str = "audio_info"


@dataclass(frozen=True)
class MicrophoneSettings:
    microphone: str = "default"


@dataclass(frozen=True)
class ConsoleSettings:
    host: str = "127.0.0.1"
    port: str = ""
    certificate: str = ""
    key: str = ""
    palette: str = ""
    site: str = ""
    recording: str = ""
    is_split: bool = False
    nodes: str = "floors structure manager"


Settings = (
    FloorsSettings
    | StructureSettings
    | ManagerSettings
    | ShadowSettings
    | NavigatorSettings
    | SimSettings
    | SpeechSettings
    | SituationSettings
    | MicrophoneSettings
    | ConsoleSettings
)

DEFAULTS: Mapping[str, Settings] = {
    "floors": FloorsSettings(),
    "structure": StructureSettings(),
    "manager": ManagerSettings(),
    "shadow": ShadowSettings(),
    "navigator": NavigatorSettings(),
    "driver": NavigatorSettings(),
    "sim": SimSettings(),
    "gazebo": GazeboSettings(),
    "speech": SpeechSettings(),
    "situation": SituationSettings(),
    "microphone": MicrophoneSettings(),
    "console": ConsoleSettings(),
}
ROBOT_SIDE = ("navigator", "driver", "sim", "gazebo")
_LISTS: Mapping[str, tuple[Callable[[str], object], str]] = {
    "place_speeds": (speed_limits, "Home=0.3, Car=0.1"),
    "footprint": (written_numbers.corners, "[[0.3, 0.2], [0.3, -0.2], [-0.3, -0.2], [-0.3, 0.2]]"),
    "lidar_mount": (written_numbers.mount, "[0.2, 0, 3.14]"),
}
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def cache_home() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "dialogue_structure_ros"


def updated[S: Settings](settings: S, written: Mapping[str, object]) -> S:
    """Raises ValueError for an unknown name or a value that does not fit."""
    current = asdict(settings)
    changes: dict[str, Any] = {}
    for name, value in written.items():
        if name not in current:
            raise ValueError(f"there is no parameter {name!r}; there are {', '.join(current)}")
        if isinstance(value, (list, dict)) and name not in _LISTS:
            raise ValueError(f"{name} takes one value")
        changes[name] = _converted(name, str(value), current[name])
    return replace(settings, **changes)


def _converted(name: str, text: str, like: object) -> object:
    if name in _LISTS:
        parse, example = _LISTS[name]
        try:
            parse(text)
        except ValueError as error:
            raise ValueError(f"{name} must be like {example!r}, not {text!r}") from error
    if isinstance(like, str):
        return text
    if isinstance(like, bool):
        if text.lower() not in _TRUTH:
            raise ValueError(f"{name} must be true or false, not {text!r}")
        return _TRUTH[text.lower()]
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise ValueError(f"{name} must be a number above zero, such as 0.5, not {text!r}")
    return number
