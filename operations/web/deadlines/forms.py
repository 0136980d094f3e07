from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from insurgency.moments import instants, moment_words, zone_choices, zones
from insurgency.web.forms import EditForm
from operations.events.deadlines import PaceChanged
from operations.features.by_post.deadlines.services import MAX_DAYS
from tribes.models.campaigns import MAX_ROUND

MAX_HOURS = MAX_DAYS * 24


class DeadlineForm(forms.Form):
    """The form turns a day and a time into one instant, which its cleaned data has as `deadline`."""

    round = forms.IntegerField(min_value=1, max_value=MAX_ROUND, widget=forms.HiddenInput)
    # The form carries the zone that its page named, in case the account's zone has changed since.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)
    date = forms.DateField(label=_("Day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(label=_("Time"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    # `which` is asked only for a time that happens twice, when the clocks go back.
    which = forms.CharField(label=_("Which one do you mean?"), required=False, widget=forms.HiddenInput)

    @property
    def time_zone(self) -> ZoneInfo:
        named = self.data.get("zone", "")
        return ZoneInfo(named if named in zones() else timezone.get_current_timezone_name())

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "date" in data and "time" in data:
            wall = datetime.combine(data["date"], data["time"]).replace(second=0, microsecond=0)
            data["deadline"] = self._instant(wall)
        return data

    def _instant(self, wall: datetime) -> datetime:
        try:
            found = instants(wall, self.time_zone)
        except OverflowError:
            raise forms.ValidationError(_("Check the year.")) from None
        about = {"time": f"{wall:%H:%M}", "zone": self.time_zone.key}
        if not found:
            raise forms.ValidationError(
                _("There is no %(time)s on that day in %(zone)s: the clocks go forward. Pick another."),
                params=about,
            )
        if len(found) == 1:
            return found[0]
        choices = {instant.isoformat(): instant for instant in found}
        labels = (_("The first: %(when)s"), _("The second: %(when)s"))
        self.fields["which"].widget = forms.RadioSelect(
            {"class": "choices"},
            choices=[
                (key, label % {"when": moment_words(instant, self.time_zone)})
                for (key, instant), label in zip(choices.items(), labels, strict=True)
            ],
        )
        if (chosen := choices.get(self.cleaned_data.get("which", ""))) is None:
            raise forms.ValidationError(
                _("%(time)s happens twice on that day in %(zone)s: the clocks go back. Choose one below."),
                params=about,
            )
        return chosen


class PaceForm(EditForm):
    deadline_days = forms.MultipleChoiceField(
        label=_("Planning ends every"),
        choices=WEEKDAYS_ABBR.items(),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "chips"}),
    )
    deadline_time = forms.TimeField(
        label=_("On those days at"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    deadline_zone = forms.ChoiceField(label=_("Time zone"), required=False, choices=zone_choices)
    planning_hours = forms.IntegerField(
        label=_("Or after so many hours"),
        min_value=1,
        max_value=MAX_HOURS,
        required=False,
        help_text=_(
            "Counted from the unrest roll: 72 is three days, 168 a week. Leave it empty for no deadline."
        ),
    )
    rolls_unrest_itself = forms.BooleanField(
        label=_("Roll unrest as soon as a round begins"),
        required=False,
        help_text=_("Unless the table rolls it with real dice."),
    )
    keeps_records_itself = forms.BooleanField(
        label=_("Publish the report as soon as everything is rolled"),
        required=False,
        help_text=_("The report goes out with no preview. A played mission still waits for its outcome."),
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("deadline_days") and data.get("planning_hours"):
            self.add_error("planning_hours", _("Choose weekdays or a number of hours, but not both."))
        for name in ("deadline_time", "deadline_zone"):
            if data.get("deadline_days") and not (data.get(name) or name in self.errors):
                self.add_error(name, self.fields[name].error_messages["required"])

    @property
    def pace(self) -> PaceChanged:
        data = self.cleaned_data
        pace = PaceChanged(data["planning_hours"], data["rolls_unrest_itself"], data["keeps_records_itself"])
        if not (days := "".join(sorted(set(data["deadline_days"])))):
            return pace
        at = f"{data['deadline_time']:%H:%M}"
        return replace(pace, deadline_days=days, deadline_time=at, deadline_zone=data["deadline_zone"])
