from django.contrib.auth.decorators import user_passes_test
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from tribes.models import Account


def _is_host(user: Account | AnonymousUser) -> bool:
    """A visitor is sent to sign in, but anyone else is refused."""
    if isinstance(user, Account) and not user.is_host:
        raise PermissionDenied(_("Only the host, who made the first account here, can open this page."))
    return user.is_authenticated


host_view = user_passes_test(_is_host)
