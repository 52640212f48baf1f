"""The genetic solver's settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.nav.searches.request import EVOLUTION_LIMITS, Evolution
from game.ui.kit.form import Form

_COUNTS = (
    ("population", "Population", 10, "Walkers in each generation"),
    ("generations", "Generations", 100, "It gives up after this many generations"),
    ("effort", "Effort", 100, "It also gives up after this many million steps"),
    (
        "patience",
        "Patience",
        4,
        "Once a walker has arrived, it stops after this many generations with no shorter route",
    ),
    ("tournament", "Selection", 1, "Walkers that compete to be each parent"),
)
_SHARES = (
    ("crossover", "Crossover", "The share of children that have two parents"),
    ("mutation", "Mutation", "The share of children with a changed turn"),
    ("novelty", "Novelty", "Fitness: 100% rewards a rarely reached end point, 0% only nearness to the goal"),
)


def draw(form: Form, evolution: Evolution, change: Callable[[Evolution], object]) -> None:
    def set_one(name: str, value: float) -> None:
        change(replace(evolution, **{name: value}))  # type: ignore[arg-type]

    for name, label, step, tip in _COUNTS:
        form.number(label, getattr(evolution, name), partial(set_one, name), EVOLUTION_LIMITS[name], step, tip)
    for name, label, tip in _SHARES:
        form.share(label, getattr(evolution, name), partial(set_one, name), tip)
