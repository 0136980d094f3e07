from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _

from tribes.access import account_of

View = Callable[..., HttpResponseBase]


def host_view(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not account_of(request).is_host:
            raise PermissionDenied(_("Only the host, who made the first account here, can open this page."))
        return view(request, *args, **kwargs)

    return login_required(guarded)
