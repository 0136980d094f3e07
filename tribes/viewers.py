"""Who is looking at a campaign, and so what they may see and do."""

from collections.abc import Callable
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import models
from django.urls import reverse

from .models import Campaign, Role, Seat

SPECTATING = "-spectator"
_ROLES = Role.values


class Audience(models.TextChoices):
    ALL = "all"
    PLAYERS = "players"
    GM = "gm"
    # Nobody is shown what is stored for this audience, such as the seeds of dice still to be rolled.
    NOBODY = "nobody"


TALK_COUNTERS = {Audience.ALL: "public_talk", Audience.PLAYERS: "players_talk", Audience.GM: "gm_talk"}


@dataclass(frozen=True)
class Viewer:
    campaign: Campaign
    role: Role
    # There is no seat through the public link, or for a member who is looking as a spectator.
    seat: Seat | None
    # `ref` stands for the campaign in every address, so that links keep a public or spectator's view.
    ref: str

    @classmethod
    def seated(cls, seat: Seat) -> "Viewer":
        return cls(seat.campaign, Role(seat.role), seat, str(seat.campaign_id))

    @classmethod
    def unseated(cls, campaign: Campaign, role: Role = Role.SPECTATOR) -> "Viewer":
        """Returns a viewer who sees what anyone in this role sees, for notices and exports."""
        return cls(campaign, role, None, str(campaign.pk))

    @property
    def own_seat(self) -> Seat:
        """Returns the viewer's seat, in a view whose rule lets in only those who have one."""
        if self.seat is None:
            raise PermissionDenied
        return self.seat

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def is_player(self) -> bool:
        return self.role == Role.PLAYER

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR

    @property
    def side(self) -> Role:
        """Returns the side whose plan the viewer means by default. The policy decides if they may see it."""
        return Role.GM if self.is_gm else Role.PLAYER

    @property
    def is_onlooker(self) -> bool:
        return self.role == Role.SPECTATOR and self.seat is None

    @property
    def is_visiting(self) -> bool:
        return self.ref == f"{self.campaign.pk}{SPECTATING}"

    @property
    def spectating(self) -> "Viewer":
        """Returns the same person with no seat, and so with no side's secrets."""
        return Viewer(self.campaign, Role.SPECTATOR, None, self.ref + SPECTATING) if self.seat else self

    @property
    def spectators_ref(self) -> str:
        """Returns the `ref` that leads this viewer to pages with no side's secrets."""
        return f"{self.campaign.pk}{SPECTATING}" if self.plays else self.ref

    @property
    def manages(self) -> bool:
        return self.seat.manages if self.seat else self.is_gm

    @property
    def has_missed_a_report(self) -> bool:
        return self.seat is not None and self.seat.watched_round < self.campaign.round_number - 1

    @property
    def place(self) -> str:
        """Names a page's seat. Its scripts send this along, since someone else may sign in meanwhile."""
        return f"{self.role}-{self.seat.number if self.seat else ''}"

    @property
    def revision(self) -> int:
        campaign = self.campaign
        return revision_for(
            self.role, campaign.public_revision, campaign.players_revision, campaign.gm_revision
        )

    def url(self, name: str, *args: str | int) -> str:
        return reverse(name, args=[self.ref, *args])


def revision_for(role: str, public: int, players: int, gm: int) -> int:
    """Returns a number that rises when, and only when, something changes that this role may see.

    No two roles have a number in common, so a page whose reader has changed seats is always out of date.
    """
    changes = public + (gm if role == Role.GM else players if role == Role.PLAYER else 0)
    return changes * len(_ROLES) + _ROLES.index(role)


Rule = Callable[[Viewer], bool]


def anyone(viewer: Viewer) -> bool:
    """Lets in every member, and whoever has the public link."""
    return True
