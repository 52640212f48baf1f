from game.mouse.wall_map import WallMap


def test_the_border_starts_known():
    assert WallMap(3, 2).cells.tolist() == [[0x33, 0x22, 0x66], [0x99, 0x88, 0xCC]]


def test_a_wall_is_recorded_on_both_sides_and_the_first_reading_stands():
    known = WallMap(4, 4)
    known.record((1, 1), 0, True)
    known.record((1, 1), 1, False)
    known.record((1, 2), 2, False)
    known.record((2, 1), 3, True)
    assert (known.cells[1, 1], known.cells[2, 1], known.cells[1, 2]) == (128 + 8 + 64, 32 + 2, 16)


def test_the_first_flood_takes_unknown_walls_as_open():
    known, goal = WallMap(5, 5), ((2, 4),)
    assert known.flood(goal)[0].tolist() == [6, 5, 4, 5, 6]
    assert known.flood(goal, certain=True)[0, 0] == -1


def test_a_route_is_proven_when_both_floods_agree():
    known, goal = WallMap(2, 2), ((1, 0),)
    for cell, direction in ((0, 0), 0), ((0, 1), 1), ((1, 1), 2):
        known.record(cell, direction, False)
    assert known.proven_length((0, 0), goal) is None
    known.record((0, 0), 1, True)
    assert known.proven_length((0, 0), goal) == 3
