"""Invitations as the table page shows them."""

from dataclasses import dataclass
from datetime import datetime

import segno

from operations.play.invitations import invitation_path, live_invitations
from tribes.models import Campaign, Role


@dataclass(frozen=True)
class Link:
    token: str
    url: str
    role: Role
    # The name on the one seat that it claims; blank if it adds seats.
    seat_name: str
    expires_at: datetime

    @property
    def qr_code(self) -> str:
        # Black on white in either theme, as not every camera reads an inverted code.
        return segno.make_qr(self.url, error="m").svg_data_uri(scale=6, light="#fff")


def links(campaign: Campaign, root: str) -> list[Link]:
    return [
        Link(
            token=invitation.token,
            url=root + invitation_path(invitation),
            role=Role(invitation.role),
            seat_name=invitation.seat.name if invitation.seat else "",
            expires_at=invitation.expires_at,
        )
        for invitation in live_invitations(campaign)
    ]
