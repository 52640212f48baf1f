"""Best scores and feats. They are read from the history, so there is no second list to fall out of step."""

from collections.abc import Iterable

from game.content import story
from game.session.run.summary import Summary, Terms


class Records:
    def __init__(self, runs: Iterable[Summary]) -> None:
        self.runs = [run for run in runs if run.sets_records]

    def best(self, terms: Terms, party: Iterable[str]) -> Summary | None:
        """With these classes in any order, at this difficulty and length."""
        wanted = _contest(terms, party)
        rivals = [run for run in self.runs if _contest(run.terms, run.classes) == wanted and run.score]
        return max(rivals, key=lambda run: run.score, default=None)

    def bests(self) -> list[Summary]:
        """One for each party, difficulty and length; the highest first."""
        ranked = sorted((run for run in self.runs if run.score), key=lambda run: run.score)
        bests = {_contest(run.terms, run.classes): run for run in ranked}
        return sorted(bests.values(), key=lambda run: -run.score)

    def progress(self, kit: str) -> int:
        """The nearest that one run has come to its feat."""
        wanted = story.kits()[kit]
        return min(wanted.least, max((run.deeds.get(wanted.deed, 0) for run in self.runs), default=0))

    def is_open(self, kit: str) -> bool:
        return self.progress(kit) == story.kits()[kit].least

    def before(self, run: Summary) -> "Records":
        return Records(other for other in self.runs if other.began <= run.began and other != run)


def _contest(terms: Terms, party: Iterable[str]) -> tuple[object, ...]:
    return terms.difficulty, terms.quick, *sorted(party)
