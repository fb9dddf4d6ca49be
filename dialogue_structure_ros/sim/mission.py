"""The whole system in one process, without ROS, on the simulator's clock."""

from collections import deque
from pathlib import Path

from dialogue_structure_ros.dialogue.utterance import COMMANDER, NAVIGATOR, TO_COMMANDER
from dialogue_structure_ros.manager.conversation import Conversation
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.navigator.navigator import Navigator, Outputs
from dialogue_structure_ros.settings import DEFAULT_WORLD, ManagerSettings, NavigatorSettings
from dialogue_structure_ros.sim.simulator import TICK, Simulator
from dialogue_structure_ros.structure.parser import Parser
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.site_file import load_site


class Mission:
    def __init__(self, parser: Parser | None, world: Path = DEFAULT_WORLD) -> None:
        site_file = world.with_suffix(".yaml")
        site = load_site(site_file if site_file.exists() else None)
        self.simulator = Simulator(world)
        self.manager = Manager(ManagerSettings(automatic_navigator=True), site)
        self.conversation = Conversation(self.manager, parser)
        self.pictures_taken_from: list[Pose] = []
        self._reports: deque[str] = deque()
        outputs = Outputs(self.simulator.drive, self._reports.append)
        self.navigator = Navigator(NavigatorSettings(), site, outputs)
        self.conversation.navigator = lambda line: self.navigator.hear(line, self.simulator.time)
        self.run(TICK)

    def say(self, text: str) -> list[str]:
        """Say a line as the commander and wait for its outcome. Returns what they are told."""
        start = len(self.conversation.said)
        self.interject(text)
        while self.manager.is_busy:
            self.run(TICK)
        self.run(TICK)
        return [said.text for said in self.conversation.said[start:] if said.stream == TO_COMMANDER]

    def interject(self, text: str) -> None:
        self.conversation.hear(COMMANDER, text)

    def run(self, seconds: float) -> None:
        simulator, navigator, around = self.simulator, self.navigator, self.manager.surroundings
        for _ in range(round(seconds / TICK)):
            simulator.tick()
            now, scan = simulator.time, simulator.scan()
            navigator.senses.add_scan(scan)
            around.add_scan(scan)
            around.add_odometry(now, simulator.pose)
            navigator.on_odometry(now, simulator.pose, now)
            if navigator.wants_picture(now):
                self.pictures_taken_from.append(simulator.pose)
                navigator.picture_sent(now)
            navigator.watch(now)
            while self._reports:
                self.conversation.hear(NAVIGATOR, self._reports.popleft())
            self.conversation.wait(TICK)
