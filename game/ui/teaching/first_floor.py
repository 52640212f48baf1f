"""The look of the tutorial's last floor: an ordinary battle under one line of advice."""

from pygame import Rect

from game.session.modes.first_floor import FirstFloor
from game.ui.battle.layout import Layout
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.widgets import button
from game.ui.teaching import banner


class FirstFloorLayout(Layout):
    mode: FirstFloor
    headroom = banner.HEIGHT

    def draw(self, canvas: Canvas, outlook: Outlook, walk_out: Action | None) -> None:
        super().draw(canvas, outlook, walk_out)
        strip = Rect(0, theme.BAR, canvas.rect.w - theme.COLUMN - 2 * theme.GAP, self.headroom)
        place = banner.draw_banner(canvas, strip, "" if self.mode.is_over else self.mode.line(self.orders.explorer))
        button(canvas, place, "Skip", self.mode.leave, key="K", name="skip")
