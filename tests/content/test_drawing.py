import pytest

from game.content.files.level_file import parse_level
from game.files import InputError
from tests.content.samples import document

ROOM = "######\n#@.h.#\n#.#r.#\n######\n"
OPEN = "hhhr\n.#..\n@...\nrr.h\n"


def read(text):
    return parse_level(document(text))[0]


@pytest.mark.parametrize("clean", [ROOM, OPEN])
@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \t\n\n"),
        lambda text: text.upper(),
        lambda text: "".join(f"\t{line}\n" for line in text.split()),
        lambda text: f"My first room\n=============\n\n{text}\nMade on 3.1.2027, at home.\n",
        lambda text: f"# Room 1\n# Two ways in.\n{text}",
        lambda text: f"```\n{text}```",
        lambda text: f"Barrows\n{text}",
    ],
)
def test_a_drawing_reads_the_same_however_it_was_typed(clean, retype):
    assert read(retype(clean)).map == clean


def test_a_title_made_of_map_letters_is_not_a_row_of_a_walled_map():
    assert read(f"Barrow\n{ROOM}").map == ROOM


def test_spaces_are_floor_in_a_drawing_with_no_dots():
    assert read(ROOM.replace(".", " ")).map == ROOM


def test_outside_the_drawing_is_wall():
    assert read(" ###\n#.@..#\nhh.\n").map == "######\n#.@..#\nhh.###\n"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Title\n\n  ####\n  #@?#\n  ####\n", "line 4, column 5"),
        (OPEN.replace("rr.h", "r?.h"), "line 4, column 2"),
        ("####\n#. #\n####\n", "line 2, column 3"),
        ("  ####\n\t\t\t#@.#\n  ####\n", "line 2"),
        ("\n\n", "line 1"),
    ],
)
def test_a_slip_is_an_error_and_never_a_dropped_row(text, place):
    with pytest.raises(InputError, match=f"sample.txt, {place}:|sample.txt, {place},"):
        read(text)


def test_a_drawing_is_a_skirmish_or_a_walk_to_the_stairs():
    fight, walk = read(ROOM), read("@..>")
    assert (fight.objective, fight.flood, fight.rounds, fight.name) == ("clear", None, None, "sample")
    assert walk.objective == "escape"
