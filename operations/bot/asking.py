"""Who is asking in Discord, and which seat that makes them."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from operations.features.by_post.notices.reading import campaign_in, linked_seat
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Seat
from tribes.viewers import Viewer

# Each suggestion has a label to show and a value to send.
Choices = list[tuple[str, str]]


class Answer(NamedTuple):
    # The text must be escaped already.
    text: str
    # An answer that is not public is seen only by the asker.
    public: bool = False


@dataclass(frozen=True)
class Asker:
    user: str
    name: str
    language: str
    # `channels` holds the channel and, for a thread, its parent. It is empty in a direct message.
    channels: tuple[str, ...]
    # The bot may post if it has every permission that notices need in this channel.
    bot_may_post: bool = False

    def seat(self) -> Seat:
        if seat := linked_seat(self.user, campaign_in(self.channels)):
            return seat
        raise no_seat()

    def scene(self) -> Scene:
        return Scene(Viewer.seated(self.seat()))


def no_seat() -> Refused:
    words = _(
        "You have no seat here yet. Use /join, or /link with the code from the table's page in Insurgency."
    )
    return Refused("no-seat", words)
