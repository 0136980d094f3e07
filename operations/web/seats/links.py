from dataclasses import dataclass

from operations.play.invitations import invitation_path, live_invitations
from tribes.links import qr_code
from tribes.models import Campaign, Invitation, Seat


@dataclass(frozen=True)
class InvitationLink:
    invitation: Invitation
    url: str

    @property
    def qr_code(self) -> str:
        return qr_code(self.url)


def links(campaign: Campaign, root: str, helper: Seat | None = None) -> list[InvitationLink]:
    return [InvitationLink(each, root + invitation_path(each)) for each in live_invitations(campaign, helper)]
