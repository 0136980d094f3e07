import secrets

from django.utils.translation import gettext as _
from msgspec import UNSET, UnsetType

from insurgency.rules import Order
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Audience, Viewer

from .happenings import PublicLinkChanged, StoryEdited, StoryWithdrawn, StoryWritten
from .reading.stories import Story, stories_in

# The limit counts each audience separately, so that a refusal tells nothing of the other side.
MAX_STORIES_A_ROUND = 30


class EditedMeanwhile(Refused):
    """The story has been edited since the form was shown."""


def write_story(
    seat: Seat, number: int, text: str, order: Order | None = None, own_side: bool = False
) -> Story:
    """Sending the same story again adds nothing. Sending it for another audience moves it there."""
    with acting(seat, policy.WRITE_STORY) as game:
        if not game.campaign.rounds.filter(number=number, number__lte=game.number).exists():
            raise Refused("no-such-round", _("Round %(number)s has not begun."), number=number)
        audience = _audience(seat, own_side)
        there = _stories(game, seat, number).values()
        own = (each for each in there if each.editable_by(Viewer.seated(seat)))
        same = [each for each in own if (each.seat, each.order, each.text) == (seat.number, order, text)]
        story = next((each for each in same if each.audience == audience), None)
        if story is None:
            if sum(each.audience == audience for each in there) >= MAX_STORIES_A_ROUND:
                raise Refused(
                    "too-many-stories",
                    _("A round can have up to %(limit)s stories for the same readers. Add to one instead."),
                    limit=MAX_STORIES_A_ROUND,
                )
            key = f"{audience}-{game.events().filter(audience=audience, kind=StoryWritten.kind).count() + 1}"
            game.record(StoryWritten(key, number, seat.number, seat.name, text, order), audience)
            story = _stories(game, seat, number)[key]
        for twin in same:
            if twin.key != story.key:
                withdraw_story(seat, twin.key)
        return story


def edit_story(
    seat: Seat, key: str, edits: int, text: str, own_side: bool, order: Order | UnsetType | None = UNSET
) -> Story:
    """`edits` is the edit count that the form showed. A new audience or order makes a new story."""
    with acting(seat, policy.WRITE_STORY) as game:
        story = _stories(game, seat).get(key)
        if story is None:
            raise Refused(
                "story-withdrawn",
                _("This story has been withdrawn meanwhile. Copy your text to add it anew."),
            )
        if not story.editable_by(Viewer.seated(seat)):
            raise Refused("not-the-author", _("Only its author can edit a story."))
        if story.edits != edits and story.text != text:
            raise EditedMeanwhile(
                "overtaken", _("This story has been edited meanwhile. Save again to replace that version.")
            )
        order = story.order if order is UNSET else order
        if (_audience(seat, own_side), order) != (story.audience, story.order):
            moved = write_story(seat, story.round, text, order, own_side)
            withdraw_story(seat, key)
            return moved
        if text != story.text:
            game.record(StoryEdited(key, story.round, text), story.audience)
        return _stories(game, seat, story.round)[key]


def withdraw_story(seat: Seat, key: str) -> None:
    with acting(seat, policy.WRITE_STORY) as game:
        if story := _stories(game, seat).get(key):
            if not story.withdrawable_by(Viewer.seated(seat)):
                raise Refused(
                    "not-the-author", _("Only its author or whoever runs the table can withdraw a story.")
                )
            game.record(StoryWithdrawn(key, story.round), story.audience)


def _audience(seat: Seat, own_side: bool) -> Audience:
    if not own_side:
        return Audience.ALL
    return Audience.GM if seat.role == Role.GM else Audience.PLAYERS


def _stories(game: Game, seat: Seat, number: int | None = None) -> dict[str, Story]:
    return stories_in(game.events_for(seat), number)


def set_public_link(seat: Seat, on: bool) -> None:
    """A revoked link never works again: turning sharing back on makes a new one."""
    with acting(seat, policy.SHARE_PUBLICLY) as game:
        if on != bool(game.campaign.public_token):
            game.campaign.public_token = secrets.token_urlsafe(24) if on else ""
            game.campaign.embeddable = False
            game.record(PublicLinkChanged(on))


def allow_embedding(seat: Seat, allowed: bool) -> None:
    with acting(seat, policy.SHARE_PUBLICLY) as game:
        game.campaign.embeddable = allowed and bool(game.campaign.public_token)
        game.touch(Audience.ALL)
