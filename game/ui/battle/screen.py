"""The battle screen: turns input into commands, and lays out the board and the panels."""

from collections import deque
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.bots.walk_out import walk_out
from game.content.floors import generate_floor
from game.content.level import Level, start_battle
from game.kernels import Bools
from game.nav import NavigationService, Point
from game.rng import fresh_seed
from game.rules.commands import Act, Command, EndTurn, Move, Refusal
from game.rules.state import Course, State
from game.session.battle import Battle
from game.ui.app import App
from game.ui.battle import wayfarer, words
from game.ui.battle.adviser import Adviser, why_no_advice
from game.ui.battle.board.minimap import Minimap
from game.ui.battle.board.stage import Stage
from game.ui.battle.ending import Ending
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.battle.panels import bars, cards, debug, inspector, waves
from game.ui.battle.wayfarer import Wayfarer
from game.ui.dialogs import Choice, Help, Menu
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.keys import ARROWS
from game.ui.kit.widgets import button
from game.ui.screen import Screen

_CURSOR_KEYS = ARROWS | dict(zip("WDSA", ARROWS.values(), strict=True))
_MEMO_BYTES = 4 * 2**20  # and on top of that, room for eight fields of the board
_COMPLAINT_SECONDS, _WATCHING_PAUSE = 3, 0.45


def _aim_of(command: Move | Act) -> Point:
    return command.to if isinstance(command, Move) else command.target


