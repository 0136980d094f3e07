"""The table of every route by every role. Each subject adds a module to `subjects/`, with any of:

ROUTES: each route's name and its `Route`.
prepare(table): sets up, before the first round, whatever its routes need to answer.
gm_secrets(table, twin), player_secrets(table, twin): called in each planning phase with `twin` "a" or "b",
    to give that side different secrets in the two campaigns.
"""

import pkgutil
from functools import cache
from importlib import import_module

from django.urls import URLResolver, get_resolver, reverse

from . import subjects
from .roles import PUBLIC_TOKEN

SUBJECTS = [
    import_module(f"{subjects.__name__}.{found.name}") for found in pkgutil.iter_modules(subjects.__path__)
]
ROUTES = {}
for _subject in SUBJECTS:
    ROUTES |= getattr(_subject, "ROUTES", {})


def each_subject(hook, *arguments):
    for subject in SUBJECTS:
        if hasattr(subject, hook):
            getattr(subject, hook)(*arguments)


def all_routes(resolver=None, prefix=""):
    """Each route's name and pattern."""
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from all_routes(entry, pattern)
        else:
            yield entry.name, pattern


@cache
def in_campaign(name):
    return any(name == found and "<campaign:ref>" in pattern for found, pattern in all_routes())


def address(table, name, role):
    route = ROUTES[name]
    args = list(route.args(table) if callable(route.args) else route.args)
    ref = f"public-{PUBLIC_TOKEN}" if role == "public" else table.id
    return reverse(name, args=[ref, *args] if in_campaign(name) else args)


def client_of(table, role):
    return table.clients["anonymous" if role == "public" else role]
