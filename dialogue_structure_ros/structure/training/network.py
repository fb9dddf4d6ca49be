"""The shipped parser's network: a small ensemble whose members run side by side.

Shapes: M members, B dialogues, T rows, N rows to decide, K = WINDOW, H = the linker's width.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from dialogue_structure_ros.structure.history import ON_TASK, OPTIONS, feature_count
from dialogue_structure_ros.structure.window import COMPARISONS, WINDOW


@dataclass(frozen=True)
class Recipe:
    members: int = 3
    embedding: int = 48
    context: int = 64
    width: int = 72
    dropout: float = 0.3
    cue_dropout: float = 0.4
    history_dropout: float = 0.3
    epochs: int = 32
    learning_rate: float = 0.008
    weight_decay: float = 0.45
    link_temperature: float = 1.3  # both fitted on held-out commanders
    relation_temperature: float = 1.2
    seed: int = 0


class Linears(nn.Module):
    """A linear layer per member: (M, rows, inputs) to (M, rows, outputs)."""

    def __init__(self, members: int, inputs: int, outputs: int) -> None:
        super().__init__()
        bound = inputs**-0.5
        self.weight = nn.Parameter(torch.empty(members, inputs, outputs).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.zeros(members, 1, outputs))

    def forward(self, rows: Tensor) -> Tensor:
        if rows.dim() > 3:  # one large product is much faster than many small ones
            return torch.unflatten(self.forward(rows.flatten(1, -2)), 1, rows.shape[1:-1])
        return rows @ self.weight + self.bias


class Reader(nn.Module):
    """Bags of cues, then a GRU over the dialogue. It sees none of the decisions."""

    def __init__(self, recipe: Recipe, cues: int, offline: bool) -> None:
        super().__init__()
        self.recipe = recipe
        members, context = recipe.members, recipe.context
        self.cues = nn.Parameter(0.05 * torch.randn(cues + 1, members * recipe.embedding))
        self.utterance = Linears(members, recipe.embedding + COMPARISONS, context)
        self.contexts = nn.ModuleList(
            nn.GRU(context, context, bidirectional=offline) for _ in range(members)
        )
        self.roles = Linears(members, context * (2 + offline), 3 * recipe.width)
        self.dropout = nn.Dropout(recipe.dropout)
        with torch.no_grad():
            self.cues[0] = 0  # padding

    def state_shape(self, dialogues: int) -> tuple[int, ...]:
        directions = 1 + bool(self.contexts[0].bidirectional)
        return self.recipe.members, directions, dialogues, self.recipe.context

    def forward(self, cues: Tensor, latest: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """From cues (T * B, any) and comparisons with the row before (T * B, COMPARISONS), gives
        queries (M, T * B, 2H), keys (M, T * B, H) and the next state."""
        recipe, dialogues = self.recipe, state.shape[2]
        bags = functional.layer_norm(self._bags(cues), (recipe.embedding,))
        rows = torch.cat([self.dropout(bags), latest.repeat(recipe.members, 1, 1)], -1)
        rows = self.dropout(self.utterance(rows).relu())
        runs = [
            gru(own.view(-1, dialogues, recipe.context), start)
            for gru, own, start in zip(self.contexts, rows.unbind(), state.unbind(), strict=True)
        ]
        contexts = torch.stack([outputs for outputs, _ in runs]).flatten(1, 2)
        roles = self.roles(torch.cat([rows, self.dropout(contexts)], -1))
        queries, keys = roles.split([2 * recipe.width, recipe.width], -1)
        # A backward pass starts afresh on each block of rows.
        forward_only = torch.tensor([1.0, 0.0], device=state.device)[: state.shape[1], None, None]
        return queries, keys, torch.stack([last for _, last in runs]) * forward_only

    def _bags(self, cues: Tensor) -> Tensor:
        members, size = self.recipe.members, self.recipe.embedding
        if not self.training:
            return (
                functional.embedding(cues, self.cues).sum(1).view(-1, members, size).transpose(0, 1)
            )
        # Each member drops its own cues. As one table, member m's row for cue c is c * M + m.
        kept = (cues > 0) & (
            torch.rand(members, *cues.shape, device=cues.device) > self.recipe.cue_dropout
        )
        rows = (cues * members + torch.arange(members, device=cues.device)[:, None, None])[kept]
        counts = kept.sum(-1).flatten()
        bags = functional.embedding_bag(
            rows, self.cues.view(-1, size), counts.cumsum(0) - counts, mode="sum"
        )
        return bags.view(members, -1, size)


class Linker(nn.Module):
    """Scores an utterance's options jointly with its relation, given the earlier decisions."""

    def __init__(self, recipe: Recipe, relations: int) -> None:
        super().__init__()
        self.recipe = recipe
        members, width = recipe.members, recipe.width
        self.pair = Linears(members, feature_count(relations) + COMPARISONS, width)
        self.distance = nn.Parameter(0.1 * torch.randn(members, 1, WINDOW, width))
        self.summary = Linears(members, 3 * width, width)
        self.spread = Linears(members, width, (1 + OPTIONS - WINDOW) * width)
        self.candidate = Linears(members, width, width)
        self.heads = Linears(members, width, 2 + relations)

    def forward(
        self, query: Tensor, keys: Tensor, history: Tensor, comparisons: Tensor
    ) -> tuple[Tensor, Tensor]:
        """From queries (M, N, 1, 2H), keys (M, N, K, H), and history and comparisons (N, K, any),
        gives logits (M, N, OPTIONS, 2 + relations) and what to add to bar a link (N, OPTIONS, 1).

        For a single row the N axis is left out, which keeps the exported graph short.
        """
        members, width = self.recipe.members, self.recipe.width
        history = history.float()
        is_candidate = history[..., ON_TASK : ON_TASK + 1]
        barred = functional.pad(is_candidate.log(), (0, 0, 0, OPTIONS - WINDOW))
        if self.training:  # in use, the earlier decisions are sometimes wrong
            history = history * (torch.rand_like(history[:, :1, :1]) > self.recipe.history_dropout)
        per_pair, overall = query.split(width, -1)
        features = torch.cat([history, comparisons], -1)
        is_batch = features.dim() == 3
        pairs = self.pair(features[None] if is_batch else features)
        distance = self.distance if is_batch else self.distance.view(members, WINDOW, width)
        pairs = (pairs + keys + distance + per_pair).relu()
        gist = torch.cat([pairs.mean(-2, keepdim=True), pairs[..., :1, :], overall], -1)
        summary = self._dropped((self.summary(gist) + overall).relu())
        spread = self.spread(summary).view(*keys.shape[:-2], -1, width)
        shared, unlinked = spread.split([1, OPTIONS - WINDOW], -2)
        options = torch.cat([self.candidate(pairs) + shared, unlinked], -2).relu()
        if self.training:
            options = options * self._dropped(torch.ones_like(shared))
        return self.heads(options), barred

    def _dropped(self, values: Tensor) -> Tensor:
        return functional.dropout(values, self.recipe.dropout, self.training)


class Network(nn.Module):
    def __init__(self, recipe: Recipe, cues: int, relations: int, offline: bool) -> None:
        super().__init__()
        self.reader = Reader(recipe, cues, offline)
        self.linker = Linker(recipe, relations)
