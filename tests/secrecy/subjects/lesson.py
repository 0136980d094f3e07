from ..roles import SIGNED_IN, Route

ROUTES = {"lesson": Route(SIGNED_IN)}
