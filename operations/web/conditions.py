"""The fields of a condition, for key events and endings. The rows are fixed, so the form needs no script."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from insurgency.rules.ruleset import (
    MAX_CAPACITY,
    MAX_CELLS,
    MAX_CLAUSES,
    MAX_INSURGENCY,
    MAX_TRIBES,
    MAX_VALLEY_POPULATION,
    Clause,
    Measure,
)
from tribes.conditions import measure_words
from tribes.models.campaigns import MAX_ROUND
from tribes.names import Names

# These are the greatest numbers that make sense for each measure.
_HIGHEST: dict[Measure, int] = {
    "insurgency": MAX_INSURGENCY,
    "any-insurgency": MAX_INSURGENCY,
    "every-insurgency": MAX_INSURGENCY,
    "in-revolt": MAX_TRIBES,
    "population": MAX_VALLEY_POPULATION,
    "cells": MAX_CELLS,
    "all-cells": MAX_CELLS,
    "rounds-alone": MAX_ROUND,
    "capacity": MAX_CAPACITY,
    "capacity-share": 100,
    "round": MAX_ROUND,
}


class Row(NamedTuple):
    fields: list[forms.BoundField]
    open: bool


def choice_key(*parts: str | None) -> str:
    return ":".join(filter(None, parts))


def picker(
    groups: dict[str, list[Any]], words: Callable[..., str], names: Names
) -> Callable[..., forms.Field]:
    """Make fields that offer these groups of tuples, and whose cleaned value is the chosen tuple."""
    by_key = {choice_key(*each): each for group in groups.values() for each in group}
    choices: list[Any] = [("", "—")]
    for label, group in groups.items():
        choices.append((label, [(choice_key(*each), words(*each, names)) for each in group]))
    return partial(forms.TypedChoiceField, choices=choices, coerce=by_key.get, required=False)


def tribes_on_offer(names: Names, named: Iterable[str | None]) -> list[str]:
    """A tribe that was named and has been left out since stays on offer, so that an edit loses nothing."""
    return list(dict.fromkeys([*names.rules.valley, *filter(None, named)]))


class ConditionForm(forms.Form):
    def add_condition(self, names: Names, condition: tuple[Clause, ...]) -> None:
        tribes = tribes_on_offer(names, (clause.tribe for clause in condition))
        measure_field = picker(_measures(tribes), measure_words, names)
        comparisons = [("at-least", _("at least")), ("at-most", _("at most"))]
        for row in range(MAX_CLAUSES):
            self.fields[f"measure{row}"] = measure_field(label=_("And") if row else _("When"))
            self.fields[f"comparison{row}"] = forms.ChoiceField(
                label=_("Comparison"), choices=comparisons, required=False, initial="at-least"
            )
            self.fields[f"value{row}"] = forms.IntegerField(label=_("Number"), min_value=0, required=False)
        for row, clause in enumerate(condition):
            self.initial[f"measure{row}"] = choice_key(clause.measure, clause.tribe)
            self.initial[f"comparison{row}"], self.initial[f"value{row}"] = clause.comparison, clause.value

    @property
    def clause_rows(self) -> list[Row]:
        return self.rows(MAX_CLAUSES, "measure", "comparison", "value")

    def rows(self, count: int, *names: str) -> list[Row]:
        """The rows up to the last one in use are open."""
        rows = [[self[f"{name}{row}"] for name in names] for row in range(count)]
        used = [bool(fields[0].value()) or any(field.errors for field in fields) for fields in rows]
        return [Row(fields, any(used[place:])) for place, fields in enumerate(rows)]

    def read_condition(self) -> tuple[Clause, ...]:
        """Call this from `clean`. It marks the fields that are wrong."""
        condition = tuple(filter(None, map(self._clause, range(MAX_CLAUSES))))
        if not self.clause_rows[0].open:
            self.add_error("measure0", _("Choose what the condition is about."))
        return condition

    def _clause(self, row: int) -> Clause | None:
        chosen, comparison, number = f"measure{row}", f"comparison{row}", f"value{row}"
        if self.errors.keys() & {chosen, comparison, number}:
            return None
        data = self.cleaned_data
        if not data[chosen]:
            if data[number] is not None:
                self.add_error(chosen, _("Choose what this number is about, or clear it."))
            return None
        measure, tribe = data[chosen]
        if data[number] is None or data[number] > _HIGHEST[measure]:
            self.add_error(
                number, _("Enter a number from 0 to %(highest)s.") % {"highest": _HIGHEST[measure]}
            )
            return None
        return Clause(measure, data[comparison] or "at-least", data[number], tribe)


def _measures(tribes: list[str]) -> dict[str, list[tuple[Measure, str | None]]]:
    return {
        _("Campaign"): [("round", None), ("capacity", None), ("capacity-share", None), ("population", None)],
        _("Insurgency"): [
            *(("any-insurgency", None), ("every-insurgency", None), ("in-revolt", None)),
            *(("insurgency", tribe) for tribe in tribes),
        ],
        _("Cells"): [("all-cells", None), ("rounds-alone", None), *(("cells", tribe) for tribe in tribes)],
    }
