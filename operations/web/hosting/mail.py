from email.utils import parseaddr
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import RegexValidator
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insurgency import smtp
from insurgency.host.stored import MailServer, store, stored
from operations.features.by_post.notices import mail
from operations.features.by_post.notices.failures import FailureCause
from operations.features.by_post.notices.wording import NoticeText, whole_address
from tribes.access import account_of
from tribes.errors import Refused
from tribes.form_pages import refusals_on

PORTS = {"starttls": 587, "tls": 465, "none": 25}
# These servers take STARTTLS and the mail address as the user name. Each lists its domains.
PROVIDERS = {
    "smtp.gmail.com": ("gmail.com", "googlemail.com"),
    "mail.gmx.net": ("gmx.de", "gmx.net", "gmx.at", "gmx.ch"),
    "mail.gmx.com": ("gmx.com",),
    "smtp.web.de": ("web.de",),
    "smtp.mail.me.com": ("icloud.com", "me.com", "mac.com"),
    "smtp.mail.yahoo.com": ("yahoo.com", "yahoo.de"),
    "securesmtp.t-online.de": ("t-online.de", "magenta.de"),
    "posteo.de": ("posteo.de", "posteo.net"),
    "smtp.mailbox.org": ("mailbox.org",),
}
# The host needs other words for these failures, since the usual ones say to ask the host.
ADVICE = {
    FailureCause.SIGN_IN: gettext_lazy(
        "The mail server refused the sign-in. Many providers want an app password, or want access for mail "
        "programs to be switched on in their settings."
    ),
    FailureCause.SENDER: gettext_lazy("The mail server does not let this account send from that address."),
    FailureCause.ENCRYPTION: gettext_lazy(
        "No encrypted connection could be made. Check the port and the encryption."
    ),
}
_PLAIN = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class MailForm(forms.Form):
    sender = forms.EmailField(label=gettext_lazy("Mail address"), max_length=254)
    password = forms.CharField(
        label=gettext_lazy("Its password"),
        required=False,
        max_length=500,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=gettext_lazy(
            "Gmail, iCloud and Yahoo want an app password, which you make in their settings."
        ),
    )
    host = forms.CharField(
        label=gettext_lazy("Outgoing server (SMTP)"),
        required=False,
        max_length=253,
        validators=[
            RegexValidator(r"^[\w.-]+$", gettext_lazy("Enter only its name, such as smtp.example.org."))
        ],
        widget=forms.TextInput(_PLAIN),
        help_text=gettext_lazy("Leave it empty for Gmail, GMX, Web.de, iCloud, Yahoo, T-Online or Posteo."),
    )
    encryption = forms.ChoiceField(
        label=gettext_lazy("Encryption"),
        choices=[("starttls", "STARTTLS"), ("tls", "SSL/TLS"), ("none", gettext_lazy("Not encrypted"))],
    )
    port = forms.IntegerField(
        label=gettext_lazy("Port, if not the usual one"), required=False, min_value=1, max_value=65535
    )
    user = forms.CharField(
        label=gettext_lazy("User name, if not the mail address"),
        required=False,
        max_length=254,
        widget=forms.TextInput(_PLAIN),
    )

    def clean(self) -> dict[str, Any]:
        typed, before = self.cleaned_data, stored().mail
        if self.errors:
            return typed
        host = typed["host"].lower() or _server_for(typed["sender"])
        if not host:
            self.add_error("host", _("Enter your provider's outgoing server. Its help pages name it."))
            return typed
        way_in = (host, typed["port"] or PORTS[typed["encryption"]], typed["encryption"])
        user, password = typed["user"] or typed["sender"], typed["password"]
        if not password and before and before.password:
            # The saved password is reused only for the same server and account, or anyone who found this page
            # open could have it sent to a server of their own.
            if (*way_in, user) != (before.host, before.port, before.encryption, before.user):
                self.add_error(
                    "password", _("Type the password again, since the server or the account is new.")
                )
            password = before.password
        self.server = MailServer(*way_in, user, password, typed["sender"])
        return typed


def _server_for(address: str) -> str:
    domain = address.rpartition("@")[2].lower()
    return next((server for server, domains in PROVIDERS.items() if domain in domains), "")


def _as_typed(server: MailServer) -> dict[str, Any]:
    """Fields that follow from the mail address stay empty, so that they also follow a new address."""
    return {
        "sender": server.sender,
        "host": "" if server.host == _server_for(server.sender) else server.host,
        "encryption": server.encryption,
        "port": None if server.port == PORTS[server.encryption] else server.port,
        "user": "" if server.user == server.sender else server.user,
    }


def context(request: HttpRequest) -> dict[str, Any]:
    server = stored().mail
    return {
        "fixed": settings.MAIL_CONFIGURED,
        "fixed_sender": settings.MAIL_SENDER_IS_SET,
        "is_on": smtp.is_configured(),
        "sender": parseaddr(smtp.sender())[1],
        "form": MailForm(initial=_as_typed(server) if server else None),
    }


def _try(request: HttpRequest, server: MailServer | None = None) -> str:
    """Sends the host a test mail through that server or the one in use, and says where it went."""
    to = account_of(request).email or (server.sender if server else parseaddr(smtp.sender())[1])
    message = NoticeText(_("A test from Insurgency"), [_("Mail works.")], whole_address("/"))
    letter = mail.letter(message, to, smtp.sender(server))
    if server:
        letter.connection = smtp.StoredBackend(server)
    if failure := mail.send(letter):
        raise Refused("mail-failed", ADVICE.get(failure.cause, failure.cause.label))
    return _("A test mail is on its way to %(address)s. Look in the spam folder too.") % {"address": to}


def save(request: HttpRequest) -> str | forms.Form:
    if settings.MAIL_CONFIGURED:
        return ""
    if "off" in request.POST:
        store(mail=None)
        return _("No more mail is sent, and the password is forgotten.")
    form = MailForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            sent = _try(request, form.server)
            store(mail=form.server)
            return sent
    return form


def test(request: HttpRequest) -> str:
    return _try(request) if smtp.is_configured() else ""
