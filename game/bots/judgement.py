"""How good a position is, once the round has been played."""

from collections.abc import Sequence

from msgspec import Struct

from game.bots.itinerary import Itinerary
from game.rules.components import NOBODY
from game.rules.lights import freeze
from game.rules.state import State
from game.rules.strength import strength

_FALL = 30  # an explorer's life, in points of health
_STILL_TO_MOVE = 0.35  # of the forecast's harm counts, for an explorer whose move is yet to be planned
# By health: the last points are worth more than the first.
_WORTH = [-_FALL, *(health - 7 / (health + 0.4) for health in range(1, 100))]
_BOSS = 36  # for the whole of a boss's strength
_BOSS_GREED = 0.1  # of its usual care for embers, or it would farm the swarm until the roof fell
_BOSS_PATIENCE = 3  # rounds, past which each one makes that worth more: the rivers grow, and the roof will fall
_PATIENCE = 6  # rounds, past which each one adds to the haste: with no clock, any risk would outweigh any step
_LURE, _MOST_ALTARS = 14, 3
_ASLEEP = 0.9  # about what a creature weighs once it is out, so that putting off a ward gains nothing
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
    greed: float = 0.25  # for each ember
    guarding: float = 0.4  # for each point of bite that could reach a shrine next round
    prudence: float = 1  # multiplies what health is worth
    waits_for_water: bool = False  # sees no reason to go anywhere until the flood begins


def judge(planned: State, after: State, waiting: Sequence[int], itinerary: Itinerary, weights: Weights) -> float:
    """`after` is `planned` with the round played; `waiting` have not had their turn planned yet."""
    health, score = after.entities.hp, 0.0
    for friend in *after.party, *itinerary.shrines:
        worth = _WORTH[min(health[friend], 99)]
        if friend in waiting:
            worth += (_WORTH[min(planned.entities.hp[friend], 99)] - worth) * (1 - _STILL_TO_MOVE)
        score += worth
    greed = weights.greed * (_BOSS_GREED if itinerary.lair else 1)
    score = weights.prudence * score + greed * after.embers + 5 * after.progress - _FALL * after.failed
    if itinerary.pilgrim != NOBODY:
        score += _WORTH[min(max(1, health[itinerary.pilgrim]), 99)]
        if after.entities.tile[itinerary.pilgrim]:
            score -= 0.8 * min(itinerary.longest, itinerary.pilgrims_walk(after))
    if itinerary.boss_strength:
        urgency, fallen = max(1, planned.round / _BOSS_PATIENCE), len(after.party) - len(after.survivors())
        score -= urgency * (
            _BOSS * strength(after) / itinerary.boss_strength + _FALL * fallen
        )  # no last blow is worth one
    if after.outcome == "won":
        return score
    score -= _distance_to_go(planned, after, itinerary, weights)
    return score if after.outcome else score - _menace(after, itinerary, weights)


def _distance_to_go(planned: State, after: State, itinerary: Itinerary, weights: Weights) -> float:
    last_round, haste = after.setup.last_round, weights.haste
    if last_round is None:
        haste *= max(1, after.round / _PATIENCE)
    is_raced = last_round is not None and not itinerary.shrines and not itinerary.lair
    total, slowest = 0.0, 0
    for explorer in after.party:
        tile = after.entities.tile[explorer] or (0 if explorer in after.escaped else planned.entities.tile[explorer])
        if tile and not (weights.waits_for_water and planned.round < (after.setup.flood_round or 0)):
            steps = min(itinerary.steps_left(after, explorer, tile), itinerary.longest)
            slowest = max(slowest, steps)
            total += haste * (steps + 4) + weights.escort * itinerary.strayed(after, explorer, tile)
            total += 0.7 * (after.water is not None and after.water.item(tile))
            if last_round and is_raced and steps:
                behind = steps / after.entities.speed[explorer] + weights.spare_rounds - (last_round - after.round + 1)
                total += weights.lateness * max(0, min(behind, 8)) ** 2
    return total + (haste + weights.loyalty * len(after.escaped)) * slowest


def _menace(state: State, itinerary: Itinerary, weights: Weights) -> float:
    entities, kinds, field_of = state.entities, state.catalog.by_number, state.navigation.flat_field
    heights, tiles, courses = freeze(state).data, entities.tile, entities.course
    to_shrines = [field_of(state.board, tiles[shrine]).data for shrine in itinerary.shrines if tiles[shrine]]
    altars = [tiles[altar] for altar in itinerary.altars if state.board.cells[tiles[altar]]][:_MOST_ALTARS]
    to_altars = [(altar, field_of(state.board, altar).data) for altar in altars]
    offerings: list[float] = []
    killing = weights.killing * (6 if itinerary.prey else 1)
    total, narrows = itinerary.rush * state.creature_count() + _ASLEEP * itinerary.asleep(state), itinerary.narrows
    for creature in state.creatures().tolist():
        kind, tile, course = kinds[entities.kind[creature]], tiles[creature], courses[creature]
        height, bite = heights[course, tile], kind.bite
        health = 0 if kind.boss else entities.hp[creature]  # a boss's is judged as its strength
        total += (killing + weights.clearing * narrows.get(tile, 0)) * (1 + health)
        if height < _FAR:
            slack = max(0, height - kind.speed - kind.reach + 3)
            total += weights.caution * (bite + 0.2 * health) * 3 / (3 + slack)
        for to_shrine in to_shrines:
            if 0 <= to_shrine[tile] <= kind.speed + kind.reach:
                total += weights.guarding * bite
        for altar, to_altar in to_altars:
            if to_altar[tile] + heights[course, altar] == height:  # its way down may cross the altar
                offerings.append(_LURE / (5 + to_altar[tile]))
                break
    # Only as many as the altars still want, or finishing one would look like a loss.
    return total - sum(sorted(offerings, reverse=True)[: state.setup.goal - state.progress])
