"""A run as a player has it: the run, the battle in hand, and the save that follows them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from game.content.assets import catalog
from game.content.campaign import Stop
from game.content.generation.acts import difficulties
from game.content.level import DEFAULT_PARTY
from game.files import Document, InputError
from game.rng import Rng
from game.rules.state import Member
from game.session.run import history, save_paths
from game.session.run.header import REPLAY, VERSIONS, Header, decoded
from game.session.run.migration import migrated
from game.session.run.model import Run
from game.session.run.recap import summarise
from game.session.run.record import PausedBattle, RecordedBattle
from game.session.run.replay import Replay, fault_in_level, fault_in_party
from game.session.run.save_slot import SaveSlot
from game.session.run.summary import Summary, Terms
from game.session.run.visit import Visit


class _Game(Struct):
    run: Run
    battle: PausedBattle | None


def daily(day: date) -> tuple[Terms, list[str]]:
    """The terms and the classes that everyone has on that date."""
    seed = int(f"{day:%Y%m%d}")
    return Terms(seed=seed, daily=day.isoformat()), Rng(seed, "daily").shuffled(catalog().classes)[: len(DEFAULT_PARTY)]


@contextmanager
def _claimed() -> Iterator[SaveSlot]:
    slot = SaveSlot()
    try:
        yield slot
    except BaseException:
        slot.release()
        raise


@dataclass
class ActiveRun:
    """It holds the save's lock until `close`. Nothing is written until `save` is called."""

    slot: SaveSlot
    run: Run
    began: str
    battle: RecordedBattle | None = None

    @classmethod
    def begin(cls, terms: Terms, party: Sequence[Member]) -> "ActiveRun":
        """A run that was saved goes into the history as abandoned."""
        with _claimed() as slot:
            if earlier := slot.load(partial(cls._loaded, slot)):
                earlier.abandon()
                earlier.archive()
            began = datetime.now().isoformat(timespec="seconds")
            return cls(slot, Run.begin(terms, party), began)

    @classmethod
    def resume(cls) -> "ActiveRun":
        with _claimed() as slot:
            if active := slot.load(partial(cls._loaded, slot)):
                return active
            raise (
                InputError(slot.trouble) if slot.trouble else save_paths.newer_save() or InputError("No run is saved.")
            )

    @classmethod
    def _loaded(cls, slot: SaveSlot, header: Header, document: Document) -> "ActiveRun":
        game = decoded(migrated(document) if header.version == 1 else document, _Game)
        run, known = game.run, game.run.catalog
        if fault_in_party(run.party, run.relics, known) or (run.entered and fault_in_level(run.entered.level, known)):
            raise ValueError("these rules cannot play it")
        on_offer = [*(run.scene.deals if run.scene else ()), *(run.forge.wares if run.forge else ())]
        rewards = [gain for deal in on_offer for gain in deal.gains]
        rewards += [run.entered.prize] if run.entered and run.entered.prize else []
        if any(reward.key not in (known.relics if reward.explorer is None else known.abilities) for reward in rewards):
            raise LookupError("these rules lack one of its rewards")
        if run.terms.difficulty not in difficulties() or len(run.trail) > len(run.chart.steps):
            raise LookupError("these rules have no such place")
        if run.phase == "map":  # whose floors are made today
            run.catch_up()
        battle = RecordedBattle.resumed(game.battle, known) if game.battle else None
        return cls(slot, run, header.summary.began, battle)

    def go(self, stop: Stop) -> None:
        self.battle = self.run.go(stop)

    def leave(self) -> None:
        assert self.battle
        self.run.leave(self.battle)
        self.battle = None

    def abandon(self) -> None:
        """A run that is already lost on its floor counts as lost."""
        if self.battle and self.run.is_lost_in(self.battle):
            self.leave()
        if not self.run.result:
            self.run.abandon(self.battle)
            self.battle = None

    @property
    def visits(self) -> tuple[Visit, ...]:
        return (*self.run.visits, self.run.visit_in(self.battle)) if self.battle else self.run.visits

    @property
    def summary(self) -> Summary:
        return summarise(self.run, self.visits, self.began)

    @property
    def recorded(self) -> Replay:
        return Replay(REPLAY, VERSIONS[REPLAY], self.summary, self.visits, self.run.tables)

    def replay(self) -> bytes:
        return msgspec.json.encode(self.recorded) + b"\n"

    def save(self) -> None:
        game = _Game(self.run, self.battle.paused() if self.battle else None)
        self.slot.store(self.summary, msgspec.json.encode(game))

    def archive(self) -> Path:
        """Move a run that has ended to the history. The save goes only once the replay is safely written."""
        path = history.remember(self.summary, self.replay())
        self.slot.clear()
        return path

    def close(self) -> None:
        self.slot.release()
