"""How good a position is, once the round has been played."""

from msgspec import Struct

from game.bots.itinerary import Itinerary
from game.rules.components import NOBODY, Follows
from game.rules.lights import freeze
from game.rules.state import State

_FALL = 30  # an explorer's life, in points of health
_STILL_TO_MOVE = 0.35  # of the forecast's harm counts, for an explorer whose move is yet to be planned
# By health: the last points are worth more than the first.
_WORTH = [-_FALL, *(health - 7 / (health + 0.4) for health in range(1, 100))]
_BOSS = 2.5  # for each point of a boss's health
_FAR = 14  # steps beyond which a creature is no threat yet


class Weights(Struct, frozen=True, kw_only=True):
    """What a bot cares about, each in points of health."""

    haste: float = 0.3  # for each step still to go
    lateness: float = 1  # for each squared round that an explorer is behind the clock
    spare_rounds: float = 2  # to keep in hand
    killing: float = 0.12  # for each point of creature health, wherever it is
    caution: float = 0.2  # for each point of bite that is close
    clearing: float = 0.55  # for each point of creature health that is on the party's route
    escort: float = 0.45  # for each step too far from the one who most needs help
    loyalty: float = 0.45  # for each step that the slowest has to go, against leaving before them
    waits_for_water: bool = False  # sees no reason to go anywhere until the flood begins


def judge(planned: State, after: State, waiting: list[int], itinerary: Itinerary, weights: Weights) -> float:
    """`after` is `planned` with the round played; `waiting` have not had their turn planned yet."""
    score, health, tiles = 0.0, after.entities.hp, after.entities.tile
    rounds_left = (after.setup.last_round or after.round + 99) - after.round + 1
    slowest = 0
    for explorer in range(len(after.setup.party)):
        worth, tile = _WORTH[min(health[explorer], 99)], tiles[explorer]
        if explorer in waiting:
            worth += (_WORTH[min(planned.entities.hp[explorer], 99)] - worth) * (1 - _STILL_TO_MOVE)
        score += worth
        tile = tile or (0 if explorer in after.escaped else planned.entities.tile[explorer])
        if tile and not (weights.waits_for_water and planned.round < (after.setup.flood_round or 0)):
            steps = itinerary.steps_left(after, explorer, tile)
            steps = min(steps, itinerary.longest)
            slowest = max(slowest, steps)
            behind = steps / after.entities.speed[explorer] + weights.spare_rounds - rounds_left
            score -= weights.haste * (steps + 4) + weights.lateness * max(0, min(behind, 8)) ** 2
            score -= weights.escort * itinerary.strayed(after, explorer, tile)
            score -= 0.7 * (after.water is not None and after.water.item(tile))
    score += (
        5 * after.progress - (weights.haste + weights.loyalty * len(after.escaped)) * slowest - _FALL * after.failed
    )
    if itinerary.pilgrim != NOBODY:
        score += _WORTH[max(1, health[itinerary.pilgrim])]
        if tile := tiles[itinerary.pilgrim]:
            score -= 0.8 * min(itinerary.longest, itinerary.pilgrims_walk(after))
    return score if after.outcome else score - _menace(after, itinerary, weights)


def _menace(state: State, itinerary: Itinerary, weights: Weights) -> float:
    entities, kinds = state.entities, state.catalog.by_number
    heights, tiles, courses = freeze(state).data, entities.tile, entities.course
    offerings: list[float] = []
    altar = 0 if itinerary.altar == NOBODY else tiles[itinerary.altar]
    to_altar = state.navigation.flat_field(state.board, altar).data if altar and state.board.cells[altar] else None
    killing = weights.killing * (6 if state.setup.objective == "clear" else 1)
    total, narrows = _BOSS * len(entities.all(Follows)), itinerary.narrows
    for creature in state.creatures().tolist():
        kind, tile, course = kinds[entities.kind[creature]], tiles[creature], courses[creature]
        height = heights[course, tile]
        total += _BOSS * entities.hp[creature] * kind.boss
        total += (killing + weights.clearing * narrows.get(tile, 0)) * (1 + entities.hp[creature])
        if height < _FAR:
            slack = max(0, height - kind.speed - kind.reach + 3)
            total += weights.caution * (kind.bite + 0.2 * entities.hp[creature]) * 3 / (3 + slack)
        if to_altar and to_altar[tile] + heights[course, altar] == height:  # its way down may cross the altar
            offerings.append(20 / (5 + to_altar[tile]))
    # Only as many as the altar still wants, or finishing it would look like a loss.
    return total - sum(sorted(offerings, reverse=True)[: state.setup.goal - state.progress])
