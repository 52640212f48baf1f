"""The profile of the present user's folder, for callers that are not given one."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from game.resources import user_folder
from game.session.profile import Profile


@cache
def _profile_in(folder: Path) -> Profile:
    return Profile()


def profile() -> Profile:
    return _profile_in(user_folder())


def should_offer_tutorial() -> bool:
    return profile().should_offer_tutorial()


def mark_tutorial_offered() -> None:
    profile().mark_tutorial_offered()


def meet(kinds: Iterable[str]) -> list[str]:
    return profile().meet(kinds)


def has_solved(level: str) -> bool:
    return profile().has_solved(level)
