import secrets

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from insurgency.rules import Order
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Audience, Viewer

from ..game import Game, play
from ..models import Event
from .happenings import PublicLinkChanged, StoryEdited, StoryWithdrawn, StoryWritten
from .stories import Story, stories_in

# For each audience apart, so that a refusal tells nothing of the other side.
MAX_STORIES_A_ROUND = 30


def write_story(
    seat: Seat, number: int, text: str, order: Order | None = None, own_side: bool = False
) -> str:
    """Returns its key."""
    with play(seat.campaign_id, seat) as game:
        if not game.campaign.rounds.filter(number=number, number__lte=game.round.number).exists():
            raise Refused(_("Round %(number)s has not begun.") % {"number": number})
        audience = _audience(seat, own_side)
        events = game.events().filter(audience=audience)
        there = stories_in(events, number).values()
        for story in there:
            if (story.seat, story.order, story.text) == (seat.number, order, text):
                return story.key
        if len(there) >= MAX_STORIES_A_ROUND:
            raise Refused(
                _("A round can have up to %(limit)s stories for the same readers. Add to one instead.")
                % {"limit": MAX_STORIES_A_ROUND}
            )
        key = f"{audience}-{events.filter(kind=StoryWritten.kind).count() + 1}"
        game.record(StoryWritten(key, number, seat.number, seat.name, text, order), audience)
        return key


def edit_story(seat: Seat, key: str, edits: int, text: str, own_side: bool) -> str:
    """`edits` is the count that the form was shown. For other readers it becomes a new story."""
    with play(seat.campaign_id, seat) as game:
        story = _story(game, seat, key)
        if story is None:
            raise Refused(_("This story has been withdrawn meanwhile. Copy your text to add it anew."))
        if not story.may_edit(seat):
            raise Refused(_("Only its author can edit a story."))
        if story.edits != edits and story.text != text:
            raise Refused(_("This story has been edited meanwhile. Save again to replace that version."))
        if _audience(seat, own_side) != story.audience:
            key = write_story(seat, story.round, text, story.order, own_side)
            game.record(StoryWithdrawn(story.key, story.round), story.audience)
        elif text != story.text:
            game.record(StoryEdited(key, story.round, text), story.audience)
        return key


def withdraw_story(seat: Seat, key: str) -> None:
    with play(seat.campaign_id, seat) as game:
        if story := _story(game, seat, key):
            if not story.may_withdraw(seat):
                raise Refused(_("Only its author or the GM can withdraw a story."))
            game.record(StoryWithdrawn(key, story.round), story.audience)


def _audience(seat: Seat, own_side: bool) -> Audience:
    if not own_side:
        return Audience.ALL
    return Audience.GM if seat.role == Role.GM else Audience.PLAYERS


def _story(game: Game, seat: Seat, key: str) -> Story | None:
    readable: QuerySet[Event] = game.events().filter(audience__in=Viewer.seated(seat).audiences)
    return stories_in(readable).get(key)


def set_public_link(seat: Seat, on: bool) -> None:
    """A link that is revoked never works again: turning it on once more makes another."""
    with play(seat.campaign_id, seat) as game:
        if on != bool(game.campaign.public_token):
            game.campaign.public_token = secrets.token_urlsafe(24) if on else ""
            game.record(PublicLinkChanged(on))
