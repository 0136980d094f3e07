"""A forgotten password is reset by mail or by the host; never by the GM, as it would open the plans."""

from datetime import timedelta
from typing import Any

from axes.models import AccessLog
from axes.utils import reset as lift_lockout
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from insurgency import smtp
from tribes.form_pages import posted

from ..links import site_root
from ..models import Account
from . import devices
from .forms import ChoosePasswordForm

HOURLY_PER_MAILBOX = 3
HOURLY_PER_CLIENT = 10


class ResetForm(PasswordResetForm):
    def send_mail(self, subject: str, body: str, context: dict[str, Any], *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        with _in_the_language_of(context["user"]):
            super().send_mail(subject, body, context, *args, **kwargs)


def _in_the_language_of(account: Account) -> translation.override:
    """Switches to the account's language. Nobody is signed in, so the request has only the browser's."""
    return translation.override(account.language or translation.get_language())


def _within_limits(request: HttpRequest, mailbox: str) -> bool:
    """Counts this request whether or not the mailbox is known, so that a refusal gives no address away."""
    # Requests are counted in django-axes' access log, which all processes share and nothing else writes to.
    path, client = reverse("password_reset"), devices.address(request)
    asked = AccessLog.objects.filter(path_info=path)
    asked.filter(attempt_time__lte=timezone.now() - timedelta(hours=1)).delete()
    # The entry is written before counting, so that requests made at the same moment see each other.
    entry = AccessLog.objects.create(path_info=path, username=mailbox, ip_address=client)
    if (
        asked.filter(username=mailbox).count() > HOURLY_PER_MAILBOX
        or asked.filter(ip_address=client).count() > HOURLY_PER_CLIENT
    ):
        entry.delete()
        return False
    return True


def ask(request: HttpRequest) -> HttpResponse:
    if not smtp.is_configured():
        return render(request, "accounts/reset_by_host.html")
    form = ResetForm(posted(request))
    form.fields["email"].label = _("Mail address")
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form})
    for account in Account.objects.filter(email__iexact=form.cleaned_data["email"]):
        devices.recognise(request, account)
    if not _within_limits(request, form.cleaned_data["email"].lower()[:254]):
        form.add_error(None, _("Too many links were asked for. Look in your mail, or try again in an hour."))
        return render(request, "accounts/reset.html", {"form": form}, status=429)
    form.save(
        request=request,
        from_email=smtp.sender(),
        subject_template_name="accounts/reset_subject.txt",
        email_template_name="accounts/reset_mail.txt",
        extra_email_context={"root": site_root(request)},
    )
    return redirect("password_reset_done")


def sent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/reset_sent.html")


class ChoosePassword(PasswordResetConfirmView):
    template_name = "accounts/reset_choose.html"
    form_class = ChoosePasswordForm
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockout(username=form.user.username)
        with _in_the_language_of(form.user):
            messages.success(
                self.request, _("Your password is changed, and your other devices are signed out.")
            )
        return super().form_valid(form)
