"""Embers: the ruin's kills pay them, a chain pays double, nerve pays more, and a shrine's wounds cost them."""

from game.rules.components import NOBODY
from game.rules.events import Cause, Earned, Wage
from game.rules.state import State

CHAIN = 5  # kills in one round that double the pay for all of them
WOUND_PRICE = 1  # for each point of a shrine's health
NERVE = 2  # more for a kill beside an explorer, who must then face whatever the trap does not take
STOKE_BURN = 2  # health
STOKED_PAY = 2  # for each kill in a stoked round, where otherwise it is 1
_RUIN: frozenset[Cause] = frozenset(("pit", "spikes", "boulder", "fire", "water", "altar", "bite", "crash", "relic"))


def earn(state: State, entity: int, amount: int, reason: Wage, chain: int = 0, nerve: int = 0) -> None:
    state.embers += amount
    state.events.append(Earned(entity, state.entities.tile[entity], amount, reason, chain, nerve))


def is_stoked_round(state: State) -> bool:
    return state.setup.stoked_in == state.round


def can_prolong(state: State) -> bool:
    """Whether a Stoke now would add a round."""
    return state.objective.rule.is_held and state.round == state.setup.last_round and not state.setup.prolonged


def fuel(state: State, explorer: int) -> int:
    """Whom this explorer's Stoke would burn, if they can spare it: the soundest shrine or else themself."""
    health, objective = state.entities.hp, state.objective
    burnable = state.guarded() if objective.rule.is_held else [explorer] if objective.stokes else []
    return max((one for one in burnable if health[one] > STOKE_BURN), key=health.__getitem__, default=NOBODY)


def bounty_now(state: State) -> int:
    """For the job, and as much again for each round to spare."""
    return state.objective.bounty * (1 + (state.setup.last_round or state.round) - state.round)


def pay_bounty(state: State) -> None:
    if (bounty := bounty_now(state)) and state.explorers():
        earn(state, state.explorers()[0], bounty, "job")


def fine_wound(state: State, shrine: int, lost: int) -> None:
    earn(state, shrine, -WOUND_PRICE * lost, "wound")


def pay_for_kill(state: State, victim: int, cause: Cause, source: int) -> None:
    """Called while the victim is still on the board, and hundreds of times in a horde's round."""
    if not (cause in _RUIN or _is_burst(state, cause, source)) or not state.objective.pays:
        return
    chain = state.chain = state.chain + 1
    pay = 2 if chain > CHAIN else chain_pay(chain) - chain_pay(chain - 1)
    bodies, tile, party, nerve = state.body_at, state.entities.tile[victim], len(state.setup.party), 0
    for step in state.terrain.board.steps:
        if NOBODY < bodies[tile + step] < party:
            nerve = NERVE
    earn(state, victim, pay * (STOKED_PAY if is_stoked_round(state) else 1) + nerve, "kill", chain, nerve)


def chain_pay(kills: int) -> int:
    return 2 * kills if kills >= CHAIN else kills


def _is_burst(state: State, cause: Cause, source: int) -> bool:
    """A burst of a bloat or of bones is the ruin's work, and a keg's is a weapon's."""
    return cause == "blast" and source != NOBODY and state.kind(source).side not in ("party", "obstacle")
