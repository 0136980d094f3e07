from datetime import timedelta
from typing import Annotated, ClassVar

from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.text import get_text_list
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from msgspec import Meta

from insurgency.moments import moment_words
from tribes.names import Names

from .happening import Happening, Lasting, Moment


class DeadlineChanged(Happening, frozen=True):
    before: Moment | None
    after: Moment | None
    # `host_slept` marks a deadline that was moved to give back the time in which the host was asleep.
    host_slept: bool = False

    def words(self, names: Names) -> str:
        if self.after is None:
            return _("The deadline is lifted.")
        if self.host_slept:
            return _(
                "The host was asleep, so plans could not be sent. "
                "You get that time back: the deadline is now %(when)s."
            ) % {"when": moment_words(self.after)}
        if self.before is None:
            return _("The deadline is set: %(when)s.") % {"when": moment_words(self.after)}
        return _("The deadline is moved from %(before)s to %(after)s.") % {
            "before": moment_words(self.before),
            "after": moment_words(self.after),
        }


class ClockPaused(Lasting, frozen=True):
    # `seconds_left` is the time that was left until the deadline, if there was one.
    seconds_left: Annotated[int, Meta(ge=0, le=100_000_000)] | None = None

    def words(self, names: Names) -> str:
        if self.seconds_left is None:
            return _("The campaign is paused.")
        now = timezone.now()
        left = timeuntil(now + timedelta(seconds=self.seconds_left), now)
        return _("The campaign is paused. Time left for planning: %(time)s.") % {"time": left}


class ClockStarted(Lasting, frozen=True):
    sentence: ClassVar = gettext_lazy("The clock is started, and play goes on.")


class PaceChanged(Lasting, frozen=True):
    planning_hours: int | None
    rolls_unrest_itself: bool
    keeps_records_itself: bool
    deadline_days: Annotated[str, Meta(pattern=r"\A[0-6]{0,7}\Z")] = ""
    deadline_time: str = "20:00"
    deadline_zone: str = "UTC"

    @property
    def timing(self) -> tuple[int | None, str, str, str]:
        return self.planning_hours, self.deadline_days, self.deadline_time, self.deadline_zone

    def words(self, names: Names) -> str:
        length = _("Planning has no set length.")
        if self.deadline_days:
            days = get_text_list([WEEKDAYS[int(day)] for day in self.deadline_days], _("and"))
            about = {"days": days, "time": self.deadline_time, "zone": self.deadline_zone.replace("_", " ")}
            length = _("Planning ends every %(days)s at %(time)s (%(zone)s).") % about
        elif hours := self.planning_hours:
            length = ngettext("Planning lasts %(hours)s hour.", "Planning lasts %(hours)s hours.", hours)
            length %= {"hours": hours}
        unrest = (
            _("Unrest is rolled unasked.") if self.rolls_unrest_itself else _("Unrest waits to be rolled.")
        )
        records = (
            _("The report is published automatically.")
            if self.keeps_records_itself
            else _("The report waits for the GM.")
        )
        return f"{length} {unrest} {records}"
