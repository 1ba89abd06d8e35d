"""Arrays, YAML, coordinates and symbols. What is particular to images is in test_images.py."""

import io
import json
import runpy
import struct
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse
import yaml
from PIL import Image

import toyshift

from support import ROOT, refusal

REPORTED = ROOT / "tests" / "command" / "inputs" / "reported"
OPEN = REPORTED.parent / "open"
PROGRAMS = [
    pytest.param(folder, *line.split("\t"), id=line.partition("\t")[0])
    for folder in (OPEN, Path(__file__).parent / "programs")
    for line in (folder / "expected.tsv").read_text().splitlines()
    if line.startswith("python")
]
START = np.array([[1, 0, 1], [0, 0, 0]])
TARGET = np.array([[0, 0, 0], [1, 1, 0]])
CORNER = np.array([[0, 0, 0], [0, 0, 1]])
YARD = (REPORTED / "yard.yaml").read_text()


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cells(puzzle):
    return [
        m.astype(int).tolist() for m in (puzzle.start, puzzle.target, puzzle.walls, puzzle.either)
    ]


def expected(start=START, target=TARGET, walls=0 * START, either=0 * START):
    return [m.tolist() for m in (start, target, walls, either)]


def picture(board, dark=0, light=255, dtype=np.uint8):
    return Image.fromarray(np.array([dark, light], dtype)[board])


WRITERS = {
    "npy": np.save,
    "bool.npy": lambda name, a: np.save(name, a.astype(bool)),
    "fortran.npy": lambda name, a: np.save(name, np.asfortranarray(a, ">f4")),
    "npz": lambda name, a: np.savez_compressed(name, anything=a),
    "mat": lambda name, a: scipy.io.savemat(name, {"occ": a.astype(bool)}),
    "sparse.mat": lambda name, a: scipy.io.savemat(name, {"a": scipy.sparse.csc_matrix(1.0 * a)}),
    **dict.fromkeys(["png", "bmp", "gif", "tiff", "pgm"], lambda n, a: picture(a).save(n)),
    "pbm": lambda name, a: picture(a).convert("1").save(name),
    "faint.png": lambda name, a: picture(a, 0, 1).save(name),
    "deep.png": lambda name, a: picture(a, 300, 4000, np.uint16).save(name),
    "colour.png": lambda name, a: picture(a, (0, 0, 200), (250, 250, 0)).save(name),
    "txt": lambda name, a: np.savetxt(name, a),
}


@pytest.mark.parametrize("kind", WRITERS)
def test_each_kind_pairs_with_itself_and_with_text(kind):
    for name in (kind, "txt"):
        WRITERS[name](f"s.{name}", START)
        WRITERS[name](f"t.{name}", TARGET)
    for names in ((kind, kind), (kind, "txt"), ("txt", kind)):
        assert cells(toyshift.read(f"s.{names[0]}", Path(f"t.{names[1]}"))) == expected()
    assert toyshift.read_traps(f"s.{kind}").tolist() == (START == 1).tolist()


@pytest.mark.parametrize("kind", [kind for kind in WRITERS if kind != "txt"])
def test_the_command_points_to_python(kind):
    WRITERS[kind](f"s.{kind}", START)
    assert "toyshift.read" in refusal("--start", f"s.{kind}", "--target", "-")


def test_reported_files():
    assert toyshift.read(REPORTED / "yard.yaml").solve().moves == 4
    for kind in ("npy", "png"):
        assert (
            toyshift.read(REPORTED / f"start.{kind}", REPORTED / f"target.{kind}").solve().moves
            == 3
        )


@pytest.mark.parametrize(("folder", "command", "result", "mention"), PROGRAMS)
def test_reported_programs(folder, command, result, mention, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "argv", command.split()[1:])
    if result == "refused":
        with pytest.raises(ValueError) as caught:
            runpy.run_path(sys.argv[0])
        assert mention in str(caught.value).replace(sys.argv[-1], "").lower()
    else:
        runpy.run_path(sys.argv[0])
        assert capsys.readouterr().out.split() == result.split()


def appended(name, *arrays):
    with open(name, "wb") as file:
        for array in arrays:
            np.save(file, array)


