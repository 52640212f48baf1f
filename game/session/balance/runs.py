"""Whole runs played by a bot, for measuring balance."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game.bots.match import Bot, bot_named
from game.content.level import DEFAULT_PARTY, recruit
from game.rng import Rng
from game.rules.commands import EndTurn, Refusal
from game.session.balance import steward
from game.session.balance.estimates import Estimate, average, proportion
from game.session.run.model import Run
from game.session.run.recap import place
from game.session.run.record import RecordedBattle
from game.session.run.summary import Terms


class RunTrial(Struct, frozen=True, kw_only=True):
    seed: int
    bot: str
    party: tuple[str, ...] = DEFAULT_PARTY
    relics: tuple[str, ...] = ()  # held from the start, to see what they are worth
    difficulty: int = 0
    quick: bool = False
    spends: bool = True


class RunResult(NamedTuple):
    won: bool
    floor: int  # the last one played, from 1
    place: str  # where it ended
    falls: tuple[int, ...]  # on each floor played
    rounds: int
    digest: str  # of the whole run: floors, commands, rounds and rewards


def play_round(battle: RecordedBattle, bot: Bot, seed: int) -> None:
    for command in bot(battle.state, Rng(seed, "bot", battle.state.round)):
        if isinstance(result := battle.do(command), Refusal):
            raise ValueError(f"{command} was refused: {result.reason}")
    if not battle.state.outcome:
        battle.do(EndTurn())


def advance(run: Run, battle: RecordedBattle | None, bot: Bot, *, spends: bool = True) -> RecordedBattle | None:
    """Take one step, and return the battle in hand. Bots never rewind, and pay no heed to dares."""
    if run.phase == "map":
        return run.go(steward.way(run, spends=spends))
    if run.phase == "scene":
        run.choose(steward.choice(run, spends=spends))
    elif not battle:
        ware = steward.purchase(run) if spends else None
        run.leave_forge() if ware is None else run.buy(ware)
    elif battle.state.outcome or run.is_lost_in(battle):
        run.leave(battle)
    else:
        play_round(battle, bot, run.terms.seed)
        return battle
    return None


def played_run(trial: RunTrial) -> Run:
    terms = Terms(seed=trial.seed, difficulty=trial.difficulty, quick=trial.quick)
    run, battle = Run.begin(terms, [recruit(key) for key in trial.party], trial.relics), None
    while not run.result:
        battle = advance(run, battle, bot_named(trial.bot), spends=trial.spends)
    return run


def play_run(trial: RunTrial) -> RunResult:
    run = played_run(trial)
    return RunResult(
        run.result == "won",
        run.floor,
        str(place(run)),
        tuple(len(visit.toll.falls) for visit in run.visits),
        sum(len(visit.rounds) for visit in run.visits),
        hashlib.sha256(msgspec.json.encode(run)).hexdigest()[:16],
    )


class FloorReport(Struct):
    floor: int
    reached: int
    losses: int
    share_of_losses: float
    falls: Estimate  # in a visit


class RunReport(Struct):
    played: int
    won: int
    win_rate: Estimate
    rounds: Estimate
    floors: list[FloorReport]
    lost_in: dict[str, int]  # by place
    digest: str  # two batches played the same runs exactly when this agrees


def report(results: Sequence[RunResult]) -> RunReport:
    losses = Counter(result.floor for result in results if not result.won)
    won, floors = len(results) - losses.total(), []
    for floor in range(1, max(result.floor for result in results) + 1):
        falls = [result.falls[floor - 1] for result in results if result.floor >= floor]
        share = losses[floor] / max(1, losses.total())
        floors.append(FloorReport(floor, len(falls), losses[floor], share, average(falls)))
    return RunReport(
        played=len(results),
        won=won,
        win_rate=proportion(won, len(results)),
        rounds=average([result.rounds for result in results]),
        floors=floors,
        lost_in=dict(Counter(result.place for result in results if not result.won).most_common()),
        digest=hashlib.sha256("".join(result.digest for result in results).encode()).hexdigest()[:16],
    )
