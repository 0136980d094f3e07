import json
import os
import subprocess
import sys

import pytest

from insurgency.paths import ROOT

from .kin import HEAD, SAMPLES


@pytest.fixture
def read_table(tmp_path):
    def run(file, text=None):
        command = [sys.executable, ROOT / "manage.py", "read_table", file]
        environment = os.environ | {"INSURGENCY_DATA": str(tmp_path / "data")}
        return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", env=environment)

    return run


def test_the_reading_is_printed_as_json_with_no_database(read_table, tmp_path):
    done = read_table(SAMPLES / "german-excel.csv")
    assert json.loads(done.stdout)[6] == {"name": "Bären", "population": 80, "insurgency": 10, "cells": 0}
    assert not list(tmp_path.rglob("*.sqlite*"))


def test_every_problem_is_named_and_nothing_is_printed(read_table):
    done = read_table("-", HEAD + "Dog,200,140,0\nApe,,5,0")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Line 2, column 3 (Dog): Insurgency is 140" in done.stderr
    assert "Line 3, column 2 (Ape): Population is missing" in done.stderr


def test_a_missing_file_is_named(read_table):
    done = read_table("nowhere.csv")
    assert done.returncode == 2
    assert "nowhere.csv cannot be read" in done.stderr
