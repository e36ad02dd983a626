"""Reading a PostgreSQL URL as psql does, more forgivingly, and without ever quoting its password."""

import re
from dataclasses import dataclass
from itertools import dropwhile
from urllib.parse import unquote

POSTGRESQL_SCHEMES = ("postgresql://", "postgres://")
HOW_TO_ENCODE = "percent-encode the password: write @ as %40, / as %2F, & as %26 and % as %25"

_URL = re.compile(
    r"""postgres(?:ql)?://
    (?: (?![^:/@]*(?::\d+)?\?\w+=)  # In host?user=me@server, the @ belongs to the query.
        (?P<user>[^:@/]*) (?::(?P<password>[^@/]*))? @ )?
    (?P<hosts>[^/?]*) (?:/(?P<dbname>[^?]*))? (?:\?(?P<query>.*))?""",
    re.VERBOSE,
)
_HOST = re.compile(r"(?:\[(?P<ipv6>[^\]@]+)\]|(?P<name>[^:@\[\]]*))(?::(?P<port>[0-9]{0,5}))?")
_ALIASES = {"database": "dbname", "ssl": "sslmode", "requiressl": "sslmode"}
_SSL_MODES = {"true": "require", "1": "require", "0": "prefer"}


@dataclass(frozen=True, repr=False)
class PostgresqlUrl:
    parameters: dict[str, str]
    """By libpq's names. Any others are settings for the server."""
    name: str
    """Safe to print."""
    after_password: frozenset[str]
    """The parameters that follow a password in the query, and so may be its end."""
    is_ambiguous: bool
    """The end of a password that was not encoded may have been read as some other part."""


def read_url(url: str) -> PostgresqlUrl:
    """Unlike libpq, it takes a stray % or = as itself, and any setting of the server's as a parameter."""
    invalid = ValueError(f"it is not a valid URL; {HOW_TO_ENCODE}")
    if not (parts := _URL.fullmatch(url.strip())):
        raise invalid
    hosts = [_HOST.fullmatch(each) for each in parts["hosts"].split(",")]
    pairs = [each.partition("=") for each in (parts["query"] or "").split("&") if each]
    if not all(hosts) or not all(key and equals for key, equals, _ in pairs):
        raise invalid
    written = {
        "user": parts["user"],
        "password": parts["password"],
        "host": ",".join(host["ipv6"] or host["name"] for host in hosts if host),
        "port": ",".join(host["port"] or "" for host in hosts if host),
        "dbname": parts["dbname"],
    }
    parameters = {key: unquote(value) for key, value in written.items() if value}
    for key, _, value in pairs:
        if value:
            parameters.update(_parameter(unquote(key), value))

    before_last_at = parts.string.rpartition("@")[0]
    is_ambiguous = len(before_last_at) >= parts.start("hosts") and ":" in before_last_at.partition("://")[2]
    user = "" if parts["user"] is None else parts["user"] + (":***@" if parts["password"] else "@")
    place = "***" if is_ambiguous else f"{user}{parts['hosts']}/{parts['dbname'] or ''}"
    after_password = frozenset(dropwhile(lambda key: key != "password", (unquote(pair[0]) for pair in pairs)))
    return PostgresqlUrl(parameters, f"{url.partition('://')[0]}://{place}", after_password, is_ambiguous)


def _parameter(key: str, written: str) -> dict[str, str]:
    key, value = _ALIASES.get(key, key), unquote(written)
    if key == "sslmode":
        value = _SSL_MODES.get(value, value).replace("_", "-")
    elif key == "options" and " " not in value:
        value = unquote(written.replace("+", " "))
    elif key == "host" and (host := _HOST.fullmatch(value)) and host["port"]:
        return {"host": host["ipv6"] or host["name"], "port": host["port"]}
    return {key: value}
