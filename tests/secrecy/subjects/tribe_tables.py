from ..roles import SIGNED_IN, Route

ROUTES = {"bring-table": Route(SIGNED_IN)}
