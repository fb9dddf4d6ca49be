"""Trains the shipped Style model, and scores text alone on groups that it has not met.

Usage: situation_text.py DATA [--write]. DATA holds conversations/ and scout/.
"""

import random
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import conversations
import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.dialogue.utterance import COMMANDER, TO_NAVIGATOR, Utterance
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.situation import scoring, talk
from dialogue_structure_ros.situations import Situation
from dialogue_structure_ros.world.steps import SendImage, Stop, parse_step

REPLIES = Replies()
WINDOWS_A_SOURCE = 12_000


def split(found):
    """Each source's groups go in turn to training, testing, training, validation and training."""
    groups, parts = defaultdict(set), {"train": [], "validation": [], "test": []}
    for each in found:
        groups[each.source].add(each.group)
    for each in found:
        turn = sorted(groups[each.source]).index(each.group) % 5
        parts[("train", "test", "train", "validation", "train")[turn]].append(each)
    return parts


def windows(found, count, chance, shortest=talk.MOST_UTTERANCES):
    """So many from each source, with its groups equally likely."""
    by_source = defaultdict(lambda: defaultdict(list))
    for each in found:
        if words := [w for w in map(talk.plain_words, each.utterances) if w]:
            by_source[each.source][each.group].append((each.labels["style"], words))
    drawn = []
    for source, groups in sorted(by_source.items()):
        for own in chance.choices(list(groups.values()), k=count):
            ((style, words),) = chance.choices(own, [len(words) for _, words in own])
            end = chance.randrange(len(words)) + 1
            start = max(0, end - chance.randint(shortest, talk.MOST_UTTERANCES))
            if sum(map(len, window := talk.latest(words[start:end]))) >= talk.LEAST_WORDS:
                drawn.append((source, style, window))
    return drawn


def matrix(drawn):
    rows = [talk.buckets(window) for *_, window in drawn]
    values = np.concatenate([np.full(len(row), len(row) ** -0.5) for row in rows])
    ends = np.cumsum([0, *map(len, rows)])
    return csr_matrix((values, np.concatenate(rows), ends), (len(rows), talk.BUCKETS))


def train(training, validation, path):
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=300)
    model.fit(matrix(training), [style for _, style, _ in training])
    labels = model.classes_.tolist()
    gold = np.array([labels.index(style) for _, style, _ in validation])
    temperature = scoring.fitted_temperature(gold, model.decision_function(matrix(validation)))
    weights, bias = (model.coef_.T / temperature).astype(np.float16), model.intercept_ / temperature
    np.savez_compressed(path, labels=labels, weights=weights, bias=bias)
    return talk.Talk(path)


def score(model, training, test):
    gold = np.array([model.labels.index(style) for _, style, _ in test])
    chances = np.array([model.chances(window) for *_, window in test])
    texts = [[" ".join(map(" ".join, window)) for *_, window in part] for part in (training, test)]
    baseline = make_pipeline(
        TfidfVectorizer(), LogisticRegression(class_weight="balanced", max_iter=300)
    )
    baseline.fit(texts[0], [model.labels.index(style) for _, style, _ in training])
    is_sure, guesses = chances.max(axis=1) >= talk.LEAST_CONFIDENCE, chances.argmax(axis=1)
    print(
        f"Style, macro-F1 on {len(test)} windows: {scoring.macro(gold, guesses).f1:.3f};"
        f" TF-IDF {scoring.macro(gold, baseline.predict(texts[1])).f1:.3f};"
        f" chance {scoring.chance(gold).f1:.3f};"
        f" calibration error {scoring.calibration_error(gold, np.log(chances + 1e-12)):.3f};"
        f" not unknown {is_sure.mean():.3f}, then right {(guesses == gold)[is_sure].mean():.3f}",
        flush=True,
    )


def moves(text, situation):
    manager = Manager(replies=REPLIES)
    manager.note_situation(situation, 0)
    lines = manager.hear(Utterance("1", COMMANDER, text), None, 0)
    steps = [parse_step(line.text) for line in lines if line.stream == TO_NAVIGATOR]
    return any(step not in (None, SendImage(), Stop()) for step in steps)


def with_the_manager(model, chats, trials, chance):
    """The estimate is the one from before the order, as it is live."""
    counts, orders = Counter(), []
    for trial in trials:
        heard = []
        for said in (each for each in trial.utterances if each.stream == COMMANDER):
            now = said.time or 0
            if moves(said.text, Situation()):
                orders.append(said.text)
                style = model.style(words for time, words in heard if now - time <= talk.MEMORY)
                counts["needless"] += not moves(said.text, Situation({"style": style}))
            heard.append((now, talk.plain_words(said.text)))
    for chat in chats:
        heard = []
        for line in chat.utterances[:300]:
            heard.append(talk.plain_words(line))
            if chance.random() < 0.05:
                order, style = chance.choice(orders), model.style(heard[-40:])
                counts.update(planted=1, moved=moves(order, Situation({"style": style})))
                heard.append(talk.plain_words(order))
    print(
        f"Of {counts['planted']} orders planted in chat, {counts['moved']} moved the robot"
        f" unconfirmed: {counts['planted'] / counts['moved']:.1f} times fewer."
        f" Of {len(orders)} real orders,"
        f" {100 * counts['needless'] / len(orders):.2f}% got a needless confirmation.",
        flush=True,
    )


def main(data, path):
    chance, real = random.Random(0), conversations.everything(data / "conversations")
    parts = split(
        [*(e for e in real if "style" in e.labels), *conversations.scout(data / "scout" / "train")]
    )
    training = windows(parts["train"], WINDOWS_A_SOURCE, chance, shortest=2)
    orders = [line for e in parts["train"] if e.source == "scout" for line in e.utterances]
    typed = conversations.typed([line for line in orders if "{" not in line], chance)
    training += windows([typed], WINDOWS_A_SOURCE // 4, chance, shortest=2)
    validation = windows(parts["validation"], 1000, chance, shortest=2)
    model = train(training, validation, path)
    held_out = [each for each in parts["test"] if each.source != "scout"]
    test = windows([*held_out, *conversations.scout(data / "scout" / "test")], 1000, chance)
    score(model, training, test)
    chats = [each for each in held_out if each.source == "cabnc"]
    with_the_manager(model, chats, read_labelled([data / "scout" / "test"]), chance)
    with tempfile.TemporaryDirectory() as folder:
        for source in ("academic", "committee", "product"):
            without = [[w for w in part if w[0] != source] for part in (training, validation)]
            blind = train(*without, Path(folder, f"{source}.npz"))
            guesses = [blind.labels[blind.chances(w).argmax()] for s, _, w in test if s == source]
            print(f"Never trained on {source} meetings:", dict(Counter(guesses)), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(
            Path(sys.argv[1]), talk.WEIGHTS if "--write" in sys.argv else Path(scratch, "talk.npz")
        )
