"""From the network's probabilities for one utterance to a decision that fits the earlier ones."""

from collections import OrderedDict, deque
from collections.abc import Sequence

import numpy as np

from dialogue_structure_ros.dialogue.relations import family
from dialogue_structure_ros.dialogue.utterance import KnownLink, Structure, Utterance
from dialogue_structure_ros.structure.encoding import numbered
from dialogue_structure_ros.structure.history import LATEST_UNIT, NEW_UNIT, OFF_TASK, History
from dialogue_structure_ros.structure.window import WINDOW, Floats

_REMEMBERED_IDS = 1024


class Decoder:
    """An antecedent is always an earlier row of the same unit, so the result is a forest."""

    def __init__(self, relations: Sequence[str], first_unit: int) -> None:
        self._relations = [None, *relations]
        self._relation_numbers = numbered(relations)
        families = [family(relation) for relation in self._relations]
        self._kin = np.array([[a == b for a in families] for b in families], np.float32)
        self.history = History(len(self._relations))
        self._ids: deque[str] = deque(maxlen=WINDOW)
        self._unit_of: OrderedDict[str, int | None] = OrderedDict()
        self._unit_count = first_unit - 1

    def decide(self, utterance: Utterance, scores: Floats) -> Structure:
        """`scores` has a row per option: its probability, that of a `*`, then each relation's.

        A relation's family is chosen first, by the sum over its labels.
        """
        history, chances = self.history, scores[:, 0].tolist()
        option = chances.index(max(chances))
        if option == LATEST_UNIT and history.latest_unit is None:
            option = NEW_UNIT
        if option == OFF_TASK:
            sure = chances[option]
            return self._keep(
                utterance, option, 0, Structure(None, None, None, False, sure, sure, sure)
            )
        units = [*history.units, *[None] * (WINDOW - len(history.units))]
        units += (self._unit_count + 1, history.latest_unit)
        unit, is_link = units[option], option < WINDOW
        relation = self._relation(scores[option, 2:], is_link)
        structure = Structure(
            unit,
            self._ids[option] if is_link else None,
            self._relations[relation],
            is_link and scores.item(option, 1) > 0.5,
            min(sum([chances[at] for at, each in enumerate(units) if each == unit]), 1.0),
            chances[option] if is_link else min(chances[NEW_UNIT] + chances[LATEST_UNIT], 1.0),
            min(float(scores[:, 0].dot(scores[:, 2 + relation])), 1.0),
        )
        return self._keep(utterance, option, relation, structure)

    def _relation(self, chances: Floats, is_link: bool) -> int:
        likeliest = int(chances.argmax())
        if chances.item(likeliest) > 0.5 and (likeliest or not is_link):
            return likeliest
        member = (self._kin @ chances)[is_link:].argmax() + is_link  # a link always has a relation
        return int(((chances + 1e-9) * self._kin[member]).argmax())

    def accept(self, utterance: Utterance, known: KnownLink) -> Structure:
        """A link to a row that is off the task, or long forgotten, opens a unit instead."""
        unit = self._unit_of.get(known.antecedent or "")
        if unit is None or known.antecedent is None:
            return self._keep(utterance, NEW_UNIT, 0, Structure(self._unit_count + 1))
        option = self._ids.index(known.antecedent) if known.antecedent in self._ids else LATEST_UNIT
        relation = self._relation_numbers.get(known.relation or "", 0)
        return self._keep(
            utterance, option, relation, Structure(unit, known.antecedent, known.relation)
        )

    def _keep(
        self, utterance: Utterance, option: int, relation: int, found: Structure
    ) -> Structure:
        self._unit_count += option == NEW_UNIT
        self.history.add(utterance.stream, found.unit, option, relation, found.spans_run)
        self._ids.appendleft(utterance.id)
        self._unit_of[utterance.id] = found.unit
        if len(self._unit_of) > _REMEMBERED_IDS:
            self._unit_of.popitem(last=False)
        return found
