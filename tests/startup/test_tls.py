# ruff: noqa: F811
import ssl

import pytest
import redis
import truststore
from kombu.exceptions import OperationalError

from insurgency.celery import PHASES, make_app
from tests.support.certificates import UNFIT, certify  # noqa: F401
from tests.support.servers import RedisServer
from tests.support.waiting import free_port


class TlsRedis(RedisServer):
    """`url` stays plain, for the test's own look at the queue."""

    def __init__(self, certificate):
        super().__init__()
        self.certificate, self.tls_port = certificate, free_port()

    def command(self):
        files = ["--tls-cert-file", self.certificate.file, "--tls-key-file", self.certificate.key]
        return [*super().command(), "--tls-port", str(self.tls_port), "--tls-auth-clients", "no", *files]


def queue_a_sweep(settings, server, query=""):
    settings.REDIS_URL = f"rediss://127.0.0.1:{server.tls_port}/0{query}"
    with make_app() as app, app.connection_for_write(transport_options={"max_retries": 0}) as connection:
        app.send_task("operations.sweep", connection=connection, retry=False)
    return server.client().llen(PHASES)


def test_every_library_asks_the_systems_store():
    assert type(ssl.create_default_context()) is truststore.SSLContext


def test_redis_is_reached_over_tls_with_a_trusted_certificate(settings, certify):
    with TlsRedis(certify()) as server:
        assert queue_a_sweep(settings, server) == 1


def test_the_address_of_redis_can_name_a_private_authority(settings, certify):
    certificate = certify(trusted=False)
    with TlsRedis(certificate) as server:
        assert queue_a_sweep(settings, server, f"?ssl_ca_certs={certificate.file}") == 1


@pytest.mark.parametrize("query", ["", "?ssl_ciphers=DEFAULT"])
@pytest.mark.parametrize("fault", UNFIT)
def test_a_redis_whose_certificate_does_not_hold_is_sent_nothing(settings, certify, fault, query):
    with TlsRedis(certify(**fault)) as server:
        with pytest.raises((OperationalError, redis.ConnectionError), match="certificate verify failed"):
            queue_a_sweep(settings, server, query)
        assert server.client().llen(PHASES) == 0
