import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from operations.features.checking.cases.document import MAX_BYTES

ROUNDS = Path(__file__).with_name("rounds.json")
CASES = json.loads(ROUNDS.read_text(encoding="utf-8"))
PURGE = {"id": "a", "type": "purge", "habitat": "ape", "cells": ["players"]}


@pytest.fixture
def run(tmp_path):
    def run(command, content):
        file = tmp_path / "cases.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        out = io.StringIO()
        call_command(command, str(file), stdout=out)
        return json.loads(out.getvalue())

    return run


def manage(tmp_path, *arguments, input=None):
    environment = os.environ | {"INSURGENCY_DATA": str(tmp_path / "data")}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    command = [sys.executable, ROUNDS.parents[2] / "manage.py", *arguments]
    return subprocess.run(command, input=input, env=environment, capture_output=True, text=True, timeout=120)


def without_message(answer):
    return {key: value for key, value in answer.items() if key != "message"}


def plan(**changes):
    return {"operations": [PURGE | changes]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_round_resolves_as_expected(run, case):
    [answer] = run("resolve", [case | {"expect": "ignored", "odds": 0, "name": []}])
    assert without_message(answer) == case["expect"]
    assert ("refused" in answer) == (" " in answer.get("message", ""))


@pytest.mark.parametrize("case", [case for case in CASES if "odds" in case], ids=lambda case: case["name"])
def test_a_worked_round_has_the_expected_odds(run, case):
    assert run("odds", [case | {"odds": "ignored"}]) == [case["odds"]]


def test_odds_refuse_an_illegal_plan_as_resolve_does(run):
    illegal = [c for c in CASES if "refused" in c["expect"] and not {"watchers", "dice"} & c.keys()]
    assert len(illegal) == 6
    assert run("odds", illegal) == run("resolve", illegal)


def test_odds_take_no_account_of_unrest_watchers_or_dice(run):
    bare = plan() | {"state": {"tribes": {"ape": {"insurgency": 60}}}}
    watchers = [{"type": "drone-watch", "habitat": "ape"}] * 2
    full = bare | {"unrest": True, "watchers": watchers, "dice": {"unrest/ape": [6]}}
    assert [answer["a"]["dice"] for answer in run("odds", [bare, full])] == [8, 8]


def test_a_mission_without_a_verdict_is_rolled(run):
    [answer] = run("resolve", [plan()])
    assert answer["refused"] == "wrong-dice"
    assert "a/success" in answer["message"]


def test_a_label_that_is_never_rolled_is_ignored_and_so_is_a_roll_of_no_dice(run):
    case = plan(type="assault", habitat="dog") | {"dice": {"a/success": [6], "unrest/dog": [6], "z": []}}
    assert run("resolve", [case]) == run("resolve", [{}])


def test_the_cells_given_are_all_the_cells(run):
    [answer] = run("odds", [plan() | {"state": {"cells": {"Night Owls": "cat"}}}])
    assert answer["refused"] == "unknown-cell"


def test_no_cases_give_an_empty_list(run):
    assert run("resolve", []) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_may_be_saved_in_any_usual_encoding(run, encoding):
    text = json.dumps([plan(id="Bär")], ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert list(run("odds", text.encode(encoding))[0]) == ["Bär"]


MISTAKES = [
    (b" \n", "is empty"),
    (b'[\n{"unrest": True}]', "line 2, column 12"),
    (b"\x81\xff[]", "not text"),
    (b"[" * 200_000, "nested too deeply"),
    (b"[" + b"9" * 5000 + b"]", "thousands of digits"),
    (b'[{"dice": {"a": [1], "a": [2]}}]', "the key 'a' more than once` - at `$[0].dice`"),
    (b'[{"state": {"capacity": NaN}}]', "Expected `int`, got `float` - at `$[0].state.capacity`"),
    ({}, "Expected `array`, got `object`"),
    ([{}, 3], "Expected `object`, got `int` - at `$[1]`"),
    ([{"operation": []}], "unknown field `operation` - at `$[0]`"),
    ([{"\x1b[2J": []}], r"unknown field `\x1b[2J` - at `$[0]`"),
    ([{"unrest": 1}], "Expected `bool`, got `int` - at `$[0].unrest`"),
    ([{"state": None}], "Expected `object`, got `null` - at `$[0].state`"),
    ([{"state": {"capacity": True}}], "Expected `int`, got `bool` - at `$[0].state.capacity`"),
    ([{"state": {"capacity": 101}}], "<= 100 - at `$[0].state.capacity`"),
    ([{"state": {"capacity": "50"}}], "Expected `int`, got `str` - at `$[0].state.capacity`"),
    ([{"state": {"tribes": {"deer": {}}}}], "unknown field `deer` - at `$[0].state.tribes`"),
    ([{"state": {"tribes": {"dog": {"insurgency": 140}}}}], "100 - at `$[0].state.tribes.dog.insurgency`"),
    ([{"state": {"tribes": {"dog": {"population": -1}}}}], ">= 0 - at `$[0].state.tribes.dog.population`"),
    ([{"state": {"cells": {"players": "dog"}}}], "Expected null for `cells.players`"),
    ([{"state": {"cells": {"x-1": None}}}], "bear, badger for `cells.x-1`, got None - at `$[0].state`"),
    ([{"state": {"cells": {"": "dog"}}}], "A cell has no name - at `$[0].state`"),
    ([{"state": {"cells": dict.fromkeys(range(501), "dog")}}], "limit of 500 cells"),
    ([{"state": {"scouted": "dog"}}], "Expected `array`, got `str` - at `$[0].state.scouted`"),
    ([{"state": {"scouted": ["deer"]}}], "bear, badger for `scouted`, got 'deer' - at `$[0].state`"),
    ([{"state": {"abandoned": [["dog"]]}}], "got `array` - at `$[0].state.abandoned[0]`"),
    ([{"operations": [{"id": "a"}]}], "missing required field `type` - at `$[0].operations[0]`"),
    ([{"operations": [PURGE, PURGE]}], "Two `operations` have the id 'a' - at `$[0]`"),
    ([plan(id=1)], "Expected `str`, got `int` - at `$[0].operations[0].id`"),
    ([plan(id="watchers/dog")], 'Expected an `id` without "/"'),
    ([plan(type="patrol")], "for `type`, got 'patrol' - at `$[0].operations[0]`"),
    ([plan(habitat="\x1b[2J")], r"for `habitat`, got '\x1b[2J'"),
    ([plan(cells=[])], "of length >= 1 - at `$[0].operations[0].cells`"),
    ([plan(played=True)], "Expected one of success, failure for `played`"),
    (
        [plan(cells=["badger-1"], played="success")],
        'the cell "players" can be `played` - at `$[0].operations',
    ),
    ([{"watchers": [{"type": "purge", "habitat": "dog"}]}], "got 'purge' - at `$[0].watchers[0]`"),
    ([{"dice": {"a/success": [6, 7]}}], "from 1 to 6 for the `dice` 'a/success' - at `$[0]`"),
    ([{"dice": {"a/capacity": [1.5]}}], "whole numbers from 1 to 6 for the `dice` 'a/capacity'"),
]


@pytest.mark.parametrize("command", ["resolve", "odds"])
@pytest.mark.parametrize(("content", "message"), MISTAKES, ids=[message for _, message in MISTAKES])
def test_a_file_of_another_form_gets_the_place_and_the_cause(run, command, content, message):
    with pytest.raises(CommandError) as error:
        run(command, content)
    assert message in str(error.value)
    assert error.value.returncode == 2


def test_a_file_over_the_limit_is_refused(run):
    with pytest.raises(CommandError, match="limit of 20 MB"):
        run("resolve", b"[]".ljust(MAX_BYTES + 1))


def test_the_shell_command_reads_standard_input_and_creates_no_database(tmp_path):
    done = manage(tmp_path, "resolve", "-", input=json.dumps(CASES))
    assert list(map(without_message, json.loads(done.stdout))) == [case["expect"] for case in CASES]
    assert done.returncode == 0
    assert not list(tmp_path.rglob("*.sqlite*"))


def test_a_missing_file_gives_status_2_and_nothing_on_standard_output(tmp_path):
    done = manage(tmp_path, "odds", tmp_path / "nowhere.json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "nowhere.json cannot be read" in done.stderr
