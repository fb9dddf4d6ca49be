import re
from pathlib import Path

import pytest

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.graph.description import describe
from dialogue_structure_ros.graph.parameters import with_file
from dialogue_structure_ros.settings import DEFAULTS
from dialogue_structure_ros.written_numbers import corners


def with_params(tmp_path, text, **arguments):
    (tmp_path / "p.yaml").write_text(text)
    return describe({"params": str(tmp_path / "p.yaml"), **arguments}).nodes


def test_the_shipped_parameters_are_the_defaults():
    assert with_file(DEFAULTS, Path(__file__).parents[2] / "config" / "mfd.yaml") == DEFAULTS


def test_the_arguments_choose_the_nodes():
    assert list(describe({}).nodes) == [
        "floors",
        "structure",
        "manager",
        "navigator",
        "sim",
        "speech",
        "situation",
        "console",
    ]
    nodes = describe(
        {"sim": "none", "navigator": "Wizard", "consoles": "false", "speech": "none"}
    ).nodes
    assert list(nodes) == ["floors", "structure", "manager", "driver", "situation"]
    assert (nodes["manager"]["automatic_navigator"], nodes["manager"]["site"]) == (False, "")


@pytest.mark.parametrize("key", ["navigator", "/mfd/navigator", "/**/navigator", "/**"])
def test_a_parameter_file_is_laid_over_the_defaults(tmp_path, key):
    navigator = with_params(tmp_path, f"{key}:\n  ros__parameters:\n    max_speed: 1\n")[
        "navigator"
    ]
    assert (navigator["max_speed"], navigator["robot_radius"]) == (1.0, 0.22)


def test_an_argument_outranks_the_file(tmp_path):
    assert (
        with_params(tmp_path, "sim: {ros__parameters: {speed: 2}}", speed="3")["sim"]["speed"] == 3
    )


def test_the_manager_and_the_navigator_always_share_one_site(tmp_path):
    nodes = with_params(tmp_path, "manager: {ros__parameters: {site: mine.yaml}}")
    assert nodes["manager"]["site"] == nodes["navigator"]["site"] == str(tmp_path / "mine.yaml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("navigator: {ros__parameters: {max_sped: 1}}", "no parameter 'max_sped'"),
        ("navigator: {ros__parameters: {max_speed: -1}}", "max_speed must be a number above zero"),
        (
            "navigator: {ros__parameters: {max_speed: .nan}}",
            "max_speed must be a number above zero",
        ),
        ("navigator: {ros__parameters: {footprint: [[1, 1], [2, 1], [2, 2]]}}", "footprint must"),
        ("navigator: {ros__parameters: {footprint: [[30, 20], [30, -20], [-30, 0]]}}", "footprint"),
        ("navigator: {ros__parameters: {lidar_mount: [0.2, 0, 180]}}", "lidar_mount must"),
        ("navigator: {max_speed: 1}", "ros__parameters"),
        ("pilot: {ros__parameters: {a: 1}}", "no node 'pilot'"),
        ("navigator:\n\tros__parameters:", "line 2.*not tabs"),
    ],
)
def test_a_faulty_parameter_file_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=rf"p\.yaml: .*{cause}"):
        with_params(tmp_path, text)


@pytest.mark.parametrize(
    "given",
    [
        {"sim": "real"},
        {"simm": "none"},
        {"namespace": "a b"},
        {"speed": "0"},
        {"side": "robot"},
        {"gui": "true"},
        {"remap": "odom"},
        {"remap": "odo=/o"},
    ],
)
def test_a_faulty_argument_is_named(given):
    with pytest.raises(InputError, match=next(iter(given))):
        describe(given)


def test_settings_that_reach_other_machines_apply_only_on_request(monkeypatch):
    monkeypatch.setenv("ROS_DISCOVERY_SERVER", "127.0.0.1:11811")
    assert "ROS_DISCOVERY_SERVER" not in describe({}).environment
    assert "ROS_DISCOVERY_SERVER" in describe({"network": "open"}).environment


@pytest.mark.parametrize("no", ["false", "False", "no", "off", "none"])
def test_any_way_of_saying_no_turns_the_recording_off(no):
    assert (describe({"record": no}).runs, describe({}).runs) == (None, Path("mfd_runs"))


def test_each_side_runs_its_own_nodes_and_only_the_base_records():
    robot, base = (describe({"side": side, "network": "open"}) for side in ("robot", "base"))
    assert (list(robot.nodes), robot.runs) == (["navigator", "sim"], None)
    assert {*base.nodes, *robot.nodes} == describe({}).nodes.keys()
    assert "navigator" not in base.nodes["floors"]["waits_for"]


def test_a_users_own_dds_profile_is_kept(monkeypatch):
    monkeypatch.setenv("FASTRTPS_DEFAULT_PROFILES_FILE", "mine.xml")
    assert describe({"network": "open"}).environment["FASTRTPS_DEFAULT_PROFILES_FILE"] == "mine.xml"


@pytest.mark.parametrize(
    "text", ["odom=/o,scan=/r/s", "/odom:=/o  scan := /r/s", "odom = /o; scan=/r/s,"]
)
def test_remappings_are_read_however_they_are_typed(text):
    assert describe({"remap": text}).remappings == {"odom": "/o", "scan": "/r/s"}


@pytest.mark.parametrize(
    "written",
    [
        "[[1, 1], [1, -1], [-1, 0]]",
        '"[ [1.0, 1.0], [1, -1], [-1, 0] ]"',
        "\n    - [1, 1]\n    - [1, -1]\n    - [-1, 0]",
    ],
)
def test_a_footprint_may_be_a_list_or_nav2s_string(tmp_path, written):
    nodes = with_params(tmp_path, f"navigator:\n  ros__parameters:\n    footprint: {written}")
    assert corners(nodes["navigator"]["footprint"]) == [(1, 1), (1, -1), (-1, 0)]


@pytest.mark.parametrize("network", ["loopback", "open"])
def test_every_variable_of_the_dds_profile_is_set_or_dds_would_ignore_it(network, monkeypatch):
    for name in ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE"):
        monkeypatch.delenv(name, raising=False)
    environment = describe({"network": network}).environment
    profile = Path(environment["FASTRTPS_DEFAULT_PROFILES_FILE"]).read_text()
    assert set() < set(re.findall(r"\$\{(\w+)\}", profile)) <= environment.keys()
