"""Django's SMTP backend, with a sign-in that takes any letters."""

import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp


class _Connection(smtplib.SMTP):
    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        # smtplib sends only ASCII, though AUTH PLAIN is defined as UTF-8 (RFC 4616).
        self.ehlo_or_helo_if_needed()
        credentials = b64encode(f"\0{user}\0{password}".encode()).decode()
        code, answer = self.docmd("AUTH", f"PLAIN {credentials}")
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, answer)
        return code, answer


class _TlsConnection(_Connection, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _TlsConnection if self.use_ssl else _Connection
