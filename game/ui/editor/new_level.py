"""What to start a new level from: an empty room, or a generated maze."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.content.files.boards import battle_on, sketch
from game.content.files.level_file import bare_level
from game.content.level import Level, check_battle_size
from game.mazes import GENERATORS, generate
from game.mazes.formats import Grid
from game.mazes.measures import corners
from game.rng import fresh_seed
from game.session.editor.edits import UNTITLED, empty_room
from game.session.editor.workbench import NEW_SIZE
from game.ui.common.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, choices, columns, number_field
from game.ui.shell.app import App

_STARTS = {
    "Empty room": "Four walls, a party and the stairs.",
    "Bare maze": "A generated maze, with an explorer in one corner and the stairs in the other.",
    "Furnished maze": "A generated maze with a party, goals, traps, creatures and waves, for you to change.",
}
_SIDES = 5, 2047


class NewLevel(Dialog):
    help_text = (
        ("Size.", "It counts the outer wall, and can be changed later on the Level tab. A maze's sides are odd."),
        ("Loops.", "The share of a maze's dead ends that are opened, so that there is more than one way round."),
    )

    def __init__(self, app: App, begin: Callable[[Level], None]) -> None:
        super().__init__(app)
        self.begin = begin
        self.start = 0
        self.width, self.height = NEW_SIZE
        self.generator = next(iter(GENERATORS))
        self.braid = 0  # per cent
        self.seed = fresh_seed()
        self.controls.focus = "create"

    def make(self) -> Level:
        if self.start == 0:
            return empty_room(self.width, self.height)
        check_battle_size(self.width | 1, self.height | 1)
        board = generate(self.width // 2, self.height // 2, self.seed, self.generator, self.braid / 100)
        if self.start == 2:
            return replace(battle_on(board, self.seed), name=UNTITLED, seed=None)
        first, last = corners(board)
        return bare_level(sketch(Grid(board, first, (last,))), UNTITLED)

    def draw(self, canvas: Canvas) -> None:
        room, is_maze = self.frame(canvas, (640, 512), "New level"), self.start > 0

        def setter(name: str) -> Callable[[object], None]:
            return partial(setattr, self, name)

        choices(canvas, Rect(room.topleft, (room.w, 36)), list(_STARTS), self.start, setter("start"))
        canvas.text(list(_STARTS.values())[self.start], (room.centerx, room.y + 56), theme.SMALL, theme.MUTED, "center")
        odd = int(is_maze)  # a maze's cells and walls alternate
        fields = [
            ("Width in tiles", "width", self.width | odd, _SIDES, 1 + odd),
            ("Height in tiles", "height", self.height | odd, _SIDES, 1 + odd),
            ("Loops, in %", "braid", self.braid, (0, 100), 10),
            ("Seed", "seed", self.seed, (0, 10**18 - 1), 1),
        ][: 4 if is_maze else 2]
        for (label, name, value, limits, step), rect in zip(
            fields, columns(Rect(room.x, room.y + 102, room.w, 32), 4, 12), strict=False
        ):
            canvas.text(label, (rect.x, rect.y - 12), theme.LABEL, theme.MUTED)
            number_field(canvas, rect, label, value, setter(name), limits, step)
        if is_maze:
            canvas.text("Generator", (room.x, room.y + 158), theme.LABEL, theme.MUTED)
            for place, (key, generator) in enumerate(GENERATORS.items()):
                rect = columns(Rect(room.x, room.y + 170 + place // 3 * 38, room.w, 34), 3, 4)[place % 3]
                choose = partial(setter("generator"), key)
                button(canvas, rect, generator.title, choose, selected=key == self.generator, style=theme.SMALL_STRONG)
            summary = GENERATORS[self.generator].summary
            canvas.text(summary, (room.x, rect.bottom + 20), theme.SMALL, theme.MUTED, width=room.w)
        create, cancel = columns(Rect(room.centerx - 170, room.bottom - 40, 340, 40), 2, 8)
        button(canvas, create, "Create", lambda: self.begin(self.make()), key="Enter", selected=True, name="create")
        button(canvas, cancel, "Cancel", self.app.pop, key="Esc")
