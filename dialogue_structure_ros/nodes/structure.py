"""Publishes each utterance's transaction unit, antecedent and relation."""

from dialogue_structure_ros.dialogue.utterance import STREAMS
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.msg import Structure, Utterance
from dialogue_structure_ros.nodes import conversions, topics
from dialogue_structure_ros.nodes.base import LeanNode, declared, optional_path
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.recording.labels import RunParser, Said
from dialogue_structure_ros.settings import StructureSettings
from dialogue_structure_ros.structure.parser import Parser


class StructureNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("structure")
        settings = declared(self, StructureSettings())
        parser = Parser(optional_path(settings.model))
        if not set(STREAMS) <= set(parser.manifest.streams):
            raise InputError(settings.model, f"it was not trained on {', '.join(STREAMS)}")
        self._parser = RunParser(parser)
        self._publisher = self.create_publisher(Structure, topics.STRUCTURE, topics.DIALOGUE)
        self.create_subscription(Utterance, topics.UTTERANCES, self._parse, topics.DIALOGUE)
        self._peers = Peers(self)

    def _parse(self, message: Utterance) -> None:
        self._peers.keep_alive()
        found = self._parser.add(Said.of(message))
        self._publisher.publish(conversions.structure_message(found, message))
