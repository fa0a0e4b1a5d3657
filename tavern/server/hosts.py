"""Which names this server answers to. Refusing the rest stops DNS rebinding."""

import socket
from functools import cache

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from tavern.server.network import is_address


@cache
def own_names() -> tuple[str, ...]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return ("localhost", name, short, f"{short}.local")


def is_allowed(host_header: str) -> bool:
    domain, port = split_domain_port(host_header)
    if not domain or len(port) > 5 or int(port or 0) > 65535:
        return False
    return is_address(domain) or validate_host(domain, [*own_names(), *settings.TAVERN_HOSTS])
