"""The battle screen: carries out what the player asks, and keeps the forecast and the animation in step with them."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.bots.walk_out import walk_out
from game.content.generation.floors import generate_floor
from game.content.level import Level, start_battle
from game.kernels import Bools
from game.nav import NavigationService
from game.rng import fresh_seed
from game.rules.commands import Act, Command, EndTurn, Refusal
from game.rules.state import FieldKey, State
from game.session.battle import Battle
from game.ui.battle import layout, travel, words
from game.ui.battle.adviser import why_no_advice
from game.ui.battle.board.minimap import Minimap
from game.ui.battle.board.view import BoardView
from game.ui.battle.ending import Ending
from game.ui.battle.hints import Hints
from game.ui.battle.input import take_key, take_pointer
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook, Outlooks
from game.ui.battle.pause import pause
from game.ui.battle.travel import Travel
from game.ui.common.dialogs import Choice, Menu
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_MEMO_BYTES = 2**20  # or, if that is more, room for seven fields of the board
_COMPLAINT_SECONDS = 3


class BattleScreen(Screen):
    help_text: Sequence[tuple[str, str]] = words.HELP
    help_keys: Sequence[tuple[str, str]] = words.KEYS
    takes_bindings = True
    always_travels = False  # even on a small board

    def __init__(
        self, app: App, level: Level, battle: Battle | None = None, *, overlay: bool = False, dark: bool = False
    ) -> None:
        super().__init__(app)
        self.level = level
        self.battle = battle or Battle(start_battle(level, NavigationService(max(_MEMO_BYTES, 32 * len(level.map)))))
        self.orders = Orders()
        self.orders.move_on(self.state)  # a saved battle may be in the middle of a turn
        self.field = FieldKey("walk") if overlay else None  # the one that the overlay shows
        self.travel = Travel(self.state, dark=dark, always=self.always_travels)
        self._outlooks = Outlooks(self.state, self._lit)
        self.view = BoardView(self.outlook, level.scenery, self.travel.fog)
        self.minimap = Minimap(self.view, self.travel.fog)
        if self.travel.is_allowed:
            self.help_keys = (*self.help_keys, *travel.KEYS)
        self.script: deque[Command] = deque()  # to be played one after another
        self.hints = Hints(self.orders, self.view.camera)
        self._way_out: tuple[State, list[Command] | None] = self.state, walk_out(self.state)
        self._complaint = "", 0.0
        self._ending_shown_for: State | None = None

    @property
    def state(self) -> State:
        return self.battle.state

    @property
    def outlook(self) -> Outlook:
        return self._outlooks.current

    @property
    def autoplay(self) -> bool:
        return self.hints.autoplay

    @property
    def _lit(self) -> Bools | None:
        return self.travel.fog.lit if self.travel.fog.dark else None

    @property
    def is_moving(self) -> bool:
        return bool(self.view.is_moving or self.script or self.hints.is_busy or self.travel.journey)

    # What the player can do

    def do(self, command: Command) -> bool:
        if self.state.outcome:  # whatever is tried now brings up the ending, at once
            self._ending_shown_for = None
            self.view.sparks.clear()
            return False
        before, result = self.state, self.battle.do(command)
        if isinstance(result, Refusal):
            self._complain(words.refusal(before, command, result.reason))
            return False
        self.travel.look(self.state)
        self._outlooks.consider(
            before, None if isinstance(command, EndTurn) else command, self._lit
        )  # to animate under
        self.view.play(before, result, self.state, self.app.speaker)
        self._complaint = "", 0
        self.hints.note(command)
        if isinstance(command, EndTurn):
            self.orders.select(next(iter(self.state.explorers()), 0))
        self.orders.move_on(self.state)
        self._follow_explorer()
        return True

    def end_turn(self) -> None:
        """While the last round is still playing this only skips it, so that a double click never costs a turn."""
        playing = self.travel.journey or (self.view.playback and self.view.playback.is_round)
        self.interrupt()
        if playing:
            return
        self._outlooks.consider(self.state, None, self._lit)  # a move that is only pointed at saves nobody
        is_final = not self.state.outcome and not self.battle.rewinds
        if is_final and self.outlook.doomed and (cost := self.cost_of_falls()):
            choices = Choice("Think again", key="Esc"), Choice("End the turn", partial(self.do, EndTurn()), "E")
            self.app.push(Menu(self.app, "End the turn?", choices, f"{words.doom(self.outlook)}. {cost}"))
        else:
            self.do(EndTurn())

    def cost_of_falls(self) -> str:
        """Where a fall outlasts the battle, and no Rewind could take it back, End Turn says this and asks first."""
        return ""

    def undo(self) -> None:
        self.interrupt()
        command = self.battle.undo()
        self.hints.note(None)
        if not isinstance(command, EndTurn):
            self.select(command.explorer)

    def rewind(self) -> None:
        self.interrupt()
        self.battle.rewind()
        self.hints.note(None)
        self.select(self.state.explorers()[0])

    def select(self, explorer: int) -> None:
        self.orders.select(explorer)
        self.app.speaker.play("select", explorer)
        self._follow_explorer()

    def pick(self, key: str) -> None:
        self.interrupt()
        if act := self._on_self(key):
            self.do(act)
        else:
            self.orders.arm(self.state, key)
            self.app.speaker.play("select", 3)

    def confirm(self) -> None:
        self.interrupt()
        if (ally := self.orders.ally_under_cursor(self.state)) is not None:
            self.select(ally)
        elif route := self._route():
            self.travel.set_out(self.state, route[-1])
        elif command := self.orders.command(self.state):
            self.do(command)

    def explore(self) -> None:
        under_way = self.travel.journey
        self.interrupt()
        if not under_way:
            self.orders.armed = None
            self.travel.set_out(self.state)

    def ask_for_hint(self) -> None:
        self.interrupt()
        self.hints.hint_wanted = self._can_be_advised()

    def watch_planner(self) -> None:
        self.hints.autoplay = self._can_be_advised()

    def _can_be_advised(self) -> bool:
        if reason := why_no_advice(self.state, dark=self.travel.fog.dark):
            self._complain(reason)
        return not reason

    def _complain(self, line: str) -> None:
        self._complaint = line, self.app.now + _COMPLAINT_SECONDS
        self.app.speaker.play("refuse")

    def show_field(self, field: FieldKey | None) -> None:
        self.field = field

    # The ways out, which a run replaces with its own

    def leaving_choices(self) -> list[Choice]:
        return [
            Choice("New maze", lambda: self.app.replace(BattleScreen(self.app, generate_floor(fresh_seed()))), "N"),
            Choice("Start this battle again", lambda: self.app.replace(BattleScreen(self.app, self.level)), "A"),
            Choice("Leave", self.app.pop, "Q"),
        ]

    def open_menu(self) -> None:
        self.interrupt()
        pause(self, [Choice("Watch the planner play", self.watch_planner, "P"), *self.leaving_choices()])

    def second_chances(self) -> list[Choice]:
        choices = [Choice("Undo", self.undo, "Z")] if self.battle.can_undo else []
        choices += [Choice("Rewind a round", self.rewind, "R")] if self.battle.can_rewind else []
        return choices if self.state.outcome != "won" else []

    def finish(self) -> None:
        self.app.push(Ending(self.app, self.state, self.second_chances() + self.leaving_choices()))

    def on_key(self, key: str) -> bool:
        return take_key(self, key)

    def on_pointer(self, event: Pointer) -> None:
        take_pointer(self, event)

    def interrupt(self) -> None:
        """Skip the animation, and stop whatever is playing itself."""
        self.view.playback = None
        self.script.clear()
        self.travel.stop()
        self.hints.stop()

    def _route(self) -> list[int]:
        """Where a click would travel."""
        idle = not (self.orders.armed or self.autoplay or self.travel.journey)
        return self.travel.route(self.state, self.orders.explorer, self.orders.cursor) if idle else []

    def explorer_point(self) -> tuple[int, int]:
        tile = self.state.entities.tile[self.orders.explorer]
        return self.state.board.point(tile) if tile else (0, 0)

    def _follow_explorer(self) -> None:
        if self.orders.explorer in self.state.explorers():
            self.view.follow(self.explorer_point())

    def _on_self(self, key: str) -> Act | None:
        """The command for an ability that needs no target."""
        ability = self.state.catalog.abilities.get(key)
        return Act(self.orders.explorer, key, self.explorer_point()) if ability and ability.aim == "self" else None

    # Time and drawing

    def update(self, seconds: float) -> None:
        haste = 3 if self.travel.journey else 2 if self.script and not self.autoplay else 1
        self.view.update(seconds * haste, self.app.settings)
        self.travel.look(self.state)
        if not self.view.playback:
            if self.state.outcome:
                self.interrupt()
            self.hints.advise(self.state, self.script)
            self._travel_on()
        if self.script and not self.view.playback and self.hints.has_shown(self.script[0], self.app.now):
            self.orders.cursor = None
            self.do(self.script.popleft())
        if self.view.playback:
            return
        hovered = self.controls.under_pointer() if self.orders.cursor is None else None
        command = self._on_self(hovered.name) if hovered else self.orders.command(self.state)
        self._outlooks.consider(self.state, command, self._lit)
        self.menace = self._outlooks.at_rest.menace
        self.view.route = self._route()
        if self._way_out[0] is not self.state:
            self._way_out = self.state, walk_out(self.state)
        if self.state.outcome and self._ending_shown_for is not self.state and not self.view.sparks.busy:
            self._ending_shown_for = self.state
            self.finish()

    def _travel_on(self) -> None:
        if self.travel.journey and not self.script:
            commands, halt = self.travel.next_round(self.state)
            self.script.extend(commands)
            if halt:
                self._complaint = halt, self.app.now + 2 * _COMPLAINT_SECONDS

    def subtitle(self) -> str:
        return "" if self.level.seed is None else f"Seed {self.level.seed}"

    def prompt(self) -> str:
        if self.autoplay:
            return "The planner is playing. Click the board to take over."
        if self.travel.journey:
            return "On the way. Click the board, or press Esc, to stop."
        if self.view.route:
            return "The whole party will travel here, round after round, and stop if there is anything to decide."
        return (
            self.hints.prompt(self.state)
            or words.warning(self.outlook, self.orders)
            or words.prompt(self.state, self.orders)
        )

    @property
    def complaint(self) -> str:
        return self._complaint[0] if self.app.now < self._complaint[1] else ""

    @property
    def way_out(self) -> list[Command] | None:
        return self._way_out[1]

    def draw(self, canvas: Canvas) -> None:
        layout.draw_battle(self, canvas)

    def draw_actions(self, canvas: Canvas, room: Rect) -> None:
        layout.draw_actions(self, canvas, room)
