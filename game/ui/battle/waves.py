"""What each nest will send, and when."""

from game.rules.events import Appeared, Began
from game.rules.state import State, Wave
from game.rules.world import coming_waves, standing_waves
from game.ui.battle.outlook import Outlook

_AT_HAND = 4  # steps from a nest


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


def arrivals(outlook: Outlook) -> dict[int, str]:
    """By tile, the creatures that will come out of a nest, or rise, as this round ends."""
    after, coming = outlook.forecast.after, [] if outlook.is_crowded else outlook.coming(Appeared)
    return {one.tile: after.key(one.entity) for one in coming if after.kind(one.entity).is_creature}


def far_arrivals(outlook: Outlook) -> list[int]:
    """The tiles on which nobody would look for a nest's newcomer."""
    state, events = outlook.planned, outlook.forecast.events
    start = next((place for place, event in enumerate(events) if event == Began("nests")), len(events))
    tiles = [event.tile for event in events[start:] if isinstance(event, Appeared) and not outlook.is_crowded]
    sending = [state.board.tile(wave.nest) for wave in coming_waves(state) if wave.round == state.round]
    fields = [state.navigation.flat_field(state.board, nest) for nest in sending] if tiles else []
    return [tile for tile in tiles if not any(0 <= steps[tile] <= _AT_HAND for steps in fields)]
