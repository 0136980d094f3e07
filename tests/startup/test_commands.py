import re

import pytest
from django.core.management import get_commands

from insurgency import environment
from insurgency.errors import HostError

COUNT = ("shell", "--verbosity=0", "--command", "print(Account.objects.count())")


def start_together(installation):
    rivals = [installation.start(*COUNT) for _ in range(3)]
    assert [rival.popen.wait(180) for rival in rivals] == [0, 0, 0]
    assert sum("Preparing the database" in rival.output for rival in rivals) == 1


def test_commands_started_together_prepare_an_empty_folder_once(installation):
    start_together(installation)


def test_commands_started_together_migrate_postgresql_once(installation, postgres_server):
    installation.env["DATABASE_URL"] = postgres_server.url
    start_together(installation)


def test_preparing_leaves_standard_output_to_the_command(installation):
    assert installation.manage(*COUNT).stdout == "0\n"


@pytest.mark.parametrize("command", [("resolve", "cases.json"), ("odds", "cases.json"), ("backup", "--help")])
def test_a_command_that_needs_no_database_leaves_the_data_folder_alone(installation, command):
    (installation.folder / "cases.json").write_text("[]")
    installation.manage(*command)
    assert not installation.data.exists()


def test_a_data_folder_that_cannot_be_made_is_named(installation):
    installation.data.write_text("a file")
    assert installation.manage("backup", check=False).stderr.startswith("Cannot write to the data folder")


def test_a_bad_setting_is_explained_without_a_traceback_or_its_password(installation):
    installation.env["DATABASE_URL"] = "mysql://gm:hunter2@127.0.0.1/game"
    done = installation.manage("serve", check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("DATABASE_URL is not an address")
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize("url", ["example.org", "https://", "https://example.org/game", "https://a:port"])
def test_the_site_address_must_be_a_bare_host(monkeypatch, url):
    monkeypatch.setenv("INSURGENCY_URL", url)
    with pytest.raises(HostError, match="INSURGENCY_URL"):
        environment.site_url()


def test_a_mail_address_gives_the_server_and_its_sign_in(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://gm%40example.org:p%23ss@mail.example.org:587")
    mail = environment.mail()
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("gm@example.org", "p#ss")
    assert (mail["EMAIL_HOST"], mail["EMAIL_USE_TLS"]) == ("mail.example.org", True)


def test_behind_an_https_proxy_the_deployment_check_is_clean_and_pages_load(migrated):
    migrated.env["INSURGENCY_URL"] = "https://game.example.org"
    migrated.manage("check", "--deploy", "--fail-level=WARNING")
    migrated.serve()
    assert migrated.first_account_url.startswith("https://game.example.org/")

    page = migrated.get("/accounts/login/", Host="game.example.org", X_Forwarded_Proto="https")
    assert page.status == 200
    assert "Secure" in page.headers["Set-Cookie"]
    assert "Strict-Transport-Security" in page.headers
    plain = migrated.get("/accounts/login/", Host="game.example.org", X_Forwarded_Proto="http")
    assert plain.headers["Location"] == "https://game.example.org/accounts/login/"


@pytest.mark.parametrize(
    ("name", "value"),
    [("INSURGENCY_SECRET_KEY", "swordfish"), ("INSURGENCY_PROXY", "caddy"), ("EMAIL_FROM", "not an address")],
)
def test_a_setting_that_cannot_work_is_named_in_one_line(installation, name, value):
    installation.env[name] = value
    refused = installation.manage("check", check=False)
    assert refused.returncode and refused.stderr.count("\n") == 1 and name in refused.stderr
    assert "swordfish" not in refused.stderr


def test_a_sender_and_a_proxy_are_taken_as_hosts_write_them(monkeypatch):
    for sender in ("game@example.org", "Das Tal <game@example.org>", '"Valley, The" <game@localhost>'):
        monkeypatch.setenv("EMAIL_FROM", sender)
        assert environment.sender("") == sender
    for proxy in ("*", "10.0.0.5", "::1"):
        monkeypatch.setenv("INSURGENCY_PROXY", proxy)
        assert environment.proxy("") == proxy


def test_help_lists_our_own_commands_and_none_of_djangos(installation):
    ours = {name for name, app in get_commands().items() if app in ("tribes", "operations")}
    listed = set(re.findall(r"^  (\w+) ", installation.manage("--help").stdout, re.MULTILINE))
    assert listed == ours - {"untranslated"}
