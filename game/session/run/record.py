"""A battle that writes down its rounds: the commands that stood, a digest, and what they cost."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from game.rules.catalog import Catalog
from game.rules.commands import Command, EndTurn, Refusal
from game.rules.components import NOBODY
from game.rules.events import Cause, Died, Event, Hurt
from game.rules.snapshot import Snapshot, restore, round_digest, snapshot
from game.rules.state import State
from game.session.battle import Battle, Step
from game.session.run.deeds import deeds_in


class Fall(Struct, frozen=True):
    """A death, or a failed objective, that costs a Candle."""

    explorer: int | None  # None for the objective
    round: int
    cause: Cause
    killer: str  # the kind that dealt the blow, if one did
    lost: str = "pilgrim"  # with no explorer: the kind that died, or nothing where the job was left undone


class Casualties(Struct, frozen=True, omit_defaults=True):
    kills: int = 0
    falls: tuple[Fall, ...] = ()
    deeds: dict[str, int] = {}


class Round(Struct, frozen=True):
    commands: tuple[Command, ...]
    digest: str  # of what they led to
    toll: Casualties


class PausedBattle(Struct, frozen=True, kw_only=True):
    """Every state that Undo and Rewind can reach is a snapshot too, so loading never replays a command."""

    now: Snapshot
    turn: list[tuple[Snapshot, Command, Casualties]]
    last_round: Snapshot | None
    rewinds: int
    rounds: list[Round]


def toll_of(before: State, after: State, events: Sequence[Event]) -> Casualties:
    blows: dict[int, int] = {}  # the source of each body's latest wound
    kills, falls, failure = 0, [], Fall(None, before.round, "spent", "", "")
    for event in events:
        if isinstance(event, Hurt):
            blows[event.entity] = event.source
        elif isinstance(event, Died):
            kind, source = after.kind(event.entity), blows.get(event.entity, NOBODY)
            killer = "" if source == NOBODY else after.key(source)
            if event.entity in after.party:
                falls.append(Fall(event.entity, before.round, event.cause, killer))
            elif kind.is_friend:
                failure = Fall(None, before.round, event.cause, killer, after.key(event.entity))
            kills += kind.is_creature and event.cause != "split"
    if after.failed and not before.failed:
        falls.append(failure)
    return Casualties(kills, tuple(falls), deeds_in(after, events))


def total(tolls: Sequence[Casualties]) -> Casualties:
    deeds: Counter[str] = Counter()
    for toll in tolls:
        deeds.update(toll.deeds)
    falls = tuple(fall for toll in tolls for fall in toll.falls)
    return Casualties(sum(toll.kills for toll in tolls), falls, dict(deeds))


class RecordedBattle(Battle):
    """What is undone or rewound leaves no trace in the record."""

    def __init__(self, state: State, rewinds: int = 1) -> None:
        super().__init__(state, rewinds)
        self._rounds: list[Round] = []
        self._tolls: list[Casualties] = []  # one for each step of this turn

    def do(self, command: Command) -> list[Event] | Refusal:
        before, earlier = self.state, [step.command for step in self.turn]
        result = super().do(command)
        if not isinstance(result, Refusal):
            self._tolls.append(toll_of(before, self.state, result))
            if isinstance(command, EndTurn):
                self._rounds.append(self._round([*earlier, command]))
                self._tolls = []
        return result

    def _round(self, commands: list[Command]) -> Round:
        return Round(tuple(commands), round_digest(self.state), total(self._tolls))

    def undo(self) -> Command:
        self._tolls.pop()
        return super().undo()

    def rewind(self) -> None:
        super().rewind()
        self._rounds.pop()
        self._tolls = []

    @property
    def rounds(self) -> tuple[Round, ...]:
        """With the turn in hand, which is how a floor usually ends."""
        unfinished = [self._round([step.command for step in self.turn])] if self.turn else []
        return (*self._rounds, *unfinished)

    @property
    def toll(self) -> Casualties:
        return total([*(played.toll for played in self._rounds), *self._tolls])

    @property
    def falls(self) -> tuple[Fall, ...]:
        return self.toll.falls

    def paused(self) -> PausedBattle:
        return PausedBattle(
            now=snapshot(self.state),
            turn=[(snapshot(s.before), s.command, toll) for s, toll in zip(self.turn, self._tolls, strict=True)],
            last_round=snapshot(self._last_round) if self._last_round else None,
            rewinds=self.rewinds,
            rounds=list(self._rounds),
        )

    @classmethod
    def resumed(cls, paused: PausedBattle, known: Catalog) -> "RecordedBattle":
        """Raises LookupError or ValueError if it does not fit together."""
        battle = cls(restore(paused.now, known), paused.rewinds)

        def earlier(saved: Snapshot) -> State:
            return restore(saved, known, battle.state.navigation)

        battle.turn = [Step(earlier(before), command) for before, command, _ in paused.turn]
        battle._tolls = [toll for _, _, toll in paused.turn]
        battle._last_round = earlier(paused.last_round) if paused.last_round else None
        battle._rounds = list(paused.rounds)
        battle.commands = [command for played in battle.rounds for command in played.commands]
        battle._last_round_at = sum(len(played.commands) for played in paused.rounds[:-1])
        return battle
