"""What a page is, and what it may ask of the screen."""

from dataclasses import dataclass, field

from pygame import Rect

from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.transport import Transport
from game.ui.mouse.flooding import Flooding
from game.ui.mouse.maze_view import MazeView
from game.ui.shell.app import App


@dataclass
class Viewing:
    """What every page and maze on the screen shares. It outlasts a run."""

    app: App
    transport: Transport = field(default_factory=Transport)
    page: str = "Runs"
    maze_name: str = ""  # for the names of files
    numbers: bool = True
    best_route: bool = False
    drawing_commands: bool = False
    searches: dict[str, str] = field(default_factory=dict)  # by page
    flooding: Flooding | None = None  # while there is one, the bar drives it and not the mouse
    flood_transport: Transport = field(default_factory=Transport)

    def seek(self, step: int) -> None:
        self.flooding = None
        self.transport.seek(step)


class Page:
    def __init__(self, viewing: Viewing, view: MazeView) -> None:
        self.viewing, self.view, self.lane = viewing, view, view.lane

    def key(self, key: str) -> str | None:
        """In a race, keys belong to the first mouse."""
        return None if self.lane.slot else key

    def draw(self, canvas: Canvas, room: Rect) -> None:
        raise NotImplementedError

    def on_key(self, key: str) -> bool:
        return False

    def on_pointer(self, event: Pointer) -> None:
        """Away from every control."""
