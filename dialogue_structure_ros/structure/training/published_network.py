"""The model of Kawano et al. (RobotDial 2021). The cells and sizes are ours."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence

from dialogue_structure_ros.dialogue.utterance import Utterance
from dialogue_structure_ros.structure import published
from dialogue_structure_ros.structure.encoding import numbered
from dialogue_structure_ros.structure.published import BOUNDARIES, LOOK_BACK

_EMBEDDING, _HIDDEN, _DROPOUT = 128, 128, 0.2


class PublishedNetwork(nn.Module):
    def __init__(self, words: int, relations: int, offline: bool) -> None:
        super().__init__()
        width = _HIDDEN * (1 + offline)
        self.words = nn.Embedding(words + 1, _EMBEDDING, padding_idx=0)
        self.utterance = nn.GRU(_EMBEDDING, _HIDDEN)
        self.context = nn.LSTM(_HIDDEN, _HIDDEN, bidirectional=offline)
        self.query, self.key = nn.Linear(width, _HIDDEN), nn.Linear(width, _HIDDEN, bias=False)
        self.distance = nn.Parameter(0.1 * torch.randn(LOOK_BACK + 1, _HIDDEN))
        self.score = nn.Linear(_HIDDEN, 1)
        self.join = nn.Linear(2 * width, _HIDDEN)
        self.boundary = nn.Linear(_HIDDEN, len(BOUNDARIES))
        self.relation = nn.Linear(_HIDDEN, relations)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """One dialogue's words (rows, most words) to logits of boundary, distance and relation."""
        contexts = self.dropout(self.context(self.encode(words)[:, None])[0][:, 0])
        rows = torch.arange(words.shape[0], device=words.device)
        earlier = rows[:, None] - torch.arange(LOOK_BACK + 1, device=words.device)
        return self.decide(contexts[earlier.clamp(min=0)], earlier >= 0)

    def encode(self, words: Tensor) -> Tensor:
        """Each utterance's vector is the encoder's state at its closing symbol."""
        if not self.training:
            lengths = (words > 0).sum(1)
            states = self.utterance(self.words(words.T))[0]
            return torch.gather(states, 0, (lengths - 1)[None, :, None].expand(1, -1, _HIDDEN))[0]
        # The same, for less work: most lines recur, and most are far shorter than the longest.
        words, repeats = words.unique(dim=0, return_inverse=True)
        packed = pack_padded_sequence(words.T, (words > 0).sum(1).cpu(), enforce_sorted=False)
        embedded = PackedSequence(self.dropout(self.words(packed.data)), *packed[1:])
        return functional.dropout(self.utterance(embedded)[1][0][repeats], _DROPOUT)

    def decide(self, recent: Tensor, exists: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`recent` is (rows, 1 + LOOK_BACK, width). Attending to itself means no antecedent."""
        current = recent[:, 0]
        match = torch.tanh(self.query(current)[:, None] + self.key(recent) + self.distance)
        attention = self.score(match)[..., 0].masked_fill(~exists, -1e4)
        attended = (functional.softmax(attention, -1)[..., None] * recent).sum(1)
        joined = self.dropout(torch.tanh(self.join(torch.cat([attended, current], -1))))
        return self.boundary(joined), attention, self.relation(joined)


def live_stepper(said: Sequence[Utterance]) -> Callable[[Utterance], list[int]]:
    """The online model with its state carried along, for timing. It is untrained."""
    torch.set_num_threads(1)
    words = {symbol for each in said for symbol in published.symbols(each, floors=True)}
    vocabulary = numbered([published.UNKNOWN, *words])
    network = PublishedNetwork(len(vocabulary), relations=14, offline=False).eval()
    state, recent = None, torch.zeros(1, 1 + published.LOOK_BACK, network.context.hidden_size)
    exists = torch.ones(recent.shape[:2], dtype=torch.bool)

    @torch.inference_mode()
    def step(utterance: Utterance) -> list[int]:
        nonlocal state, recent
        numbers = torch.from_numpy(published.word_numbers([utterance], vocabulary, True))
        context, state = network.context(network.encode(numbers)[None], state)
        recent = torch.cat([context, recent[:, :-1]], 1)
        return [int(logits.argmax()) for logits in network.decide(recent, exists)]

    return step
