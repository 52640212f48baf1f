"""What the battle screen asks of a mode, with the answers for a battle that stands alone."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Literal, NamedTuple, Protocol

from game.content.generation.floors import generate_floor
from game.content.level import Level, start_battle
from game.nav import NavigationService
from game.nav.fog import FogOfWar
from game.rng import fresh_seed
from game.rules.commands import Command
from game.rules.events import Event
from game.rules.forecast import Forecast
from game.rules.state import State
from game.session.battle import Battle
from game.session.choice import Choice

_MEMO_BYTES = 2**20  # or, if that is more, room for seven fields of the board


class Host(Protocol):
    """What a mode can ask of the screen that shows it."""

    def play(self, build: Callable[[], "Mode"]) -> None:
        """Give way to another battle."""

    def leave(self) -> None: ...

    def ask(self, title: str, choices: Sequence[Choice], text: str) -> None: ...

    def watch_planner(self) -> None: ...


class Prospect(Protocol):
    """The command that is being considered, by its events, and then End Turn."""

    events: list[Event]

    @property
    def forecast(self) -> Forecast: ...


class Verdict(NamedTuple):
    title: str
    text: str
    lost: bool


def first_state(level: Level) -> State:
    return start_battle(level, NavigationService(max(_MEMO_BYTES, 32 * len(level.map))))


class Mode:
    host: Host  # from when a screen takes it

    dark = False
    banked: int | None = None  # the embers that a run came to this floor with
    always_travels = False  # even on a small board
    introduces_creatures = False
    offers_stoke = True
    tags_tiles = False  # with what standing there would kill: a help to learners, but it gives the answer away
    help_text: Sequence[tuple[str, str]] = ()  # added to a battle's own
    watching_words = "The planner is playing. Click the board to take over."
    opens_with: Literal["hint", "watching"] | None = None
    script: Sequence[Command] = ()  # played at once, as if by the planner

    def __init__(self, level: Level, battle: Battle | None = None) -> None:
        self.level, self.battle = level, battle or Battle(first_state(level))
        self.assisted = False  # some of it was played for the player, so it sets no record

    @property
    def state(self) -> State:
        return self.battle.state

    @cached_property
    def fog(self) -> FogOfWar:
        return FogOfWar(self.state.board, dark=self.dark)

    @property
    def is_over(self) -> bool:
        return bool(self.state.outcome)

    # What happens, as the screen tells it

    def accept(self, command: Command) -> bool:
        """The player wants this. If it is accepted, the rules have their say."""
        return True

    def planner_played(self) -> None:
        """The command that comes next is not the player's."""
        self.assisted = True

    def did(self, command: Command) -> None:
        """The battle has taken this command."""

    def undid(self) -> None:
        """The battle's last command was taken back."""

    def rewound(self) -> None:
        """The battle went back a round."""

    def may_close(self) -> bool:
        """The window is about to close. False holds it open."""
        return True

    def close(self) -> None:
        """Its screen is gone, perhaps after a crash."""

    # What the player is told

    def subtitle(self) -> str:
        return "" if self.level.seed is None else f"Seed {self.level.seed}"

    def warning(self, prospect: Prospect) -> str:
        """Takes the place of the usual prompt."""
        return ""

    def cost_of_falls(self, prospect: Prospect) -> str:
        """Where a fall or a lost floor outlasts the battle, End Turn says this and asks first."""
        return ""

    def known_turn(self, state: State) -> list[Command] | None:
        """Advice to give in place of the planner's."""
        return None

    def offers_hint(self) -> bool:
        """Asked when the player wants one. A mode that has none says why."""
        return True

    def verdict(self) -> Verdict | None:
        """On a battle that is over; None shows no ending."""
        return verdict_on(self.state)

    def crash_facts(self) -> dict[str, object]:
        return {}

    # Where the player can go

    def ways_out(self) -> list[Choice]:
        return [
            self.leading_to("New maze", lambda: Mode(generate_floor(fresh_seed())), "N"),
            self.leading_to("Start this battle again", partial(Mode, self.level), "A"),
            Choice("Leave", self.host.leave, "Q"),
        ]

    def pause_choices(self) -> list[Choice]:
        return [Choice("Watch the planner play", self.host.watch_planner, "P"), *self.ways_out()]

    def ending_choices(self, second_chances: list[Choice]) -> list[Choice]:
        return second_chances + self.ways_out()

    def leading_to(self, label: str, build: Callable[[], "Mode"], key: str | None = None) -> Choice:
        return Choice(label, partial(self.host.play, build), key)


def verdict_on(state: State) -> Verdict:
    when = f"in round {state.round}"
    if state.outcome == "lost":
        return Verdict("Defeat", f"The last light went out {when}.", lost=True)
    everyone = len(state.survivors()) == len(state.party)
    feat = "came through" if state.explorers() else "got out"
    if state.outcome == "won":
        triumph = state.objective.rule.triumph or f"Everyone {feat}"
        return Verdict("Victory", f"{triumph}, {when}.", lost=False)
    text = f"{'The whole party' if everyone else 'Only some of the party'} {feat}, {when}."
    if state.failed:
        return Verdict("The floor is lost", f"{text} {_failure(state)}", lost=True)
    return Verdict("A costly victory", text, lost=False)


def _failure(state: State) -> str:
    others = range(len(state.party), state.entities.count)
    fallen = [state.kind(one) for one in others if state.kind(one).is_friend and state.entities.hp[one] <= 0]
    return f"The {fallen[0].name.lower()} was lost." if fallen else "The job was left undone."
