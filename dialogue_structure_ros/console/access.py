"""The roles, their links, and where the consoles may listen."""

import hmac
import ipaddress
import ssl
from pathlib import Path
from typing import Final, Literal, get_args

from dialogue_structure_ros.errors import InputError, read_bytes
from dialogue_structure_ros.settings import ConsoleSettings

Role = Literal["commander", "navigator", "wizard", "experimenter"]
ROLES: Final[tuple[Role, ...]] = get_args(Role)


class Access:
    def __init__(self, settings: ConsoleSettings, secret: str) -> None:
        self.host, self.port = settings.host, int(settings.port)
        self.tls = _tls(settings)
        self._tokens: dict[str, str] = {
            role: hmac.new(secret.encode(), role.encode(), "sha256").hexdigest()[:32]
            for role in ROLES
        }

    def link(self, role: Role) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http{'s' * bool(self.tls)}://{host}:{self.port}/{role}/{self._tokens[role]}/"

    def admits(self, role: str, token: str) -> bool:
        expected = self._tokens.get(role)
        return expected is not None and token.isascii() and hmac.compare_digest(token, expected)

    def answers_to(self, name: str) -> bool:
        """Under TLS the certificate vouches for the name. Without, a foreign one is a rebinding."""
        return self.tls is not None or _is_loopback(name)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _tls(settings: ConsoleSettings) -> ssl.SSLContext | None:
    if not settings.certificate:
        if settings.key or not _is_loopback(settings.host):
            raise InputError(
                f"key:={settings.key}" if settings.key else f"host:={settings.host}",
                "add certificate:=FILE, or the links would cross the network in the clear",
            )
        return None
    for name in filter(None, (settings.certificate, settings.key)):
        read_bytes(Path(name))  # ssl would not say which file it cannot open
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(settings.certificate, settings.key or None, password="")
    except ssl.SSLError as error:
        raise InputError(
            settings.certificate, "expected a PEM certificate, and its key without a passphrase"
        ) from error
    return context
