"""The four consoles in Chromium, early in a trial and after ten trials' worth of talk."""

import sys
import time
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from typing import Any

import numpy as np

from dialogue_structure_ros.bench.chromium import launch, links, open_console
from dialogue_structure_ros.bench.figures import Figure, Reference
from dialogue_structure_ros.bench.inputs import SIZES, Inputs
from dialogue_structure_ros.bench.team import Team, started
from dialogue_structure_ros.console.access import ROLES

_FRAME = Reference("a frame", 1000 / 60)
_NOW = "performance.timeOrigin + performance.now()"
# A task posted from an animation frame runs once that frame has been drawn.
_WATCH = f"""() => {{
  window.shown = {{}};
  new MutationObserver((changes) => changes.forEach((change) => change.addedNodes.forEach((node) =>
    requestAnimationFrame(() => setTimeout(() => (shown[node.lastChild.textContent] ??= {_NOW})))
  ))).observe(document.getElementById("left"), {{ childList: true, subtree: true }});
}}"""
_TYPE = f"""async (texts) => {{
  const sent = {{}}, form = document.getElementById("say");
  for (const text of texts) {{
    form.querySelector("input").value = text;
    sent[text] = {_NOW};
    form.requestSubmit();
    await new Promise((done) => setTimeout(done, 110 + 20 * Math.random()));
  }}
  return sent;
}}"""
_SCROLL = """async (selector) => {
  const frames = [], box = document.querySelector(selector);
  for (let count = 0; count < 300; count++) {
    box.scrollTop -= 120;
    frames.push(await new Promise(requestAnimationFrame));
  }
  box.scrollTop = 0;
  return frames.slice(1).map((time, at) => time - frames[at]);
}"""


def consoles(inputs: Inputs) -> Iterator[Figure]:
    if not find_spec("playwright"):
        print("The consoles are not timed without the bench extra.", file=sys.stderr)
        return
    from playwright.sync_api import sync_playwright

    with (
        started(inputs.folder, "dm:=wizard", "navigator:=wizard") as team,
        sync_playwright() as driver,
    ):
        team.until(lambda: len(links(team.log.read_text())) == len(ROLES))
        browser, laptop = launch(driver), {"width": 1366, "height": 768}
        addresses = links(team.log.read_text())
        pages: dict[str, Any] = {
            role: open_console(browser, addresses[role], viewport=laptop) for role in ROLES
        }
        yield from _measure(team, pages, inputs)


def _measure(team: Team, pages: Mapping[str, Any], inputs: Inputs) -> Iterator[Figure]:
    pages["wizard"].evaluate(_WATCH)
    yield Figure(
        "Browser",
        "Enter to drawn on another console, p95",
        _delay(pages, "early"),
        "ms",
        _FRAME,
        50,
    )
    for said in inputs.utterances(SIZES[1]):
        team.probe.say(said.text, said.stream)
        team.idle(0.01)
    is_full = f"() => rows.querySelectorAll('.row').length >= {SIZES[1]}"
    pages["experimenter"].wait_for_function(is_full)
    yield Figure(
        "Browser", f"The same after {SIZES[1]:,} lines", _delay(pages, "late"), "ms", _FRAME, 50
    )
    frames = pages["experimenter"].evaluate(_SCROLL, "#scroller") + pages["wizard"].evaluate(
        _SCROLL, ".chat"
    )
    yield Figure(
        "Browser", "A frame while scrolling them, p95", np.percentile(frames, 95), "ms", _FRAME
    )
    began = time.monotonic()
    pages["experimenter"].reload()
    pages["experimenter"].wait_for_function(is_full)
    yield Figure(
        "Browser",
        "Reloading the experimenter's page",
        1000 * (time.monotonic() - began),
        "ms",
        _FRAME,
    )


def _delay(pages: Mapping[str, Any], label: str) -> float:
    sent = pages["commander"].evaluate(_TYPE, [f"{label} {number}" for number in range(200)])
    time.sleep(0.5)
    shown = pages["wizard"].evaluate("shown")
    return float(np.percentile([shown[text] - at for text, at in sent.items()], 95))
