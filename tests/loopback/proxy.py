"""An HTTP proxy on loopback. It knows one made-up host, which stands for a server on loopback."""

import asyncio
import base64
from contextlib import asynccontextmanager, suppress

from yarl import URL

HOST = "discord.invalid"
USER, PASSWORD = "deck", "proxy@secret"
_CREDENTIALS = base64.b64encode(f"{USER}:{PASSWORD}".encode())


class Proxy:
    def __init__(self, port):
        self.url = None
        self.carried = bytearray()
        """All that clients have sent through it."""
        self._port = port

    async def serve(self, reader, writer):
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            method, target, _rest = head.decode().split(" ", 2)
            if _CREDENTIALS not in head:
                writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            elif URL(f"//{target}" if method == "CONNECT" else target).host != HOST:
                writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
            else:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
                self.carried += head
                if method == "CONNECT":
                    writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                else:
                    far_writer.write(head)
                await asyncio.gather(_pipe(reader, far_writer, self.carried), _pipe(far_reader, writer))
        writer.close()


async def _pipe(reader, writer, kept=None):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
            if kept is not None:
                kept += data
    writer.close()


@asynccontextmanager
async def running_proxy(port):
    proxy = Proxy(port)
    server = await asyncio.start_server(proxy.serve, "127.0.0.1", 0)
    address = URL(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")
    proxy.url = address.with_user(USER).with_password(PASSWORD)
    try:
        yield proxy
    finally:
        server.close()
