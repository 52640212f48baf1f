"""Many generated floors played by a bot, for measuring balance."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.bots.match import bot_named, play
from game.content.assets import catalog
from game.content.campaign import ACTS
from game.content.generation.floors import generate_floor
from game.content.generation.recipe import KINDS_OF_FLOOR, LAYOUT_NAMES, opening, ordinary
from game.content.level import DEFAULT_PARTY, recruit, start_battle
from game.rules.events import Acted, Hurt
from game.rules.state import State
from game.session.balance.estimates import Estimate, average, proportion


class Trial(Struct, frozen=True, kw_only=True):
    """One floor. Consecutive seeds go through every kind of floor in turn."""

    seed: int
    bot: str
    party: tuple[str, ...] = DEFAULT_PARTY
    without: tuple[str, ...] = ()  # abilities and objects to leave out, to see what they are worth
    first_floor: bool = False
    veterans: bool = False  # everyone has their third ability


class FloorResult(NamedTuple):
    layout: str
    objective: str
    won: bool
    rounds: int
    damage: Counter[str]  # to the party, by creature or cause
    dealt: Counter[str]  # to creatures, by cause
    uses: Counter[str]  # by ability


def start_trial(trial: Trial) -> tuple[str, State]:
    layout, objective = KINDS_OF_FLOOR[trial.seed % len(KINDS_OF_FLOOR)]
    if trial.first_floor:
        layout = ACTS[0].layouts[trial.seed % len(ACTS[0].layouts)]
    level = generate_floor(trial.seed, opening(layout) if trial.first_floor else ordinary(layout, objective))
    glyphs = "".join(kind.glyph for key, kind in catalog().kinds.items() if key in trial.without)
    level = replace(level, map=level.map.translate(str.maketrans(glyphs, "." * len(glyphs))))
    # By the middle of a run, about one explorer has earned their third ability.
    veteran = -1 if trial.first_floor else trial.seed // len(KINDS_OF_FLOOR) % len(trial.party)
    party = [recruit(key, veteran=trial.veterans or place == veteran) for place, key in enumerate(trial.party)]
    party = [replace(one, abilities=tuple(key for key in one.abilities if key not in trial.without)) for one in party]
    return layout, start_battle(level, party=party)


def play_trial(trial: Trial) -> FloorResult:
    layout, state = start_trial(trial)
    rounds = list(play(state, bot_named(trial.bot), trial.seed, state.setup.last_round or 0))
    result = FloorResult(
        layout, state.setup.objective, state.outcome == "won", len(rounds), Counter(), Counter(), Counter()
    )
    for event in (event for played in rounds for event in played.events):
        if isinstance(event, Acted):
            result.uses[event.ability] += 1
        elif isinstance(event, Hurt) and event.entity < len(trial.party):
            result.damage[state.key(event.source) if event.source >= 0 else event.cause] += event.amount
        elif isinstance(event, Hurt) and state.kind(event.entity).is_creature:
            result.dealt[event.cause] += event.amount
    return result


class Report(Struct):
    played: int
    won: int
    win_rate: Estimate
    hp_lost: Estimate
    rounds: Estimate
    by_kind: dict[str, Estimate]  # win rate for each layout, then each objective
    damage_taken: dict[str, Estimate]  # a floor, by source
    damage_dealt: dict[str, Estimate]
    ability_uses: dict[str, Estimate]


def report(results: Sequence[FloorResult]) -> Report:
    def each_floor(counters: list[Counter[str]]) -> dict[str, Estimate]:
        keys = sum(counters, Counter[str]()).most_common()
        return {key: average([counter[key] for counter in counters]) for key, _ in keys}

    kinds = dict.fromkeys([*LAYOUT_NAMES, *(objective for _, objective in KINDS_OF_FLOOR)])
    groups = {kind: [one.won for one in results if kind in (one.layout, one.objective)] for kind in kinds}
    won = sum(result.won for result in results)
    return Report(
        played=len(results),
        won=won,
        win_rate=proportion(won, len(results)),
        hp_lost=average([result.damage.total() for result in results]),
        rounds=average([result.rounds for result in results]),
        by_kind={kind: proportion(sum(wins), len(wins)) for kind, wins in groups.items() if wins},
        damage_taken=each_floor([result.damage for result in results]),
        damage_dealt=each_floor([result.dealt for result in results]),
        ability_uses=each_floor([result.uses for result in results]),
    )
