"""A descent's floors: each is carved while the player watches, and then played for points."""

from functools import partial

from pygame import Rect

from game.files import InputError
from game.mazes.generation import GENERATORS, generate_traced
from game.session.descent import Descent, Records
from game.session.stored import Stored
from game.ui.battle import BattleScreen, words
from game.ui.battle.ending import Ending
from game.ui.common.dialogs import Choice
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.widgets import bars, button, shortcut
from game.ui.lab.floor import Floor
from game.ui.lab.show import carving
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

HELP = (
    (
        "The descent.",
        "Open the seals and reach the stairs. Whoever gets out goes on, rested, to a larger maze; whoever falls is "
        "gone. It ends when nobody gets out.",
    ),
    ("Score.", "A floor pays for its length, the rounds to spare and the health that gets out. Kills pay nothing."),
    ("Walking.", "Click a far tile to travel there, or Explore. Both stop when there is something to decide."),
)
_CARVING_SECONDS, _PAUSE_SECONDS = 3.5, 0.5


class Scores:
    """The stored records. Trouble with the file is shown, and play goes on."""

    def __init__(self, app: App) -> None:
        self._app, self._stored = app, Stored("maze-mode", Records)
        if self._stored.trouble:
            app.notify(self._stored.trouble)

    @property
    def records(self) -> Records:
        return self._stored.value

    @property
    def best(self) -> str:
        score, floors = self.records.best_score, self.records.best_floors
        return f"Best: {score:,} points, over {floors} floor{'s' * (floors != 1)}" if score else "No best score yet"

    def write(self, records: Records) -> None:
        try:
            self._stored.store(records)
        except InputError as error:
            self._app.notify(f"Your score could not be stored. {error}")


def open_floor(app: App, descent: Descent, scores: Scores) -> Screen:
    """In the dark nobody watches the carving, which would give the whole map away."""
    scores.write(scores.records.reaching(descent))
    return (MazeFloor if descent.plan.dark else Carving)(app, descent, scores)


class Carving(Screen):
    help_text, help_keys = HELP, (("Space Enter", "Skip the carving"),)

    def __init__(self, app: App, descent: Descent, scores: Scores) -> None:
        super().__init__(app)
        self.descent, self.scores = descent, scores
        board, trace = generate_traced(*descent.maze)
        self.generator = GENERATORS[descent.plan.generator]
        self.floor, self.camera = Floor(carving(board, trace, self.generator)), Camera(board.width, board.height)
        self.floor.seek(0)
        self._seconds = 0.0

    @property
    def is_moving(self) -> bool:
        return True

    @property
    def _share(self) -> float:
        return min(1, self._seconds / _CARVING_SECONDS)

    def enter(self) -> None:
        self.app.replace(MazeFloor(self.app, self.descent, self.scores))

    def update(self, seconds: float) -> None:
        self._seconds += seconds * self.app.settings.animation_speed
        self.floor.seek(int(self.floor.show.reveal * self._share))
        if self._seconds > _CARVING_SECONDS + _PAUSE_SECONDS:
            self.enter()

    def on_pointer(self, event: Pointer) -> None:
        if event.kind == "press":
            self.enter()

    def draw(self, canvas: Canvas) -> None:
        view = canvas.rect.inflate(0, 4 - 2 * theme.BAR)
        canvas.surface.fill(theme.INK)
        self.camera.place(canvas, view)
        self.floor.paint(canvas.surface, self.camera)
        width, height, *_ = self.descent.maze
        _, bottom = bars(canvas, f"Floor {self.descent.depth}", f"{width}×{height} cells")
        title = canvas.text(self.generator.title, bottom.midleft, theme.STRONG, theme.AMBER)
        canvas.text(self.generator.summary, (title.right + 12, bottom.centery), colour=theme.MUTED)
        canvas.fill(Rect(0, view.bottom - 2, canvas.rect.w * self._share, 2), theme.AMBER)
        button(canvas, Rect(bottom.right - 160, bottom.y, 160, bottom.h), "Skip", self.enter, key="Space")
        shortcut(canvas, "Enter", self.enter)


class MazeFloor(BattleScreen):
    help_text = (*words.HELP, *HELP)
    always_travels = True

    def __init__(self, app: App, descent: Descent, scores: Scores) -> None:
        super().__init__(app, descent.level(), dark=descent.plan.dark)
        self.descent, self.scores = descent, scores
        self._best_before = scores.records.best_score

    def subtitle(self) -> str:
        return f"{self.descent.score:,} points"

    def cost_of_falls(self) -> str:
        return "Whoever falls is gone for the rest of the descent."

    def leaving_choices(self) -> list[Choice]:
        return [Choice("Leave" if self.descent.depth == 1 else "Leave; this floor will wait", self.app.pop, "Q")]

    def finish(self) -> None:
        descent, scores, below = self.descent, self.scores, self.descent.after(self.state)
        if below:
            scores.write(scores.records.reaching(below))
            onward = partial(open_floor, self.app, below, scores)
            choices = [Choice(f"Descend to floor {below.depth}", lambda: self.app.replace(onward()), "N")]
            choices += [*self.second_chances(), Choice("Leave, and continue later", self.app.pop, "Q")]
            tally = f"{below.score - descent.score:,} points for this floor, and {below.score:,} in all."
            tally += " A new best!" if below.score > self._best_before > 0 else ""
        else:
            scores.write(scores.records.ending(descent))
            choices = [*self.second_chances(), Choice("End the descent", self.app.pop, "Q")]
            tally = f"The descent ends on floor {descent.depth}, with {descent.score:,} points.\n{scores.best}."
        ending = Ending(self.app, self.state, choices)
        ending.text += f"\n{tally}"
        self.app.push(ending)
