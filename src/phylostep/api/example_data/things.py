"""Distances between things other than species, from facts that a reader can check."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from phylostep.data.matrix import DistanceMatrix

if TYPE_CHECKING:
    import pandas as pd

ONE_TO_TEN = {
    "English": "one two three four five six seven eight nine ten",
    "Danish": "en to tre fire fem seks syv otte ni ti",
    "Dutch": "een twee drie vier vijf zes zeven acht negen tien",
    "German": "eins zwei drei vier fünf sechs sieben acht neun zehn",
    "French": "un deux trois quatre cinq six sept huit neuf dix",
    "Italian": "uno due tre quattro cinque sei sette otto nove dieci",
    "Spanish": "uno dos tres cuatro cinco seis siete ocho nueve diez",
}
# Degrees north and east.
PLACES = {
    "London": (51.5, -0.1),
    "Paris": (48.9, 2.4),
    "Madrid": (40.4, -3.7),
    "Rome": (41.9, 12.5),
    "Vienna": (48.2, 16.4),
    "Berlin": (52.5, 13.4),
}
EARTH_RADIUS_KM = 6371


def number_words() -> pd.DataFrame:
    """The words for one to ten, a column for each language."""
    import pandas as pd

    words = {language: text.split() for language, text in ONE_TO_TEN.items()}
    return pd.DataFrame(words, index=range(1, 11))


def languages() -> DistanceMatrix:
    initials = np.array([[word[0] for word in text.split()] for text in ONE_TO_TEN.values()])
    differing = (initials[:, None] != initials).sum(axis=2)
    note = "How many of the words for one to ten begin with different letters."
    return DistanceMatrix(tuple(ONE_TO_TEN), differing.astype(float), notes=(note,))


def cities() -> DistanceMatrix:
    north, east = np.radians(list(PLACES.values())).T
    points = np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    kilometres = EARTH_RADIUS_KM * np.arccos(np.clip(points @ points.T, -1, 1))
    note = "Great-circle distances to the nearest 10 km, from latitudes and longitudes."
    return DistanceMatrix(tuple(PLACES), kilometres.round(-1), notes=(note,))
