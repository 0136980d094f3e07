"""The events of stories and of the public link. An undo takes none of them back."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Meta

from insurgency.rules import Order
from insurgency.rules.ruleset import Key
from operations.events.happening import Lasting
from operations.events.phases import order_tags, order_words
from tribes.names import Names

MAX_STORY = 10_000

Prose = Annotated[str, Meta(min_length=1, max_length=MAX_STORY)]


def round_tag(number: int) -> str:
    """This tag finds an event that tells of another round than the one in which it was recorded."""
    return f"round:{number}"


class StoryEvent(Lasting, frozen=True):
    """A story event has its story's audience. Its words omit the text, which may be withdrawn later."""

    abstract: ClassVar = True
    # Keys count within one audience, as a shared count would betray the other side's stories.
    key: Key
    # `round` is the round that the story tells of.
    round: Annotated[int, Meta(ge=1)]

    def tags(self) -> Iterable[str]:
        return [round_tag(self.round)]


class StoryWritten(StoryEvent, frozen=True):
    people: ClassVar = ("author",)
    seat: int
    author: str
    text: Prose
    # The order is None if the story tells of the round as a whole.
    order: Order | None = None

    def words(self, names: Names) -> str:
        about = {"name": self.author, "number": self.round}
        if self.order is None:
            return _("%(name)s adds to the story of round %(number)s.") % about
        sentence = _("%(name)s tells of %(operation)s in the %(tribe)s habitat, in round %(number)s.")
        return sentence % (about | order_words(self.order, names))

    def tags(self) -> Iterable[str]:
        return [*super().tags(), *(order_tags(self.order) if self.order else ())]


class StoryEdited(StoryEvent, frozen=True):
    text: Prose
    sentence: ClassVar = gettext_lazy("A story of round %(round)s is edited.")


class StoryWithdrawn(StoryEvent, frozen=True):
    sentence: ClassVar = gettext_lazy("A story of round %(round)s is withdrawn.")


class PublicLinkChanged(Lasting, frozen=True):
    """This event tells the table who can read along. The link is a credential, so it is not logged."""

    on: bool

    def words(self, names: Names) -> str:
        if self.on:
            return _("A public link is made: whoever has it can watch.")
        return _("The public link is revoked.")
