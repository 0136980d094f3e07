"""Proposals, votes and replaced orders in a campaign's archive. Only a whole copy has them."""

from typing import Annotated

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta
from msgspec.structs import asdict

from insurgency.rules.ruleset import Key
from operations.models import Move, Proposal
from operations.models.team import Overruled
from operations.play.invitations import MAX_SEATS
from operations.state.database import in_batches
from tribes.errors import Refused
from tribes.models import Campaign

from . import document as d
from .document import Sight


class ProposalRecord(d.Dated, frozen=True):
    round: d.RoundNumber
    number: d.Ordinal
    type: Key
    habitat: Key
    note: d.Note
    # `by` is the number of a seat, or 0 for the advisor.
    by: d.Tally
    backers: Annotated[list[d.Tally], Meta(max_length=MAX_SEATS)]


class MoveRecord(d.Dated, frozen=True):
    round: d.RoundNumber
    cell: d.CellKey
    revision: d.Tally
    by: d.Ordinal | None
    at: d.Time
    overruled: Annotated[list[Overruled], Meta(max_length=MAX_SEATS)]


class TeamRecord(d.Dated, frozen=True):
    proposals: list[ProposalRecord]
    moves: list[MoveRecord]


def dump(campaign: Campaign, sight: Sight) -> TeamRecord | None:
    if sight != Sight.WHOLE:
        return None
    rows = {}
    for name, model, record in (("proposals", Proposal, ProposalRecord), ("moves", Move, MoveRecord)):
        found = model._default_manager.filter(round__campaign=campaign).order_by("round__number", "pk")
        columns = ("round__number", *record.__struct_fields__[1:])
        rows[name] = [
            dict(zip(record.__struct_fields__, row, strict=True)) for row in found.values_list(*columns)
        ]
    return msgspec.convert(rows, TeamRecord) if any(rows.values()) else None


def load(campaign: Campaign, team: TeamRecord) -> None:
    rounds = {row.number: row for row in campaign.rounds.all()}
    places = [(each.round, each.number) for each in team.proposals], [(m.round, m.cell) for m in team.moves]
    if any(len(set(keys)) < len(keys) or any(key[0] not in rounds for key in keys) for keys in places):
        raise Refused("bad-archive", _("The players' proposals and votes do not fit the campaign's rounds."))
    proposals = (Proposal(**asdict(each) | {"round": rounds[each.round]}) for each in team.proposals)
    in_batches(Proposal.objects.bulk_create, proposals)
    moves = (
        Move(**asdict(each) | {"round": rounds[each.round], "overruled": msgspec.to_builtins(each.overruled)})
        for each in team.moves
    )
    in_batches(Move.objects.bulk_create, moves)
