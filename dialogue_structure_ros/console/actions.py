"""Carries out the pages' commands."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from dialogue_structure_ros.console import commands
from dialogue_structure_ros.console.access import Role
from dialogue_structure_ros.console.views import Views
from dialogue_structure_ros.dialogue.trial import TrialEvent
from dialogue_structure_ros.dialogue.utterance import (
    COMMANDER,
    NAVIGATOR,
    TO_NAVIGATOR,
    Structure,
    Utterance,
    shortened,
)
from dialogue_structure_ros.manager.language.understanding import understand
from dialogue_structure_ros.situations import Estimate, Situation
from dialogue_structure_ros.world.steps import Stop, is_then, parse_step

_ECHO_WAIT = 12.0  # longer than the floors node holds a line


class Graph(Protocol):
    """The way out to the other nodes."""

    def say(self, stream: str, text: str) -> None: ...
    def steer(self, forward: float, left: float) -> None: ...
    def speak(self, stream: str, source: str, rate: int, samples: bytes, pressed: bool) -> None: ...
    def take_picture(self) -> None: ...
    def decide(self, run: str, proposal: str, lines: Sequence[tuple[str, str]]) -> None: ...
    def switch(self, mode: str) -> None: ...
    def mark(self, event: TrialEvent) -> None: ...
    def correct(self, run: str, id_: int, structure: Structure) -> None: ...
    def label(self, situation: Situation) -> None: ...


class RefusedError(Exception):
    """Its message is for the person who gave the command."""


def is_stop(role: Role, command: commands.Command) -> bool:
    """A stop is never refused: not for its age, a rate limit, or the state of the trial."""
    if isinstance(command, commands.Relay):
        return all(_halts(line) for line in command.lines)
    if isinstance(command, commands.Say) and role == "commander":
        meaning = understand(command.text)
        return meaning.stop and not meaning.clauses
    return isinstance(command, commands.Halt)


def holds_stop(role: Role, text: object) -> bool:
    """Whether a line that was refused must halt the robot all the same."""
    return role == "commander" and isinstance(text, str) and understand(shortened(text)).stop


def _halts(line: commands.Addressed) -> bool:
    return line.stream == TO_NAVIGATOR and parse_step(line.text) == Stop()


class Actions:
    def __init__(self, views: Views, graph: Graph) -> None:
        self._views, self._graph = views, graph
        self._awaited: list[tuple[str, str | None, asyncio.Future[None]]] = []
        views.on_line = self._hear_echo

    def steer(self, forward: float, left: float) -> None:
        views = self._views
        if views.is_driven_by_hand and (views.is_ready or not (forward or left)):
            self._graph.steer(forward, left)

    def speak(self, role: Role, source: str, rate: int, samples: bytes, pressed: bool) -> None:
        """Raises RefusedError."""
        if role not in ("commander", "navigator"):
            raise RefusedError(f"The {role} cannot do that.")
        self._check_seat(role)
        stream = COMMANDER if role == "commander" else NAVIGATOR
        self._graph.speak(stream, source, rate, samples, pressed)

    def salvage_stop(self) -> None:
        self._graph.say(COMMANDER, str(Stop()))

    async def carry_out(self, role: Role, command: commands.Command) -> None:
        """Returns once a line has its place in the dialogue. Raises RefusedError."""
        if not is_stop(role, command):
            self._check_seat(role)
        match command:
            case commands.Say(text=text):
                await self._say([(COMMANDER if role == "commander" else NAVIGATOR, text)])
            case commands.Halt():
                await self._stop(role)
            case commands.Key(type=key):
                await self._press(key)
            case commands.Relay(lines=lines):
                if self._views.mode == "auto" and not is_stop(role, command):
                    raise RefusedError("The automatic manager is in charge. Change the mode first.")
                await self._say(self._fit_for_navigator(lines))
            case commands.Decide(run=run, proposal=proposal, lines=lines):
                self._graph.decide(run, proposal, self._fit_for_navigator(lines))
            case commands.Switch(mode=mode):
                self._graph.switch(mode)
            case commands.Label(labels=labels):
                self._graph.label(
                    Situation({t: Estimate(label, 1.0) for t, label in labels.items()})
                )
            case commands.Correct():
                self._correct(command)
            case commands.StartTrial() | commands.EndTrial() | commands.Note():
                await self._mark(command)

    def _check_seat(self, role: Role) -> None:
        views = self._views
        if not views.is_ready:
            raise RefusedError("The system is not ready. Try again in a moment.")
        if role == "commander" and views.trial and views.trial.event == "end":
            raise RefusedError("The trial has ended.")
        if role == "navigator" and not views.is_driven_by_hand:
            raise RefusedError("The automatic navigator is driving, so this page only watches.")

    async def _stop(self, role: Role) -> None:
        """The commander's goes through the manager, which drops its questions and answers it."""
        await self._say([(COMMANDER if role == "commander" else TO_NAVIGATOR, str(Stop()))])

    async def _press(self, key: str) -> None:
        if key == "zero":
            self._views.worklist.zero()
        elif key == "cant":
            await self._say([(NAVIGATOR, "I can't do that")])
        elif key == "picture":
            self._graph.take_picture()
            await self._echoes([(NAVIGATOR, None)])
        else:
            try:
                report = self._views.worklist.tick()
            except ValueError as error:
                raise RefusedError(error) from error
            self._views.show_worklist()
            await self._say([(NAVIGATOR, report)] if report else [])

    def _fit_for_navigator(self, lines: Sequence[commands.Addressed]) -> list[tuple[str, str]]:
        for line in lines:
            is_for_a_program = line.stream == TO_NAVIGATOR and not self._views.is_driven_by_hand
            if is_for_a_program and not (parse_step(line.text) or is_then(line.text)):
                raise RefusedError(f'The automatic navigator does not know "{line.text}".')
        return [(line.stream, line.text) for line in lines]

    async def _mark(self, command: commands.StartTrial | commands.EndTrial | commands.Note) -> None:
        views = self._views
        running = views.trial if views.trial and views.trial.event == "start" else None
        if isinstance(command, commands.Note):
            self._graph.mark(TrialEvent("note", notes=command.text))
        elif isinstance(command, commands.EndTrial):
            if not running:
                raise RefusedError("No trial is running.")
            self._graph.mark(replace(running, event="end"))
            if views.worklist.has_tasks:
                await self._stop("experimenter")
        elif running:
            raise RefusedError("End this trial before you start another.")
        elif not command.participant:
            raise RefusedError("Give the participant's code.")
        elif views.worklist.has_tasks:
            raise RefusedError("The robot has orders under way. Stop it first.")
        else:
            self._graph.mark(TrialEvent("start", **command.model_dump(exclude={"type"})))

    def _correct(self, given: commands.Correct) -> None:
        if given.id > self._views.last_ids.get(given.run, 0):
            raise RefusedError(f"This trial has no utterance {given.id}.")
        if given.unit is None and (given.antecedent or given.relation):
            raise RefusedError("A row with no TU is off the task, and has no link.")
        if given.antecedent and given.antecedent >= given.id:
            raise RefusedError("The antecedent must be an earlier row.")
        if bool(given.antecedent) != bool(given.relation):
            raise RefusedError("Give both an antecedent and a relation, or neither.")
        if given.relation and given.relation not in self._views.relations:
            raise RefusedError(f'There is no relation "{given.relation}".')
        antecedent = str(given.antecedent) if given.antecedent else None
        spans_run = given.spans_run and antecedent is not None
        structure = Structure(given.unit, antecedent, given.relation or None, spans_run)
        self._graph.correct(given.run, given.id, structure)

    async def _say(self, lines: Sequence[tuple[str, str]]) -> None:
        for stream, text in lines:
            self._graph.say(stream, text)
        await self._echoes(lines)

    async def _echoes(self, lines: Sequence[tuple[str, str | None]]) -> None:
        """A text of None stands for any."""
        loop = asyncio.get_running_loop()
        mine = [(stream, text, loop.create_future()) for stream, text in lines]
        self._awaited += mine
        try:
            await asyncio.wait_for(asyncio.gather(*(echo for *_, echo in mine)), _ECHO_WAIT)
        except TimeoutError:
            raise RefusedError("That did not get through. Please send it again.") from None
        finally:
            self._awaited = [each for each in self._awaited if each not in mine]

    def _hear_echo(self, said: Utterance) -> None:
        for stream, text, echo in self._awaited:
            if stream == said.stream and text in (said.text, None) and not echo.done():
                echo.set_result(None)
                return
