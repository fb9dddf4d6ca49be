"""Score one bag's trials, in a single pass over it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from dialogue_structure_ros.dialogue.times import without_strays
from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.recording import measures
from dialogue_structure_ros.recording.bag import Bag, Record
from dialogue_structure_ros.recording.contents import (
    DIALOGUE_TOPICS,
    Contents,
    RecordedTrial,
    SilentBagError,
)
from dialogue_structure_ros.recording.labels import RunParser, Said
from dialogue_structure_ros.recording.shadow import SENSED, Shadow
from dialogue_structure_ros.recording.survey import SURVEY_TOPICS, Ground, Survey
from dialogue_structure_ros.structure.parser import Parser
from dialogue_structure_ros.structure.scoring import Tally, tally

RECORDED, SHIPPED = "recorded", "shipped"


@dataclass(frozen=True)
class Result:
    """One trial under one model. `tally` is empty unless a person has labelled some of it."""

    bag: str
    trial: str
    participant: str
    condition: str
    model: str
    figures: dict[str, float]
    tally: Tally
    counts: Counter[str]
    predicted: Transcript
    reference: Transcript
    transactions: list[measures.Transaction]
    notes: list[tuple[int, str]]
    ground: Ground | None


@cache
def _parser(model: str = SHIPPED) -> Parser:
    return Parser(None if model == SHIPPED else model)


class _Rerun:
    """Today's parser and manager on the recorded events, as `mfd replay` runs them over ROS."""

    def __init__(self, bag: Bag, contents: Contents, model: str) -> None:
        self._contents, self._shadow = contents, Shadow(bag.settings)
        self._parser = RunParser(_parser(model))

    def add(self, record: Record, said: Said | None) -> None:
        if not said and record.topic not in SENSED:
            return
        now, shadow = record.time / 1e9, self._shadow
        proposals = [(shadow.run, each) for each in shadow.advance(now)]
        if said:
            found = self._contents.predicted[said.key] = self._parser.add(said)
            proposals += [(said.run, each) for each in shadow.hear(said, found, now)]
        else:
            shadow.sense(record.topic, record.message, now)
        for run, proposal in proposals:
            self._contents.add_proposal((run, proposal.about), proposal.lines)


def evaluate_bag(
    path: Path, renames: Mapping[str, str], model: str = RECORDED
) -> tuple[list[Result], list[str]]:
    """Gives the results and the reader's notes. `model` is RECORDED, SHIPPED or a model's file."""
    bag = Bag(path, renames)
    contents = Contents(bag)
    model = SHIPPED if model == RECORDED and not bag.has("structure") else model
    rerun = None if model == RECORDED else _Rerun(bag, contents, model)
    surveys: dict[int, tuple[dict[str, float], Ground | None]] = {}
    survey, trial = Survey(bag.settings), contents.trials[-1]
    for record in bag.records([*DIALOGUE_TOPICS, *SURVEY_TOPICS, *SENSED]):
        if record.topic in SURVEY_TOPICS:
            if not trial.has_ended or record.topic == "lidar_mount":
                survey.add(record)
        elif rerun and record.topic == "dm/proposals":
            continue
        elif rerun and record.topic == "structure":
            if bag.has("recorded/structure"):
                continue
            record = record._replace(topic="recorded/structure")
        said = contents.add(record)
        if rerun:
            rerun.add(record, said)
        if trial is not contents.trials[-1]:
            surveys[trial.number] = survey.figures(), survey.ground()
            survey, trial = Survey(bag.settings, after=survey), contents.trials[-1]
    surveys[trial.number] = survey.figures(), survey.ground()
    contents.finish(_parser)
    started = [trial for trial in contents.trials if trial.number]
    if started and len(started) < len(contents.trials):
        bag.note("what was said before the first trial is left out")
    if model == RECORDED:
        model = bag.settings.get("models", {}).get("structure", {}).get("name", RECORDED)
    results = [
        _result(bag, contents, trial, model, *surveys[trial.number])
        for trial in started or contents.trials
    ]
    return results, list(bag.notes)


def _result(
    bag: Bag,
    contents: Contents,
    trial: RecordedTrial,
    model: str,
    survey_figures: dict[str, float],
    ground: Ground | None,
) -> Result:
    name, said = contents.name_of(trial), trial.said
    predicted, reference = contents.as_predicted(name, said), contents.as_corrected(name, said)
    times = without_strays([each.time for each in reference.utterances])
    pairs = zip(reference.utterances, times, strict=True)
    reference = reference.with_utterances(replace(each, time=time) for each, time in pairs)
    found = measures.transactions(reference)
    counts = Counter(trial.verdicts)
    proposed = {
        row.id: contents.proposed[each.key]
        for each, row in zip(said, reference.utterances, strict=True)
        if each.key in contents.proposed
    }
    if proposed:
        counts.update(measures.compare_relays(found, proposed, bool(bag.settings.get("site"))))
    for each in said:
        old, new = contents.recorded.get(each.key), contents.predicted.get(each.key)
        if old and new:
            links = [(s.unit is None, s.antecedent, s.relation) for s in (old, new)]
            counts.update(reparsed=1, changed=links[0] != links[1])
    return Result(
        str(bag.path),
        name,
        trial.start.participant,
        trial.start.condition,
        model,
        measures.dialogue_figures(reference, found) | survey_figures,
        tally(reference, predicted.structures) if contents.is_corrected(said) else Tally(),
        counts,
        predicted,
        reference,
        found,
        trial.notes,
        ground,
    )


def _try_bag(job: tuple[Path, Mapping[str, str], str]) -> tuple[list[Result], list[str], str]:
    try:
        return *evaluate_bag(*job), ""
    except SilentBagError as error:  # most folders of runs hold a few
        return [], [str(error)], ""
    except InputError as error:
        return [], [], str(error)


def evaluate_bags(
    paths: Sequence[Path], renames: Mapping[str, str], models: Sequence[str], processes: int
) -> tuple[list[Result], list[str], list[str]]:
    """Gives the results, the reader's notes, and why any bag could not be read."""
    jobs = [(path, renames, model) for model in models for path in paths]
    if (processes := min(processes, len(jobs))) == 1:
        outcomes = list(map(_try_bag, jobs))
    else:
        with ProcessPoolExecutor(processes) as pool:
            outcomes = list(pool.map(_try_bag, jobs))
    results = [result for own, _, _ in outcomes for result in own]
    notes = dict.fromkeys(note for _, own, _ in outcomes for note in own)
    failures = dict.fromkeys(failure for *_, failure in outcomes if failure)
    return results, list(notes), list(failures)
