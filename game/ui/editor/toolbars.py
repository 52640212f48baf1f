"""The editor's top bar of commands and bottom bar of tools."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.ui.editor import words
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, columns, shortcut

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen


def draw_commands(canvas: Canvas, room: Rect, editor: "EditorScreen") -> None:
    files, has_escape = editor.files, not (editor.controls.focus or editor.painter.anchor)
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
    button(canvas, help_page, "Help", editor.show_help, key="F1", style=theme.SMALL_STRONG)
    button(canvas, leave, "Leave", editor.leave, key="Esc" if has_escape else None, style=theme.SMALL_STRONG)


def draw_tools(canvas: Canvas, room: Rect, editor: "EditorScreen") -> None:
    bench, view, style = editor.bench, editor.view, theme.SMALL_STRONG
    tools = columns(Rect(room.x, room.y, 456, room.h), len(words.TOOLS), 4)
    for (tool, (label, key, tip)), rect in zip(words.TOOLS.items(), tools, strict=True):
        take = partial(editor.painter.choose_tool, tool)
        button(canvas, rect, label, take, key=key, selected=tool == editor.painter.tool, tip=tip, style=style)
    end = Rect(room.right - theme.COLUMN, room.y, theme.COLUMN, room.h)
    undo, redo = columns(Rect(end.x - 440, room.y, 184, room.h), 2, 4)
    button(canvas, undo, "Undo", editor.undo if bench.can_undo else None, key="Z", style=style)
    button(canvas, redo, "Redo", editor.redo if bench.can_redo else None, key="Y", style=style)
    shortcut(canvas, "Ctrl+Z", editor.undo)
    shortcut(canvas, "Ctrl+Y", editor.redo)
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
    button(canvas, ask, "Ask the planner", editor.ask_planner, key="P", tip="Can it be won? A bot tries.", style=style)
    button(canvas, play, "Test play", editor.test_play, key="T", selected=not editor.review.problems)
