from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from insurgency.rules.ruleset import MAX_CAPACITY, MAX_TRIBES
from insurgency.text import decode
from operations.features.setting_up.tribe_tables.grid import MAX_BYTES, Unreadable
from operations.features.setting_up.tribe_tables.judging import TribeTable
from operations.features.setting_up.tribe_tables.markup import LONGEST_FIELD
from operations.features.setting_up.tribe_tables.reading import LastTable, tables_in
from operations.features.setting_up.tribe_tables.roster import (
    TribeFigures,
    cells_trouble,
    name_trouble,
    repeats,
)
from operations.features.setting_up.tribe_tables.values import read_value
from operations.features.setting_up.tribe_tables.words import MEASURES
from operations.web.campaigns.forms import NewCampaignForm
from tribes.models.campaigns import MAX_ROUND


class SourceForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the table"),
        required=False,
        strip=False,
        help_text=_(
            "From a forum post, a chat or a spreadsheet. Text around it does no harm, "
            "and the tables of earlier rounds become history."
        ),
        widget=forms.Textarea(
            {
                "rows": 9,
                "wrap": "off",
                "spellcheck": "false",
                "data-max-bytes": MAX_BYTES,
                "data-too-large": _("This is larger than the limit of 1 MB. Bring only the table."),
            }
        ),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        help_text=_(
            "xlsx, CSV or text, up to 1 MB and 50 tribes. A file is read instead of the pasted text."
        ),
    )

    def read(self) -> list[TribeTable] | None:
        """Return the tables, or None if there are none to show. The form then says why."""
        if not self.is_valid():
            return None
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        try:
            if not file:
                return tables_in(text)
            data = file.read(MAX_BYTES + 1)
            if not text.strip() and len(data) <= MAX_BYTES:
                # A browser forgets the file, so its text is put where it can be corrected.
                self.data = {"text": decode(data) or ""}
            return tables_in(data)
        except Unreadable as trouble:
            self.add_error("file" if file else "text", str(trouble))
            return None


def _figure(label: Any) -> forms.CharField:
    # The input is text, since a number input could not show a wrong value such as "many".
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
    return forms.CharField(label=label, required=False, max_length=LONGEST_FIELD, widget=widget)


class RosterRowForm(forms.Form):
    name = forms.CharField(label=_("Tribe"), required=False)
    population = _figure(_("Population"))
    insurgency = _figure(_("Insurgency"))
    cells = _figure(_("Cells"))
    drop = forms.BooleanField(label=_("Leave out"), required=False)

    tribe: TribeFigures | None = None
    # The name is empty for a row that is blank or left out.
    tribe_name = ""

    def clean(self) -> None:
        typed = dict(self.cleaned_data)
        if typed["drop"] or self.errors or not any(typed.values()):
            return
        self.tribe_name = " ".join(typed["name"].split())
        if trouble := name_trouble(self.tribe_name):
            self.add_error("name", trouble)
        values = []
        for measure in MEASURES:
            try:
                values.append(read_value(measure, typed[measure]))
            except Unreadable as error:
                self.add_error(measure, str(error))
        if not self.errors:
            self.tribe = TribeFigures(self.tribe_name, *values)


class Roster:
    """The roster is the editable table: a form for each tribe, and the problems of the whole list."""

    def __init__(self, drafts: Sequence[Mapping[str, str]]) -> None:
        self.forms = [
            RosterRowForm(
                {f"tribe-{index}-{key}": text for key, text in draft.items()}, prefix=f"tribe-{index}"
            )
            for index, draft in enumerate(drafts)
        ]
        for form in self.forms:
            form.full_clean()
        for index, _first in repeats(form.tribe_name for form in self.forms):
            self.forms[index].add_error("name", gettext("This tribe is in the table already."))
        self.tribes = [form.tribe for form in self.forms if form.tribe]
        self.trouble = cells_trouble(self.tribes)
        if not self.tribes and not any(form.errors for form in self.forms):
            self.trouble = gettext("At least one tribe must be in play.")

    @classmethod
    def posted(cls, data: Mapping[str, Any], one_more: bool = False) -> "Roster":
        drafts = [
            {key: data.get(f"tribe-{index}-{key}", "") for key in RosterRowForm.base_fields}
            for index in range(MAX_TRIBES)
            if f"tribe-{index}-name" in data
        ]
        return cls([*drafts, {}] if one_more and len(drafts) < MAX_TRIBES else drafts)

    @property
    def names(self) -> dict[int, str]:
        return {place: form.tribe.name for place, form in enumerate(self.forms) if form.tribe}

    @property
    def has_room(self) -> bool:
        return len(self.forms) < MAX_TRIBES

    def is_valid(self) -> bool:
        return not self.trouble and not any(form.errors for form in self.forms)


class StartForm(NewCampaignForm):
    round = forms.IntegerField(label=_("Starting round"), min_value=1, max_value=MAX_ROUND, initial=1)
    capacity = forms.IntegerField(
        label=_("Capacity now"),
        min_value=0,
        max_value=MAX_CAPACITY,
        required=False,
        help_text=_("Leave it empty if the Watchers are at full Capacity."),
    )

    # The view sets the tables that the campaign starts from before it validates the form.
    reading: LastTable | None = None

    def clean(self) -> None:
        super().clean()
        last = self.reading.round if self.reading and self.reading.earlier else None
        if last and self.cleaned_data.get("round", last) < last:
            message = gettext("Your tables reach round %(number)s, so the campaign cannot start before that.")
            self.add_error("round", message % {"number": last})
        full = self.cleaned_data.get("full_capacity") or self.usual.watchers.full_capacity
        if "full_capacity" not in self.errors and (self.cleaned_data.get("capacity") or 0) > full:
            message = gettext("Capacity cannot be above full Capacity, which is %(full)s.")
            self.add_error("capacity", message % {"full": full})

    @property
    def names_a_capacity(self) -> bool:
        """If the present Capacity is given, no full one is drawn, since their ratio sets the squads."""
        return super().names_a_capacity or self.cleaned_data.get("capacity") is not None
