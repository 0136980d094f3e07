from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ..errors import Refused
from ..models import Account
from .preferences import fill_from_browser


def save_account(account: Account) -> None:
    try:
        with transaction.atomic():
            account.save()
    except IntegrityError:
        raise Refused("name-taken", _("Someone has just taken this username. Choose another.")) from None


def sign_in(request: HttpRequest, account: Account) -> None:
    login(request, account, "django.contrib.auth.backends.ModelBackend")
    fill_from_browser(request, account)
