"""Django's SMTP backend, with passwords in any script and encryption wherever the server offers it."""

import base64
import smtplib
import ssl
from typing import Any

from django.core.mail.backends import smtp


class AnyPassword(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """smtplib sends only ASCII, though PLAIN is defined in UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        code, reply = self.docmd(
            "AUTH", "PLAIN " + base64.b64encode(f"\0{user}\0{password}".encode()).decode()
        )
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class AnyPasswordOverTLS(AnyPassword, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return AnyPasswordOverTLS if self.use_ssl else AnyPassword

    def open(self) -> bool | None:
        is_new = super().open()
        if is_new and self.connection and not (self.use_tls or self.use_ssl):
            self.connection.ehlo_or_helo_if_needed()
            if self.connection.has_extn("starttls"):
                # With no password at stake, a relay's self-signed certificate is better than plain text.
                context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
                context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
                self.connection.starttls(context=context)
        return is_new
