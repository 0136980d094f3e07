"""A search of the source for whatever writes, so that no service is missing from test_policy.py's table."""

import ast
import inspect
import re
from functools import cache
from importlib import import_module
from itertools import chain
from types import FunctionType

import pytest

from insurgency.paths import ROOT
from tribes.models import Campaign

from .test_policy import SERVICES, UNGUARDED, WITHOUT_A_SEAT, outcome

# These views write to the reader's own account, and to no campaign.
OWN_ACCOUNT = {"welcomed", "tips"}


@cache
def nodes_of(code):
    return list(ast.walk(ast.parse(inspect.getsource(code))))


def is_a_write(node):
    match node:
        case ast.Call(ast.Name("acting" | "play")):
            return True
        case ast.Call(ast.Attribute(ast.Call(ast.Name("vars")), "update")):
            return False
        case ast.Call(ast.Attribute(attr="save" | "update"), args=[]):
            return True
        case ast.Call(ast.Attribute(attr=name)):
            return bool(re.fullmatch(r"create|delete|bulk_\w+|\w+_or_create", name))
    return False


def modules(*packages):
    files = [file for package in packages for file in (ROOT / "operations" / package).rglob("[a-z]*.py")]
    return [import_module(".".join(file.relative_to(ROOT).with_suffix("").parts)) for file in files]


@cache
def functions_named_in(code):
    """Returns the functions that a module or a function names, as `name` or as `module.name`."""
    known, found = vars(inspect.getmodule(code)), []
    for node in nodes_of(code):
        match node:
            case ast.Name(name):
                found.append(known.get(name))
            case ast.Attribute(ast.Name(owner), name) if inspect.ismodule(known.get(owner)):
                found.append(getattr(known[owner], name, None))
    below = ("operations.play", "operations.features", __name__)
    return {each for each in found if type(each) is FunctionType and each.__module__.startswith(below)}


def writes(function, seen=frozenset()):
    others = functions_named_in(function) - seen
    return any(map(is_a_write, nodes_of(function))) or any(writes(each, seen | others) for each in others)


def services_of(*ways_in):
    """Returns a list, since two services may have the same name."""
    found = {each for code in ways_in for each in functions_named_in(code)}
    return sorted(each.__name__ for each in found if writes(each))


def writing_for_themselves(*ways_in):
    functions = (node for code in ways_in for node in nodes_of(code) if isinstance(node, ast.FunctionDef))
    return {each.name for each in functions if any(map(is_a_write, ast.walk(each)))}


def test_every_function_that_writes_for_a_way_in_is_in_the_table():
    listed = [service.__name__ for service in {service for _, _, service, *_ in SERVICES}]
    assert services_of(*modules("web", "api", "bot")) == sorted(chain(listed, *WITHOUT_A_SEAT.values()))


def test_no_way_in_writes_to_a_campaign_without_a_service():
    assert writing_for_themselves(*modules("web", "api", "bot")) == OWN_ACCOUNT
    assert writing_for_themselves(unguarded_rename) == {"unguarded_rename"}


@pytest.mark.parametrize("code", ["rows.update(**new)", "rows.update(\n a=1)", "row.save(force_insert=True)"])
def test_a_write_is_noticed_however_it_is_spelt(code):
    assert is_a_write(ast.parse(code, mode="eval").body)


def unguarded_rename(seat):
    Campaign.objects.filter(pk=seat.campaign_id).update(name="Mine")


def unguarded_service(seat):
    unguarded_rename(seat)


def careless_view(request, viewer):
    unguarded_service(viewer.own_seat)


def test_a_service_that_never_asks_the_policy_is_found_and_fails(table):
    assert services_of(careless_view) == ["unguarded_service"]
    assert outcome(table, table.gm, unguarded_service) == UNGUARDED
