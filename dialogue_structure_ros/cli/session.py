"""One run of `mfd up`: the nodes as child processes, and this process as the commander."""

import os
import sys
import time
from pathlib import Path
from threading import Thread

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout

from dialogue_structure_ros.cli.screen import Screen
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.graph.description import Graph, claimed
from dialogue_structure_ros.graph.supervisor import GraphFailedError, Supervisor
from dialogue_structure_ros.nodes.base import WaitUntil
from dialogue_structure_ros.nodes.running import RunInterruptedError, running
from dialogue_structure_ros.nodes.terminal import TerminalNode
from dialogue_structure_ros.settings import ROBOT_SIDE
from dialogue_structure_ros.signals import Interruption


def run(
    graph: Graph, script: list[str] | None, pictures: Path | None, interruption: Interruption
) -> int:
    """Returns the exit status."""
    if script is not None and "floors" not in graph.nodes:
        raise InputError("--script", "nobody can speak in a replay, or on the robot's side")
    graph = claimed(graph)
    screen = Screen(pictures, graph.recording)
    awaited = list(graph.nodes if script is None else graph.team)

    def make_terminal() -> TerminalNode:
        return TerminalNode(awaited, graph.side != "both", screen.utterance, screen.picture)

    try:
        if set(graph.nodes) <= set(ROBOT_SIDE):
            return _supervise(graph, screen, interruption)
        with running(graph, make_terminal, screen.notice, interruption) as (terminal, wait_until):
            wait_until(lambda: terminal.is_ready)
            if script is not None:
                return _say_script(script, terminal, wait_until, screen)
            if "floors" not in graph.nodes:
                screen.notice(f"Ready. Play a bag on /{graph.namespace}. Ctrl-C ends the run.")
                wait_until(lambda: False)
            screen.notice(
                f"Ready on /{graph.namespace}. Try: move forward three feet. Ctrl-C ends the run."
            )
            if not sys.stdin.isatty():
                _listen(terminal, wait_until)
            elif _is_in_background():
                wait_until(lambda: False)  # a background job that reads the terminal is suspended
            else:
                (_converse if sys.stdout.isatty() else _listen)(terminal, wait_until)
    except GraphFailedError as failure:
        return failure.status
    except RunInterruptedError:
        return 0 if script is None else 128 + interruption.happened
    return 0


def _supervise(graph: Graph, screen: Screen, interruption: Interruption) -> int:
    with Supervisor(graph, screen.notice) as supervisor:
        while not interruption.happened:
            supervisor.tend()
            time.sleep(0.1)
    return 0


def _is_in_background() -> bool:
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    except OSError:  # it is not our controlling terminal, so reading it is harmless
        return False


def _say_script(
    lines: list[str], terminal: TerminalNode, wait_until: WaitUntil, screen: Screen
) -> int:
    for line in lines:
        terminal.say(line)
        wait_until(lambda: terminal.is_settled)
        if terminal.interrupted_by:
            screen.notice(f"The {terminal.interrupted_by} node was lost, so the script ends here.")
            return 1
    return 0


def _converse(terminal: TerminalNode, wait_until: WaitUntil) -> None:
    prompt: PromptSession[str] = PromptSession("commander> ", erase_when_done=True)

    def read_lines() -> None:
        try:
            while True:
                if line := prompt.prompt(handle_sigint=False).strip():
                    terminal.say(line)
        except (KeyboardInterrupt, EOFError):
            pass

    reader = Thread(target=read_lines, daemon=True)
    with patch_stdout(raw=True):
        reader.start()
        try:
            wait_until(lambda: not reader.is_alive())
        finally:
            if reader.is_alive() and prompt.app.loop:  # give the terminal its settings back
                prompt.app.loop.call_soon_threadsafe(lambda: prompt.app.exit(exception=EOFError))
                reader.join(1)


def _listen(terminal: TerminalNode, wait_until: WaitUntil) -> None:
    """With no terminal, piped lines are said as they come, and the graph outlives the pipe."""

    def read_lines() -> None:
        # Unbuffered: at exit, Python aborts if a thread still holds the lock of sys.stdin.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as pipe:
            for line in pipe:
                if text := line.decode(errors="replace").strip():
                    terminal.say(text)

    Thread(target=read_lines, daemon=True).start()
    wait_until(lambda: False)