def test_arrays_appended_to_one_file_are_a_stack():
    appended("two.npy", START, TARGET.astype(bool))
    appended("pairs.npy", [START, TARGET], [TARGET, TARGET])
    assert cells(toyshift.read("two.npy")) == expected()
    assert list(map(cells, toyshift.read_batch("pairs.npy"))) == [expected(), expected(TARGET)]


def matlab_object(name):
    """A variable of the class opaque, as MATLAB saves a string, and its unnamed store."""

    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)

    def matrix(kind, *parts):
        return element(14, element(6, struct.pack("<II", kind, 0)) + b"".join(parts))

    numbers = matrix(9, element(5, struct.pack("<ii", 1, 1)), element(1, b""), element(2, b"\0"))
    return matrix(17, *(element(1, text) for text in (name, b"MCOS", b"string")), numbers) + numbers


@pytest.mark.parametrize("compressed", [False, True])
def test_matlab_strings_beside_the_boards(compressed):
    def save(arrays, name):
        scipy.io.savemat("a.mat", arrays, do_compression=compressed)
        data = Path("a.mat").read_bytes()
        Path("a.mat").write_bytes(data[:128] + matlab_object(name) + data[128:])

    save({"start": START, "target": TARGET}, b"note")
    assert cells(toyshift.read("a.mat")) == expected()
    save({"occupied": START, "label": "shot"}, b"note")
    assert cells(toyshift.read("a.mat", "a.mat")) == expected(START, START)
    save({"start": START, "target": TARGET}, b"walls")
    with pytest.raises(ValueError, match="walls has the shape"):
        toyshift.read("a.mat")


@pytest.mark.parametrize("name", ["walls", "Wall", "either", "start"])
def test_an_array_keeps_to_the_role_that_it_is_named_for(name):
    np.savez("a.npz", **{name: START})
    with pytest.raises(ValueError, match="one that is named traps"):
        toyshift.read_traps("a.npz")
    with pytest.raises(ValueError, match="one that is named target"):
        toyshift.read(REPORTED / "start.npy", "a.npz")


@pytest.mark.parametrize(
    "symbols", [{"toy": False, "empty": True}, {"toy": np.False_, "empty": 1}, "toy=0.0,empty=TRUE"]
)
@pytest.mark.parametrize("dtype", [bool, np.float32])
def test_booleans_are_numbers(symbols, dtype):
    np.save("a.npy", np.array([1 - START, 1 - TARGET], dtype))
    assert cells(toyshift.read("a.npy", symbols=symbols)) == expected()


def test_one_array_with_cells_that_may_end_either_way():
    np.save("a.npy", START + 0.5 * TARGET)
    assert cells(toyshift.read("a.npy", symbols={"either": 0.5})) == expected(
        target=0 * START, either=TARGET
    )
    np.savez("b.npz", start=START + 2 * TARGET, target=TARGET)
    with pytest.raises(ValueError, match="these symbols make the whole puzzle"):
        toyshift.read("b.npz", symbols="target=2")
    with pytest.raises(ValueError, match="no file of targets"):
        toyshift.read("a.npy", "a.npy", symbols="target=2")


def test_one_file_holds_the_puzzle():
    np.save("stack.npy", [START, TARGET])
    np.savez("two.npz", START, TARGET)
    np.savez("named.npz", target=TARGET, start=START, walls=CORNER, traps=1 - CORNER, shot=7)
    scipy.io.savemat("named.mat", {"start": START, "target": TARGET, "either": CORNER, "note": "x"})
    np.save("one.npy", 5 * START + 7 * TARGET - CORNER)
    assert cells(toyshift.read("stack.npy")) == cells(toyshift.read("two.npz")) == expected()
    assert cells(toyshift.read("named.npz")) == expected(walls=CORNER)
    assert toyshift.read("named.npz").traps.tolist() == (CORNER == 0).tolist()
    assert cells(toyshift.read("named.mat")) == expected(either=CORNER)
    one = toyshift.read("one.npy", symbols={"toy": 5, "target": 7, "wall": -1})
    assert cells(one) == expected(walls=CORNER)


