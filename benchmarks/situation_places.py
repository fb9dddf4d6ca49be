"""Place from single photographs. Usage: situation_places.py FOLDER, laid out as Fifteen Scenes is.

It needs `mfd models fetch --for scene`.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from dialogue_structure_ros.settings import DEFAULT_SCENE_MODEL
from dialogue_structure_ros.situation import scoring
from dialogue_structure_ros.situation.scene import Scene
from dialogue_structure_ros.situations import Situation

# "Industrial" is left out, since it mixes insides and outsides.
FOLDERS = {
    "Home": "Bedroom Kitchen LivingRoom",
    "School/Workspace": "Office",
    "Other_facilities": "Store",
    "Outdoor": "Coast Forest Highway InsideCity Mountain OpenCountry Street Suburb TallBuilding",
}
EACH = 72


def main(folder):
    scene, gold, likeliest, given, activities = (
        Scene(DEFAULT_SCENE_MODEL, guess_activity=True),
        [],
        [],
        [],
        Counter(),
    )
    for label, names in FOLDERS.items():
        for name in names.split():
            for path in sorted((folder / name).glob("*.jpg"))[: EACH // len(names.split())]:
                vector = scene.encoder(Image.open(path))
                chances, estimates = scene.chances("place", vector)[0], scene.estimates([vector])
                gold.append(label)
                likeliest.append(max(chances, key=chances.get))
                given.append(Situation(estimates)["place"].label)
                activities[Situation(estimates)["activity"].label] += 1
    gold, likeliest, given = map(np.array, (gold, likeliest, given))
    print(
        f"{len(gold)} photographs: macro-F1 {scoring.macro(gold, given).f1:.3f} with unknown as a"
        f" miss, {scoring.macro(gold, likeliest).f1:.3f} if it must answer, chance"
        f" {scoring.chance(gold).f1:.3f};"
        f" unknown {(given == 'unknown').mean():.3f}, otherwise right"
        f" {(given == gold)[given != 'unknown'].mean():.3f}. Activities: {dict(activities)}"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
