from ..roles import GM, Route

ROUTES = {
    "deadline": Route(GM),
    "lift-deadline": Route(GM, method="post"),
    "set-pace": Route(GM, method="post"),
    "start-clock": Route(GM, method="post"),
    "pause": Route(GM, method="post"),
    "notices": Route(GM),
    "test-webhook": Route(GM, method="post"),
    "remove-webhook": Route(GM, method="post"),
}
