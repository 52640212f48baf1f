"""What each nest will send, and when."""

from game.rules.state import State, Wave
from game.rules.world import coming_waves, standing_waves


def nests(state: State) -> list[int]:
    """The tiles of those that stand, and have had or will have a wave."""
    return list(dict.fromkeys(state.board.tile(wave.nest) for wave in standing_waves(state)))


def is_encore(state: State, wave: Wave) -> bool:
    """It comes only if the last round is stoked."""
    return state.objective.rule.is_held and not state.setup.prolonged and wave.round == state.setup.last_round


def coming_from(state: State, nest: int) -> list[Wave]:
    """Without those that would arrive when the floor is over."""
    last = state.setup.last_round
    own = [wave for wave in coming_waves(state) if state.board.tile(wave.nest) == nest]
    return [wave for wave in own if last is None or wave.round < last or is_encore(state, wave)]


def when(state: State, wave: Wave) -> str:
    if is_encore(state, wave):
        return "Overtime"
    return "Next" if wave.round == state.round else f"In {wave.round - state.round + 1} rounds"
