"""Whether a mouse got better: two sets of rows, maze by maze."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath
from statistics import fmean
from typing import NamedTuple

from game.files import InputError
from game.mouse.rows import Result


class Measure(NamedTuple):
    title: str
    unit: str = ""

    @property
    def heading(self) -> str:
        return f"{self.title}, {self.unit}" if self.unit else self.title


# Fields of a row. Less is better in each.
MEASURES = {
    "best_run_seconds": Measure("best run", "s"),
    "search_seconds": Measure("search time", "s"),
    "ukmars_score": Measure("UKMARS score", "s"),
    "apec_score": Measure("APEC score", "s"),
    "score": Measure("mms score"),
    "first_goal": Measure("cells to the goal"),
    "crashes": Measure("crashes"),
}
DEFAULT_MEASURES = "best_run_seconds", "score", "crashes"
_RANKS = {"solved": 0, "no-path": 1, "gave-up": 2, "failed": 3}


class Pair(NamedTuple):
    before: Result
    after: Result
    worse: list[str]  # each way in which it is, such as "best run 3.51 → 3.9 s"
    better: list[str]
    loss: float  # the largest change for the worse, as a share; if none, the largest for the better, below 0


class Mean(NamedTuple):
    title: str
    unit: str
    before: float
    after: float
    mazes: int


@dataclass(frozen=True)
class Comparison:
    pairs: list[Pair]
    measures: tuple[str, ...]
    unmatched: list[str]  # mazes that the first set lacks, or has with other walls or another goal

    @property
    def names(self) -> tuple[str, str]:
        before = next((pair.before.mouse for pair in self.pairs if pair.before.mouse), "the baseline")
        return before, next((pair.after.mouse for pair in self.pairs if pair.after.mouse), "the mouse")

    @property
    def worse(self) -> list[Pair]:
        """In any measure. The worst is first."""
        return sorted((pair for pair in self.pairs if pair.worse), key=lambda pair: -pair.loss)

    @property
    def better(self) -> list[Pair]:
        """In some measure, and worse in none."""
        return sorted((pair for pair in self.pairs if pair.better and not pair.worse), key=lambda pair: pair.loss)

    @property
    def tally(self) -> str:
        worse, better = len(self.worse), len(self.better)
        return f"{worse:,} worse, {better:,} better, {len(self.pairs) - worse - better:,} the same"

    @property
    def means(self) -> list[Mean]:
        return [
            Mean(*measure, fmean(row[1] for row in rows), fmean(row[2] for row in rows), len(rows))
            for field, measure in MEASURES.items()
            if (rows := self.figures(field))
        ]

    @property
    def caveat(self) -> str:
        """If the two were not run alike."""
        for before, after, *_ in self.pairs:
            if before.maze_id and after.maze_id and before.conditions != after.conditions:
                then, now = (row.conditions or "the defaults" for row in (before, after))
                return f"The conditions differ: before, {then}; after, {now}."
        return ""

    def figures(self, field: str) -> list[tuple[str, float, float]]:
        """The maze and both values, where both mice solved it."""
        solved = (pair for pair in self.pairs if pair.before.status == pair.after.status == "solved")
        rows = ((pair.after.maze, getattr(pair.before, field), getattr(pair.after, field)) for pair in solved)
        return [row for row in rows if None not in row]


def compare(
    before: Sequence[Result], after: Sequence[Result], measures: Sequence[str] = DEFAULT_MEASURES
) -> Comparison:
    """A maze is found by its content, so it may have moved. A row that does not record that is found by its name."""
    by_path = {row.maze: row for row in before}
    by_content = {row.maze_id: row for row in before if row.maze_id}
    by_name = {PureWindowsPath(row.maze).name: row for row in before if not row.maze_id}
    pairs, unmatched = [], []
    for row in after:
        old = by_path.get(row.maze)
        if not old or (old.maze_id and row.maze_id and old.maze_id != row.maze_id):
            old = by_content.get(row.maze_id) or by_name.get(PureWindowsPath(row.maze).name)
        if old:
            pairs.append(_pair(old, row, measures))
        else:
            unmatched.append(row.maze)
    if not pairs:
        raise InputError("there is nothing to compare: no maze was run both times with the same walls, start and goal")
    return Comparison(pairs, tuple(measures), unmatched)


def _pair(before: Result, after: Result, measures: Sequence[str]) -> Pair:
    changes: list[tuple[float, str]] = []
    if before.status != after.status:
        fall = _RANKS[after.status] - _RANKS[before.status]
        changes.append((fall * float("inf"), f"{before.status} → {after.status}"))
    elif after.status == "solved":
        for field in measures:
            (title, unit), old, new = MEASURES[field], getattr(before, field), getattr(after, field)
            if old is not None and new is None:
                changes.append((float("inf"), f"no {title}, which was {old:g}"))
            elif old is not None and new != old:
                changes.append(((new - old) / (old or 1), f"{title} {old:g} → {new:g} {unit}".rstrip()))
    worse, better = ([words for share, words in changes if share * sign > 0] for sign in (1, -1))
    return Pair(before, after, worse, better, (max if worse else min)((share for share, _ in changes), default=0))