def test_batches():
    np.save("starts.npy", [START, TARGET, START])
    np.save("target.npy", TARGET)
    np.savetxt("target.txt", TARGET)
    np.save("pairs.npy", [[START, TARGET], [TARGET, TARGET], [START, TARGET]])
    np.savez("named.npz", start=[START, TARGET, START], target=TARGET)
    for files in (
        ["starts.npy", "target.npy"],
        ["starts.npy", "target.txt"],
        ["pairs.npy"],
        ["named.npz"],
    ):
        batch = toyshift.read_batch(*files)
        assert list(map(cells, batch)) == [expected(), expected(TARGET), expected()]
    np.save("channel.npy", START[..., None])
    with pytest.raises(ValueError, match="axis to spare"):
        toyshift.read_batch("channel.npy", "channel.npy")


def test_symbols():
    assert cells(toyshift.parse("●.●\n...\n\n...\n●●W", symbols="toy=●,wall=W")) == expected(
        walls=CORNER
    )
    assert (
        cells(toyshift.parse("a.b\nHH.", symbols={"toy": ["a", "b"], "target": "H"})) == expected()
    )
    picture(START, 255, 0).save("s.png")
    Image.fromarray((255 - 255 * TARGET - 127 * CORNER).astype(np.uint8)).save("t.png")
    levels = {"toy": 0, "empty": 255, "wall": 128}
    assert cells(toyshift.read("s.png", "t.png", symbols=levels)) == expected(walls=CORNER)
    with pytest.raises(ValueError, match="is not NAME=TOKEN"):
        toyshift.read("s.png", "t.png", symbols={"atom": 0})
    with pytest.raises(ValueError, match=r"'X' is not a cell.*symbols="):
        toyshift.parse("X.\n\n.X")


def declared(shape, dtype="|u1"):
    """The header of an array, with none of its data."""
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": dtype, "fortran_order": False, "shape": shape}
    )
    return file.getvalue()


def zipped(name, members):
    with zipfile.ZipFile(name, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, data)


def saved_again(name):
    with open(name, "ab") as file:
        scipy.io.savemat(file, {"a": START}, do_compression=True)


class Trap:
    def __reduce__(self):
        return open, ("unpickled", "w")


