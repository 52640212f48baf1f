"""Each act is a place, with its own stone and its own scenery in place of the outer walls."""

from game.ui.board.places.cellars import CELLARS
from game.ui.board.places.clockworks import CLOCKWORKS
from game.ui.board.places.ossuary import OSSUARY
from game.ui.board.places.plain import PLAIN

PLACES = {"cellars": CELLARS, "ossuary": OSSUARY, "clockworks": CLOCKWORKS, "plain": PLAIN}
