"""An undo keeps the key events that the GM wrote, but takes back what became of them."""

from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insurgency.rules.ruleset import Key
from operations.events.happening import Happening, Lasting
from tribes.names import Names
from tribes.viewers import Audience

from .definition import KeyEvent, Number, Prose, Title


class KeyEventWritten(Lasting, frozen=True):
    """The GM wrote a new key event, or a new version of the one with this number."""

    audience: ClassVar = Audience.GM
    number: Number
    event: KeyEvent

    def words(self, names: Names) -> str:
        return _("The key event “%(title)s” is written down.") % {"title": self.event.title}


class KeyEventStep(Happening, frozen=True):
    """`title` is the key event's title at the time of this step."""

    abstract: ClassVar = True
    audience: ClassVar = Audience.GM
    number: Number
    title: Title


class KeyEventDeleted(KeyEventStep, frozen=True):
    undoable: ClassVar = False
    sentence: ClassVar = gettext_lazy("The key event “%(title)s” is deleted.")


class KeyEventCameTrue(KeyEventStep, frozen=True):
    sentence: ClassVar = gettext_lazy("The key event “%(title)s” has come true.")
    # These tribes made an "any tribe" clause true.
    matched: tuple[Key, ...] = ()


class KeyEventPostponed(KeyEventStep, frozen=True):
    until: Number
    sentence: ClassVar = gettext_lazy("The key event “%(title)s” is postponed to round %(until)s.")


class KeyEventDropped(KeyEventStep, frozen=True):
    sentence: ClassVar = gettext_lazy("The key event “%(title)s” is dropped.")


class KeyEventPutBack(KeyEventStep, frozen=True):
    sentence: ClassVar = gettext_lazy("The key event “%(title)s” waits for its condition again.")


class KeyEventFiredForGm(KeyEventStep, frozen=True):
    """Every firing is recorded for the GM. If it is `announced`, a `KeyEventFired` follows."""

    sentence: ClassVar = gettext_lazy("The key event “%(title)s” is fired.")
    note: Prose = ""
    announced: bool = False


class KeyEventFired(Happening, frozen=True):
    """The players get only the text. A number would let them count the secret key events."""

    text: Prose

    def words(self, names: Names) -> str:
        return self.text
