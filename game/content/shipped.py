"""The shipped levels, and the way to win each that is stored in `levels/solutions`, one command a line."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from game.content.files.level_file import read_level
from game.content.level import Level
from game.files import Document, parse_point
from game.resources import LEVELS
from game.rules.commands import Act, Command, EndTurn, Move

SOLUTIONS = LEVELS / "solutions"
_END_TURN = "end turn"


@cache
def shipped() -> dict[str, Level]:
    """By the stem of the file's name, in order."""
    return {path.stem: replace(read_level(Document.read(path)), mods=False) for path in sorted(LEVELS.glob("*.toml"))}


def is_puzzle(level: Level) -> bool:
    """The other shipped levels are whole battles, with nests."""
    return not level.waves


def stored_solution(name: str) -> list[Command]:
    def command(line: str) -> Command:
        if line == _END_TURN:
            return EndTurn()
        who, verb, tile = line.split()
        explorer, point = shipped()[name].party.index(who), parse_point(tile)
        return Move(explorer, point) if verb == "move" else Act(explorer, verb, point)

    return [command(line) for line in Document.read(SOLUTIONS / f"{name}.txt").lines if line]


def written(commands: Sequence[Command], party: Sequence[str]) -> str:
    def line(command: Command) -> str:
        if isinstance(command, EndTurn):
            return _END_TURN
        verb, (x, y) = ("move", command.to) if isinstance(command, Move) else (command.ability, command.target)
        return f"{party[command.explorer]} {verb} {x},{y}"

    return "".join(f"{line(command)}\n" for command in commands)
