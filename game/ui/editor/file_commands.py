"""New, open, save and export, with every question that must be asked before work or a file is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.files import conversion
from game.content.files.boards import levels_folder, read_source
from game.content.files.level_file import write_level
from game.content.level import Level
from game.files import Document, InputError, write_file
from game.rng import fresh_seed
from game.session.editor.workbench import Workbench
from game.ui.common.browser import Browser, ask_to_save, confirm_replacing
from game.ui.common.dialogs import Choice, Menu
from game.ui.common.wall_question import open_or_ask
from game.ui.editor.new_level import NewLevel
from game.ui.kit.controls import Action
from game.ui.shell.app import App

_EXPORTS = (  # (label, format, with the solution)
    ("PNG picture", "png", False),
    ("PNG with the solution", "png", True),
    ("SVG for printing", "svg", False),
    ("SVG with the solution", "svg", True),
    ("Drawing in text", "tiles", False),
    ("Moving AI map", "movingai", False),
    ("Micromouse maze", "contest", False),
)


class FileCommands:
    """`adopt` is given the workbench that is to take this one's place."""

    def __init__(self, app: App, bench: Workbench, adopt: Callable[[Workbench], None]) -> None:
        self.app, self.bench, self.adopt = app, bench, adopt
        self._question: Menu | None = None

    @property
    def folder(self) -> Path:
        return self.bench.path.absolute().parent if self.bench.path else levels_folder()

    def once_safe(self, proceed: Action) -> None:
        """Go ahead now if there is nothing to lose, and otherwise only if the user says so."""
        if not self.bench.unsaved:
            proceed()
            return

        def discard() -> None:
            self.bench.abandon()
            proceed()

        if self.app.screen is self._question:  # the window's close button, pressed again
            self.app.pop()
        answers = (
            Choice("Save", partial(self.save, proceed), "Ctrl+S"),
            Choice("Discard them", discard, "D"),
            Choice("Cancel", key="Esc"),
        )
        self._question = Menu(self.app, "Save your changes?", answers, f"{self.bench.level.name} has unsaved changes.")
        self.app.push(self._question)

    def leave(self) -> None:
        self.once_safe(self.app.pop)

    def _switch_to(self, bench: Workbench) -> None:
        def switch() -> None:
            self.app.close_dialogs()
            # Saving first may have changed the very file that is being opened.
            self.adopt(Workbench.open(bench.path) if bench.path else bench)

        self.once_safe(switch)

    def new(self) -> None:
        def begin(level: Level) -> None:
            self._switch_to(Workbench(level))

        self.app.push(NewLevel(self.app, begin))

    def browse(self) -> None:
        self.app.push(Browser(self.app, "Open", self.folder, self.open))

    def open(self, path: Path) -> None:
        open_or_ask(self.app, lambda wall: self._switch_to(Workbench.open(path, wall)))

    def save(self, then: Action | None = None) -> None:
        if self.bench.path:
            self._save_to(self.bench.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Action | None = None) -> None:
        name = f"{self.bench.file_stem}.toml"
        self.app.push(Browser(self.app, "Save as", self.folder, partial(self._save_to, then=then), name))

    def _save_to(self, path: Path, then: Action | None) -> None:
        def write() -> None:
            self.bench.save(path)
            self.app.close_dialogs()
            listed = path.absolute().parent == levels_folder().absolute()
            self.app.notify(f"Saved {path.name}" + (". It is under Levels on the title screen." if listed else ""))
            if then:
                then()

        rename = (
            []
            if isinstance(self.app.screen, Browser)
            else [Choice("Save under another name", partial(self.save_as, then))]
        )
        confirm_replacing(self.app, self.bench.what_saving_destroys(path), write, *rename)

    def export(self) -> None:
        choices = [Choice(label, partial(self._export, name, solution)) for label, name, solution in _EXPORTS]
        self.app.push(Menu(self.app, "Export", [*choices, Choice("Cancel", key="Esc")]))

    def _export(self, target: str, solution: bool) -> None:
        name = self.bench.file_stem + "-solved" * solution + conversion.FORMATS[target]
        source = read_source(Document(Path(name), write_level(self.bench.level)))
        try:
            data, lost, remarks = conversion.convert(source, target, fresh_seed, solution=solution)
        except InputError as error:
            raise InputError(f"Not exported: {error.cause}.") from None

        notes = [*remarks, f"it leaves out {', '.join(lost)}"] if lost else remarks
        ask_to_save(self.app, "Export", name, lambda path: write_file(path, data), notes)
