"""Notices as plain-text mail."""

import smtplib
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils.translation import gettext as _

from ..deadlines.clock import moment_words
from .failures import Cause, Failure
from .wording import Message, deadline_line, whole_address


def _one_line(text: str) -> str:
    """So that no name can add a header, or pass for a line of ours."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def letter(message: Message, to: str) -> EmailMessage:
    account = whole_address(reverse("account"))
    paragraphs = [
        "\n".join(map(_one_line, message.lines)),
        deadline_line(moment_words(message.deadline)) if message.deadline else "",
        message.link,
        "-- \n" + _("You can turn these mails off in your account: %(link)s") % {"link": account},
    ]
    headers = {
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{account}>",
        # Django's own would look up, and give away, the machine's name.
        "Message-ID": make_msgid(domain=parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]),
    }
    body = "\n\n".join(filter(None, paragraphs)) + "\n"
    return EmailMessage(_one_line(message.subject), body, to=[to], headers=headers)


def send(mail: EmailMessage) -> Failure | None:
    try:
        mail.send()
    except smtplib.SMTPAuthenticationError:
        return Failure(Cause.SIGN_IN)
    except smtplib.SMTPRecipientsRefused as refusal:
        for_good = all(code >= 500 for code, _text in refusal.recipients.values())
        return Failure(Cause.MAILBOX if for_good else Cause.TROUBLE)
    except (smtplib.SMTPDataError, smtplib.SMTPSenderRefused) as refusal:
        return Failure(Cause.REFUSED if refusal.smtp_code >= 500 else Cause.TROUBLE)
    except OSError:
        return Failure(Cause.UNREACHABLE)
    except ValueError:
        return Failure(Cause.MAILBOX)
    return None
