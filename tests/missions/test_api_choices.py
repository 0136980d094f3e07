"""The kits' rules trust their forms' choices, so a program must not get past those forms."""

from tests.api.calls import Api

from .playing import state

NOT_ON_OFFER = [
    ("skirmish", {"target": "u1"}),
    ("ram", {"target": "u1"}),
    ("quick-tech", {"target": "u1"}),
    ("quick-tech", {"option": "invade/Unknown"}),
    ("contest", {"rival": "u1"}),
    ("move", {"next_to": ["u1"]}),
    ("move", {"next_to": ["u99"]}),
    ("search", {"target": "u2"}),
    ("repair", {"target": "u1"}),
    ("shine", {"lit": ["u99"]}),
]


def test_a_program_cannot_make_a_choice_that_the_form_does_not_offer(fight):
    greta, length = Api(fight.gm), len(state(fight).log)
    for action, fields in NOT_ON_OFFER:
        reply = greta.call("POST", "/mission", {"action": action, "unit": "u1", "fields": fields})
        assert reply.status_code == 422 and "valid choice" in reply.json()["detail"], (action, reply.json())
    assert len(state(fight).log) == length