class BattleScreen(Screen):
    help_text: Sequence[tuple[str, str]] = words.HELP
    help_keys: Sequence[tuple[str, str]] = words.KEYS
    roams = False  # True allows travel even on a small board

    def __init__(
        self, app: App, level: Level, battle: Battle | None = None, *, overlay: bool = False, dark: bool = False
    ) -> None:
        super().__init__(app)
        self.level = level
        self.battle = battle or Battle(start_battle(level, NavigationService(_MEMO_BYTES + 32 * len(level.map))))
        self.orders = Orders()
        self.field = Course("walk") if overlay else None  # the one that the overlay shows
        self.wayfarer = Wayfarer(self.state, dark=dark, roams=self.roams)
        self.outlook = self._at_rest = Outlook(self.state, None, self._lit)
        self.stage = Stage(self.outlook, level.scenery, self.wayfarer.chart)
        self.minimap = Minimap(self.stage, self.wayfarer.chart)
        if self.wayfarer.roams:
            self.help_keys = (*self.help_keys, *wayfarer.KEYS)
        self.script: deque[Command] = deque()  # to be played one after another
        self.autoplay = False
        self._adviser = Adviser()
        self._due: float | None = None  # when the next scripted command is played
        self._hint_wanted = False
        self._hint: list[Command] = []  # what is left of the planner's turn, while the player follows it
        self._hint_shown = False
        self._considered: tuple[State, Command | None] | None = self.state, None
        self._way_out: tuple[State, list[Command] | None] = self.state, walk_out(self.state)
        self._complaint = "", 0.0
        self._ending_shown_for: State | None = None

    @property
    def state(self) -> State:
        return self.battle.state

    @property
    def _lit(self) -> Bools | None:
        return self.wayfarer.chart.lit if self.wayfarer.chart.dark else None

    @property
    def is_moving(self) -> bool:
        return bool(self.stage.is_moving or self.script or self.autoplay or self.wayfarer.journey or self._hint_wanted)

    # What the player can do

    def do(self, command: Command) -> bool:
        before, result = self.state, self.battle.do(command)
        if isinstance(result, Refusal):
            self._complain(words.refusal(before, command, result.reason))
            return False
        if self.wayfarer.chart.dark:
            self.wayfarer.look(self.state)
            self._considered = None
        self._consider(before, None if isinstance(command, EndTurn) else command)  # the light to animate under
        self.stage.play(before, result, self.state, self.app.speaker)
        self._complaint = "", 0
        self._hint, self._hint_shown = self._hint[1:] if self._hint[:1] == [command] else [], False
        if isinstance(command, EndTurn):
            self.orders.select(next(iter(self.state.explorers()), 0))
        self.orders.move_on(self.state)
        self._follow_explorer()
        return True

    def end_turn(self) -> None:
        """While the last round is still playing this only skips it, so that a double click never costs a turn."""
        playing = self.wayfarer.journey or (self.stage.playback and self.stage.playback.is_round)
        self._interrupt()
        if not playing:
            self.do(EndTurn())

    def undo(self) -> None:
        self._interrupt()
        command, self._hint = self.battle.undo(), []
        if not isinstance(command, EndTurn):
            self.select(command.explorer)

    def rewind(self) -> None:
        self._interrupt()
        self.battle.rewind()
        self._hint = []
        self.select(self.state.explorers()[0])

    def select(self, explorer: int) -> None:
        self.orders.select(explorer)
        self.app.speaker.play("select", explorer)
        self._follow_explorer()

    def pick(self, key: str) -> None:
        self._interrupt()
        if act := self._on_self(key):
            self.do(act)
        else:
            self.orders.arm(self.state, key)
            self.app.speaker.play("select", 3)

    def confirm(self) -> None:
        self._interrupt()
        if (ally := self.orders.ally_under_cursor(self.state)) is not None:
            self.select(ally)
        elif route := self._route():
            self.wayfarer.set_out(self.state, route[-1])
        elif command := self.orders.command(self.state):
            self.do(command)

    def explore(self) -> None:
        under_way = self.wayfarer.journey
        self._interrupt()
        if not under_way:
            self.orders.armed = None
            self.wayfarer.set_out(self.state)

    def ask_for_hint(self) -> None:
        self._interrupt()
        self._hint_wanted = self._can_be_advised()

    def watch_planner(self) -> None:
        self.autoplay = self._can_be_advised()

    def _can_be_advised(self) -> bool:
        if reason := why_no_advice(self.state, dark=self.wayfarer.chart.dark):
            self._complain(reason)
        return not reason

    def _complain(self, line: str) -> None:
        self._complaint = line, self.app.now + _COMPLAINT_SECONDS
        self.app.speaker.play("refuse")

    def show_field(self, field: Course | None) -> None:
        self.field = field

    # The ways out, which a run replaces with its own

    def leaving_choices(self) -> list[Choice]:
        return [
            Choice("New maze", lambda: self.app.replace(BattleScreen(self.app, generate_floor(fresh_seed()))), "N"),
            Choice("Start this battle again", lambda: self.app.replace(BattleScreen(self.app, self.level))),
            Choice("Leave", self.app.pop, "Q"),
        ]

    def open_menu(self) -> None:
        self._interrupt()
        help_page = Choice("How to play", lambda: self.app.push(Help(self.app, self)), "F1")
        watch = Choice("Watch the planner play", self.watch_planner, "P")
        self.app.push(Menu(self.app, "Paused", [Choice("Resume"), help_page, watch, *self.leaving_choices()]))

    def second_chances(self) -> list[Choice]:
        choices = [Choice("Undo", self.undo, "Z")] if self.battle.can_undo else []
        choices += [Choice("Rewind a round", self.rewind, "R")] if self.battle.can_rewind else []
        return choices if self.state.outcome != "won" else []

    def finish(self) -> None:
        self.app.push(Ending(self.app, self.state, self.second_chances() + self.leaving_choices()))

    def close(self) -> None:
        """Its controls refer back to it, so it lingers until the next collection; what is large goes now."""
        self.controls.shown.clear()
        self.stage.release()
        self.state.navigation.clear()

    # Input

    def on_key(self, key: str) -> bool:
        state, orders = self.state, self.orders
        if self.wayfarer.journey and key in ("Esc", "Enter", "Tab", *_CURSOR_KEYS):
            self._interrupt()
        elif key in _CURSOR_KEYS:
            (x, y), (dx, dy) = orders.cursor or self._explorer_point(), _CURSOR_KEYS[key]
            orders.cursor = (x + dx, y + dy) if state.board.contains((x + dx, y + dy)) else (x, y)
            self.stage.camera.reveal(orders.cursor)
        elif key in ("Tab", "Shift+Tab"):
            orders.select_next(state, 1 if key == "Tab" else -1)
            self.select(orders.explorer)
            orders.cursor = None
        elif key == "Enter":
            explorer = orders.explorer
            self.confirm()
            if orders.explorer != explorer:  # so that the arrows start from whoever is next
                orders.cursor = None
        elif key == "Esc" and orders.armed:
            orders.armed = None
        elif key == "Esc":
            self.open_menu()
        elif key.startswith("Shift+") and not self.stage.camera.shows_all:  # the cursor comes along, to travel far
            before = self.stage.camera.centre.copy()
            self.stage.camera.take_key(key)
            shifted = (orders.cursor or self._explorer_point()) + self.stage.camera.centre - before
            point = round(shifted.x), round(shifted.y)
            orders.cursor = point if state.board.contains(point) else None
        else:
            return self.stage.camera.take_key(key)
        return True

    def on_pointer(self, event: Pointer) -> None:
        self.stage.camera.take_pointer(event)
        if self.autoplay or self.wayfarer.journey:
            if event.kind == "press" and event.button == pygame.BUTTON_LEFT:
                self._interrupt()
                self.orders.armed = None
            return
        self.orders.cursor = None if self.controls.under_pointer() else self.stage.camera.tile_at(event.position)
        if event.kind == "press" and event.button == pygame.BUTTON_LEFT:
            self.confirm()
        elif event.kind == "press" and event.button == pygame.BUTTON_RIGHT:
            self.orders.armed = None

    def _interrupt(self) -> None:
        self.stage.playback = None
        self.script.clear()
        self.wayfarer.stop()
        self.autoplay = self._hint_wanted = False

    def _route(self) -> list[int]:
        """Where a click would travel."""
        idle = not (self.orders.armed or self.autoplay or self.wayfarer.journey)
        return self.wayfarer.route(self.state, self.orders.explorer, self.orders.cursor) if idle else []

    def _explorer_point(self) -> tuple[int, int]:
        tile = self.state.entities.tile[self.orders.explorer]
        return self.state.board.point(tile) if tile else (0, 0)

    def _follow_explorer(self) -> None:
        if self.orders.explorer in self.state.explorers():
            self.stage.follow(self._explorer_point())

    def _on_self(self, key: str) -> Act | None:
        """The command for an ability that needs no target."""
        ability = self.state.catalog.abilities.get(key)
        return Act(self.orders.explorer, key, self._explorer_point()) if ability and ability.aim == "self" else None

    # Time and drawing

    def update(self, seconds: float) -> None:
        settings, sparks = self.app.settings, self.stage.sparks
        sparks.shakes, sparks.flashes = settings.shake, settings.flashes
        haste = 3 if self.wayfarer.journey else 2 if self.script and not self.autoplay else 1
        self.stage.update(seconds * haste * settings.animation_speed)
        self.wayfarer.look(self.state)
        if not self.stage.playback:
            self._take_advice()
            self._travel_on()
        if self.script and not self.stage.playback:
            self._follow_script()
        if self.stage.playback:
            return
        hovered = self.controls.under_pointer() if self.orders.cursor is None else None
        self._consider(self.state, self._on_self(hovered.name) if hovered else self.orders.command(self.state))
        self.stage.route = self._route()
        if self._way_out[0] is not self.state:
            self._way_out = self.state, walk_out(self.state)
        if self.state.outcome and self._ending_shown_for is not self.state:
            self._ending_shown_for = self.state
            self.finish()

    def _take_advice(self) -> None:
        if self.state.outcome:
            self._interrupt()
        elif self.autoplay and not self.script:
            self.script.extend(self._adviser.turn_for(self.state) or ())
        elif self._hint_wanted and (turn := self._hint or self._adviser.turn_for(self.state)):
            self._hint, self._hint_wanted, self._hint_shown = turn, False, True
            self._take_up(turn[0])

    def _travel_on(self) -> None:
        if self.wayfarer.journey and not self.script:
            commands, halt = self.wayfarer.next_round(self.state)
            self.script.extend(commands)
            if halt:
                self._complaint = halt, self.app.now + 2 * _COMPLAINT_SECONDS

    def _take_up(self, command: Command) -> None:
        """Get a command ready, as if the player were about to click."""
        if not isinstance(command, EndTurn):
            self.orders.select(command.explorer)
            self.orders.armed = command.ability if isinstance(command, Act) else None
            self.orders.cursor = _aim_of(command)
            self.stage.camera.reveal(_aim_of(command))

    def _follow_script(self) -> None:
        """A watcher gets a moment to see each command's forecast before it is carried out."""
        if self.autoplay and self._due is None:
            self._due, self.orders.cursor = self.app.now + _WATCHING_PAUSE, None
            self._take_up(self.script[0])
        elif self._due is None or self.app.now >= self._due:
            self._due, self.orders.cursor = None, None
            self.do(self.script.popleft())

    def _consider(self, state: State, command: Command | None) -> None:
        if (state, command) == self._considered:
            return
        self._considered = state, command
        if state is not self._at_rest.state or self._lit is not self._at_rest.lit:
            self._at_rest = Outlook(state, None, self._lit)
        self.outlook = self._at_rest.considering(command)
        lost = sum(self._at_rest.damage[explorer] for explorer in state.explorers())
        self.menace = 0 if state.outcome else min(1, state.creature_count() / 30 + lost / 6)

    def draw(self, canvas: Canvas) -> None:
        width, height = canvas.rect.size
        board = Rect(0, theme.BAR, width - theme.COLUMN - 2 * theme.GAP, height - 2 * theme.BAR)
        side = Rect(board.right, board.top, width - board.w + 1, board.h)
        self.stage.draw(canvas, board, self.outlook, self.orders, self.field)
        self.minimap.draw(canvas, board, self.outlook, self._explorer_point())
        self._draw_prompt(canvas, board)
        canvas.fill(side, theme.INK)
        self._draw_column(canvas, Rect(side.x + theme.GAP, side.y + theme.GAP, theme.COLUMN, side.h - 2 * theme.GAP))
        top, bottom = widgets.bars(canvas, self.level.name, self.subtitle(), 130)
        self._draw_top(canvas, top)
        self.draw_actions(canvas, bottom)

    def subtitle(self) -> str:
        return "" if self.level.seed is None else f"Seed {self.level.seed}"

    def prompt(self) -> str:
        if self.autoplay:
            return "The planner is playing. Click the board to take over."
        if self.wayfarer.journey:
            return "On the way. Click the board, or press Esc, to stop."
        if self.stage.route:
            return "The whole party will travel here, round after round, and stop if there is anything to decide."
        if self._hint_wanted:
            return "The planner is thinking."
        if self._hint and self._hint_shown:
            return words.advice(self.state, self._hint)
        return words.prompt(self.state, self.orders)

    def _draw_prompt(self, canvas: Canvas, board: Rect) -> None:
        complaint = self._complaint[0] if self.app.now < self._complaint[1] else ""
        if self.state.outcome or (self.stage.playback and not (self.autoplay or self.wayfarer.journey)):
            return
        if self._hint_shown and self._hint and not isinstance(self._hint[0], EndTurn):
            self.stage.draw_ring(canvas, _aim_of(self._hint[0]))
        if (commands := self._way_out[1]) and not (complaint or self.orders.armed or self.autoplay or self.script):
            rect = Rect(board.centerx - 190, board.bottom - 36, 380, 34)
            leave = partial(self.script.extend, commands)
            button(canvas, rect, "Nothing can stop you now: walk out", leave, key="X", name="Walk out")
        elif line := complaint or self.prompt():
            rect = Rect(0, 0, min(board.w, canvas.measure(line, theme.SMALL) + 24), 24)
            rect.midbottom = board.centerx, board.bottom - 4
            canvas.box(rect, theme.INK, theme.DANGER if complaint else theme.STONE2)
            canvas.text(
                line, rect.center, theme.SMALL, theme.WHITE if complaint else theme.STONE6, "center", width=rect.w
            )

    def _draw_column(self, canvas: Canvas, column: Rect) -> None:
        hidden = self.wayfarer.hides(self.state, self.orders.cursor)
        if self.field:
            cursor = None if hidden else self.orders.cursor
            debug.draw_debug(canvas, column, self.outlook, cursor, self.field, self.show_field)
            return
        top = cards.draw_cards(canvas, column, self.outlook, self.orders.explorer, self.select)
        bottom = column.bottom
        if self.state.setup.waves:
            waves.draw_waves(canvas, Rect(column.x, bottom - waves.HEIGHT, column.w, waves.HEIGHT), self.outlook)
            bottom -= waves.HEIGHT + cards.GAP
        rest = Rect(column.x, top, column.w, bottom - top)
        inspector.draw_inspector(canvas, rest, self.outlook, Orders() if hidden else self.orders, self.level)

    def _draw_top(self, canvas: Canvas, room: Rect) -> None:
        field, hint, menu = widgets.columns(Rect(room.right - 270, room.y + 2, 270, 32), 3, 4)
        toggle, style = partial(self.show_field, None if self.field else Course("walk")), theme.SMALL_STRONG
        tip = "Show each tile's distance and its way downhill."
        button(canvas, field, "Field", toggle, key="F3", selected=bool(self.field), tip=tip, style=style)
        button(canvas, hint, "Hint", self.ask_for_hint, key="H", tip="What would the planner do next?", style=style)
        escape = None if self.orders.armed or self.wayfarer.journey else "Esc"
        button(canvas, menu, "Menu", self.open_menu, key=escape, style=style)
        bars.draw_status(canvas, Rect(room.x, room.y, field.x - room.x - 16, room.h), self.outlook.state)

    def draw_actions(self, canvas: Canvas, room: Rect) -> None:
        battle, end = self.battle, Rect(room.right - theme.COLUMN, room.y, theme.COLUMN, room.h)
        bars.draw_abilities(canvas, room, self.state, self.orders, self.pick)
        if self.wayfarer.roams and all(len(member.abilities) < 4 for member in self.state.setup.party):
            self.wayfarer.draw_button(canvas, Rect(room.x + 486, room.y, 152, room.h), self.state, self.explore)
        undo, rewind = Rect(end.x - 278, room.y, 120, room.h), Rect(end.x - 152, room.y, 140, room.h)
        tip = "Take back anything from this turn, as often as you like."
        button(canvas, undo, "Undo", self.undo if battle.can_undo else None, key="Z", icon="undo", tip=tip)
        tip = f"Go back to the start of the last round. {battle.rewinds} left on this floor."
        button(canvas, rewind, "Rewind", self.rewind if battle.can_rewind else None, key="R", icon="rewind", tip=tip)
        bars.draw_end_turn(canvas, end, self.outlook, self.end_turn)
