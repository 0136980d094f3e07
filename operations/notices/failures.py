"""Why a notice did not arrive, in our own words."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _


class Cause(models.TextChoices):
    UNREACHABLE = "unreachable", _("The server could not be reached.")
    SLOW = "slow", _("The server did not answer in time.")
    BUSY = "busy", _("The server asked for a pause.")
    TROUBLE = "trouble", _("The server reported trouble of its own.")
    GONE = "gone", _("Discord does not know this webhook. It may have been deleted: paste a new address.")
    REDIRECTED = "redirected", _("The address points on to another one, which is not followed.")
    REFUSED = "refused", _("The server refused the message.")
    NOT_ALLOWED = "not-allowed", _("This installation no longer allows the webhook's address.")
    MAILBOX = "mailbox", _("The mail server refused this person's address.")
    SIGN_IN = "sign-in", _("The mail server refused this installation's sign-in. Tell the host.")
    FAULT = "fault", _("The message could not be written. The host's log says why.")


# Trying again would only get the same answer.
_FINAL = {Cause.GONE, Cause.REDIRECTED, Cause.REFUSED, Cause.NOT_ALLOWED, Cause.MAILBOX}


@dataclass(frozen=True)
class Failure:
    cause: Cause
    # How long the receiver asked us to wait.
    pause: timedelta | None = None

    @property
    def final(self) -> bool:
        return self.cause in _FINAL
