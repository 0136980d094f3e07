"""The commands that tie a Discord user to a seat, and a channel to a campaign."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from operations.features.by_post.notices.channel_seats import join_from_channel
from operations.features.by_post.notices.discord_text import escape
from operations.features.by_post.notices.reading import campaign_in, linked_seat
from operations.features.by_post.notices.services import set_bot_channel
from operations.features.by_post.notices.wording import whole_address
from operations.play.keys import redeem_code
from tribes.accounts.guests import personal_path
from tribes.accounts.names import tidy_name
from tribes.errors import Refused

from .answering import Short, slash
from .asking import Answer, Asker, no_seat


@slash(
    "link", gettext_noop("Link your Discord user"), code=gettext_noop("From the table's page in Insurgency")
)
def link(asker: Asker, code: Short) -> Answer:
    number = redeem_code(code, asker.user, asker.name)
    words = _("To finish, enter this number on the page that gave you the code:")
    return Answer(f"{escape(words)} **{number}**")


@slash(
    "join", gettext_noop("Take a player's seat in this channel's campaign"), name=gettext_noop("Your name")
)
def join(asker: Asker, name: Short = "") -> Answer:
    if (campaign := campaign_in(asker.channels)) is None:
        raise Refused(
            "no-channel", _("No campaign is played in this channel. Its GM can type /channel here.")
        )
    seat = join_from_channel(campaign.pk, asker.user, tidy_name(name) or tidy_name(asker.name) or _("Player"))
    about = {"name": seat.name, "role": seat.get_role_display(), "campaign": campaign.name}
    lines = [escape(_("You are %(name)s (%(role)s) in %(campaign)s.") % about)]
    if seat.waiting:
        lines.append(
            escape(_("The Resistance has secrets, so you watch until one of its players lets you in."))
        )
    if seat.account and seat.account.guest_name:
        lines += [escape(_("Your personal link")), f"<{whole_address(personal_path(seat.account))}>"]
    return Answer("\n".join(lines))


@slash(
    "channel",
    gettext_noop("For the GM: play your campaign in this channel"),
    open_seats=gettext_noop("Let anyone here take a player's seat"),
)
def channel(asker: Asker, open_seats: bool = False) -> Answer:
    here = campaign_in(asker.channels)
    seat = (here and not here.ended and linked_seat(asker.user, here)) or linked_seat(asker.user, None)
    if not seat:
        raise no_seat()
    if not asker.channels:
        raise Refused("no-channel", _("Type this in a server's channel."))
    if not asker.bot_may_post:
        words = _(
            "The bot may not post here, so nothing was changed. It needs the permissions View Channel, "
            "Send Messages (in a thread, Send Messages in Threads), Embed Links and Attach Files."
        )
        raise Refused("no-permission", words)
    set_bot_channel(seat, asker.channels[0], asker.language, open_seats)
    words = _("%(campaign)s is played in this channel.") % {"campaign": seat.campaign.name}
    seats = (
        _("Type /join to take a player's seat.") if open_seats else _("Players link their seats with /link.")
    )
    return Answer(escape(f"{words} {seats}"), public=True)
