from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from ..errors import Refused
from ..form_pages import posted
from ..models import Account
from . import gms
from .forms import NewAccountForm
from .services import sign_in


@sensitive_post_parameters()
def become_gm(request: HttpRequest, token: str) -> HttpResponse:
    """A guest chooses a password here too, because nobody can let a locked-out GM back in."""
    present = Account.objects.filter(pk=request.user.pk or 0).first()
    if not gms.open_invitations().filter(token=token).exists():
        if present and present.may_start_campaigns and request.method == "POST":
            return redirect("home")  # A double click's first request has used the invitation up.
        return render(request, "accounts/gm_closed.html", status=404)
    if present and present.may_start_campaigns:
        return render(request, "accounts/gm_invitation.html", {"is_gm_already": True})
    form = None if present and not present.guest_name else NewAccountForm(posted(request), instance=present)
    if request.method == "POST" and (form is None or form.is_valid()):
        account = form.save(commit=False) if form else present
        assert account is not None
        account.guest_name = ""
        try:
            gms.accept(token, account)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            sign_in(request, account)
            messages.success(request, _("You can start campaigns on this server now."))
            return redirect("home")
    return render(request, "accounts/gm_invitation.html", {"form": form})
