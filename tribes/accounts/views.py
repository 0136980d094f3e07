from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from insurgency import smtp
from tribes.form_pages import posted, refusals_on

from ..access import account_of
from . import first
from .forms import ChangePasswordForm, NewAccountForm, PreferencesForm, SignInForm
from .preferences import fill_from_browser, zone_of_browser
from .services import sign_in


class SignInView(auth.LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        fill_from_browser(self.request, form.get_user())
        return response


class ChangePassword(SuccessMessageMixin[ChangePasswordForm], auth.PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password is changed, and your other devices are signed out.")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    own = account_of(request)
    present = {
        "language": translation.get_language(),
        "time_zone": timezone.get_current_timezone_name(),
        "email": own.email,
        "wants_mail": own.wants_mail,
    }
    form = PreferencesForm(posted(request), initial=present)
    if form.is_valid():
        for field, value in form.cleaned_data.items():
            setattr(own, field, value)
        own.save(update_fields=list(form.cleaned_data))
        with translation.override(own.language):
            messages.success(request, _("Your settings are saved."))
        return redirect("account")
    browser_zone = zone_of_browser(request)
    context = {
        "form": form,
        "mail_configured": smtp.is_configured(),
        "other_zone": browser_zone.replace("_", " ") if browser_zone != present["time_zone"] else "",
    }
    return render(request, "accounts/account.html", context)


def behind_the_first_link(view: Callable[[HttpRequest, str], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponse:
        if not first.is_genuine(token):
            raise Http404
        if first.is_spent():
            return render(request, "accounts/first_spent.html", status=410)
        return view(request, token)

    return guarded


@sensitive_post_parameters()
@behind_the_first_link
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    form = NewAccountForm(posted(request))
    if form.is_valid():
        newcomer = form.save(commit=False)
        with refusals_on(form):
            first.save_first_account(newcomer)
            sign_in(request, newcomer)
            return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/first.html", {"form": form, "token": token})
