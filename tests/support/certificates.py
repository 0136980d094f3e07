"""Certificates for servers on loopback, each signed by itself."""

import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support import needs


@dataclass
class Certificate:
    file: Path
    key: Path

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.file, self.key)
        return context


@pytest.fixture
def certify(tmp_path, monkeypatch):
    """Makes one. A trusted one stands for the system's store, which on Linux OpenSSL's variable can name."""

    def make(name="IP:127.0.0.1", trusted=True):
        made = Certificate(tmp_path / "certificate.pem", tmp_path / "key.pem")
        options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
        files = ["-addext", f"subjectAltName={name}", "-out", made.file, "-keyout", made.key]
        openssl = needs.program("OpenSSL", "openssl")
        subprocess.run([openssl, *options.split(), *files], check=True, capture_output=True)
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(made.file))
        return made

    return make


UNFIT = [pytest.param({"trusted": False}, id="unknown"), pytest.param({"name": "DNS:a.test"}, id="another's")]