@pytest.mark.parametrize(
    ("name", "write", "cause"),
    [
        ("a.npy", lambda n: np.save(n, 255 * START), r"255 at \[0, 0\].*symbols="),
        ("a.npy", lambda n: np.save(n, np.where(START, np.nan, 0)), "nan at"),
        ("a.npy", lambda n: np.save(n, START[0]), "2 axes"),
        ("a.npy", lambda n: np.save(n, START[..., None]), "2 axes"),
        ("a.npy", lambda n: np.save(n, START.T), r"\(3, 2\), but target has \(2, 3\)"),
        ("a.npy", lambda n: np.save(n, np.array([[Trap()]])), "numbers, not object"),
        ("a.npy", lambda n: Path(n).write_bytes(declared((10**6, 10**6))), "1 to 16777216 cells"),
        ("a.npy", lambda n: Path(n).write_bytes(declared((2, 3))), ""),
        ("a.npy", lambda n: appended(n, START, START, START), "read_batch reads several"),
        ("a.npy", lambda n: appended(n, START, START.T), r"array 2 has the shape \(3, 2\)"),
        ("a.npy", lambda n: Path(n).write_bytes(declared((1, 1)) + b"\1 and more"), "magic"),
        ("a.mat", lambda n: [saved_again(n) for _ in range(2)], "2 arrays named a"),
        ("a.npz", lambda n: zipped(n, {"a.npy": declared((5000, 5000))}), "1 to 16777216 cells"),
        ("a.npz", lambda n: np.savez(n, a=START, b=START), r"holds a \(2, 3\), b \(2, 3\)"),
        ("a.npz", lambda n: np.savez(n, target=START), "one that is named start"),
        ("a.npz", lambda n: np.savez(n, start=START, wall=CORNER), "wall is shaped like a board"),
        ("a.npz", lambda n: np.savez(n, start=START, walls=START), "a toy stands on a wall"),
        ("a.npz", lambda n: Path(n).write_bytes(b"PK\3\4 cut off"), "cannot be read"),
        ("a.xlsx", lambda n: zipped(n, {"sheet.xml": ""}), "as CSV"),
        ("a.mat", lambda n: scipy.io.savemat(n, {"a": np.array([["x"]], object)}), "class cell"),
        (
            "a.mat",
            lambda n: Path(n).write_bytes(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM"),
            "-v7",
        ),
        ("a.png", lambda n: Image.fromarray(np.uint8([[0, 9, 255]])).save(n), "3 levels of grey"),
        ("a.png", lambda n: picture(START, 1, 1).save(n), "light or dark"),
        ("a.png", lambda n: picture(START, (0, 0, 0, 0), (0, 0, 0, 255)).save(n), "transparent"),
        ("a.png", lambda n: picture(START, (255, 0, 0), (76, 76, 76)).save(n), "equally light"),
        ("a.pbm", lambda n: Path(n).write_bytes(b"P4 5000 5000 "), "1 to 16777216 cells"),
        ("a.pbm", lambda n: Path(n).write_bytes(b"P4 10000 10000 "), "1 to 16777216 cells"),
        ("a.pbm", lambda n: Path(n).write_bytes(b"P4 900000 900000 "), "past the limit"),
        (
            "a.tiff",
            lambda n: picture(START).save(n, save_all=True, append_images=[picture(START)]),
            "2 frames",
        ),
        (
            "a.map",
            lambda n: Path(n).write_text("type octile\nheight 1\nwidth 1\nmap\nT"),
            "read_scenario",
        ),
    ],
)
def test_refusals(name, write, cause):
    write(name)
    np.save("t.npy", TARGET)
    with pytest.raises(ValueError, match=f"^{name}.*{cause}"):
        toyshift.read(name, "t.npy")
    assert not Path("unpickled").exists()


@pytest.mark.parametrize(("level", "toys"), [(0, 0), (255, 6)])
def test_an_image_of_one_value(level, toys):
    picture(START, level, level).save("a.png")
    assert toyshift.read("a.png", "a.png").start.sum() == toys


@pytest.mark.parametrize(
    ("module", "file", "command"),
    [
        ("PIL.Image", "start.png", "pillow"),
        ("yaml", "yard.yaml", "pyyaml"),
        ("scipy.io", "", "scipy"),
    ],
)
def test_a_missing_library_is_named(monkeypatch, module, file, command):
    scipy.io.savemat("a.mat", {"a": START})
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=f"pip install {command}$"):
        toyshift.read(REPORTED / file if file else "a.mat")


def test_yaml_is_the_scenario():
    scenario = toyshift.read_scenario(REPORTED / "yard.map", REPORTED / "yard.scen")
    Path("tuples.yaml").write_text(YARD.replace("- [", "- !!python/tuple ["))
    Path("flow.YML").write_text(yaml.dump(yaml.safe_load(YARD), default_flow_style=True))
    Path("json.yaml").write_text(json.dumps(yaml.safe_load(YARD.replace("[3, 2]", "[3.0, 2.0]"))))
    Path("notes.yaml").write_text(f"description: a yard\ndynamic_obstacles: {{}}\n{YARD}")
    for puzzle in map(
        toyshift.read,
        [REPORTED / "yard.yaml", "tuples.yaml", "flow.YML", "json.yaml", "notes.yaml"],
    ):
        assert cells(puzzle) == cells(scenario)
        assert puzzle.order.tolist() == scenario.order.tolist()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[4, 3]", "[40000, 30000]", "1 to 16777216 cells"),
        ("[4, 3]", "4", r"dimensions must be \[x, y\]"),
        ("[4, 3]", "!!python/object/apply:os.getpid []", "cannot be read"),
        ("[4, 3]", "[4, 3", "cannot be read"),
        pytest.param("[4, 3]", 100_000 * "[", "cannot be read", id="nested"),
        ("goal: [3, 2]", "potentialGoals: [[3, 2]]", r"agents\[1\] has goals of its own"),
        ("goal: [3, 2]", "", r"agents\[0\] has no goal"),
        ("obstacles:", "obstacle:", "the map has obstacle, which could change the answer"),
        ("name: r2", "radius: 2", r"agents\[1\] has radius"),
        ("agents:", "  obstacles: []\nagents:", "line 6 repeats the key obstacles"),
        ("[3, 2]", "[3.5, 2]", "whole numbers"),
        ("[3, 2]", "[2, 3]", "off a board"),
        ("[3, 2]", "[2, 0]", "repeats"),
        ("[0, 0]", "[1, 1]", "a toy stands on a wall"),
    ],
)
def test_bad_yaml(old, new, cause):
    Path("a.yaml").write_text(YARD.replace(old, new))
    with pytest.raises(ValueError, match=f"^a.yaml: .*{cause}"):
        toyshift.read("a.yaml")


