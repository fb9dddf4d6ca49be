"""A transcript as it would have been under live conditions."""

from dataclasses import replace

from dialogue_structure_ros.dialogue.marks import without_marks
from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.dialogue.utterance import TO_COMMANDER, TO_NAVIGATOR

_PROGRAM_DELAY = 0.002


def unmarked(transcript: Transcript) -> Transcript:
    said = transcript.utterances
    return transcript.with_utterances(replace(u, text=without_marks(u.text)) for u in said)


def untimed(transcript: Transcript) -> Transcript:
    return transcript.with_utterances(replace(u, time=None) for u in transcript.utterances)


def with_instant_manager(transcript: Transcript) -> Transcript:
    """The wizard's lines follow in milliseconds. Everyone else keeps their delays."""
    retimed, clock, last = [], 0.0, None
    for utterance in transcript.utterances:
        if utterance.stream in (TO_COMMANDER, TO_NAVIGATOR):
            clock += _PROGRAM_DELAY
        elif last is not None and utterance.time is not None:
            clock += max(0.0, utterance.time - last)
        last = last if utterance.time is None else utterance.time
        retimed.append(replace(utterance, time=clock))
    return transcript.with_utterances(retimed)
