import ssl
from dataclasses import dataclass
from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _


class FailureCause(models.TextChoices):
    UNREACHABLE = "unreachable", _("The server could not be reached.")
    SLOW = "slow", _("The server did not answer in time.")
    CERTIFICATE = (
        "certificate",
        _("The server's certificate is not trusted. It may have expired, or the host's clock may be wrong."),
    )
    ENCRYPTION = (
        "encryption",
        _("No encrypted connection could be made. The host should check the address's scheme and port."),
    )
    BUSY = "busy", _("The server asked for a pause.")
    TROUBLE = "trouble", _("The server reported trouble of its own.")
    GONE = "gone", _("Discord does not know this webhook. It may have been deleted: paste a new address.")
    THREAD = "thread", _("The thread in Discord is deleted or locked. Paste the webhook's address again.")
    TAG = (
        "tag",
        _(
            "This forum requires a tag on every post. Turn that off in its settings, or open a post "
            "yourself and add ?thread_id= and the post's ID to the webhook's address."
        ),
    )
    BOT = (
        "bot",
        _("Discord does not let the bot post there. Check its token, and its permissions in that channel."),
    )
    REDIRECTED = "redirected", _("The address points on to another one, which is not followed.")
    REFUSED = "refused", _("The server refused the message.")
    NOT_ALLOWED = "not-allowed", _("This installation no longer allows the webhook's address.")
    MAILBOX = "mailbox", _("The mail server refused this person's address.")
    SIGN_IN = "sign-in", _("The mail server refused this installation's sign-in. Tell the host.")
    SENDER = "sender", _("The mail server refused this installation's sender. Tell the host.")
    UNSUBSCRIBED = "unsubscribed", _("This device no longer takes notices. Its owner can turn them on again.")
    SIGNATURE = (
        "signature",
        _("The push service refused this installation's signature. The host's clock may be wrong."),
    )
    FAULT = "fault", _("The message could not be written. The host's log says why.")


# These failures are not retried, since the answer would be the same.
_FINAL = {
    FailureCause.BOT,
    FailureCause.GONE,
    FailureCause.THREAD,
    FailureCause.TAG,
    FailureCause.REDIRECTED,
    FailureCause.REFUSED,
    FailureCause.NOT_ALLOWED,
    FailureCause.MAILBOX,
    FailureCause.UNSUBSCRIBED,
}


@dataclass(frozen=True)
class Failure:
    cause: FailureCause
    # The pause is how long the receiver asked the sender to wait.
    pause: timedelta | None = None

    @property
    def final(self) -> bool:
        return self.cause in _FINAL


def failed_connection(error: Exception) -> Failure:
    match error:
        case ssl.SSLCertVerificationError():
            return Failure(FailureCause.CERTIFICATE)
        case ssl.SSLError():
            return Failure(FailureCause.ENCRYPTION)
        case TimeoutError():
            return Failure(FailureCause.SLOW)
    return Failure(FailureCause.UNREACHABLE)