@pytest.mark.parametrize(
    ("goals", "moves"), [([[4, 0]], 3), ([[4, 0], [3, 0]], 6), ([[4, 0], [3, 0], [2, 0]], 4)]
)
def test_goals_that_all_agents_share(goals, moves):
    agents = [{"start": [x, 0], "potentialGoals": goals[:: 1 - 2 * x]} for x in (0, 1)]
    Path("a.yml").write_text(yaml.dump({"map": {"dimensions": [5, 1]}, "agents": agents}))
    assert toyshift.read("a.yml").solve().moves == moves


def test_yaml_takes_no_second_file():
    with pytest.raises(ValueError, match=r"yard\.yaml: YAML holds a whole puzzle"):
        toyshift.read(REPORTED / "start.npy", REPORTED / "yard.yaml")


def test_coordinates():
    puzzle = toyshift.from_coordinates((2, 3), [(0, 2), (0, 0)], {(1, 0), (1, 1)}, walls=[(1, 2)])
    assert cells(puzzle) == expected(walls=CORNER)
    assert puzzle.order.tolist() == [[0, 2], [0, 0]]
    assert puzzle.solve().moves == 3
    assert toyshift.from_coordinates((1.0, 3.0), [(0.0, 2.0)], [(0, 0)]).solve().moves == 2
    assert toyshift.solve([[1, 0]], [[0, 1]], order=[(0.0, 0.0)]).moves == 1
    assert toyshift.from_coordinates((1, 1), [], []).solve().moves == 0
    for start, cause in [
        ([(0, -1)], "off a board"),
        ([(0.5, 0)], "whole numbers"),
        ([(np.inf, 0)], "whole numbers"),
        ([(2.0, 0.0)], "row 2, column 0, which is off"),
        ([0, 1], "whole"),
        ([(0, 1), (1,)], "whole"),
        (2 * [(0, 1)], r"start\[1\] repeats"),
    ]:
        with pytest.raises(ValueError, match=cause):
            toyshift.from_coordinates((2, 3), start, [])


def test_a_stack_that_could_have_its_boards_last():
    np.save("last.npy", np.stack([START, TARGET], -1))
    with pytest.raises(ValueError, match="either might number the boards"):
        toyshift.read("last.npy")


def test_traps():
    Path("p").write_text("100\n\n0??\n\n010\n\n001\n")
    Path("one").write_text("100\n\n0??\n")
    Path("mask").write_text("101")
    assert toyshift.read("one", traps="mask").solve().moves == 2
    assert toyshift.read("one", traps=[[1, 0, 1]]).solve().moves == 2
    with pytest.raises(ValueError, match=r"p: puzzle 2: a toy .* no trap \(row 0, column 1"):
        toyshift.read_batch("p", traps="mask")
    with pytest.raises(ValueError, match="the boards are 3x4, but the traps are 1x3"):
        toyshift.read(REPORTED / "yard.yaml", traps="mask")


def test_a_scenario_for_another_map_warns():
    with pytest.warns(UserWarning, match="other-map.scen:2: .*shed.map") as caught:
        toyshift.read_scenario(REPORTED / "yard.map", REPORTED / "other-map.scen")
    assert [warning.filename for warning in caught] == [__file__]


def test_rubble():
    assert 100 < toyshift.generate("scatter", 32, rubble=20).walls.sum() < 400
    with pytest.raises(ValueError, match="rubble must be from 0 to 100"):
        toyshift.generate(rubble=101)
