from ..roles import GM, SIDES, SIGNED_IN, Route

ROUTES = {
    "start-solo": Route(SIGNED_IN, method="post"),
    "autopilot": Route(SIDES),
    "rehearse": Route(GM, method="post"),
    "make-organiser": Route(GM, (2,), method="post"),
}
