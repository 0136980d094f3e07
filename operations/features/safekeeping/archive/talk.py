"""The discussions in a campaign's archive. Each copy has the rooms of its seat."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from operations.features.by_post.talk.reading import open_remarks
from operations.features.by_post.talk.services import MOST_A_ROOM
from operations.models import Remark
from operations.models.talk import MAX_REMARK
from operations.state.database import in_batches
from tribes.models import Campaign
from tribes.viewers import TALK_COUNTERS, Audience

from . import document as d
from .document import Sight

_ROOMS = {
    Sight.WHOLE: list(TALK_COUNTERS),
    Sight.GM: [Audience.ALL, Audience.GM],
    Sight.PLAYERS: [Audience.ALL, Audience.PLAYERS],
    Sight.SPECTATORS: [Audience.ALL],
}


class RemarkRecord(d.Dated, frozen=True):
    room: Literal["all", "players", "gm"]
    seat: d.Ordinal
    author: d.Person
    round: d.RoundNumber
    text: Annotated[str, Meta(max_length=MAX_REMARK)]
    at: d.Time


class Talk(d.Dated, frozen=True):
    remarks: Annotated[list[RemarkRecord], Meta(max_length=len(TALK_COUNTERS) * MOST_A_ROOM)]


def dump(campaign: Campaign, sight: Sight) -> Talk | None:
    remarks_kept = campaign.remarks.all() if sight == Sight.WHOLE else open_remarks(campaign)
    rows = remarks_kept.filter(room__in=_ROOMS[sight]).order_by("room", "number")
    remarks = [RemarkRecord(*row) for row in rows.values_list(*RemarkRecord.__struct_fields__)]
    return Talk(remarks) if remarks else None


def load(campaign: Campaign, talk: Talk) -> None:
    for room, counter in TALK_COUNTERS.items():
        said = [record for record in talk.remarks if record.room == room]
        rows = (
            Remark(campaign=campaign, number=number, **asdict(each)) for number, each in enumerate(said, 1)
        )
        in_batches(Remark.objects.bulk_create, rows)
        Campaign.with_partial.filter(pk=campaign.pk).update(**{counter: len(said)})
