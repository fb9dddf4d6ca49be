import asyncio
import json

import pytest

from dialogue_structure_ros.console.access import Access
from dialogue_structure_ros.console.feed import MAX_EVENTS, Feed
from dialogue_structure_ros.console.palette import load_palette
from dialogue_structure_ros.console.worklist import Worklist
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.settings import ConsoleSettings
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.world.steps import is_then, parse_step


def worklist(*lines, automatic=False):
    made = Worklist(automatic)
    for line in lines:
        made.give(line)
    return made


def steps(made):
    return [order["steps"] for order in made.orders]


def test_done_is_said_only_for_a_whole_order():
    made = worklist("turn 180", "then. . .", "move forward 2 feet", "send image")
    assert [made.tick(), made.tick()] == [None, "done"]
    made.hear_report("done")
    assert steps(made) == [["send image"]]
    with pytest.raises(ValueError, match="picture"):
        made.tick()


@pytest.mark.parametrize(
    ("report", "left"),
    [
        ("uh done", [["send image"], ["look under the desk"]]),
        ("done and sent", [["look under the desk"]]),
        ("which way?", [["turn 180", "send image"], ["look under the desk"]]),
        ("I can't do that", []),
    ],
)
def test_a_typed_report_closes_what_it_closes_in_the_manager(report, left):
    made = worklist("turn 180", "then", "send image", "commander says: no", "look under the desk")
    made.hear_report(report)
    assert steps(made) == left


def test_a_stop_replaces_the_queue_and_later_orders_survive_its_answer():
    made = worklist("turn 180", "stop", "send image")
    assert made.tick() == "stopped"
    made.hear_report("stopped")
    assert steps(made) == [["send image"]]


def test_a_page_that_falls_too_far_behind_starts_again_from_what_is_kept():
    async def scenario():
        feed = Feed()
        reader = feed.read()
        await anext(reader)
        for number in range(MAX_EVENTS + 5):
            feed.add("line", number=number)
            feed.set("robot", number)
        return json.loads(await anext(reader))[:3]

    assert asyncio.run(scenario()) == [
        {"type": "clear"},
        {"type": "robot", "value": MAX_EVENTS + 4},
        {"type": "line", "number": 5},
    ]


def test_every_shipped_order_is_in_the_navigators_language():
    values = {"distance": 2, "angle": 9, "side": "left", "compass": "North"}
    lines = [line for entry in load_palette(None, Site())["entries"] for line in entry["lines"]]
    orders = [line["text"] for line in lines if line["stream"] == "DM->RN"]
    filled = [order.format(landmark="cone", room="lab", **values) for order in orders]
    assert len(filled) > 10
    assert [order for order in filled if not (parse_step(order) or is_then(order))] == []


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("{key: 1}", "Mine, entry 1: give it a line"),
        ("{commander: a, key: x}", "its key must be"),
        ("{commander: a, key: Q}, {commander: b, key: q}", "2 entries have the key 'q'"),
        ("{commander: 'go {how far}'}", "one word in braces"),
        ("{comander: a}", "comander"),
        ("{commander: done, sent}", "sent"),
    ],
)
def test_a_faulty_palette_is_named(tmp_path, entries, cause):
    (tmp_path / "p.yaml").write_text(f"groups:\n  Mine: [{entries}]\n")
    with pytest.raises(InputError, match=rf"p\.yaml: .*{cause}"):
        load_palette(tmp_path / "p.yaml", Site())


@pytest.mark.parametrize("host", ["0.0.0.0", "192.0.2.1", "lab-pc.invalid"])
def test_beyond_loopback_it_insists_on_tls(host):
    with pytest.raises(InputError, match="certificate"):
        Access(ConsoleSettings(host=host, port="1"), "secret")
