"""Between floors, by mouse, as a bot would choose."""

from game.session.balance import steward
from game.ui.run.between_floors import BetweenFloorsScreen
from game.ui.run.forge import ForgeScreen
from game.ui.run.map import MapScreen


def to_next_floor(window):
    while isinstance(screen := window.screen, BetweenFloorsScreen):
        window.wait(0.5)
        if isinstance(screen, MapScreen):
            stop = steward.way(screen.run, spends=True)
            window.click(f"stop {stop.step + 1} {stop.lane + 1}")
        elif isinstance(screen, ForgeScreen):
            ware = steward.purchase(screen.run)
            window.click("go" if ware is None else f"ware {ware + 1}")
        else:
            window.click("go" if window.find("go") else f"deal {steward.choice(screen.run, spends=True) + 1}")
