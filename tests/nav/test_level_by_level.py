from game.nav import Board
from game.nav.searches.guided import a_star
from game.nav.searches.request import Options, SearchRequest
from game.nav.trace import Trace, blank_tape
from tests.nav.peers import samples


def test_it_takes_every_step_that_the_heap_does():
    def story(board, start, goal):
        request = SearchRequest(board, board.tile(start), board.tile(goal), Options(), blank_tape())
        path, *figures = a_star(request)
        return None if path is None else path.tolist(), figures, Trace.of(request.tape, board.stride).events.tolist()

    for board, (start, *goals) in samples(60, 30):
        plain, costed = Board(board.passable), Board(board.passable)
        costed.costs = costed.passable  # any costs at all send it to the heap
        for goal in goals[:3]:
            assert story(plain, start, goal) == story(costed, start, goal)
