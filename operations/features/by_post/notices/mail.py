import smtplib
from email.utils import make_msgid, parseaddr

from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils.translation import gettext as _

from insurgency import smtp
from insurgency.moments import moment_words

from .failures import Failure, FailureCause, failed_connection
from .wording import NoticeText, deadline_line, whole_address

_SIGN_IN_FIRST = 530


def _one_line(text: str) -> str:
    """Flatten the text, so that no name can add a header or pass for a line of the notice."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def letter(message: NoticeText, to: str, sender: str = "") -> EmailMessage:
    sender = sender or smtp.sender()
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
        # Django's default Message-ID would look up the machine's name, and give it away.
        "Message-ID": make_msgid(domain=parseaddr(sender)[1].rpartition("@")[2]),
    }
    body = "\n\n".join(filter(None, paragraphs)) + "\n"
    return EmailMessage(_one_line(message.subject), body, sender, [to], headers=headers)


def send(mail: EmailMessage) -> Failure | None:
    try:
        mail.send()
    except smtplib.SMTPAuthenticationError:
        return Failure(FailureCause.SIGN_IN)
    except smtplib.SMTPNotSupportedError as error:
        return Failure(FailureCause.ENCRYPTION if "STARTTLS" in str(error) else FailureCause.SIGN_IN)
    except smtplib.SMTPSenderRefused as refusal:
        return _refusal(refusal.smtp_code, refusal.smtp_error, FailureCause.SENDER)
    except smtplib.SMTPRecipientsRefused as refusal:
        [(code, text)] = refusal.recipients.values()
        return _refusal(code, text, FailureCause.MAILBOX)
    except smtplib.SMTPDataError as refusal:
        return _refusal(refusal.smtp_code, refusal.smtp_error, FailureCause.REFUSED)
    except OSError as error:
        return failed_connection(error)
    except ValueError:
        return Failure(FailureCause.MAILBOX)
    return None


def _refusal(code: int, text: bytes | str, cause: FailureCause) -> Failure:
    if code < 500:
        return Failure(FailureCause.TROUBLE)
    if code == _SIGN_IN_FIRST:
        return Failure(FailureCause.SIGN_IN)
    # Some servers, such as Postfix, object to the sender only once they are told the recipient.
    return Failure(FailureCause.SENDER if "sender" in str(text).lower() else cause)
