"""A run put into words, for its summary."""

from collections.abc import Sequence

from game.content import campaign
from game.content.assets import catalog
from game.rules.state import Member
from game.session.run.model import Run, Visit
from game.session.run.record import Fall
from game.session.run.summary import Explorer, Summary

_ENDS = {
    "water": "drowned",
    "collapse": "was buried by the collapse",
    "blast": "was caught in a blast",
    "fire": "burned",
    "spikes": "fell on spikes",
    "pit": "fell into a pit",
    "boulder": "was crushed",
    "collision": "died in a collision",
}


def fate(fall: Fall, party: tuple[Member, ...]) -> str:
    """Such as "Ada was killed by a Husk"."""
    who = "The pilgrim" if fall.explorer is None else party[fall.explorer].name
    killer = catalog().kinds.get(fall.killer)
    if killer and killer.is_creature:
        article = "the" if killer.boss else "an" if killer.name[0] in "AEIOU" else "a"
        how = "blown up" if fall.cause == "blast" else "killed"
        return f"{who} was {how} by {article} {killer.name}"
    return f"{who} {_ENDS.get(fall.cause, 'fell')}"


def why_lost(falls: Sequence[Fall], party: Sequence[Member]) -> str:
    """Given the falls on the floor where it happened."""
    everyone = sum(fall.explorer is not None for fall in falls) == len(party)
    return "Nobody got out." if everyone else "There was no Candle left to pay for it."


def place(depth: int) -> str:
    act = campaign.act_of(depth)
    return f"the {catalog().kinds[act.boss].name}'s lair" if campaign.is_boss(depth) else f"the {act.name}"


def summarise(run: Run, visits: tuple[Visit, ...], began: str) -> Summary:
    abilities, relics = run.catalog.abilities, run.catalog.relics
    return Summary(
        terms=run.terms,
        began=began,
        result=run.result,
        floor=run.depth + 1,
        floors=run.floors,
        place=place(run.depth),
        why_lost=why_lost(visits[-1].toll.falls, run.party) if run.result == "lost" else "",
        party=tuple(
            Explorer(member.kind, member.name, tuple(abilities[key].name for key in member.abilities[1:]))
            for member in run.party
        ),
        relics=tuple(relics[key].name for key in run.relics),
        candles=run.candles,
        most_candles=run.most_candles,
        rounds=sum(len(visit.rounds) for visit in visits),
        kills=sum(visit.toll.kills for visit in visits),
        losses=tuple(
            f"{fate(fall, visit.party)} on floor {floor}, in round {fall.round}."
            for floor, visit in enumerate(visits, 1)
            for fall in visit.toll.falls
        ),
    )
