"""The battle screen: carries out what the player asks, and keeps the forecast and the animation in step with them."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

import pygame

from game.bots.walk_out import walk_out
from game.content.level import Level
from game.kernels import Bools
from game.rules.commands import Act, Command, EndTurn, Refusal
from game.rules.state import FieldKey, State
from game.session.choice import Choice
from game.session.modes.mode import Mode
from game.ui.battle import outcomes, travel, words
from game.ui.battle.adviser import why_no_advice
from game.ui.battle.board.view import BoardView
from game.ui.battle.creatures.card import introduce, is_plain, stranger
from game.ui.battle.cursor import CURSOR_KEYS, move_cursor, pan_with_cursor
from game.ui.battle.ending import Ending
from game.ui.battle.flare import flare_button, flare_key, flarer, without_flare
from game.ui.battle.hints import Hints
from game.ui.battle.layout import Actions, Layout
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook, Outlooks
from game.ui.battle.pause import pause
from game.ui.battle.travel import Travel
from game.ui.common.dialogs import Menu
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer
from game.ui.kit.keys import label
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_HALT_SECONDS = 6
_CHORES = attrgetter("forecast"), attrgetter("menaced"), outcomes.rows, outcomes.asides, outcomes.labels


class BattleScreen(Screen):
    """What is at stake, what is kept and where it leads are the mode's. A bare level is a battle by itself."""

    takes_bindings = True

    def __init__(self, app: App, mode: Mode | Level, layout: type[Layout] = Layout, *, overlay: bool = False) -> None:
        super().__init__(app)
        self.mode = mode = mode if isinstance(mode, Mode) else Mode(mode)
        mode.host, self.level, self.battle = self, mode.level, mode.battle
        self.tune = self.level.scenery
        self.orders = Orders()
        self.orders.move_on(self.state)  # a saved battle may be in the middle of a turn
        self.travel = Travel(self.state, mode.fog, always=mode.always_travels)
        self._outlooks = Outlooks(self.state, self._lit)
        self.view = BoardView(self.outlook, self.level.scenery, self.travel.fog)
        self.view.layer.tags_tiles = mode.tags_tiles
        self.hints = Hints(self.orders, self.view.camera, mode.known_turn)
        actions = Actions(
            self.do,
            self.select,
            self.pick,
            self.flare,
            self.end_turn,
            self.undo,
            self.rewind,
            self.explore,
            self.ask_for_hint,
            self.open_menu,
        )
        self.layout = layout(app, mode, self.orders, self.view, self.travel, self.hints, actions)
        self.layout.show_field(FieldKey("walk") if overlay else None)
        self.help_text = (*layout.help_text, *mode.help_text)
        self.help_keys = (*layout.help_keys, *(travel.KEYS if self.travel.is_allowed else ()))
        self.script = deque(mode.script)  # to be played one after another
        self.hints.autoplay = bool(mode.script) or mode.opens_with == "watching"
        self.hints.hint_wanted = mode.opens_with == "hint"
        self._way_out: list[Command] | None = None
        self._settled: State | None = None  # the last that was shown at rest
        self._introduced: State | None = None  # the last whose new creatures were introduced
        self._named: set[str] = set()  # the strangers of this floor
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
        if not self.mode.accept(command):
            self.layout.object_to_command()
            self.app.speaker.play("refuse")
            return False
        if self.mode.is_over:  # whatever is tried now brings up the ending, at once
            self._ending_shown_for = None
            self.view.clear_flourishes()
            return False
        if self.autoplay:
            self.mode.planner_played()
        before, result = self.state, self.battle.do(command)
        if isinstance(result, Refusal):
            self._complain(words.refusal(before, command, result.reason))
            return False
        self.travel.look(self.state)
        planned = None if isinstance(command, EndTurn) else command
        self._outlooks.consider(before, planned, self._lit)  # to animate under
        self.view.play(before, result, self.state, self.app.speaker)
        self.layout.complain("")
        self.hints.note(command)
        if isinstance(command, EndTurn):
            self.orders.select(next(iter(self.state.explorers()), 0))
        self.orders.move_on(self.state)
        self._follow_explorer()
        self.mode.did(command)
        return True

    def end_turn(self) -> None:
        """While the last round is still playing this only skips it, so that a double click never costs a turn."""
        playing = self.travel.journey or (self.view.playback and self.view.playback.is_round)
        self.interrupt()
        if playing:
            return
        self._outlooks.consider(self.state, None, self._lit)  # a move that is only pointed at saves nobody
        if not self.mode.is_over and words.doom(self.outlook) and (cost := self.mode.cost_of_falls(self.outlook)):
            choices = Choice("Think again", key="Esc"), Choice("End the turn", partial(self.do, EndTurn()), "E")
            self.ask("End the turn?", choices, f"{words.doom(self.outlook)}. {cost}")
        else:
            self.do(EndTurn())

    def undo(self) -> None:
        self.interrupt()
        self.view.fanfare.clear()
        command = self.battle.undo()
        self.hints.note(None)
        if not isinstance(command, EndTurn):
            self.select(command.explorer)
        self.mode.undid()

    def rewind(self) -> None:
        self.interrupt()
        self.view.fanfare.clear()
        self.battle.rewind()
        self.hints.note(None)
        self.select(self.state.explorers()[0])
        self.mode.rewound()

    def select(self, explorer: int) -> None:
        self.orders.select(explorer)
        self.layout.complain("")
        self.app.speaker.play("select", explorer)
        self._follow_explorer()

    def pick(self, key: str) -> None:
        self.interrupt()
        if key == flare_key(self.state, self.orders.explorer) and flarer(self.state) is not None:
            self._pass_flare(key)
        elif act := self._on_self(key):
            self.do(act)
        else:
            self.orders.arm(self.state, key)
            self.app.speaker.play("select", 3)

    def flare(self, explorer: int) -> None:
        if key := flare_key(self.state, explorer):
            self.orders.select(explorer)
            self.pick(key)

    def _pass_flare(self, key: str) -> None:
        """Take it back from whoever has it, and give it to the chosen explorer if that is someone else."""
        holder, unflared = flarer(self.state), without_flare(self.battle.turn)
        if unflared is None:
            self._complain(f"What was done since needs that Flare. {label('Z')} undoes it.")
            return
        for _ in range(unflared.undos):
            self.battle.undo()
            self.mode.undid()
        for command in unflared.commands:
            self.battle.do(command)
            self.mode.did(command)
        self.hints.note(None)
        if holder != self.orders.explorer and (act := self._on_self(key)):
            self.do(act)
        else:
            self.app.speaker.play("select")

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
        self.hints.hint_wanted = self.mode.offers_hint() and self._can_be_advised()

    def watch_planner(self) -> None:
        self.hints.autoplay = self._can_be_advised()

    def _can_be_advised(self) -> bool:
        if reason := why_no_advice(self.state, dark=self.travel.fog.dark):
            self._complain(reason)
        return not reason

    def _complain(self, line: str) -> None:
        self.layout.complain(line)
        self.app.speaker.play("refuse")

    # The ways out

    def play(self, build: Callable[[], Mode]) -> None:
        app, layout, overlay = self.app, type(self.layout), bool(self.layout.field)
        app.successor = lambda: BattleScreen(app, build(), layout, overlay=overlay)

    def leave(self) -> None:
        self.app.pop()

    def ask(self, title: str, choices: Sequence[Choice], text: str) -> None:
        self.app.push(Menu(self.app, title, choices, text))

    def open_menu(self) -> None:
        self.interrupt()
        pause(self, self.mode.pause_choices())

    def _show_ending(self) -> None:
        chances = [Choice("Undo", self.undo, "Z")] if self.battle.can_undo else []
        chances += [Choice("Rewind a round", self.rewind, "R")] if self.battle.can_rewind else []
        if verdict := self.mode.verdict():
            choices = self.mode.ending_choices([] if self.state.outcome == "won" else chances)
            self.app.push(Ending(self.app, self.state, choices, verdict))

    def may_close(self) -> bool:
        return self.mode.may_close()

    def close(self) -> None:
        self.mode.close()

    def crash_facts(self) -> dict[str, object]:
        return self.mode.crash_facts()

    # Keys and the pointer on the board. Buttons declare their own keys, in the layout.

    def on_key(self, key: str) -> bool:
        orders, camera, explorer = self.orders, self.view.camera, self.orders.explorer
        if self.layout.take_key(key):
            return True
        if self.travel.journey and key in ("Esc", "Enter", "Tab", *CURSOR_KEYS):
            self.interrupt()
        elif key in CURSOR_KEYS:
            self.view.playback = None  # the forecast that is being asked for shows only on a still board
            move_cursor(self.state, orders, camera, key)
        elif key in ("Tab", "Shift+Tab"):
            orders.select_next(self.state, 1 if key == "Tab" else -1)
            self.select(orders.explorer)
            orders.cursor = None
        elif key == "Enter":
            self.confirm()
            if orders.explorer != explorer:  # so that the arrows start from whoever is now chosen
                orders.cursor = None
        elif key == "Esc" and orders.armed:
            orders.armed = None
        elif key == "Esc":
            self.open_menu()
        elif key.startswith("Shift+") and not camera.shows_all:
            pan_with_cursor(self.state, orders, camera, key)
        else:
            return camera.take_key(key)
        return True

    def on_pointer(self, event: Pointer) -> None:
        orders, camera = self.orders, self.view.camera
        camera.take_pointer(event)
        pressed = event.button if event.kind == "press" else None
        if self.autoplay or self.travel.journey:
            if pressed == pygame.BUTTON_LEFT:
                self.interrupt()
                orders.armed = None
            return
        orders.cursor = None if self.controls.under_pointer() else camera.tile_at(event.position)
        if pressed == pygame.BUTTON_LEFT:
            self.confirm()
        elif pressed == pygame.BUTTON_RIGHT:
            orders.armed = None

    def interrupt(self) -> None:
        """Skip the animation, drop the last complaint, and stop whatever is playing itself."""
        self.view.playback = None
        self.layout.complain("")
        self.script.clear()
        self.travel.stop()
        self.hints.stop()

    def _route(self) -> list[int]:
        """Where a click would travel."""
        idle = not (self.orders.armed or self.autoplay or self.travel.journey)
        return self.travel.route(self.state, self.orders.explorer, self.orders.cursor) if idle else []

    def _follow_explorer(self) -> None:
        if self.orders.explorer in self.state.explorers():
            self.view.follow(self.orders.explorer_point(self.state))

    def _on_self(self, key: str) -> Act | None:
        """The command for an ability that needs no target."""
        ability = self.state.catalog.abilities.get(key)
        here = self.orders.explorer_point(self.state)
        return Act(self.orders.explorer, key, here) if ability and ability.aim == "self" else None

    def _offered_by(self, control: str) -> Act | None:
        """What a button would do, if that can be previewed."""
        state = self.state
        for explorer in state.explorers():
            if control == flare_button(explorer) and (key := flare_key(state, explorer)):
                return Act(explorer, key, state.board.point(state.entities.tile[explorer]))
        return self._on_self(control)

    # Time and drawing

    def update(self, seconds: float) -> None:
        self.layout.update(seconds)
        haste = 3 if self.travel.journey else 2 if self.script and not self.autoplay else 1
        self.view.update(seconds * haste, self.app.settings)
        self.travel.look(self.state)
        if not self.view.playback:
            if self.mode.is_over:
                self.interrupt()
            self.hints.advise(self.state, self.script)
            self._travel_on()
        if self.script and not self.view.playback and self.hints.has_shown(self.script[0], self.app.now):
            self.orders.cursor = None
            self.do(self.script.popleft())
        if self.view.playback:
            self._outlooks.prepare(self.state, self._lit, _CHORES)
            return
        hovered = self.controls.under_pointer() if self.orders.cursor is None else None
        command = self._offered_by(hovered.name) if hovered else self.orders.command(self.state)
        self._outlooks.consider(self.state, command, self._lit, self._start_of(command))
        self.menace = self._outlooks.at_rest.menace
        self.view.route = self._route()
        if self._settled is not self.state:
            self._settled, self._way_out = self.state, walk_out(self.state)
        if self._introduced is not self.state and not (self.view.lingers or self.script):
            if self.mode.introduces_creatures and not self.mode.is_over:
                self._introduce()
            self._introduced = self.state
        if self.mode.is_over and self._ending_shown_for is not self.state and not self.view.lingers:
            self._ending_shown_for = self.state
            self._show_ending()

    def _introduce(self) -> None:
        """With a card or, for a plain creature on a floor that has had one, with a line until the next command."""
        is_mid_turn = self._introduced and self._introduced.round == self.state.round
        creature = "" if is_mid_turn and self._named else stranger(self.app, self.state, self._named)
        self.layout.news = ""
        if creature and self._named and is_plain(kind := self.state.catalog.kinds[creature]):
            self.layout.news = f"New: {kind.name}. {kind.text}"
            self.app.profile.meet([creature])
        elif creature:
            introduce(self.app, creature, self.state.catalog)
        self._named |= {creature} - {""}

    def _start_of(self, command: Command | None) -> State | None:
        """A Flare that someone else has would be taken from them first."""
        if not isinstance(command, Act) or flarer(self.state) in (None, command.explorer):
            return None
        unflared = command.ability == flare_key(self.state, command.explorer) and without_flare(self.battle.turn)
        return unflared.state if unflared else None

    def _travel_on(self) -> None:
        if self.travel.journey and not self.script:
            commands, halt = self.travel.next_round(self.state)
            self.script.extend(commands)
            if halt:
                self.layout.complain(halt, _HALT_SECONDS)

    @property
    def cursor_square(self) -> pygame.Rect | None:
        return self.view.camera.square(self.orders.cursor or self.orders.explorer_point(self.state))

    def place_of_tip(self, control: Control) -> pygame.Rect:
        """The bottom bar's go over their buttons, clear of the prompt."""
        end = self.controls.find("end turn")
        return control.rect.move(0, -30) if end and control.rect.top >= end.rect.top else control.rect

    def prompt(self) -> str:
        return self.layout.prompt(self.outlook)

    def draw(self, canvas: Canvas) -> None:
        way_out = None if self.script else self._way_out
        self.layout.draw(canvas, self.outlook, partial(self.script.extend, way_out) if way_out else None)
