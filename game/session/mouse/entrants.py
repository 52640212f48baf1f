"""Whatever can be put in a maze: one of our mice by name, a saved mouse, or a program from the command line."""

import contextlib
from dataclasses import replace
from pathlib import Path

from game.files import InputError
from game.mouse.program import Program
from game.mouse.setup import Setup
from game.session.mouse.saved import SavedMice, SavedMouse

Entrant = str | SavedMouse | Program


def name_of(entrant: Entrant) -> str:
    if isinstance(entrant, Program):
        return "Example" if entrant == Program.example() else command_of(entrant)
    return entrant.capitalize() if isinstance(entrant, str) else entrant.name


def command_of(program: Program) -> str:
    """Without its folders."""
    return " ".join(Path(word).name or word for word in program.arguments)


def setup_for(entrant: Entrant, conditions: Setup) -> Setup:
    """Raises InputError for a saved mouse that cannot be run."""
    if isinstance(entrant, SavedMouse):
        marked_goal = entrant.marked_goal or conditions.marked_goal
        return replace(conditions, mouse=entrant.program(), marked_goal=marked_goal, name=entrant.name)
    return replace(conditions, mouse=entrant, name="")


def recognised(setup: Setup, saved: SavedMice) -> Entrant:
    """A program that is saved gets its name and its build command."""
    for one in saved.mice:
        with contextlib.suppress(InputError):
            if setup.name in ("", one.name) and one.program() == setup.mouse:
                return one
    return setup.mouse


def latest(entrant: Entrant, saved: SavedMice) -> Entrant:
    """With any changes made to it since it was chosen."""
    return (saved.find(entrant.name) or entrant) if isinstance(entrant, SavedMouse) else entrant
