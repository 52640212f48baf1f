"""Where the board, the panels and the buttons of a battle go."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.rules.state import FieldKey
from game.session.travel import errands
from game.ui.battle import words
from game.ui.battle.orders import Orders
from game.ui.battle.panels import bars, cards, fields, inspector, waves
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


def draw_battle(screen: "BattleScreen", canvas: Canvas) -> None:
    width, height = canvas.rect.size
    board = Rect(0, theme.BAR, width - theme.COLUMN - 2 * theme.GAP, height - 2 * theme.BAR)
    side = Rect(board.right, board.top, width - board.w + 1, board.h)
    screen.view.ringed = screen.hints.ringed
    screen.view.draw(canvas, board, screen.outlook, screen.orders, screen.field)
    screen.minimap.draw(canvas, board, screen.outlook, screen.explorer_point())
    _draw_prompt(screen, canvas, board)
    canvas.fill(side, theme.INK)
    _draw_column(screen, canvas, Rect(side.x + theme.GAP, side.y + theme.GAP, theme.COLUMN, side.h - 2 * theme.GAP))
    top, bottom = widgets.bars(canvas, screen.level.name, screen.subtitle(), 130)
    _draw_top(screen, canvas, top)
    screen.draw_actions(canvas, bottom)


def _draw_prompt(screen: "BattleScreen", canvas: Canvas, board: Rect) -> None:
    complaint = screen.complaint
    if screen.state.outcome or (screen.view.playback and not (screen.autoplay or screen.travel.journey)):
        return
    if (commands := screen.way_out) and not (complaint or screen.orders.armed or screen.autoplay or screen.script):
        rect = Rect(board.centerx - 190, board.bottom - 36, 380, 34)
        leave = partial(screen.script.extend, commands)
        button(canvas, rect, "Nothing can stop you now: walk out", leave, key="X", name="Walk out")
    elif line := complaint or screen.prompt():
        rect = Rect(0, 0, min(board.w, canvas.measure(line, theme.SMALL) + 24), 24)
        rect.midbottom = board.centerx, board.bottom - 4
        urgent = complaint or words.warning(screen.outlook, screen.orders)
        canvas.box(rect, theme.INK, theme.DANGER if urgent else theme.STONE2)
        canvas.text(line, rect.center, theme.SMALL, theme.WHITE if urgent else theme.STONE6, "center", width=rect.w)


def _draw_column(screen: "BattleScreen", canvas: Canvas, column: Rect) -> None:
    hidden = screen.travel.hides(screen.state, screen.orders.cursor)
    if screen.field:
        cursor = None if hidden else screen.orders.cursor
        fields.draw_field_panels(canvas, column, screen.outlook, cursor, screen.field, screen.show_field)
        return
    top = cards.draw_cards(canvas, column, screen.outlook, screen.orders.explorer, screen.select)
    bottom = column.bottom
    if screen.state.setup.waves:
        waves.draw_waves(canvas, Rect(column.x, bottom - waves.HEIGHT, column.w, waves.HEIGHT), screen.outlook)
        bottom -= waves.HEIGHT + cards.GAP
    rest = Rect(column.x, top, column.w, bottom - top)
    inspector.draw_inspector(canvas, rest, screen.outlook, Orders() if hidden else screen.orders, screen.level)


def _draw_top(screen: "BattleScreen", canvas: Canvas, room: Rect) -> None:
    field, hint, menu = widgets.columns(Rect(room.right - 270, room.y + 2, 270, 32), 3, 4)
    toggle, style = partial(screen.show_field, None if screen.field else FieldKey("walk")), theme.SMALL_STRONG
    tip = "Show each tile's distance and its way downhill."
    button(canvas, field, "Field", toggle, key="F3", selected=bool(screen.field), tip=tip, style=style)
    button(canvas, hint, "Hint", screen.ask_for_hint, key="H", tip="What would the planner do next?", style=style)
    escape = None if screen.orders.armed or screen.travel.journey else "Esc"
    button(canvas, menu, "Menu", screen.open_menu, key=escape, style=style)
    bars.draw_status(canvas, Rect(room.x, room.y, field.x - room.x - 16, room.h), screen.outlook.state)


def _draw_explore(screen: "BattleScreen", canvas: Canvas, rect: Rect) -> None:
    if screen.travel.journey:
        button(canvas, rect, "Stop", screen.explore, key="E", icon="boot", selected=True, name="Explore")
    elif errands(screen.state):
        tip = "Walk the party to each goal in turn, digging on the way, until there is something to decide."
        tip = "" if screen.complaint else tip  # it would cover the reason for stopping
        button(canvas, rect, "Explore", screen.explore, key="E", icon="boot", tip=tip)


def draw_actions(screen: "BattleScreen", canvas: Canvas, room: Rect) -> None:
    battle, end = screen.battle, Rect(room.right - theme.COLUMN, room.y, theme.COLUMN, room.h)
    bars.draw_abilities(canvas, room, screen.state, screen.orders, screen.pick)
    if screen.travel.is_allowed and all(len(member.abilities) < 4 for member in screen.state.setup.party):
        _draw_explore(screen, canvas, Rect(room.x + 486, room.y, 152, room.h))
    undo, rewind = Rect(end.x - 278, room.y, 120, room.h), Rect(end.x - 152, room.y, 140, room.h)
    tip = "Take back anything from this turn, as often as you like."
    button(canvas, undo, "Undo", screen.undo if battle.can_undo else None, key="Z", icon="undo", tip=tip)
    tip = f"Go back to the start of the last round. {battle.rewinds} left on this floor."
    button(canvas, rewind, "Rewind", screen.rewind if battle.can_rewind else None, key="R", icon="rewind", tip=tip)
    bars.draw_end_turn(canvas, end, screen.outlook, screen.end_turn)
