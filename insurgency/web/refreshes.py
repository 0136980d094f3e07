from django.http import HttpRequest


def is_refresh(request: HttpRequest) -> bool:
    """Say whether an open page is fetching its live regions, and so needs nothing else drawn."""
    return "X-Live" in request.headers


def context(request: HttpRequest) -> dict[str, bool]:
    return {"is_refresh": is_refresh(request)}
