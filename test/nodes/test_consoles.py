"""The consoles in real Chromium, on the live graph."""

import math
import socket
import subprocess
from urllib.parse import urlsplit

import pytest
import trustme
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Twist
from playwright.sync_api import expect
from rosgraph_msgs.msg import Clock
from support import assert_refused, mfd, say
from team import NO_MODELS

from dialogue_structure_ros import msg
from dialogue_structure_ros.bench.chromium import links, open_console
from dialogue_structure_ros.console.access import ROLES
from dialogue_structure_ros.situation.recordings import read_bag

expect.set_options(timeout=20_000)

MARKUP = "<img src=x onerror='document.title=1'> & <b>=1+1</b>"
# Sends commands on a socket of its own. Gives each refusal, or why the socket closed.
RAW = """([url, commands]) => new Promise((resolve) => {
  const socket = new WebSocket(url), answers = [];
  socket.onopen = () => commands.forEach((each, id) =>
    socket.send(JSON.stringify({ id: `${Math.random()}`, ...each })));
  socket.onclose = (event) => resolve(`closed ${event.code}`);
  socket.onmessage = ({ data }) => {
    answers.push(...JSON.parse(data).filter((e) => e.type === "answer").map((e) => e.refusal));
    if (answers.length === commands.length) resolve(answers), socket.close();
  };
})"""
LET_GO_UNHEARD = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = () => {};
  dispatchEvent(new KeyboardEvent("keyup", { key: "ArrowLeft" }));
  WebSocket.prototype.send = send;
}"""


def pages(team, browser, *roles):
    return [open_console(browser, links(team.log.read_text())[role]) for role in roles]


def chat(page, list_id="#chat"):
    return page.locator(f"{list_id} p")


def raw(page, *commands, link=None, **envelope):
    url = (link or page.url).replace("http", "ws", 1) + "socket"
    return page.evaluate(RAW, [url, [{"command": each, **envelope} for each in commands]])


def said(team, stream):
    return [each.text for each in team.got["utterances"] if each.stream == stream]


def drive_off(team, navigator):
    team.idle(0.3)
    team.got["cmd_vel"].clear()
    navigator.keyboard.down("ArrowLeft")
    team.until(lambda: team.got["cmd_vel"] and team.got["cmd_vel"][-1].angular.z > 0)


def until_halted(team):
    team.until(lambda: team.got["cmd_vel"][-1] == Twist())


def test_three_people_run_a_trial_and_each_sees_only_their_own(team, browser):
    team.listen("corrections", msg.Correction)
    team.listen("trial", msg.Trial)
    team.start("dm:=wizard", "navigator:=wizard", *NO_MODELS)
    commander, navigator, wizard, experimenter = everyone = pages(team, browser, *ROLES)
    received, errors = {"commander": [], "navigator": []}, []
    for page in everyone:
        page.on("pageerror", lambda error: errors.append(error))
    for page, frames in zip(everyone, received.values(), strict=False):
        page.on("websocket", lambda s, got=frames: s.on("framereceived", lambda f: got.append(f)))
        page.reload()

    say(commander, "words of the one before")
    expect(chat(wizard, "#left")).to_have_count(1)
    experimenter.fill("[name=participant]", "P07")
    experimenter.fill("[name=condition]", "secret condition")
    experimenter.click("text=Start trial")
    expect(chat(commander)).to_have_count(0)

    say(commander, "scoot ahead and snap a photo")
    expect(chat(wizard, "#left")).to_have_text(["scoot ahead and snap a photo"])
    wizard.keyboard.press("f")
    wizard.keyboard.type("2\n")
    wizard.keyboard.press("Alt+h")
    wizard.keyboard.press("Escape")
    wizard.keyboard.type("/imag\n")
    expect(navigator.locator("#orders li")).to_have_text(["move forward 2 feet", "send image"])
    navigator.keyboard.down("ArrowUp")
    team.until(lambda: team.got["odom"] and team.pose.x > 0.3)
    navigator.keyboard.up("ArrowUp")
    assert team.is_still_for(0.2)
    assert float(navigator.inner_text("#metres")[:-2]) == pytest.approx(team.pose.x, abs=0.02)
    navigator.keyboard.press("d")
    expect(navigator.locator("[aria-current]")).to_have_text("send image")
    expect(navigator.locator("#distance")).to_have_text("0.0 ft")
    navigator.keyboard.press("s")
    expect(navigator.locator("#orders li")).to_have_count(0)
    say(navigator, MARKUP)
    expect(chat(wizard, "#right").last).to_have_text(MARKUP)
    wizard.keyboard.press("Alt+3")
    say(wizard, MARKUP.upper(), "#to-commander")

    seen = ["scoot ahead and snap a photo", "moving. . .", "done, sent", MARKUP.upper()]
    for _ in ("live", "reloaded"):
        expect(chat(commander)).to_have_text(seen)
        expect(commander.locator("#picture img")).to_have_js_property("naturalWidth", 640)
        expect(commander.locator("#map image")).not_to_have_attribute("width", "0")
        commander.reload()
    expect(navigator.locator("#camera img")).to_have_js_property("naturalWidth", 640)
    to_commander, to_navigator = ("".join(frames) for frames in received.values())
    assert "scoot" in to_commander
    for secret in ("DM->RN", '"RN"', "kitchen", "secret", "P07", "wizard", "camera", "orders"):
        assert secret not in to_commander
    assert "move forward 2" in to_navigator
    assert "scoot" not in to_navigator

    rows = experimenter.locator("#rows .row")
    expect(rows.nth(1)).to_contain_text("← 1 translation-r")
    expect(experimenter.locator("#arcs path").first).to_be_attached()
    rows.nth(2).click()
    experimenter.fill("[name=antecedent]", "1")
    experimenter.select_option("select[name=relation]", "ack-try")
    experimenter.click("text=Save")
    expect(rows.nth(2)).to_contain_text("← 1 ack-try")
    say(experimenter, MARKUP, "#note")
    expect(rows.last).to_contain_text(MARKUP)
    situation = team.node.create_publisher(msg.Situation, "situation", 1)
    team.until(situation.get_subscription_count)
    situation.publish(msg.Situation(place=msg.Estimate(label="Outdoor", confidence=0.9)))
    expect(experimenter.locator("#situation")).to_contain_text("Outdoor (90%)")
    experimenter.click("#label")
    experimenter.fill("[name=place]", "Lab")
    experimenter.keyboard.press("Enter")
    expect(experimenter.locator("#label")).to_have_text("✓ Labelled")
    experimenter.click("text=End trial")
    expect(commander.locator("#clock")).to_contain_text("Trial ended")
    say(commander, "one more")
    expect(commander.locator("#notice")).to_have_text("The trial has ended.")
    team.until(lambda: len(team.got["trial"]) == 3 and team.got["corrections"])
    assert [(c.id, c.antecedent, c.relation) for c in team.got["corrections"]] == [
        (3, 1, "ack-try")
    ]
    assert [page.locator("img[src=x], main b:text('=1+1')").count() for page in everyone] == [0] * 4

    experimenter.click("text=Start trial")
    team.until(lambda: team.pose.x == 0)
    expect(commander.locator("#picture")).to_have_class("empty")
    assert errors == []
    (labelled,) = read_bag(team.bag)
    assert (labelled.group, labelled.labels) == ("p07", {"place": "Lab"})


def test_an_assisted_wizard_accepts_edits_and_rejects_and_stop_waits_for_nobody(team, browser):
    team.listen("dm/choices", msg.Choice)
    team.start("dm:=assisted", "speed:=4", *NO_MODELS)
    commander, wizard = pages(team, browser, "commander", "wizard")

    def answer(first_line, key):
        expect(wizard.locator("#proposed input").first).to_have_value(first_line)
        wizard.keyboard.press(key)

    say(commander, "move back 3 feet")
    answer("move back 3 feet", "r")
    say(commander, "turn left 90 degrees")
    answer("turn left 90 degrees", "e")
    wizard.locator("#proposed input").first.fill("spin a bit")
    wizard.keyboard.press("Enter")
    expect(wizard.locator("#notice")).to_contain_text("does not know")
    wizard.locator("#proposed input").first.fill("turn left 10 degrees")
    wizard.keyboard.press("Enter")
    answer("done", "a")
    say(commander, "turn left 350 degrees and turn right 350 degrees")
    answer("turn left 350 degrees", "a")
    say(commander, "take a picture")
    expect(wizard.locator("#proposed input").first).to_have_value("send image")
    commander.click("#stop")
    team.until(lambda: len(team.got["dm/choices"]) == 5 and "stop" in said(team, "DM->RN"))
    verdicts = [choice.verdict for choice in team.got["dm/choices"]]
    assert verdicts == ["rejected", "edited", "accepted", "accepted", "overtaken"]
    assert team.is_still_for(0.3)
    assert (team.pose.x, team.got["commander/picture"]) == (0, [])

    wizard.click("#mode [value=auto]")
    expect(wizard.locator("#watching")).to_be_visible()
    say(commander, "face north")
    expect(chat(commander).last).to_have_text("done")
    team.idle(0.3)
    assert math.degrees(team.pose.yaw) == pytest.approx(90, abs=2)

    # A restarted manager must not take over from the wizard, or the wizard from it.
    wizard.click("#mode [value=wizard]")
    expect(wizard.locator("#mode [value=wizard]")).to_have_attribute("aria-pressed", "true")
    team.children["manager"].suspend()
    expect(wizard.locator("#health")).to_contain_text("manager is down")
    team.children["manager"].kill()
    expect(wizard.locator("#health li")).to_have_count(0)
    expect(wizard.locator("#mode [value=wizard]")).to_have_attribute("aria-pressed", "true")


def test_the_robot_halts_when_its_driver_is_gone_or_overruled(team, browser):
    team.start("navigator:=wizard", *NO_MODELS)
    commander, navigator = pages(team, browser, "commander", "navigator")
    drive_off(team, navigator)
    commander.keyboard.press("Escape")
    until_halted(team)
    expect(navigator.locator("#hindrance")).to_contain_text("Let go")
    assert team.is_still_for(0.3), "the key is still down"
    navigator.evaluate(LET_GO_UNHEARD)
    navigator.keyboard.up("ArrowLeft")
    navigator.keyboard.press("d")
    expect(chat(commander).last).to_have_text("stopped")

    drive_off(team, navigator)
    navigator.evaluate("dispatchEvent(new Event('blur'))")
    until_halted(team)
    navigator.keyboard.up("ArrowLeft")

    drive_off(team, navigator)
    debugger = navigator.context.new_cdp_session(navigator)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")  # the page hangs, with its socket open
    until_halted(team)
    debugger.detach()
    navigator.keyboard.up("ArrowLeft")

    navigator.evaluate(
        """window.pad = { axes: [0, -0.5], buttons: Array.from({ length: 8 }, () => ({})) };
        navigator.getGamepads = () => [null, pad]; 0"""
    )
    assert team.is_still_for(0.3), "a stick alone does not drive"
    navigator.evaluate("pad.buttons[4].pressed = true")
    team.until(lambda: team.got["cmd_vel"][-1].linear.x == 0.25)
    navigator.close()
    until_halted(team)


def test_the_guards(team, browser):
    team.start("dm:=wizard", *NO_MODELS)
    link = links(team.log.read_text())
    commander, wizard = pages(team, browser, "commander", "wizard")
    stolen = link["commander"].replace("commander", "wizard")
    tokenless = link["commander"].rsplit("/", 2)[0] + "/"

    def status(url, **options):
        return commander.request.get(url, **options).status

    assert status(link["commander"] + "images/map") == 200
    assert status(link["wizard"] + "images/camera") == 200
    assert status(link["commander"] + "images/camera") == 404
    assert status(link["commander"] + "wizard.js") == 404
    for url in (stolen, stolen + "images/camera", tokenless, tokenless + "images/map"):
        assert status(url) == 403
    assert status(link["commander"], headers={"Host": "rebound.invalid"}) == 403
    assert raw(commander, {"type": "stop"}, link=stolen) == "closed 1006"
    elsewhere = browser.new_page()
    elsewhere.goto("data:text/html,another origin")
    assert raw(elsewhere, {"type": "stop"}, link=link["commander"]) == "closed 1006"
    assert status(link["commander"], headers={"Origin": "http://localhost:1"}) == 403

    order = {"type": "relay", "lines": [{"stream": "DM->RN", "text": "turn 180"}]}
    others = (order, {"type": "mode", "mode": "auto"}, {"type": "drive", "forward": 1, "left": 0})
    assert raw(commander, *others) == ["The commander cannot do that."] * 3
    assert raw(wizard, {"type": "say", "text": "hi"}) == ["The wizard cannot do that."]
    assert "Extra" in raw(commander, {"type": "say", "text": "hi", "stream": "RN"})[0]
    assert "too long for the" in raw(commander, {"type": "say", "text": "hi"}, age=60)[0]
    assert "restarted" in raw(commander, {"type": "say", "text": "hi"}, server="earlier")[0]

    for length in (2001, 100_000):
        say(commander, "x" * length)
        expect(commander.locator("#say input")).to_have_value("x" * length)
        expect(commander.locator("#notice")).to_contain_text("too long")
    expect(commander.locator("#status")).to_contain_text("Connected")
    team.idle(0.3)
    assert team.got["utterances"] == []

    flood = [{"type": "say", "text": f"line {number}"} for number in range(100)]
    answers = raw(commander, *flood, {"type": "say", "text": "stop"})
    assert any("too fast" in answer for answer in answers)
    team.until(lambda: said(team, "DM->RN") == ["stop"])
    assert len(said(team, "CMD")) == answers.count("") < 100


def test_a_dropped_connection_loses_nothing_and_repeats_nothing(team, browser):
    team.start("dm:=wizard", *NO_MODELS)
    link = links(team.log.read_text())["commander"]
    commander = browser.new_page()
    swallow = {"answers": False, "commands": False}

    def relay(page_side):
        server = page_side.connect_to_server()
        server.on_message(lambda text: swallow["answers"] or page_side.send(text))
        page_side.on_message(lambda text: swallow["commands"] or server.send(text))

    commander.route_web_socket("**/socket", relay)
    commander.goto(link)
    expect(commander.locator("#status")).to_contain_text("Connected")
    for lost, text in (("answers", "first"), ("commands", "second")):
        swallow[lost] = True
        say(commander, text)
        commander.wait_for_timeout(300)
        swallow[lost] = False
        if lost == "answers":
            commander.fill("#say input", "a draft")
            commander.reload()
            expect(commander.locator("#say input")).to_have_value("a draft")
        expect(chat(commander).last).to_have_text(text)
    expect(chat(commander)).to_have_text(["first", "second"])
    team.idle(0.3)
    assert said(team, "CMD") == ["first", "second"]

    team.children["console"].kill()
    expect(commander.locator("#status")).not_to_contain_text("Connected")
    expect(commander.locator("#status")).to_contain_text("Connected")
    say(commander, "third")
    expect(chat(commander)).to_have_text(["first", "second", "third"])


def test_a_page_that_reads_nothing_delays_nobody(team, browser):
    team.start("dm:=wizard", "sim:=none", "navigator:=wizard", *NO_MODELS)
    (commander,) = pages(team, browser, "commander")
    url = urlsplit(links(team.log.read_text())["experimenter"])
    with socket.socket() as stuck:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect((url.hostname, url.port))
        stuck.sendall(
            f"GET {url.path}socket HTTP/1.1\r\nHost: {url.netloc}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert b" 101 " in stuck.recv(20)
        notes = team.node.create_publisher(msg.Trial, "trial", 1000)
        team.until(lambda: notes.get_subscription_count() >= 2)
        for _ in range(400):  # 20 MB, far more than the sockets hold
            notes.publish(msg.Trial(event="note", notes="x" * 50_000))
            team.idle(0.002)
        say(commander, "still here")
        expect(chat(commander)).to_have_text(["still here"])


def test_over_tls(team, browser, tmp_path):
    trustme.CA().issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(
        tmp_path / "both.pem"
    )
    team.start("certificate:=both.pem", "host:=localhost", *NO_MODELS)
    link = links(team.log.read_text())["commander"]
    assert link.startswith("https://localhost:")
    commander = open_console(browser, link, ignore_https_errors=True)
    say(commander, "where are you")
    expect(chat(commander).last).to_contain_text("lobby")


def test_a_port_in_use_is_named(ros):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = mfd(
            "up", f"port:={port}", "namespace:=busy", "record:=false", stdin=subprocess.DEVNULL
        )
    assert_refused(result, port, "in use")


def test_on_simulation_time_the_experimenter_sees_the_times_of_the_lines(team, browser):
    clock = team.node.create_publisher(Clock, "/clock", 1)
    team.start("sim:=none", "use_sim_time:=true", *NO_MODELS)
    page = open_console(browser, links(team.log.read_text())["experimenter"])
    page.fill("input[name=participant]", "P01")
    page.get_by_role("button", name="Start trial").click()
    page.get_by_role("button", name="End trial").wait_for()
    for seconds in (100, 107):
        clock.publish(Clock(clock=Time(sec=seconds)))
        team.idle(0.3)
        team.order("hello")
    page.locator(".time", has_text="0:07").first.wait_for()
    assert page.locator(".row .time").first.inner_text() == "0:00"
