"""Where the board, the panels, the prompt and the buttons of a battle go."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.rules.commands import Command
from game.rules.state import FieldKey
from game.rules.strength import boss_bodies
from game.session.modes.mode import Mode
from game.session.travel import errands
from game.ui.battle import words
from game.ui.battle.board import blueprint
from game.ui.battle.board.minimap import Minimap
from game.ui.battle.board.view import BoardView
from game.ui.battle.hints import Hints
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.battle.panels import bars, boss, buttons, cards, fields, inspector, ledger
from game.ui.battle.travel import Travel
from game.ui.battle.workings import rules_in_play
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.text import Span
from game.ui.kit.widgets import button
from game.ui.shell.app import App

_PROMPT_HEIGHT, _STOKE_HEIGHT = 26, 48


class Actions(NamedTuple):
    """What the buttons do."""

    do: Callable[[Command], object]
    select: Callable[[int], None]
    pick: Callable[[str], None]
    flare: Callable[[int], None]
    end_turn: Action
    undo: Action
    rewind: Action
    explore: Action
    ask_for_hint: Action
    open_menu: Action


class Layout:
    """A battle's usual look. A mode that needs more on screen, or less, comes with a subclass."""

    help_text: Sequence[tuple[str, str]] = words.HELP
    help_keys: Sequence[tuple[str, str]] = words.KEYS
    headroom = 0  # left free above the board, for a subclass to fill

    def __init__(
        self, app: App, mode: Mode, orders: Orders, view: BoardView, travel: Travel, hints: Hints, actions: Actions
    ) -> None:
        self.app, self.mode, self.actions = app, mode, actions
        self.orders, self.view, self.travel, self.hints = orders, view, travel, hints
        self.minimap = Minimap(view, travel.fog)
        self.field: FieldKey | None = None  # the one that the overlay shows
        self.news = ""  # for the prompt, when it has nothing more pressing
        self._complaint = "", 0.0
        self._has_boss = bool(boss_bodies(mode.state))

    def show_field(self, field: FieldKey | None) -> None:
        self.field = field

    def complain(self, line: str, seconds: float = 3) -> None:
        self._complaint = line, self.app.now + seconds

    @property
    def complaint(self) -> str:
        return self._complaint[0] if self.app.now < self._complaint[1] else ""

    def object_to_command(self) -> None:
        """The mode did not accept it."""
        self.complain("Not that, for now.")

    def take_key(self, key: str) -> bool:
        return False

    def update(self, seconds: float) -> None:
        """Time has passed."""

    def prompt(self, outlook: Outlook) -> str:
        mode, state, orders = self.mode, self.mode.state, self.orders
        if self.hints.autoplay:
            return mode.watching_words
        if not orders.armed and (warning := mode.warning(outlook)):
            return warning
        if self.travel.journey:
            return "On the way. Click the board, or press Esc, to stop."
        if self.view.route:
            return "The whole party will travel here, round after round, and stop if there is anything to decide."
        opens_a_boss = self._has_boss and state.round == 1 and not (mode.battle.can_undo or orders.armed)
        if line := self.hints.prompt(state) or words.preview(outlook) or (opens_a_boss and mode.level.about):
            return line
        is_bare = orders.cursor and not orders.armed and state.is_bare(state.board.tile(orders.cursor))
        if orders.cursor and is_bare and not self.travel.hides(state, orders.cursor):
            return words.distances(outlook, state.board.tile(orders.cursor))
        return words.warning(outlook, orders) or (not orders.armed and self.news) or words.prompt(state, orders)

    def draw(self, canvas: Canvas, outlook: Outlook, walk_out: Action | None) -> None:
        width, height = canvas.rect.size
        side = Rect(
            width - theme.COLUMN - 2 * theme.GAP, theme.BAR, theme.COLUMN + 2 * theme.GAP + 1, height - 2 * theme.BAR
        )
        banner = Rect(24, side.y + self.headroom + 2, side.x - 48, boss.HEIGHT) if self._has_boss else None
        # An ordinary board has scenery above it for the banner to cover.
        headroom = self.headroom + (boss.HEIGHT + 4 if banner and self.mode.state.board.height > 11 else 0)
        board = Rect(0, side.y + headroom, side.x, side.h - headroom)
        canvas.fill(Rect(0, side.y, side.x, headroom), theme.INK)
        self.view.ringed = self.hints.ringed
        brief = None if banner else self._place_of_brief(canvas, board)
        strip = Rect(board.x + 104, board.bottom - _PROMPT_HEIGHT, board.w - 208, _PROMPT_HEIGHT)
        self.view.reserved = tuple(canvas.pixels(rect) for rect in (strip, brief, banner) if rect)
        self.view.draw(canvas, board, outlook, self.orders, self.field)
        if brief:
            canvas.box(brief, theme.INK, theme.BONE_MID)
            canvas.paragraph(self._brief(), brief.inflate(-20, -8), theme.SMALL, centred=True)
        if banner:
            animated = self.view.playback.shown.figures if self.view.playback else None
            boss.draw_banner(canvas, banner, outlook, self.mode.level.about, animated)
        self.minimap.draw(canvas, board, outlook, self.orders.explorer_point(self.mode.state))
        self._draw_prompt(canvas, board, outlook, walk_out)
        canvas.fill(side, theme.INK)
        column = Rect(side.x + theme.GAP, side.y + theme.GAP, theme.COLUMN, side.h - 2 * theme.GAP)
        self.draw_column(canvas, column, outlook)
        top, bottom = widgets.bars(canvas, self.mode.level.name, self.mode.subtitle(), 130)
        self._draw_top(canvas, top, outlook)
        self._draw_actions(canvas, bottom, outlook)
        self.view.fanfare.draw_embers(canvas)

    def _brief(self) -> list[Span]:
        spans: list[Span] = [(words.task(self.mode.state).text, theme.WHITE)]
        spans += ["\n", (self.mode.level.about, theme.AMBER)] if self.mode.level.about else []
        for rule in rules_in_play(self.mode.state):
            spans += ["\n", (rule, theme.FOAM)]
        return spans

    def _place_of_brief(self, canvas: Canvas, board: Rect) -> Rect | None:
        """What the floor asks for stays up for the first round or, where it covers floor, until the first command."""
        state, camera = self.mode.state, self.view.camera
        if state.round > 1 or state.outcome or self.headroom or self.field:
            return None
        right = canvas.units(self.view.covered.topleft)[0] if self.view.covered else board.right
        lines = words.task(state).text, self.mode.level.about, *rules_in_play(state)
        widest = max(canvas.measure(line, theme.SMALL._replace(weight=700)) for line in lines)
        width = min(right - board.x - 16, widest + 32, 824)
        rect = Rect(0, 0, width, canvas.paragraph_height(self._brief(), width - 20, theme.SMALL) + 8)
        rect.midtop = round((board.x + right) / 2), board.y + 2
        covers_floor = canvas.pixels(rect).bottom > camera.pixel((0, 1))[1]
        return None if covers_floor and self.mode.battle.commands else rect

    def _draw_prompt(self, canvas: Canvas, board: Rect, outlook: Outlook, walk_out: Action | None) -> None:
        complaint, autoplay = self.complaint, self.hints.autoplay
        if self.mode.state.outcome or (self.view.playback and not (autoplay or self.travel.journey)):
            return
        if walk_out and not (complaint or self.orders.armed or autoplay):
            rect = Rect(board.centerx - 190, board.bottom - 36, 380, 34)
            button(canvas, rect, "Nothing can stop you now: walk out", walk_out, key="X", name="walk out")
        elif line := complaint or self.prompt(outlook):
            rect = Rect(0, 0, min(board.w, canvas.measure(line, theme.SMALL_STRONG) + 24), _PROMPT_HEIGHT - 2)
            seen = board.clip(canvas.seen)  # less than the board, if the interface is enlarged
            rect.midbottom = (seen if rect.w <= seen.w else board).centerx, seen.bottom - 1
            urgent = complaint or line == words.warning(outlook, self.orders) or self.mode.warning(outlook)
            if line == words.preview(outlook):
                blueprint.box(canvas, rect)
            else:
                canvas.box(rect, theme.DANGER_DARK if urgent else theme.INK, theme.DANGER if urgent else theme.STONE2)
            is_loud = urgent or outlook.command
            style, colour = (theme.SMALL_STRONG, theme.WHITE) if is_loud else (theme.SMALL, theme.STONE6)
            canvas.text(line, rect.center, style, colour, "center", width=rect.w)

    def draw_column(self, canvas: Canvas, column: Rect, outlook: Outlook) -> None:
        state, orders = self.mode.state, self.orders
        hidden = self.travel.hides(state, orders.cursor)
        if self.field:
            cursor = None if hidden else orders.cursor
            fields.draw_field_panels(canvas, column, outlook, cursor, self.field, self.show_field)
            return
        top = cards.draw_cards(canvas, column, outlook, orders.explorer, self.actions.select, self.actions.flare)
        rest = Rect(column.x, top, column.w, column.bottom - top)
        if self.mode.offers_stoke and buttons.can_stoke(outlook.state, orders.explorer):
            rest.height -= _STOKE_HEIGHT + cards.GAP
            rect = Rect(column.x, column.bottom - _STOKE_HEIGHT, column.w, _STOKE_HEIGHT)
            buttons.draw_stoke(
                canvas, rect, outlook.real, orders.explorer, self.actions.pick, lasts=self.mode.banked is not None
            )
        if not hidden and not self.view.playback and inspector.has_subject(outlook, orders):
            inspector.draw_inspector(canvas, rest, outlook, orders, self.mode.level)
        else:
            ledger.draw_ledger(canvas, rest, outlook, is_preview=bool(outlook.command) and not self.view.playback)

    def _draw_top(self, canvas: Canvas, room: Rect, outlook: Outlook) -> None:
        field, hint, menu = widgets.columns(Rect(room.right - 270, room.y + 2, 270, 32), 3, 4)
        toggle, style = partial(self.show_field, None if self.field else FieldKey("walk")), theme.SMALL_STRONG
        tip = "Show each tile's distance and its way downhill."
        button(canvas, field, "Field", toggle, key="F3", selected=bool(self.field), tip=tip, style=style, name="field")
        tip = "What would the planner do next?"
        button(canvas, hint, "Hint", self.actions.ask_for_hint, key="H", tip=tip, style=style, name="hint")
        self.draw_menu_button(canvas, menu)
        status = Rect(room.x, room.y, field.x - room.x - 8, room.h)
        if self.mode.state.objective.pays:
            status.width = (
                bars.draw_embers(canvas, status, self.mode.state, self.mode.banked, self.view.fanfare) - room.x - 14
            )
        bars.draw_status(canvas, status, outlook)

    def draw_menu_button(self, canvas: Canvas, rect: Rect) -> None:
        escape = None if self.orders.armed or self.travel.journey else "Esc"
        button(canvas, rect, "Menu", self.actions.open_menu, key=escape, style=theme.SMALL_STRONG, name="menu")

    def draw_undo(self, canvas: Canvas, rect: Rect, tip: str = "") -> None:
        undo = self.actions.undo if self.mode.battle.can_undo else None
        button(canvas, rect, "Undo" if rect.w > 100 else "", undo, key="Z", icon="undo", tip=tip, name="undo")

    def _draw_explore(self, canvas: Canvas, rect: Rect) -> None:
        if self.travel.journey:
            button(canvas, rect, "Stop", self.actions.explore, key="E", icon="boot", selected=True, name="explore")
        elif errands(self.mode.state):
            tip = "Walk the party to each goal in turn, digging on the way, until there is something to decide."
            tip = "" if self.complaint else tip  # it would cover the reason for stopping
            button(canvas, rect, "Explore", self.actions.explore, key="E", icon="boot", tip=tip, name="explore")

    def _draw_actions(self, canvas: Canvas, room: Rect, outlook: Outlook) -> None:
        battle, end = self.mode.battle, Rect(room.right - theme.COLUMN, room.y, theme.COLUMN, room.h)
        is_tight = self.travel.is_allowed  # Explore needs the room, and Undo and Rewind do without their names
        rewind = Rect(0, room.y, 66 if is_tight else 122, room.h).move_to(right=end.x - 12)
        undo = Rect(0, room.y, 66 if is_tight else 108, room.h).move_to(right=rewind.x - 6)
        right = undo.x - 12
        if self.travel.is_allowed:
            self._draw_explore(canvas, Rect(right - 124, room.y, 130, room.h))
            right -= 130
        buttons.draw_abilities(
            canvas, Rect(room.topleft, (right - room.x, room.h)), battle.state, self.orders, self.actions.pick
        )
        self.draw_undo(canvas, undo, "Take back anything from this turn, as often as you like.")
        tip = f"Go back to the start of the last round. {battle.rewinds} left on this floor."
        action = self.actions.rewind if battle.can_rewind else None
        button(canvas, rewind, "" if is_tight else "Rewind", action, key="R", icon="rewind", tip=tip, name="rewind")
        buttons.draw_end_turn(canvas, end, outlook, self.actions.end_turn)
