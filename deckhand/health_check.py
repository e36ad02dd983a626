"""`python -m deckhand.health_check`, for a container: exit status 0 if the bot's /health says all is well."""

import os
import sys
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException


def main() -> int:
    # Not through the settings, whose imports would cost 50 MB at each check.
    host = os.environ.get("DECKHAND_METRICS_HOST") or "127.0.0.1"
    port = os.environ.get("DECKHAND_METRICS_PORT", "")
    if not port.isdecimal():
        print("DECKHAND_METRICS_PORT is not set to a port")
        return 1
    try:
        # Unlike urllib, this goes through no proxy.
        connection = HTTPConnection(host, int(port), timeout=3)
        connection.request("GET", "/health")
        response = connection.getresponse()
        print(response.read().decode(errors="replace"))
    except (OSError, HTTPException) as error:
        print(f"no answer from {host}:{port}: {error}")
        return 1
    return 0 if response.status == HTTPStatus.OK else 1


if __name__ == "__main__":
    sys.exit(main())
