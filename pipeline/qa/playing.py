"""The report's heavy work, which can be set going before the rest of it is even imported."""

from pipeline.qa.strategies import HoleTable
from pipeline.qa.trial import start_trials
from pipeline.sets.season import Season


class Playing:
    def __init__(self, season: Season, rounds: int, seed: int) -> None:
        self.trials = start_trials(season, rounds, seed)
        self.table = HoleTable(season)
