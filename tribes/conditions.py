"""The conditions of key events and endings in words. The form's choices use the same words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from insurgency.rules.ruleset import Clause, Measure

from .names import Names


def measure_words(measure: Measure, tribe: str | None, names: Names) -> str:
    words = {
        "insurgency": _("Insurgency of the %(tribe)s tribe"),
        "any-insurgency": _("Insurgency of any tribe"),
        "every-insurgency": _("Insurgency of every tribe"),
        "in-revolt": _("Tribes in revolt at once"),
        "population": _("Population of all tribes together"),
        "cells": _("Cells of the %(tribe)s tribe"),
        "all-cells": _("Cells of all tribes together"),
        "rounds-alone": _("Rounds in a row with no cell in any tribe"),
        "capacity": _("Capacity"),
        "capacity-share": _("Capacity in percent of full"),
        "round": _("Round"),
    }
    return words[measure] % {"tribe": names.tribe(tribe or "")}


def clause_words(clause: Clause, names: Names) -> str:
    words = (
        _("%(measure)s: at least %(value)s")
        if clause.comparison == "at-least"
        else _("%(measure)s: at most %(value)s")
    )
    return words % {"measure": measure_words(clause.measure, clause.tribe, names), "value": clause.value}


def condition_words(condition: Iterable[Clause], names: Names) -> str:
    return "; ".join(clause_words(clause, names) for clause in condition)
