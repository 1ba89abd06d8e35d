"""The programs that the tests of the judge compile once."""

import pytest
from judging import PROGRAMS, compile_program


@pytest.fixture(scope="session")
def contestant(pytestconfig, tmp_path_factory):
    compiler = "x86_64-w64-mingw32-gcc" if pytestconfig.getoption("emulator") == "wine" else "cc"
    folder = tmp_path_factory.mktemp("contestant")
    return compile_program([compiler, "-w"], PROGRAMS / "contestant.c", folder)


@pytest.fixture(scope="session")
def student(tmp_path_factory):
    return compile_program(["c++"], PROGRAMS / "student.cpp", tmp_path_factory.mktemp("student"))
