"""A guest's personal link, the way in after a move, and the step from guest to account."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from tribes.form_pages import posted, refusals_on

from ..access import account_action, account_of
from ..links import own_path
from ..models import Account
from . import first, guests, proofs
from .forms import NewAccountForm
from .services import save_account, sign_in


def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    """Shows a personal link's page. Opening it signs nobody in, as chat apps fetch links to preview them."""
    guest = guests.guest_behind(token)
    if guest is None and not Account.objects.exists():
        return render(request, "accounts/not_arrived.html", status=404)
    if guest is None:
        reason = _("This personal link is incomplete, or has been replaced by a new one or by a password.")
        return render(request, "seats/join_closed.html", {"reason": reason, "lost": True}, status=404)
    if request.method == "POST":
        sign_in(request, guest)
    elif request.user != guest:
        return render(request, "accounts/personal_link.html", {"guest": guest})
    return to_their_table(guest)


def arrive(request: HttpRequest, account_id: int, proof: str) -> HttpResponse:
    """The old address of a game that has moved sends those who were signed in there to this page."""
    path = own_path(request.GET.get("next", "")) or "/"
    if request.user.pk == account_id:
        return redirect(path)
    account = proofs.arriving(account_id, proof)
    if account is None:
        return redirect_to_login(path) if first.is_spent() else render(request, "accounts/not_arrived.html")
    if request.method != "POST":
        return render(request, "accounts/personal_link.html", {"guest": account})
    proofs.note_arrival(account)
    sign_in(request, account)
    if account.guest_name:
        # The link that the guest kept leads to the old address, so they are shown a new one.
        request.session[guests.NEW_LINK] = True
    return to_their_table(account) if path == "/" else redirect(path)


def to_their_table(account: Account) -> HttpResponse:
    seats = account.seats_at_tables()[:2]
    return redirect(seats[0].campaign if len(seats) == 1 else "home")


@account_action
def keep_link(request: HttpRequest, account: Account) -> HttpResponse:
    request.session.pop(guests.NEW_LINK, None)
    return to_their_table(account)


@account_action
def replace_link(request: HttpRequest, guest: Account) -> HttpResponse:
    if guest.guest_name:
        guests.replace_link(guest)
        guests.revoke_ways_in(guest)
        update_session_auth_hash(request, guest)
        words = _("Here is your new link. The old one, your other devices, your tokens and Discord are out.")
        messages.success(request, words)
    return redirect("account")


@login_required
@sensitive_post_parameters()
def become_account(request: HttpRequest) -> HttpResponse:
    # The form gets a fresh copy of the account, since it changes its instance even when it is invalid.
    guest = Account.objects.get(pk=account_of(request).pk)
    if not guest.guest_name:
        return redirect("account")
    form = NewAccountForm(
        posted(request), instance=guest, initial={"username": "-".join(guest.guest_name.split())}
    )
    if form.is_valid():
        guest.guest_name = ""
        with refusals_on(form):
            save_account(form.save(commit=False))
            update_session_auth_hash(request, guest)
            messages.success(request, _("You have an account. Sign in with it on your other devices."))
            return redirect("account")
    return render(request, "accounts/become_account.html", {"form": form})
