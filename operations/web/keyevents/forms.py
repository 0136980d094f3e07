"""One form for a whole key event, with a fixed number of rows so that it needs no script."""

from functools import partial

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insurgency.rules.ruleset import MAX_CAPACITY, MAX_INSURGENCY, MAX_POPULATION
from insurgency.web.forms import EditForm, ProseField
from operations.features.secrets.keyevents.definition import (
    MAX_EFFECTS,
    MAX_TEXT,
    MAX_TITLE,
    Change,
    Consequence,
    KeyEvent,
    Reach,
)
from operations.features.secrets.keyevents.describe import change_words
from operations.web.conditions import ConditionForm, Row, choice_key, picker, tribes_on_offer
from tribes.names import Names

Done = tuple[Change, Reach, str | None]

# These are the greatest changes that make sense, in either direction.
_HIGHEST = {"insurgency": MAX_INSURGENCY, "capacity": MAX_CAPACITY, "population": MAX_POPULATION}

_prose = partial(ProseField, max_length=MAX_TEXT, required=False, widget=forms.Textarea({"rows": 4}))


class KeyEventForm(EditForm, ConditionForm):
    title = forms.CharField(
        label=gettext_lazy("Title"), max_length=MAX_TITLE, help_text=gettext_lazy("Only you see it.")
    )
    note = _prose(
        label=gettext_lazy("Private note"), help_text=gettext_lazy("What you want to be reminded of.")
    )
    public_text = _prose(
        label=gettext_lazy("Public text"),
        help_text=gettext_lazy(
            "Everyone reads this once you fire the event. Leave it empty to tell them nothing."
        ),
    )
    ends_campaign = forms.BooleanField(label=gettext_lazy("Firing it ends the campaign"), required=False)

    def __init__(self, data: QueryDict | None, names: Names, event: KeyEvent | None = None) -> None:
        super().__init__(data, initial=_initial(event) if event else None)
        self.add_condition(names, event.condition if event else ())
        tribes = tribes_on_offer(names, [effect.tribe for effect in event.effects] if event else [])
        change_field = picker(_changes(tribes), change_words, names)
        for row in range(MAX_EFFECTS):
            self.fields[f"change{row}"] = change_field(label=_("Effect"))
            self.fields[f"amount{row}"] = forms.IntegerField(label=_("Change by"), required=False)

    def part_of(self, name: str) -> str:
        if name.startswith(("measure", "comparison", "value")):
            return "condition"
        return "effects" if name.startswith(("change", "amount")) else name

    @property
    def effect_rows(self) -> list[Row]:
        return self.rows(MAX_EFFECTS, "change", "amount")

    def clean(self) -> None:
        condition = self.read_condition()
        asks_any = any(fields[0].value() == "any-insurgency" for fields, _open in self.clause_rows)
        effects = tuple(filter(None, (self._effect(row, asks_any) for row in range(MAX_EFFECTS))))
        if not self.errors:
            data = self.cleaned_data
            self.event = KeyEvent(
                data["title"], condition, data["note"], data["public_text"], effects, data["ends_campaign"]
            )

    def _effect(self, row: int, asks_any: bool) -> Consequence | None:
        chosen, number = f"change{row}", f"amount{row}"
        if self.errors.keys() & {chosen, number}:
            return None
        amount = self.cleaned_data[number] or 0
        if not self.cleaned_data[chosen]:
            if amount:
                self.add_error(chosen, _("Choose what this number is about, or clear it."))
            return None
        change, reach, tribe = self.cleaned_data[chosen]
        if reach == "matched" and not asks_any:
            self.add_error(chosen, _("This effect needs a condition on the Insurgency of any tribe."))
        if change not in _HIGHEST and amount:
            self.add_error(number, _("This effect is for one cell. Clear the number."))
        elif change in _HIGHEST and not 0 < abs(amount) <= _HIGHEST[change]:
            self.add_error(
                number,
                _("Enter a change from −%(highest)s to %(highest)s, other than 0.")
                % {"highest": _HIGHEST[change]},
            )
        return Consequence(change, amount, reach, tribe)


def _changes(tribes: list[str]) -> dict[str, list[Done]]:
    def reaches(change: Change) -> list[Done]:
        named: list[Done] = [(change, "one", tribe) for tribe in tribes]
        return [(change, "every", None), (change, "matched", None), *named]

    return {
        _("The Watchers"): [("capacity", "one", None)],
        _("Insurgency"): reaches("insurgency"),
        _("Population"): reaches("population"),
        _("Cells"): reaches("add-cell") + reaches("destroy-cell"),
    }


def _initial(event: KeyEvent) -> dict[str, object]:
    initial = {name: getattr(event, name) for name in ("title", "note", "public_text", "ends_campaign")}
    for row, effect in enumerate(event.effects):
        initial[f"change{row}"] = choice_key(effect.change, effect.reach, effect.tribe)
        initial[f"amount{row}"] = effect.amount or None
    return initial


class PostponeForm(forms.Form):
    until = forms.IntegerField()
