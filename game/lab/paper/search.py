"""A search as a picture of one moment, as an animation of them all, or as an exercise."""

from collections.abc import Callable
from typing import Any

from game.files import InputError
from game.lab.genetics.chronicle import PHASES
from game.lab.handout import EXERCISES, why_no_worksheet
from game.lab.paper import page
from game.lab.paper.film import MOST_FRAMES, film, spaced
from game.lab.paper.picture import Picture, pictures
from game.lab.runs import Search
from game.nav.searches.guided import HEURISTICS, heuristic_number

_GIF_DPI = 90
_TO_READ, _TO_GLANCE = 2, 0.15  # seconds for a frame with a sentence, and for one with only a count


def _picture_at(search: Search, step: int | None, dpi: float) -> Picture:
    picture = pictures([search], dpi)[0]
    if step is not None and step > picture.cursor.steps:
        raise InputError(f"this search ends at step {picture.cursor.steps:,}, so it has no step {step:,}")
    picture.moment(step)
    return picture


def still(search: Search, kind: str, step: int | None, dpi: float) -> bytes:
    """A "png", an "svg" or a "pdf". Steps are the Solve tab's, and None is the result."""
    with page.drawing():
        picture = _picture_at(search, step, dpi)
        picture.say(picture.caption(step))
        return page.saved([picture.axes.figure], kind)


def exercise(search: Search, kind: str, step: int | None, dpi: float) -> bytes:
    """To be carried on by hand from that step. A "pdf" has the answers on a second page."""
    if obstacle := why_no_worksheet([search]):
        raise InputError(obstacle)
    solver, options = search.run.solver, search.options
    figures, rules = EXERCISES[solver]
    rules += " Queue neighbours north, east, south, west" + ", then NE, SE, SW, NW" * options.diagonal + "."
    if solver in ("astar", "greedy"):
        rules += f" The guess is {HEURISTICS[heuristic_number(options)].capitalize()}."
    with page.drawing():
        blank = _picture_at(search, step or 0, dpi)
        blank.say(f"{'Carry on' if step else 'Search'} from S to G. Write {figures} on each tile that you queue.")
        blank.as_exercise(rules, solved=False)
        pages = [blank]
        if kind == "pdf":
            pages.append(answers := _picture_at(search, None, dpi))
            answers.say(answers.caption(None))
            answers.as_exercise(rules, solved=True)
        return page.saved([each.axes.figure for each in pages], kind)


def animation(search: Search, speed: float, check: Callable[[], object]) -> bytes:
    """A frame for each tile taken, or each generation. Too many to read about are thinned, and only counted."""
    with page.drawing():
        picture = pictures([search], _GIF_DPI)[0]
        every = picture.cursor.leads()[:: len(PHASES) if search.run.fitness else 1]
        is_told = len(every) <= MOST_FRAMES

        def draw(step: int | None) -> list[Any]:
            drawn, words = picture.moment(step), picture.caption(step)
            if step and not is_told:
                words = words.partition(":" if search.run.fitness else ".")[0]
            return [*drawn, picture.say(words)]

        return film([picture], draw, spaced(every), (_TO_READ if is_told else _TO_GLANCE) / speed, check)
