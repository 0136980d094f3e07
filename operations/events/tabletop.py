from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tribes.models import RealDice
from tribes.names import Names

from .happening import Happening, Lasting


class RealDiceChosen(Lasting, frozen=True):
    choice: RealDice

    def words(self, names: Names) -> str:
        return {
            RealDice.NONE: _("From now on the app rolls all dice."),
            RealDice.UNREST: _("From now on unrest is rolled by hand, and the app rolls the rest."),
            RealDice.ALL: _("From now on every roll is made by hand."),
        }[self.choice]


class WatchersLocked(Happening, frozen=True):
    sentence: ClassVar = gettext_lazy(
        "The GM locks the Watchers' plan, to take down the players' spoken plan."
    )


class PlanShown(Happening, frozen=True):
    """`by` is the player who agreed. It is blank if the GM had entered the whole plan anyway."""

    people: ClassVar = ("by",)
    by: str = ""

    def words(self, names: Names) -> str:
        if self.by:
            return _("%(name)s lets the GM see and edit the Resistance's plan.") % {"name": self.by}
        return _("The GM can now see and edit the Resistance's plan.")


class SpokenPlanReady(Happening, frozen=True):
    sentence: ClassVar = gettext_lazy("The GM has taken down the plan, and marks the Resistance ready.")


# Undoing the lock takes back the events of these kinds.
LOCK_KINDS = (WatchersLocked.kind, PlanShown.kind, SpokenPlanReady.kind)
