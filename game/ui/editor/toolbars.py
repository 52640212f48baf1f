"""The editor's top bar of commands and bottom bar of tools."""

from functools import partial

from pygame import Rect

from game.session.editor.painter import Painter
from game.ui.editor import words
from game.ui.editor.file_commands import FileCommands
from game.ui.editor.map_view import MapView
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.widgets import button, columns, shortcut


def draw_commands(canvas: Canvas, room: Rect, files: FileCommands, show_help: Action, escape: str | None) -> None:
    commands = (
        ("New", files.new, "Ctrl+N", "Start from an empty room or a generated maze."),
        ("Open", files.browse, "Ctrl+O", "A level, or any maze or map."),
        ("Save", files.save, "Ctrl+S", "As readable TOML."),
        ("Save as", files.save_as, "", "Under another name."),
        ("Export", files.export, "Ctrl+E", "As a picture, or in another format."),
    )
    row = Rect(room.right - 570, room.y + 2, 380, 32)
    for (label, action, key, tip), rect in zip(commands, columns(row, len(commands), 4), strict=True):
        button(canvas, rect, label, action, tip=f"{tip} {key}".strip(), style=theme.SMALL_STRONG)
        shortcut(canvas, key, action)
    help_page, leave = columns(Rect(row.right + 10, row.y, 180, row.h), 2, 4)
    button(canvas, help_page, "Help", show_help, key="F1", style=theme.SMALL_STRONG)
    button(canvas, leave, "Leave", files.leave, key=escape, style=theme.SMALL_STRONG)


def draw_tools(canvas: Canvas, room: Rect, painter: Painter, undo: Action, redo: Action) -> None:
    bench, style = painter.bench, theme.SMALL_STRONG
    tools = columns(Rect(room.x, room.y, 456, room.h), len(words.TOOLS), 4)
    for (tool, (label, key, tip)), rect in zip(words.TOOLS.items(), tools, strict=True):
        take = partial(painter.choose_tool, tool)
        button(canvas, rect, label, take, key=key, selected=tool == painter.tool, tip=tip, style=style)
    back, forth = columns(Rect(room.right - theme.COLUMN - 440, room.y, 184, room.h), 2, 4)
    button(canvas, back, "Undo", undo if bench.history.past else None, key="Z", style=style)
    button(canvas, forth, "Redo", redo if bench.history.future else None, key="Y", style=style)
    shortcut(canvas, "Ctrl+Z", undo)
    shortcut(canvas, "Ctrl+Y", redo)


def draw_trials(
    canvas: Canvas, room: Rect, view: MapView, ask_planner: Action, test_play: Action, *, ready: bool
) -> None:
    """The ways to see how the level will play."""
    end, style = Rect(room.right - theme.COLUMN, room.y, theme.COLUMN, room.h), theme.SMALL_STRONG
    views = (
        ("Forecast", "shows_forecast", "F2", "Show what the creatures do in the first round, if nobody moves."),
        ("Field", "shows_field", "F3", "Show each tile's distance and its way downhill."),
    )
    for (label, name, key, tip), rect in zip(views, columns(Rect(end.x - 240, room.y, 224, room.h), 2, 4), strict=True):
        shown = getattr(view, name)
        button(
            canvas, rect, label, partial(setattr, view, name, not shown), key=key, selected=shown, tip=tip, style=style
        )
    ask, play = columns(end, 2)
    button(canvas, ask, "Ask the planner", ask_planner, key="P", tip="Can it be won? A bot tries.", style=style)
    button(canvas, play, "Test play", test_play, key="T", selected=ready)
