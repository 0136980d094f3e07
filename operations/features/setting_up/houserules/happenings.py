"""An adoption is logged as two events, so that the players' has no field for a secret."""

from collections.abc import Iterable
from typing import ClassVar

from django.utils.translation import gettext as _

from insurgency.rules import Rules, WatcherRules
from operations.events.campaigns import Adoption
from tribes.names import Names
from tribes.viewers import Audience

from .differences import public_differences, watcher_differences
from .listings import OPERATIONS, TRIBES


class RulesAdopted(Adoption, frozen=True):
    before: Rules
    after: Rules

    def words(self, names: Names) -> str:
        changes = "; ".join(public_differences(self.before, self.after))
        words = _("House rules from round %(number)s on: %(changes)s.")
        return words % {"number": self.from_round, "changes": changes}

    def tags(self) -> Iterable[str]:
        for listing in (TRIBES, OPERATIONS):
            before = listing.entries_of(self.before)
            for key, entry in listing.entries_of(self.after).items():
                if entry != before.get(key):
                    yield f"{listing.noun}:{key}"


class WatcherRulesAdopted(Adoption, frozen=True):
    audience: ClassVar = Audience.GM
    before: WatcherRules
    after: WatcherRules

    def words(self, names: Names) -> str:
        changes = "; ".join(watcher_differences(self.before, self.after, names.rules))
        words = _("The Watchers' rules from round %(number)s on: %(changes)s.")
        return words % {"number": self.from_round, "changes": changes}
