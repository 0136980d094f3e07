from datetime import datetime
from typing import Annotated, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Meta

from insurgency.moments import moment_words
from tribes.names import Names

from .happening import Happening

Instant = Annotated[datetime, Meta(tz=True)]


class DeadlineChanged(Happening, frozen=True):
    kind: ClassVar = "deadline-changed"
    before: Instant | None
    after: Instant | None

    def words(self, names: Names) -> str:
        if self.after is None:
            return _("The deadline is lifted.")
        if self.before is None:
            return _("The deadline is set: %(when)s.") % {"when": moment_words(self.after)}
        return _("The deadline is moved from %(before)s to %(after)s.") % {
            "before": moment_words(self.before),
            "after": moment_words(self.after),
        }


class ClockStarted(Happening, frozen=True):
    kind: ClassVar = "clock-started"
    undoable: ClassVar = False

    def words(self, names: Names) -> str:
        return _("The clock is started, and play goes on.")


class PaceChanged(Happening, frozen=True):
    kind: ClassVar = "pace-changed"
    undoable: ClassVar = False
    planning_hours: int | None
    rolls_unrest_itself: bool
    keeps_records_itself: bool

    def words(self, names: Names) -> str:
        length = _("Planning has no set length.")
        if hours := self.planning_hours:
            length = ngettext("Planning lasts %(hours)s hour.", "Planning lasts %(hours)s hours.", hours)
            length %= {"hours": hours}
        unrest = (
            _("Unrest is rolled unasked.") if self.rolls_unrest_itself else _("Unrest waits to be rolled.")
        )
        records = (
            _("The records are kept unasked.")
            if self.keeps_records_itself
            else _("The records wait for the GM.")
        )
        return f"{length} {unrest} {records}"
