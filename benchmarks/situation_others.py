"""Can text alone tell Relation, Place or Activity? Five folds of CABNC, by household.

Usage: situation_others.py CONVERSATIONS
"""

import sys
from pathlib import Path

import conversations
import numpy as np
import onnxruntime
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tokenizers import Tokenizer

from dialogue_structure_ros.model_folder import checkpoint_file
from dialogue_structure_ros.situation import scoring, talk

ADDRESS = """
    mum mummy mom mam dad daddy nan nana grandma grandad darling love dear sweetheart pet mate sir
    madam mr mrs miss please thank thanks sorry we our us you your my wife husband hello bye
""".split()


def by_minilm():
    name, options = "Xenova/all-MiniLM-L6-v2", onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    tokenizer = Tokenizer.from_file(str(checkpoint_file(name, "tokenizer.json")))
    tokenizer.no_padding()
    session = onnxruntime.InferenceSession(
        checkpoint_file(name, "onnx/model_quantized.onnx"), options
    )

    def vector(words):
        ids = np.array([tokenizer.encode(" ".join(words)).ids])
        feed = {"input_ids": ids, "attention_mask": 1 + 0 * ids, "token_type_ids": 0 * ids}
        return session.run(None, feed)[0][0].mean(axis=0)

    return lambda words: np.mean(
        [vector(words[at : at + 100]) for at in range(0, len(words), 100)], axis=0
    )


def main(folder):
    found = [
        (each, words)
        for each in conversations.cabnc(folder)
        if len(words := [w for line in each.utterances for w in talk.plain_words(line)]) >= 50
    ]
    embed = by_minilm()
    address = np.log1p(
        [
            [words[:2000].count(term) / len(words[:2000]) * 1000 for term in ADDRESS]
            for _, words in found
        ]
    )
    embedded = np.array([embed(words[:300]) for _, words in found])

    def text(count):
        return np.array([" ".join(words[:count]) for _, words in found], object)

    ways = {
        "TF-IDF, 80 words": (text(80), TfidfVectorizer(min_df=3), 1),
        "TF-IDF, 2,000 words": (text(2000), TfidfVectorizer(min_df=3, sublinear_tf=True), 1),
        "forms of address, 2,000 words": (address, StandardScaler(), 0.1),
        "MiniLM, 300 words": (embedded, StandardScaler(), 0.003),
        "MiniLM and forms of address": (np.hstack([embedded, address]), StandardScaler(), 0.003),
    }
    for task in ("relation", "place", "activity"):
        kept = [at for at, (each, _) in enumerate(found) if task in each.labels]
        gold = np.unique([found[at][0].labels[task] for at in kept], return_inverse=True)[1]
        groups = [found[at][0].group for at in kept]
        print(f"{task}, {len(kept)} conversations: chance {scoring.chance(gold).f1:.3f}")
        for name, (features, first, strength) in ways.items():
            model = make_pipeline(
                first, LogisticRegression(C=strength, class_weight="balanced", max_iter=500)
            )
            guesses = cross_val_predict(
                model, features[kept], gold, groups=groups, cv=StratifiedGroupKFold(5)
            )
            print(f"  {name:<30} {scoring.macro(gold, guesses).f1:.3f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
