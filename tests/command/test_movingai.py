"""Moving AI maps and scenarios."""

import json

import pytest

from support import output, refusal, run

MAP = "type octile\nheight 2\nwidth 4\nmap\n.GSE\n@OT.\n"
AGENTS = "version 1\n0\tmy map.map\t4\t2\t2\t0\t3\t1\t1.5\n0 m 4 2 0 0 1 0 1\n"


@pytest.fixture
def files(tmp_path):
    def write(map_text=MAP, scenario=AGENTS):
        (tmp_path / "m.map").write_text(map_text)
        (tmp_path / "m.scen").write_text(scenario)
        return ["--map", tmp_path / "m.map", "--scen", tmp_path / "m.scen"]

    return write


def test_toys_keep_the_scenarios_order_and_x_is_the_column(files):
    answer = json.loads(output(*files(), "--plan", "paths", "--format", "json"))
    assert answer["toys"] == [[0, 2, 1, 3], [0, 0, 0, 1]]
    assert (
        output(*files(), "--format", "mapf") == "0:(2,0),(0,0),\n1:(3,0),(1,0),\n2:(3,1),(1,0),\n"
    )


def test_agents(files):
    assert output(*files(), "--agents", 1) == "2\n"
    assert "3 agents were asked for, but the scenario has 2" in refusal(*files(), "--agents", 3)


@pytest.mark.parametrize("version", ["version 1\n", ""])
@pytest.mark.parametrize("name", ["m.map", "my maps/m.map"])
@pytest.mark.parametrize("size", ["4 2", "0 0"])
@pytest.mark.parametrize("length", ["", "\t0.0", " 3"])
def test_what_a_scenario_may_leave_out(files, version, name, size, length):
    agents = "".join(f"0\t{name}\t{size}\t{trip}{length}\n" for trip in ("2 0 3 1", "0 0 1 0"))
    done = run(*files(scenario=version + agents))
    assert (done.returncode, done.stdout, done.stderr) == (0, "3\n", "")


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ("\n", "m.scen: this scenario is empty"),
        (MAP, "m.scen:1: expected 9 fields"),
        ("0 m 0 0 2 0 3 1\n0 m 0 0 0 0 1 0 1\n", "m.scen:2: expected 9 fields"),
        ("0 m 0 2 2 0 3 1 2\n", "a map of width 0 and height 2"),
    ],
)
def test_bad_scenarios(files, scenario, cause):
    assert cause in refusal(*files(scenario=scenario))


def test_a_map_may_lack_its_type_and_last_newline(files):
    assert output(*files(MAP.removeprefix("type octile\n").strip())) == "3\n"


@pytest.mark.parametrize(
    ("map_text", "cause"),
    [
        (MAP.replace("O", "X"), "m.map:6:2: 'X' is not a map cell"),
        (MAP.replace("OT", "O"), "m.map:6: this row has 3 cells"),
        (MAP.replace("height 2", "height 3"), "the map has 2 rows, but the height is 3"),
        (MAP + "....\n", "m.map:7: the map has more rows"),
        (MAP.replace("width 4\n", ""), "the width is missing"),
        (MAP.replace("height 2", "height 999999999999"), "past the limit"),
        ("0101\n", "m.map:1:1: expected type, height, width or map"),
    ],
)
def test_bad_maps(files, map_text, cause):
    assert cause in refusal(*files(map_text))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0 m 4 2 0 1 0 0 1", ": the start (x 0, y 1) is on a wall"),
        ("0 m 4 2 1 0 4 0 1", ": the goal (x 4, y 0) is off the map"),
        ("0 m 4 2 0 0 0 0 1", ": the start (x 0, y 0) repeats"),
        ("0 m 4 2 1 0 1 0 1", ": the goal (x 1, y 0) repeats"),
        ("0 m 2 4 1 0 0 0 1", ": this agent is for a map of width 2 and height 4"),
        ("0 m 4 2 1 0 0 0", ": expected 9 fields"),
        ("0 m 4 2 -1 0 0 0 1", ":9: the start x must be a whole number"),
    ],
)
def test_bad_agents(files, line, cause):
    assert f"m.scen:4{cause}" in refusal(*files(scenario=AGENTS + line))


@pytest.mark.parametrize(
    ("name", "warned"),
    [("m.map", False), ("maps/M.MAP", False), ("c:\\x\\m", False), ("mm.map", True), ("n", True)],
)
def test_a_scenario_for_another_map(files, name, warned):
    done = run(*files(scenario=f"version 1\n0 {name} 4 2 0 0 1 0 1\n0 {name} 4 2 1 0 2 0 1\n"))
    assert (done.returncode, done.stdout) == (0, "2\n")
    assert done.stderr.count(f"m.scen:2: warning: this agent is for the map '{name}'") == warned
    assert len(done.stderr.splitlines()) == warned


def test_a_map_from_a_pipe_has_no_name_to_differ(files):
    assert run("--map", "-", *files()[2:], text=MAP).stderr == ""


def test_files_without_their_options(files):
    _, map_file, _, scenario = files(scenario=AGENTS.removeprefix("version 1\n"))
    for arguments in (
        [map_file],
        [scenario],
        [scenario, map_file],
        ["--start", map_file, "--target", scenario],
    ):
        assert "--map FILE.map --scen FILE.scen" in refusal(*arguments)
