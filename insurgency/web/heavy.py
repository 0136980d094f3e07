"""Views whose work grows with a whole campaign. The web server answers them on a thread of their own."""

from collections.abc import Callable
from typing import TypeVar

from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., object])

_VIEWS: set[object] = set()


def heavy(view: View) -> View:
    """Goes above every other decorator."""
    _VIEWS.add(view)
    return view


def is_heavy(path: str) -> bool:
    try:
        return resolve(path).func in _VIEWS
    except Resolver404:
        return False
