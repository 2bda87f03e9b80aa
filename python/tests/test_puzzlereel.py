"""Runs against the installed wheel."""

import base64
import io
import itertools
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import puzzlereel
import pytest
from PIL import Image

STATES = [[[1, 2], [0, 3]], [[1, 2], [3, 0]], [[1, 0], [3, 2]]]
ANSWER = {
    "puzzle": "boards",
    "boards": 3,
    "rows": 2,
    "columns": 2,
    "layout": "grid",
    "motion": "slide",
    "warnings": [],
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")


def test_it_is_the_installed_package():
    assert Path(puzzlereel.__file__).is_relative_to(sys.prefix)
    assert Path(puzzlereel.__file__).with_name("py.typed").exists()


@pytest.mark.parametrize(
    "form",
    [
        lambda board: board,
        np.array,
        lambda board: [np.array(row) for row in board],
        lambda board: tuple(map(tuple, board)),
        lambda board: ["".join(map(str, row)) for row in board],
        lambda board: "\n".join(" ".join(map(str, row)) for row in board),
        lambda board: {"board": board, "caption": "Step"},
    ],
)
def test_boards_in_any_form_make_a_film(form):
    film = puzzlereel.boards(map(form, STATES), Path("a.gif"), title="-A*", size=200, no_loop=True)
    assert film.answer == {**ANSWER, "files": ["a.gif"]}
    with Image.open("a.gif") as gif:
        assert gif.width == 200 and gif.n_frames > 10 and "loop" not in gif.info


def test_a_keyword_of_python_takes_an_underscore():
    puzzlereel.run("compass", from_=2, to=3, hold=0, size=64, output="%d.png")
    assert len(list(Path().glob("*.png"))) == 0.8 * 25 + 1


def test_a_path_takes_pairs_squares_and_numbers():
    expected = {"puzzle": "path", "length": 3, "x_diam": 2, "y_diam": 2, "warnings": []}
    for points in [
        [(0, 0), (1, 2), (2, 0)],
        np.array([[0, 0], [1, 2], [2, 0]]),
        ["a1", "b3", "c1"],
    ]:
        assert puzzlereel.path(points).answer == expected
    assert puzzlereel.path(np.array([1, 2, 3]), board="spiral").answer["length"] == 3


def test_without_a_file_a_notebook_shows_the_player():
    film = puzzlereel.run("knight", 1, 2, title='"><b>')
    assert film.answer["length"] == 2016 and "files" not in film.answer
    frame = film._repr_html_()
    assert frame.startswith('<iframe srcdoc="&lt;!doctype') and frame.count("<") == 2
    assert list(Path().iterdir()) == []


def test_no_solution_is_an_answer_and_bad_input_an_error():
    assert puzzlereel.run("rush-hour", ".../AA#/...").answer["solvable"] is False
    assert len(puzzlereel.run("knight", 1, "2-4", type="data").answers) == 3
    with pytest.raises(puzzlereel.Error, match="two sides") as raised:
        puzzlereel.run("knight", 1)
    assert raised.value.status == 2
    with pytest.raises(puzzlereel.Error, match="blurple"):
        puzzlereel.boards(itertools.cycle(STATES), background="blurple")


def test_a_solver_that_fails_leaves_no_half_film():
    def solver():
        yield from STATES * 5000
        raise KeyError

    with pytest.raises(KeyError):
        puzzlereel.boards(solver(), "a.gif")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("dtype", ["float16", ">f4", "float64", "longdouble"])
def test_arrays_keep_their_values_and_masks(dtype):
    def simulate():
        state = np.ma.masked_array(np.zeros((2, 2), dtype), [[0, 0], [0, 1]])
        for step in range(3):
            state[0, 1] = step + 0.5
            yield state

    assert puzzlereel.boards(simulate(), "a.csv").answer["layout"] == "heatmap"
    rows = Path("a.csv").read_text().splitlines()[1:]
    assert rows == ["0,1,1,0", "0,1,2,0.5", "0,2,1,0", "0,2,2,NaN", "1,1,2,1.5", "2,1,2,2.5"]


def test_a_legend_may_be_a_dict_and_warnings_are_raised():
    with pytest.warns(UserWarning, match="which no cell holds"):
        film = puzzlereel.boards(STATES, "a.svg", legend={1: "gold:one", "z": "red"})
    assert film.warnings == ["--legend names 'z', which no cell holds"]
    assert 'aria-label="one"' in Path("a.svg").read_text()


def test_a_path_takes_a_list_of_tours():
    tour = np.array([[0, 0], [4, 3], [4, 0], [0, 3]])
    assert puzzlereel.path([tour, tour[[0, 2, 1, 3]]]).answer["paths"] == 2


@pytest.mark.parametrize("output", [None, "a.gif", "a.html", "a.pdf"])
def test_a_notebook_gets_an_image_for_every_result(output):
    bundle = puzzlereel.boards(STATES, output)._repr_mimebundle_(include=None)
    data = bundle["image/gif" if output == "a.gif" else "image/png"]
    assert Image.open(io.BytesIO(base64.b64decode(data))).height == 720
    assert ("text/html" in bundle) == (output != "a.pdf")


def test_a_range_needs_no_output_and_an_error_can_be_pickled():
    assert len(puzzlereel.run("knight", 1, "2-4").answers) == 3
    error = pickle.loads(pickle.dumps(puzzlereel.Error("bad", 2)))
    assert (str(error), error.status) == ("bad", 2)


def test_the_program_is_found_in_the_layout_of_a_target_directory():
    shutil.copytree(Path(puzzlereel.__file__).parent, "target/puzzlereel")
    Path("target/bin").mkdir()
    shutil.copy(puzzlereel._find_program(), "target/bin")
    script = "import puzzlereel; print(puzzlereel.run('knight').answer['length'])"
    environment = {**os.environ, "PYTHONPATH": "target"}
    command = [sys.executable, "-S", "-c", script]
    assert subprocess.check_output(command, env=environment, text=True) == "2016\n"
