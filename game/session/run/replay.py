"""Replays: reading one, and playing it again to see whether every round comes out as recorded."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game.content.assets import released_tables, shipped_tables
from game.content.files.problems import problems
from game.content.level import DEFAULT_PARTY, EXPLORER, Level, characters, drawing, start_battle
from game.content.soundness import faults
from game.content.tables import Tables
from game.files import Document
from game.nav import NavigationService
from game.rules.catalog import Catalog
from game.rules.commands import Command, Refusal, apply
from game.rules.snapshot import round_digest
from game.rules.state import Member, State
from game.session.run.header import CRASH, REPLAY, Header, check_mark, decoded
from game.session.run.migration import OLD_DIGEST, migrated, old_digest
from game.session.run.visit import Visit

# On a floor, each above what a run can have. They also bound the viewer, which keeps a state for every command.
_MAX_MAP, _MAX_COMMANDS, _MAX_ARRIVALS, _MAX_HEALTH = 1000, 400, 900, 50
_MAX_FLOORS, _MAX_ABILITIES = 30, 8
_MEMO_BYTES = 2 * 2**20


class Replay(Header):
    floors: tuple[Visit, ...]
    tables: dict[str, Tables]


class _Attached(Struct):
    replay: msgspec.Raw


def read_replay(document: Document) -> Replay:
    """A replay, or the one inside a crash report."""
    if check_mark(document, REPLAY, CRASH) == CRASH:
        document = Document(document.path, bytes(decoded(document, _Attached).replay))
        if document.data == b"null":
            raise document.error("no run was being played when this crash report was written")
        check_mark(document, REPLAY)
    file = decoded(migrated(document) if decoded(document, Header).version == 1 else document, Replay)
    ours = shipped_tables(), released_tables()
    if len(file.tables) > _MAX_FLOORS:
        raise document.error(f"a run may have {_MAX_FLOORS} sets of tables")
    for cause, key in (fault for stored in file.tables.values() for fault in faults(stored, ours, ours)):
        raise document.error(f"its tables are not sound: {key[:80]}: {cause}")
    for number, visit in enumerate(file.floors, 1):
        if fault := "a run has no such floor" if number > _MAX_FLOORS else _fault_in(visit, file.tables):
            raise document.error(f"floor {number}: {fault}")
    return file


def _fault_in(visit: Visit, under: dict[str, Tables]) -> str | None:
    if visit.tables not in under:
        return "its tables are not in the file"
    if len(visit.level.map) > _MAX_MAP or sum(len(played.commands) for played in visit.rounds) > _MAX_COMMANDS:
        return f"a floor may have {_MAX_MAP:,} tiles and {_MAX_COMMANDS:,} commands"
    if sum(len(wave.creatures) for wave in visit.level.waves) > _MAX_ARRIVALS:
        return f"a floor's waves may have {_MAX_ARRIVALS} creatures"
    if not all(played.commands for played in visit.rounds):
        return "a round has no commands"
    if (
        EXPLORER not in visit.level.map
        or not visit.level.map.isascii()
        or drawing(characters(visit.level.map)) != visit.level.map
    ):
        return "its map is not as Watershed writes one"
    if visit.level.changes:
        return "a run's floor has no tables of its own"
    known = under[visit.tables].catalog
    return fault_in_party(visit.party, visit.relics, known) or fault_in_level(visit.level, known)


def fault_in_level(level: Level, known: Catalog) -> str | None:
    """What would break the rules' code. A map that only cannot be won is still a true record."""
    if level.map.count(EXPLORER) != len(DEFAULT_PARTY):
        return f"its map does not have {len(DEFAULT_PARTY)} explorers"
    return next((problem.cause for problem in problems(level, known) if problem.key != "map"), None)


def fault_in_party(party: Sequence[Member], relics: Sequence[str], known: Catalog) -> str | None:
    classes = known.classes
    missing = [member.kind for member in party if member.kind not in classes]
    missing += [key for member in party for key in member.abilities if key not in known.abilities]
    missing += [key for key in relics if key not in known.relics]
    if missing:
        return f"its tables have no {missing[0][:40]!r}"
    sound = all(
        0 < member.hp <= member.max_hp <= _MAX_HEALTH and 2 <= len(member.abilities) <= _MAX_ABILITIES
        for member in party
    )
    return None if sound and len(party) == len(DEFAULT_PARTY) else "no run has such a party"


class Moment(NamedTuple):
    floor: int  # from 0
    state: State
    command: Command | None  # that led here; None as a floor begins


class Difference(Struct, frozen=True):
    floor: int  # from 1
    round: int
    cause: str

    def __str__(self) -> str:
        return f"Floor {self.floor}, round {self.round} differs: {self.cause}."


def retrace(replay: Replay) -> Iterator[Moment | Difference]:
    """Each floor starts from its own record, so one that differs is cut short and the next still plays."""
    navigation = NavigationService(_MEMO_BYTES)
    for floor, visit in enumerate(replay.floors):
        known = replay.tables[visit.tables].catalog
        yield from _retrace_floor(floor, visit, start_battle(visit.level, navigation, visit.party, visit.relics, known))
    rounds = [len(visit.rounds) for visit in replay.floors] or [0]
    if sum(rounds) != replay.summary.rounds:
        cause = f"the summary counts {replay.summary.rounds} rounds, and the record holds {sum(rounds)}"
        yield Difference(len(rounds), rounds[-1] + 1, cause)


def _retrace_floor(floor: int, visit: Visit, state: State) -> Iterator[Moment | Difference]:
    yield Moment(floor, state, None)
    for number, played in enumerate(visit.rounds, 1):
        moments = []  # held back until the digest agrees, so that nothing is shown that did not happen
        for place, command in enumerate(played.commands, 1):
            state = state.copy()
            if isinstance(result := apply(state, command), Refusal):
                yield Difference(floor + 1, number, f"its command {place} is refused ({result.reason})")
                return
            moments.append(Moment(floor, state, command))
        digest = old_digest if played.digest.startswith(OLD_DIGEST) else round_digest
        if digest(state) != played.digest:
            yield Difference(floor + 1, number, "the battle does not come out as recorded")
            return
        yield from moments


def first_difference(replay: Replay) -> Difference | None:
    return next((found for found in retrace(replay) if isinstance(found, Difference)), None)
