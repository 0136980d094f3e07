"""What became of a side's standing orders when planning opened. Only that side may read it."""

from typing import ClassVar

from django.utils.translation import gettext as _

from insurgency.rules import Refusal
from insurgency.rules.ruleset import Frozen
from operations.models.orders import WrittenOrder
from tribes.names import Names, local
from tribes.viewers import Audience

from .happening import Happening
from .refusals import explain

# An order stops with this code if the new GM may have seen it.
NEW_GM = "new-gm"


class Stop(Frozen, frozen=True):
    """A stop is a standing order that has ended, with its operation's name and the rules' refusal."""

    order: WrittenOrder
    name: str
    code: str
    about: dict[str, str | int] = {}

    def words(self, names: Names) -> str:
        if self.code == NEW_GM:
            reason = _("The GM's seat has changed hands.")
        elif self.code == "unknown-cell":
            reason = _("%(cell)s is lost.") % {"cell": names.cell(str(self.about["cell"]))}
        else:
            reason = explain(Refusal(self.code, **self.about), names)
        return _("A standing order has stopped: %(operation)s (%(tribe)s). %(reason)s") % {
            "operation": local(self.name),
            "tribe": names.tribe(self.order.habitat),
            "reason": reason,
        }


class OrdersRepeated(Happening, frozen=True):
    """Standing orders came back into a plan. For the Watchers' orders, the audience is the GM."""

    audience: ClassVar = Audience.PLAYERS
    orders: tuple[WrittenOrder, ...]
    stopped: tuple[Stop, ...]

    def words(self, names: Names) -> str:
        repeated = _("Standing orders repeated: %(count)s.") % {"count": len(self.orders)}
        return " ".join([repeated] * bool(self.orders) + [stop.words(names) for stop in self.stopped])
