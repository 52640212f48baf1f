"""The Level tab: its name, objective, size and clocks."""

from functools import partial
from typing import get_args

from msgspec.structs import replace
from pygame import Rect

from game.content.level import MAX_TILES, Scenery, catalog_of
from game.nav.board import MAX_SIDE
from game.session.editor import edits
from game.session.editor.workbench import Workbench
from game.ui.editor.panels.palette import draw_icon
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.pager import cell
from game.ui.kit.widgets import checkbox, choices, columns, number_field, text_field

MAX_COUNT = 1_000_000
_ROW, _FIELD = 31, 120
# (key, label, its value when switched on, tip)
_OPTIONS = (
    ("rounds", "Collapse after round", 12, "Whoever is still inside after this round is lost."),
    ("max_alive", "Most creatures alive", 12, "Waves release no more than this allows."),
    ("flood", "Flood from round", 4, "Water spreads from the spring, or else from the first explorer."),
)


def draw_settings(canvas: Canvas, room: Rect, bench: Workbench) -> None:
    level = bench.level

    def change(key: str, value: object) -> None:
        bench.change(replace(bench.level, **{key: value}))

    def rename(name: str) -> None:
        change("name", name.strip() or edits.UNTITLED)

    row = Rect(room.x, room.y, room.w, _ROW - 3)
    for label, text, commit, length in (
        ("Name", level.name, rename, 60),
        ("About", level.about, partial(change, "about"), 240),
    ):
        canvas.text(label, row.midleft, colour=theme.MUTED)
        field, hint = Rect(row.x + 56, row.y, row.w - 56, row.h), "A hint for the player"
        text_field(canvas, field, label, text, commit, max_length=length, placeholder=hint, tip=text * (len(text) > 28))
        row = row.move(0, _ROW)
    sceneries = get_args(Scenery)
    labels = [name.capitalize() for name in sceneries]
    choices(canvas, row, labels, sceneries.index(level.scenery), lambda index: change("scenery", sceneries[index]))
    row = row.move_to(top=_draw_objectives(canvas, room.move_to(top=row.bottom + 5), bench))
    _draw_size(canvas, row, bench)
    for key, label, usual, tip in _OPTIONS:
        row, value = row.move(0, _ROW), getattr(level, key)
        switch = partial(lambda key, usual, on: change(key, usual if on else None), key, usual)
        checkbox(canvas, Rect(row.x, row.y, row.w - _FIELD, row.h), label, value is not None, switch, tip)
        if value is not None:
            number_field(canvas, _field(row), f"{label}…", value, partial(change, key), (1, MAX_COUNT))
    if level.flood:
        row = row.move(0, _ROW)
        canvas.text("Steps a round", (row.x + 28, row.centery))
        number_field(
            canvas, _field(row), "Flood speed", level.flood_speed, partial(change, "flood_speed"), (1, MAX_COUNT)
        )


def _field(row: Rect) -> Rect:
    return Rect(row.right - _FIELD, row.y, _FIELD, row.h)


def _draw_objectives(canvas: Canvas, room: Rect, bench: Workbench) -> int:
    """Returns the y below them."""
    objectives, chosen = catalog_of(bench.level).objectives, bench.level.objective
    canvas.text("Objective", (room.x, room.y + 8), theme.LABEL, theme.MUTED)
    places = [
        rect
        for top in (18, 58)
        for rect in columns(Rect(room.x, room.y + top, room.w, 38), -(-len(objectives) // 2), 2)
    ]
    for (key, objective), rect in zip(objectives.items(), places, strict=False):
        choose = partial(bench.change, replace(bench.level, objective=key))
        cell(canvas, rect, objective.name, choose, selected=key == chosen, tip=objective.name)
        draw_icon(canvas, objective.icon, rect)
    if chosen in objectives:
        words = (f"{objectives[chosen].name}.  ", theme.WHITE), objectives[chosen].text
        canvas.paragraph(words, Rect(room.x, room.y + 100, room.w, 54), theme.SMALL, theme.MUTED)
    return room.y + 162


def _draw_size(canvas: Canvas, row: Rect, bench: Workbench) -> None:
    width, height = bench.size

    def resize(width: int, height: int) -> None:
        bench.change(edits.resize(bench.level, width, height))

    canvas.text("Size", row.midleft)
    tall, wide = _field(row), _field(row).move(-_FIELD - 18, 0)
    canvas.text("×", ((wide.right + tall.left) / 2, row.centery), anchor="center")
    most_across, most_down = (min(MAX_SIDE, MAX_TILES // other) for other in (height, width))
    number_field(canvas, wide, "Width", width, lambda value: resize(value, height), (3, most_across))
    number_field(canvas, tall, "Height", height, lambda value: resize(width, value), (3, most_down))
