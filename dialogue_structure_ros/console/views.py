"""Who sees what. Nothing reaches a page except through its role's feed and images."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from itertools import count

from dialogue_structure_ros.console.access import ROLES, Role
from dialogue_structure_ros.console.feed import MAX_EVENTS, Feed
from dialogue_structure_ros.console.map_view import MapView, floor_plan
from dialogue_structure_ros.console.worklist import Worklist
from dialogue_structure_ros.dialogue.relations import RELATIONS
from dialogue_structure_ros.dialogue.trial import TrialEvent
from dialogue_structure_ros.dialogue.utterance import (
    COMMANDER,
    DOUBTFUL_BELOW,
    NAVIGATOR,
    TO_COMMANDER,
    TO_NAVIGATOR,
    Structure,
    Utterance,
)
from dialogue_structure_ros.settings import DOUBTFUL_SPEECH_BELOW
from dialogue_structure_ros.situations import TASKS, Situation
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.site import Site

MAX_PICTURES = 500
_STAFF: tuple[Role, ...] = ("navigator", "wizard", "experimenter")
_OVERSEERS: tuple[Role, ...] = ("wizard", "experimenter")
_LEFT_FLOOR: tuple[Role, ...] = ("commander", *_OVERSEERS)
_REFRESH_PERIOD = 0.1


class Views:
    """Call it only from the server's event loop."""

    def __init__(self, site: Site, palette: Mapping[str, object], nodes: Iterable[str]) -> None:
        self.feeds = {role: Feed() for role in ROLES}
        self.map = MapView()
        self.nodes = list(nodes)
        self.is_driven_by_hand = "driver" in self.nodes
        self.worklist = Worklist(automatic=not self.is_driven_by_hand)
        self.is_ready, self.mode = False, ""
        self.trial: TrialEvent | None = None
        self.relations = set(RELATIONS)
        self.last_ids: dict[str, int] = {}
        self.on_line: Callable[[Utterance], None] = lambda _: None
        self._closed_runs: set[str] = set()
        self._trial_began = 0.0
        self._pictures: OrderedDict[str, bytes] = OrderedDict()
        self._map_png = b""
        self._frame: Callable[[], bytes] | None = None
        self._versions = count(time.time_ns() // 10**6)  # a restarted server reuses no name
        self._set(ROLES, "capacity", MAX_EVENTS // 2)
        self._set(ROLES, "ready", False)
        self.set_speech_status("it is starting" if "speech" in self.nodes else "not in this run")
        self._set(_STAFF, "plan", floor_plan(site))
        self._set(["navigator"], "by_hand", self.is_driven_by_hand)
        self._set(["wizard"], "palette", palette)
        self._set(["experimenter"], "can_reset", not {"sim", "gazebo"}.isdisjoint(self.nodes))
        self._set(["experimenter"], "relations", sorted(self.relations))

    def image(self, role: Role, name: str) -> bytes | None:
        if name == "map":
            return self._map_png or None
        if name == "camera":
            return self._frame() if self._frame and role in _STAFF else None
        return self._pictures.get(name) if role in _LEFT_FLOOR else None

    def add_utterance(self, run: str, said: Utterance) -> None:
        self.on_line(said)
        if said.id == "1":
            self._closed_runs.discard(run)  # a bag is being looped
        if run in self._closed_runs:
            return
        self.last_ids[run] = int(said.id)
        # No ids for the others: a gap would tell the commander of talk on the right floor.
        floor: Role = "commander" if said.stream in (COMMANDER, TO_COMMANDER) else "navigator"
        self.feeds[floor].add("line", stream=said.stream, text=said.text)
        is_doubtful = said.confidence < DOUBTFUL_SPEECH_BELOW
        self.feeds["wizard"].add("line", stream=said.stream, text=said.text, doubtful=is_doubtful)
        self.feeds["experimenter"].add("line", run=run, **asdict(said))
        if said.stream == TO_NAVIGATOR:
            self.worklist.give(said.text)
        elif said.stream == NAVIGATOR:
            self.worklist.hear_report(said.text)
        self.show_worklist()

    def add_structure(self, run: str, id_: str, found: Structure, kind: str = "structure") -> None:
        if run in self._closed_runs:
            return
        if found.relation and found.relation not in self.relations:  # a lab's own scheme
            self.relations.add(found.relation)
            self._set(["experimenter"], "relations", sorted(self.relations))
        self.feeds["experimenter"].add(
            kind,
            run=run,
            id=id_,
            unit=found.unit,
            antecedent=found.antecedent,
            relation=found.relation,
            spans_run=found.spans_run,
            doubt=round(found.confidence, 2) if found.confidence < DOUBTFUL_BELOW else None,
        )

    def add_picture(self, jpeg: bytes) -> None:
        name = str(next(self._versions))
        self._pictures[name] = jpeg
        if len(self._pictures) > MAX_PICTURES:
            self._pictures.popitem(last=False)
        for role in _LEFT_FLOOR:
            self.feeds[role].add("picture", name=name)

    def add_odometry(self, stamp: float, pose: Pose) -> None:
        jumped = self.map.add_odometry(stamp, pose)
        self.worklist.move_to(pose)
        if jumped:
            self.worklist.zero()
            self._show_map(b"", None)

    def set_frame(self, encode: Callable[[], bytes]) -> None:
        """`encode` gives the JPEG, and is called only if somebody is watching."""
        self._frame = encode
        self._set(_STAFF, "camera", time.time_ns() // 10**6)

    def set_desk(self, mode: str, waiting: list[dict[str, object]]) -> None:
        self.mode = mode
        self._set(_OVERSEERS, "mode", mode)
        self._set(["wizard"], "proposals", waiting)

    def set_health(
        self, is_ready: bool, up: Mapping[str, bool], errors: list[str], warnings: list[str]
    ) -> None:
        self.is_ready = is_ready
        self._set(ROLES, "ready", is_ready)
        self._set(["experimenter"], "health", {"nodes": up, "faults": errors + warnings})
        down = {name: False for name in up if not up[name]}
        self._set(["wizard"], "health", {"nodes": down, "faults": errors})

    def set_speech_status(self, hindrance: str) -> None:
        self._set(("commander", "navigator"), "speech", hindrance)

    def offer_draft(self, text: str) -> None:
        """A navigator's report that may have been misheard, for them to check and send."""
        self._set(["navigator"], "draft", {"text": text, "time": time.time()})

    def set_hindrance(self, text: str) -> None:
        self._set(["navigator"], "hindrance", text)

    def set_situation(self, situation: Situation, name: str = "situation") -> None:
        """`name` is "labels" for the experimenter's own."""
        shown = {
            task: [situation[task].label, f"{situation[task].confidence:.0%}"] for task in TASKS
        }
        self._set(["experimenter"], name, shown)

    def add_trial_event(self, event: TrialEvent, stamp: float) -> None:
        if event.event == "start":
            self._clear()
            self._trial_began = stamp
        if event.notes:
            self.feeds["experimenter"].add("note", text=event.notes, time=stamp)
        if event.event != "note":
            self.trial = event
            self.set_situation(Situation(), "labels")
            ended = stamp if event.event == "end" else None
            clock = {"began": self._trial_began, "ended": ended, "minutes": event.minutes}
            self._set(ROLES, "clock", clock)
            self._set(_OVERSEERS, "trial", asdict(event))

    def show_worklist(self) -> None:
        self._set(["navigator"], "orders", self.worklist.orders)

    async def keep_fresh(self) -> None:
        """Sensors can be far faster than anyone reads."""
        for tick in count():
            self._set(ROLES, "robot", self.map.robot)
            self._set(["navigator"], "progress", self.worklist.progress)
            if tick % 3 == 0:
                await self.map.refresh(self._show_map)
            await asyncio.sleep(_REFRESH_PERIOD)

    def _clear(self) -> None:
        """A participant must not see the one before's dialogue, pictures or map."""
        self._closed_runs |= self.last_ids.keys()
        self.last_ids.clear()
        self._pictures.clear()
        self.map.clear()
        self._show_map(b"", None)
        self.worklist = Worklist(automatic=not self.is_driven_by_hand)
        self.show_worklist()
        for feed in self.feeds.values():
            feed.clear()

    def _show_map(self, encoded: bytes, bounds: list[float] | None) -> None:
        self._map_png = encoded
        self._set(ROLES, "map", bounds and {"bounds": bounds, "version": next(self._versions)})

    def _set(self, roles: Iterable[Role], name: str, value: object) -> None:
        for role in roles:
            self.feeds[role].set(name, value)
