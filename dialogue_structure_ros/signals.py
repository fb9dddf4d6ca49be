"""Ctrl-C and its kin as a flag, so that a loop can end in good order."""

import signal


class Interruption:
    def __init__(self) -> None:
        self.happened = 0
        """The signal's number, once one has come."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, self._note)

    def _note(self, number: int, _frame: object) -> None:
        self.happened = number
