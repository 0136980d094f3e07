"""Events that tell the table who is let in to the Resistance's secrets, and by whom."""

from typing import Annotated, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Meta

from insurgency.rules.ruleset import MAX_CELLS
from operations.models.orders import WrittenOrder
from tribes.names import Names
from tribes.viewers import Audience

from .happening import Lasting, Moment

MAX_SPANS = 100
# A span with no start reaches back to the campaign's beginning.
Span = tuple[Moment | None, Moment]


class NewcomerWaits(Lasting, frozen=True):
    people: ClassVar = ("name",)
    sentence: ClassVar = gettext_lazy(
        "%(name)s wants to join the Resistance, and waits for a player to let them in."
    )
    name: str


class NewcomerLetIn(Lasting, frozen=True):
    people: ClassVar = ("by", "name")
    sentence: ClassVar = gettext_lazy("%(by)s lets %(name)s in.")
    by: str
    name: str


class SecretsPutAway(Lasting, frozen=True):
    """From now on, no player sees what the Resistance wrote during these spans."""

    people: ClassVar = ("name",)
    name: str
    spans: Annotated[tuple[Span, ...], Meta(max_length=MAX_SPANS)]
    # `returning` is true for a holder who has taken their seat back, and false for a newcomer.
    returning: bool = False

    def words(self, names: Names) -> str:
        words = (
            _("%(name)s has their plan and discussion back. What was written in their absence is put away.")
            if self.returning
            else _(
                "No player has let %(name)s in, so the Resistance starts afresh. "
                "Its open plan, its discussion and its own stories are put away."
            )
        )
        return words % {"name": self.name}


class PlanPutAway(Lasting, frozen=True):
    """A fresh start took these orders out of a plan. They are kept for a holder who takes the seat back."""

    audience: ClassVar = Audience.NOBODY
    round: int
    orders: Annotated[tuple[WrittenOrder, ...], Meta(max_length=2 * MAX_CELLS)]


class SeatTakenBack(Lasting, frozen=True):
    people: ClassVar = ("name",)
    sentence: ClassVar = gettext_lazy("%(name)s was not locked out, and takes their seat back.")
    name: str
