"""The consoles in Chromium on the live graph: a line's delay, a long trial, and the dead man."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from geometry_msgs.msg import Twist
from playwright.sync_api import sync_playwright
from std_msgs.msg import String

from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.nodes.topics import SAID_ON

sys.path.append(str(Path(__file__).parents[1] / "test"))
from browser import ROLES, launch, links, open_console
from team import Team, ros_on_loopback

NOW = "performance.timeOrigin + performance.now()"
# A task posted from an animation frame runs once that frame has been drawn.
WATCH = f"""() => {{
  window.shown = {{}};
  new MutationObserver((changes) => changes.forEach((change) => change.addedNodes.forEach((node) =>
    requestAnimationFrame(() => setTimeout(() => (shown[node.lastChild.textContent] ??= {NOW})))
  ))).observe(document.getElementById("left"), {{ childList: true, subtree: true }});
}}"""
TYPE = f"""async (texts) => {{
  const sent = {{}}, form = document.getElementById("say");
  for (const text of texts) {{
    form.querySelector("input").value = text;
    sent[text] = {NOW};
    form.requestSubmit();
    await new Promise((done) => setTimeout(done, 110 + 20 * Math.random()));
  }}
  return sent;
}}"""
SCROLL = """async (selector) => {
  const frames = [], box = document.querySelector(selector);
  for (let count = 0; count < 300; count++) {
    box.scrollTop -= 120;
    frames.push(await new Promise(requestAnimationFrame));
  }
  box.scrollTop = 0;
  return frames.slice(1).map((time, at) => time - frames[at]);
}"""


def report(name, milliseconds):
    median, high = np.percentile(milliseconds, [50, 95])
    print(f"{name:<62} median {median:6.1f} ms   p95 {high:6.1f} ms", flush=True)


def delays(pages, label):
    sent = pages["commander"].evaluate(TYPE, [f"{label} {number}" for number in range(200)])
    time.sleep(0.5)
    shown = pages["wizard"].evaluate("shown")
    return [shown[text] - at for text, at in sent.items()]


def fill(team, pages, corpus):
    speakers = {s: team.node.create_publisher(String, t, 100) for s, t in SAID_ON.items()}
    team.until(lambda: all(each.get_subscription_count() for each in speakers.values()))
    said = [u for trial in read_labelled([corpus]) for u in trial.utterances if u.stream]
    for utterance in said[:2000]:
        speakers[utterance.stream].publish(String(data=utterance.text))
        team.idle(0.01)
    pages["experimenter"].wait_for_function("() => rows.querySelectorAll('.row').length >= 2200")


def halts(team, navigator, cut, restore):
    times = []
    for _ in range(20):
        team.idle(0.3)
        team.got["cmd_vel"].clear()
        navigator.keyboard.down("ArrowLeft")
        team.until(lambda: team.got["cmd_vel"] and team.got["cmd_vel"][-1].angular.z)
        team.idle(0.2)
        began = time.monotonic()
        cut()
        team.until(lambda: team.got["cmd_vel"][-1] == Twist())
        times.append(1000 * (time.monotonic() - began))
        restore()
        navigator.keyboard.up("ArrowLeft")
    return times


def measure(team, browser, corpus):
    link, laptop = links(team.log.read_text()), {"width": 1366, "height": 768}
    pages = {role: open_console(browser, link[role], viewport=laptop) for role in ROLES}
    pages["wizard"].evaluate(WATCH)
    report("From Enter to drawn on the wizard's page", delays(pages, "early"))
    fill(team, pages, corpus)
    report("The same after 2,000 utterances", delays(pages, "late"))
    for role, selector in (("experimenter", "#scroller"), ("wizard", ".chat")):
        report(f"A frame while the {role} scrolls", pages[role].evaluate(SCROLL, selector))
    began = time.monotonic()
    pages["experimenter"].reload()
    pages["experimenter"].wait_for_function("() => rows.querySelectorAll('.row').length >= 2400")
    print(f"Reloading the experimenter's page: {time.monotonic() - began:.2f} s")
    navigator = pages["navigator"]
    debugger = navigator.context.new_cdp_session(navigator)
    blur = halts(
        team, navigator, lambda: navigator.evaluate("dispatchEvent(new Event('blur'))"), int
    )
    report("From losing the focus to zero velocity", blur)

    def hang():
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")

    hung = halts(team, navigator, hang, lambda: debugger.send("Debugger.disable"))
    report(f"From the page hanging to zero velocity (worst {max(hung):.0f} ms)", hung)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path, help="labelled transcripts, to fill the long trial")
    corpus = arguments.parse_args().corpus
    with ros_on_loopback(), tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        team = Team(Path(folder)).start("dm:=wizard", "navigator:=wizard")
        try:
            measure(team, launch(driver), corpus)
        finally:
            team.end()


if __name__ == "__main__":
    main()
