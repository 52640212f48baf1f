"""A lesson of the tutorial: which line is up, and which commands are taken.

Everything is judged by its outcome. A command is taken if the lesson can still be finished after it, so there is no
way to get stuck and nothing to undo; and the line follows from the board as it stands, so it is never out of date.
"""

from collections.abc import Callable, Iterator
from functools import partial

from game.rules.commands import Act, Command, EndTurn, Move, Refusal, apply, legal_acts, legal_moves, perform
from game.rules.events import Hurt
from game.rules.snapshot import digest
from game.rules.state import State
from game.session.battle import Battle
from game.session.choice import Choice
from game.session.modes.mode import Mode
from game.session.profile import Profile
from game.session.scripts import Turn, lessons


class Tutorial(Mode):
    """`then` runs once the tutorial is finished or skipped, and its screen has gone."""

    tags_tiles = True

    def __init__(self, number: int, profile: Profile, then: Callable[[], object] | None = None) -> None:
        self.number, self.lesson, self.profile, self.then = number, lessons()[number], profile, then
        super().__init__(self.lesson.level, Battle(self.lesson.start(), rewinds=0))
        self.offers_stoke = any("stoke" in turn.taught for turn in self.lesson.turns)
        self.intro = list(self.turn.intro)  # the lines that are still to be read
        self.has_missed = False  # in this turn
        self.refused: Command | None = None  # the last that was
        self._ways: dict[str, list[Command] | None] = {}

    @property
    def turn(self) -> Turn:
        return self.lesson.turns[min(self.state.round, len(self.lesson.turns)) - 1]

    # What would finish the lesson

    def known_turn(self, state: State) -> list[Command] | None:
        """Commands that finish the lesson from here, if any do."""
        if (position := digest(state)) not in self._ways:
            self._ways[position] = [] if state.outcome else self._search(state)
        return self._ways[position]

    def _search(self, state: State) -> list[Command] | None:
        for command in self._options(state):
            if (rest := self._way_after(state, command)) is not None:
                return [command, *rest]
        return None

    def _options(self, state: State) -> Iterator[Command]:
        """The stored solution is tried early, since it is the tidiest. No ability is tried that it does not use."""
        turn = self.lesson.turns[state.round - 1]
        solution, taught = turn.solution, turn.taught
        acts = [act for explorer in state.explorers() for act in legal_acts(state, explorer) if act.ability in taught]
        moves = [move for explorer in state.explorers() for move in legal_moves(state, explorer)]
        yield EndTurn()
        yield from (command for command in solution if command in (*moves, *acts))
        yield from acts
        yield from moves

    def _way_after(self, state: State, command: Command) -> list[Command] | None:
        turn, after = self.lesson.turns[state.round - 1], state.copy()
        events = perform(after, command)
        hurts = (event for event in events if isinstance(event, Hurt) and after.kind(event.entity).is_friend)
        if sum(hurt.amount for hurt in hurts) > turn.harm:
            return None
        is_judged = isinstance(command, EndTurn) or after.outcome
        if is_judged and (after.embers < turn.embers or after.creature_count() > turn.left):
            return None
        return self.known_turn(after)

    # What the player is told

    @property
    def is_reading(self) -> bool:
        return bool(self.intro) or self.is_over

    @property
    def line(self) -> str:
        if self.is_reading:
            return self.lesson.moral if self.is_over else self.intro[0]
        match next(iter(self.known_turn(self.state) or ()), None):
            case EndTurn():
                return self.turn.ready
            case Act(explorer, ability) if self.battle.can_undo:
                name, what = self.state.setup.party[explorer].name, self.state.catalog.abilities[ability]
                if ability == "stoke":
                    return "They will all die. Now *press Stoke*, above End Turn, to be paid twice over."
                if what.aim == "self":
                    return f"The {name} is not near enough yet. *Press {what.name}* to count 4 steps nearer."
                return f"Now *click it* to {what.name}."
            case Move(explorer) if self.battle.can_undo and "stoke" not in self.turn.taught:
                return f"That is not enough yet. Now *move the {self.state.setup.party[explorer].name}*."
        return self.turn.ask

    def subtitle(self) -> str:
        return f"Lesson {self.number + 1} of {len(lessons())}"

    def verdict(self) -> None:
        """A lesson ends with its last line, and not with the battle."""

    # What the player does

    def read_on(self) -> bool:
        """To the next line, or the next lesson. False if there is neither."""
        if not self.is_over:
            del self.intro[:1]
            return True
        start = self.lesson.start()
        self.profile.meet(map(start.key, start.creatures().tolist()))
        if self.number + 1 == len(lessons()):
            return False
        self.start_lesson(self.number + 1)
        return True

    def accept(self, command: Command) -> bool:
        if isinstance(apply(self.state.copy(), command), Refusal):
            return True  # the rules will say why not
        self.intro.clear()
        if self._way_after(self.state, command) is not None:
            return True
        self.refused = command
        self.has_missed |= not isinstance(command, EndTurn)
        return False

    def did(self, command: Command) -> None:
        if isinstance(command, EndTurn) and not self.is_over:
            self.intro, self.has_missed = list(self.turn.intro), False

    def offers_hint(self) -> bool:
        self.intro.clear()
        return not self.is_over

    def start_lesson(self, number: int) -> None:
        self.host.play(partial(Tutorial, number, self.profile, self.then))

    def leave(self) -> None:
        self.host.leave()
        if self.then:
            self.then()

    def pause_choices(self) -> list[Choice]:
        again = Choice("Start this lesson again", partial(self.start_lesson, self.number), "A")
        return [again, Choice("Skip the tutorial", self.leave, "K")]
