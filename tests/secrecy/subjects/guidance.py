from tribes.models import Account

from ..roles import MEMBERS, READERS, SIDES, Route
from .planning import ORDER

ROUTES = {
    "explain": Route(READERS, ("losses",), queries=("round=1",)),
    "explain-offers": Route(SIDES, method="post", bodies=({"order": ORDER},)),
    "welcome": Route(READERS),
    "welcomed": Route(MEMBERS, method="post"),
    "tips": Route(MEMBERS, method="post"),
}


def prepare(table):
    Account.objects.update(wants_tips=True)
