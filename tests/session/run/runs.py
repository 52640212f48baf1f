"""Runs for tests: on floors drawn here, or played by a bot."""

from functools import cache
from pathlib import Path

from game.bots.match import bot_named
from game.content.level import DEFAULT_PARTY, Level, recruit
from game.rules.commands import EndTurn, Move, Refusal
from game.session.balance.runs import RunTrial, advance, played_run
from game.session.run.active import ActiveRun
from game.session.run.summary import Terms
from game.session.run.visit import Floor

FIXTURES = Path(__file__).parent / "fixtures"
STAIRS = 3, 1
WAY_OUT = "@.... @..>. @...."
# The third explorer is walled in, and the floor collapses as the first round ends.
ONE_TRAPPED = "@.... @..>. ##### @####"


def party():
    return [recruit(key) for key in DEFAULT_PARTY]


def enter(run, drawing, kind="held", dare=None, prize=None, **keys):
    """A floor drawn here, as the next step on the map."""
    level = Level(**{"map": drawing.replace(" ", "\n") + "\n", "objective": "escape", "rounds": 1} | keys)
    run.trail += (1,)
    return run.enter(Floor(level, kind, dare, prize))


def walk_out(battle):
    """Whoever can reach the stairs does; the rest wait for the end."""
    for explorer in battle.state.explorers():
        battle.do(Move(explorer, STAIRS))
    while not isinstance(battle.do(EndTurn()), Refusal):
        pass
    return battle


def play_floor(run, drawing, **keys):
    run.leave(walk_out(enter(run, drawing, **keys)))


def begin(**terms):
    """On the first map."""
    active = ActiveRun.begin(Terms(**{"seed": 1} | terms), party())
    active.run.choose(0)
    return active


def step(active, times=1, bot="rusher"):
    for _ in range(times):
        active.battle = advance(active.run, active.battle, bot_named(bot))
    return active


@cache
def bot_run(seed, bot="planner", **terms):
    return played_run(RunTrial(seed=seed, bot=bot, **terms))


def replay_of(run):
    """The bytes of a finished run's replay."""
    active = begin()
    active.run = run
    active.close()
    return active.replay()
