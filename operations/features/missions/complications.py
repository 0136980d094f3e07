"""A complication tells of a snag, the locals, the helpers and the machines.

Its lines are chosen by an operation's effects and not by its name, so they suit house rules too.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from insurgency.rules import Band, OperationType, WatcherOperationType

from .words import twists

# A line that a complication has used rests for this many rounds.
REST = 10


class Helper(NamedTuple):
    name: str
    tribe: str
    at_home: bool
    # The cell is doomed if its danger dice have destroyed it, which only the GM knows yet.
    doomed: bool


class Twist(NamedTuple):
    title: str
    words: str


class Setup(NamedTuple):
    """A setup holds all that one round's complication follows from."""

    number: int
    operation: OperationType
    band: Band
    helpers: Sequence[Helper]
    watchers: WatcherOperationType | None
    knows_watchers: bool
    # This is true if the Watchers are broken, and the table chose to play on.
    afterwards: bool = False


def complication(setup: Setup, recent: Sequence[Setup] = ()) -> list[Twist]:
    """Choose the best-fitting line for each part, or a general one if a `recent` mission had that line.

    The general lines take turns by the round's number, so they cannot return too soon either.
    """
    helpers = setup.helpers
    general = (
        twists.VIOLENT_SNAGS if setup.operation.hurts_watchers else twists.QUIET_SNAGS,
        twists.ANY_LOCALS,
        twists.HELPED if helpers else twists.ALONE,
        twists.WRECKS if setup.afterwards else twists.ANY_MACHINES,
    )
    unfit = [*recent, setup] if setup.afterwards else recent
    # The line about a doomed helper is never replaced, since the GM must hear of every loss.
    resting = {line for each in unfit for line in _best_lines(each)} - {str(twists.HELP["doomed"])}
    lines = [
        str(spare[setup.number % len(spare)]) if best in resting else best
        for best, spare in zip(_best_lines(setup), general, strict=True)
    ]
    if helpers:
        helper = min(helpers, key=lambda helper: helper.at_home)
        doomed = get_text_list([each.name for each in helpers if each.doomed], _("and"))
        lines[2] %= {"cell": helper.name, "tribe": helper.tribe, "cells": doomed}
    machines = _("The wrecks") if setup.afterwards else _("The Watchers")
    titles = (_("The snag"), _("The locals"), _("The helpers"), machines)
    return [Twist(*each) for each in zip(titles, lines, strict=True)]


def _best_lines(setup: Setup) -> list[str]:
    snags = twists.SNAGS[_kind(setup.operation)]
    return [
        str(snags[setup.number % len(snags)]),
        str(twists.LOCALS[max(-2, min(setup.band.dice, 2)) + 2]),
        str(twists.HELP[_help(setup.helpers)]),
        str(twists.MACHINES[_threat(setup.watchers) if setup.knows_watchers else "unknown"]),
    ]


def _moves(operation: OperationType | WatcherOperationType, value: str) -> float:
    return sum(3.5 * e.roll.dice + e.roll.bonus for e in operation.effects if e.value == value)


def _kind(operation: OperationType) -> str:
    stirs, hurts = _moves(operation, "insurgency") > 0, operation.hurts_watchers
    kinds = {
        "recruits": operation.recruits,
        "scouts": operation.scouts,
        "disinforms": operation.disinforms,
        "purges": _moves(operation, "population") < 0,
        "storms": hurts and operation.danger_dice > 2,
        "strikes": hurts,
        "rallies": stirs and operation.danger_dice > 0,
        "stirs": stirs,
    }
    return next((kind for kind, fits in kinds.items() if fits), "other")


def _threat(operation: WatcherOperationType | None) -> str:
    if operation is None:
        return "none"
    kinds = {
        "raids": operation.raid_dice > 0,
        "takes": _moves(operation, "population") < 0,
        "prowls": operation.danger_dice > 0,
        "watches": operation.success_dice < 0,
        "listens": operation.halves_insurgency,
        "shields": operation.halves_capacity,
        "leaves": operation.abandons_checkpoint,
        "soothes": _moves(operation, "insurgency") < 0,
        "mends": _moves(operation, "capacity") > 0,
    }
    return next((kind for kind, fits in kinds.items() if fits), "other")


def _help(helpers: Sequence[Helper]) -> str:
    if not helpers:
        return "alone"
    if any(helper.doomed for helper in helpers):
        return "doomed"
    return "at home" if all(helper.at_home for helper in helpers) else "stranger"
