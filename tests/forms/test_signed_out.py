import pytest
from django.test import Client


@pytest.mark.parametrize("has_token", [True, False])
@pytest.mark.parametrize(
    ("referrer", "back"),
    [
        ("http://testserver/campaigns/ID/table/?a=b", "table/%3Fa%3Db"),
        ("http://elsewhere.test/x", ""),
        ("", ""),
    ],
)
def test_a_form_sent_while_signed_out_leads_through_sign_in_to_its_page(table, has_token, referrer, back):
    client = Client(enforce_csrf_checks=not has_token)
    sent = client.post(table.url("ready"), headers={"Referer": referrer.replace("ID", str(table.id))})
    assert sent.url == f"/accounts/login/?next={table.url('board')}{back}"


def test_a_browser_is_told_to_drop_its_draft_only_once_the_form_is_accepted(table):
    def receipt(role, route, **fields):
        return "saved_draft" in table.post(role, route, draft_id="abc", **fields).cookies

    assert receipt("gm", "manage", name="Rust")
    assert not receipt("gm", "manage", name="")
    assert not receipt("anonymous", "manage", name="Rust")
    assert not receipt("gm", "reveal-all")
