"""A bag's dialogue, sorted into its trials."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.dialogue.trial import TrialEvent
from dialogue_structure_ros.dialogue.utterance import TO_NAVIGATOR, Structure
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.recording import labels, messages
from dialogue_structure_ros.recording.bag import Bag, Record
from dialogue_structure_ros.recording.labels import Key, Said
from dialogue_structure_ros.structure.parser import Parser

DIALOGUE_TOPICS = (
    *("utterances", "structure", "recorded/structure", "corrections"),
    *("trial", "dm/proposals", "dm/choices"),
)


class SilentBagError(InputError):
    pass


@dataclass
class RecordedTrial:
    """Number 0 is what came before any trial was started, which may be the whole bag."""

    number: int
    start: TrialEvent
    has_ended: bool = False
    said: list[Said] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)
    """Each with the number of utterances that came before it."""
    verdicts: Counter[str] = field(default_factory=Counter)


class Contents:
    """Give it the records of DIALOGUE_TOPICS, and then call `finish`."""

    def __init__(self, bag: Bag) -> None:
        self._bag, self._source = bag, bag.settings.get("source", {})
        self.trials = [RecordedTrial(0, TrialEvent("start", self._source.get("participant", "")))]
        self.predicted: dict[Key, Structure] = {}
        self.recorded: dict[Key, Structure] = {}
        """In a replay's bag, the predictions of the original run."""
        self.corrections: dict[Key, Structure] = {}
        self.proposed: dict[Key, list[str]] = {}
        """What the manager would have told the navigator, by the utterance that it answered."""

    def add(self, record: Record) -> Said | None:
        """Returns the utterance, if it is one."""
        message, trial = record.message, self.trials[-1]
        match record.topic:
            case "utterances":
                trial.said.append(Said.of(message))
                return trial.said[-1]
            case "structure":
                self.predicted[message.run, str(message.id)] = messages.structure(message)
            case "recorded/structure":
                self.recorded[message.run, str(message.id)] = messages.structure(message)
            case "corrections":
                self.corrections[message.run, str(message.id)] = messages.links(message)
            case "dm/proposals":
                self.add_proposal((message.run, str(message.about)), message.lines)
            case "dm/choices":
                trial.verdicts[message.verdict] += 1
            case "trial":
                self._add_event(messages.trial_event(message))
        return None

    def add_proposal(self, about: Key, lines: Sequence[messages.Message]) -> None:
        orders = self.proposed.setdefault(about, [])
        orders += [line.text for line in lines if line.stream == TO_NAVIGATOR]

    def _add_event(self, event: TrialEvent) -> None:
        if event.event == "start":
            self.trials.append(RecordedTrial(len(self.trials), event))
        trial = self.trials[-1]
        trial.has_ended |= event.event == "end"
        if event.notes:
            trial.notes.append((len(trial.said), event.notes))

    def finish(self, parser: Callable[[], Parser]) -> None:
        self.trials = [trial for trial in self.trials if trial.said]
        if not self.trials:
            raise SilentBagError(self._bag.path, "nothing was said in it")
        said = [each for trial in self.trials for each in trial.said]
        if missing := [each for each in said if each.key not in self.predicted]:
            if any(each.key not in self.corrections for each in missing):
                self._bag.note(f"{len(missing)} utterances had no structure, and were parsed now")
            self.predicted = labels.completed(said, self.predicted, parser())

    def is_corrected(self, said: Sequence[Said]) -> bool:
        return any(each.key in self.corrections for each in said)

    def as_predicted(self, name: str, said: Sequence[Said]) -> Transcript:
        return labels.transcript(name, said, self.predicted, {}, self._source.get("rows", ()))

    def as_corrected(self, name: str, said: Sequence[Said]) -> Transcript:
        """Corrections go on the predictions that the experimenter saw, not on a replay's."""
        seen = self.predicted | self.recorded if self.is_corrected(said) else self.predicted
        return labels.transcript(name, said, seen, self.corrections, self._source.get("rows", ()))

    def name_of(self, trial: RecordedTrial) -> str:
        """It starts with the participant, by whom training and scoring group files."""
        if not trial.number:
            return _safe(self._source.get("name") or self._bag.name)
        participant = _safe(trial.start.participant).replace("_", "-")
        return f"{participant}_{_safe(self._bag.name)}_trial{trial.number}"


def _safe(name: str) -> str:
    """Fit to be a file's name."""
    return "".join(c if c.isalnum() or c in "._-" else "-" for c in name).lstrip(".")[:80] or "-"
