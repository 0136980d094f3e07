from datetime import timedelta

from django.utils import timezone
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from operations.models import Remark
from operations.models.talk import MAX_REMARK
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Seat
from tribes.viewers import TALK_COUNTERS, Audience, Viewer

from .reading import open_remarks

MOST_A_MINUTE = 30
MOST_A_ROOM = 20_000


def say(seat: Seat, room: str, text: str) -> Remark:
    text = normalize_newlines(text).replace("\0", "").strip()
    with acting(seat, policy.TALK) as game:
        own = policy.require_room(Viewer.seated(seat), room)
        remarks, now = game.campaign.remarks.filter(room=own), timezone.now()
        if not 0 < len(text) <= MAX_REMARK:
            raise Refused(
                "remark-length", _("A remark has from 1 to %(limit)s characters."), limit=MAX_REMARK
            )
        recent = list(remarks.filter(seat=seat.number).reverse()[:MOST_A_MINUTE])
        if len(recent) == MOST_A_MINUTE and abs(now - recent[-1].at) < timedelta(minutes=1):
            words = _("You can post up to %(limit)s remarks a minute.")
            raise Refused("too-many-remarks", words, limit=MOST_A_MINUTE)
        if remarks.count() >= MOST_A_ROOM:
            raise Refused("room-full", _("A discussion holds up to %(limit)s remarks."), limit=MOST_A_ROOM)
        return game.campaign.remarks.create(
            room=own,
            number=_count(game, own),
            seat=seat.number,
            author=seat.name,
            round=game.number,
            text=text,
        )


def delete_remark(seat: Seat, room: str, number: int) -> None:
    with acting(seat, policy.TALK) as game:
        own = policy.require_room(Viewer.seated(seat), room)
        if remark := open_remarks(game.campaign).filter(room=own, number=number).first():
            if not policy.may_delete_remark(seat, remark):
                raise Refused("not-your-remark", _("You can delete only your own remarks."))
            remark.delete()
            _count(game, own)


def _count(game: Game, room: Audience) -> int:
    """Raise the room's counter, which numbers its remarks and tells open pages of a change."""
    count: int = getattr(game.campaign, TALK_COUNTERS[room]) + 1
    setattr(game.campaign, TALK_COUNTERS[room], count)
    return count
