"""Bundled tables of categories."""

from functools import cache
from pathlib import Path

import pandas as pd

from mlviz.data.dataset import Categories

TABLES = {"fruit": "Fruit", "weather": "Weather", "zoo": "Zoo", "votes": "Congress votes"}
_CREDITS = {
    "fruit": "Twelve fruits, a teaching table written for mlviz; its classes are model-labelled.",
    "weather": "The weather table: Quinlan, Induction of decision trees (1986).",
    "zoo": "Zoo: Richard Forsyth, UCI repository (CC BY 4.0).",
    "votes": "1984 congressional votes: Jeff Schlimmer, UCI repository (CC BY 4.0).",
}


@cache
def categories(name: str) -> Categories:
    """In each file the first column names the item and the last is its class."""
    table = pd.read_csv(Path(__file__).parent / "files" / f"{name}.csv", dtype=str, keep_default_na=False)
    names, labels = tuple(table.iloc[:, 0]), tuple(table.iloc[:, -1])
    return Categories(table.iloc[:, 1:-1], names, labels, table.columns[-1], _CREDITS[name])
