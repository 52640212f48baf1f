import shutil
import sys

import pytest
from msgspec.structs import replace

from game.files import InputError
from game.session.mouse.build import Build
from game.session.mouse.saved import SavedMice, SavedMouse
from tests.mouse.programs import assert_gone, eventually


def test_two_windows_keep_each_others_mice_and_fields():
    one, other = SavedMice(), SavedMice()
    first = one.add(SavedMouse("Hex"))
    assert other.add(SavedMouse("hex")).name == "hex 2"
    one.change(first, lambda mouse: replace(mouse, build="make"))
    other.change(first, lambda mouse: replace(mouse, run="./hex"))
    assert SavedMice().mice == (SavedMouse("Hex", "", "make", "./hex"), SavedMouse("hex 2"))
    one.remove(first)
    other.change(first, lambda mouse: replace(mouse, name="Back"))
    assert [mouse.name for mouse in SavedMice().mice] == ["hex 2", "Back"]


@pytest.mark.parametrize("name", ["", "Smart", "OTHER"])
def test_a_name_must_be_its_own(name):
    saved = SavedMice()
    saved.add(SavedMouse("other"))
    with pytest.raises(InputError):
        saved.change(saved.add(SavedMouse("mine")), lambda mouse: replace(mouse, name=name))
    assert [mouse.name for mouse in SavedMice().mice] == ["other", "mine"]


def test_a_folder_suggests_commands_but_never_replaces_them(tmp_path):
    (tmp_path / "Main.c").touch()
    assert SavedMouse("new").in_folder(tmp_path).run == "./mouse"
    assert SavedMouse("old", run="./a.out").in_folder(tmp_path) == SavedMouse("old", str(tmp_path), "", "./a.out")


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs a C compiler")
def test_a_build_keeps_what_the_compiler_says(tmp_path):
    (tmp_path / "main.c").write_text("int main(void) { return missing; }\n")
    build = Build(SavedMouse("c").in_folder(tmp_path))
    assert not build.wait() and "exit code 1" in build.verdict
    assert any("main.c:1" in line and "missing" in line for line in build.log.lines())


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_stopping_a_build_ends_what_it_started():
    build = Build(SavedMouse("slow", build="sleep 99 & echo $!; wait"))
    eventually(build.log.lines)
    build.stop()
    assert build.verdict == "The build was stopped."
    assert_gone(*build.log.lines())


@pytest.mark.skipif(sys.platform != "linux", reason="only there may a name be any bytes")
def test_a_folder_whose_name_is_not_text_is_refused(tmp_path):
    (folder := tmp_path / "caf\udce9").mkdir()
    with pytest.raises(InputError, match="not UTF-8"):
        SavedMice().add(SavedMouse("new").in_folder(folder))
