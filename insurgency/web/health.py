from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from insurgency.trouble import failure_to_write


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Redis is left out on purpose: pages work without it, so a restart would mend nothing."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return _answer("the database does not answer", 503)
    if failure := failure_to_write():
        return _answer(f"the data folder cannot be written to: {failure.strerror}", 503)
    return _answer("ok", 200)


def _answer(words: str, status: int) -> HttpResponse:
    return HttpResponse(f"{words}\n", content_type="text/plain; charset=utf-8", status=status)
