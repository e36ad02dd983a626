"""Changes to simcord's preview that it has no hooks for. They are why its version is pinned."""

import asyncio
import io
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from aiohttp import web
from discord import ComponentType
from PIL import Image
from simcord.preview import Preview, _action_plans, _component_projection
from simcord.preview._media import MediaInfo, MediaWorker

_ADDITIONS = {"/preview.css": "chat.css", "/app.js": "chat.js"}
_BROWSERS_ZONE = "Intl.DateTimeFormat().resolvedOptions().timeZone"


def never_drop_a_click(preview: Preview, turns: asyncio.Lock, set_clock: Callable[[], None]) -> None:
    """The preview refuses a click that meets a refresh. Discord would pass it on, for the bot to judge."""
    handle = preview._action

    async def handle_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turns:
            set_clock()
            preview._advance_presentation_time()
            if isinstance(body, Mapping):
                body = {**body, "published_revision": preview._get_page(context_id).revision}
            return await handle(context_id, body)

    preview._action = handle_in_turn  # type: ignore[method-assign]


def make_it_a_chat(preview: Preview) -> None:
    """The page is a developer's workbench, and a snapshot. `chat.css` and `chat.js` say what changes."""
    serve = preview._server._static

    async def serve_with_additions(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if addition := _ADDITIONS.get(request.path):
            response.text = f"{response.text}{Path(__file__).with_name(addition).read_text()}"
        elif request.path == "/presentation.js":
            # Discord shows each reader their own time. The page would show everyone UTC.
            response.text = str(response.text).replace("configured.timezone", _BROWSERS_ZONE)
        return response

    preview._server._static = serve_with_additions  # type: ignore[method-assign]


def tell_menus_apart() -> None:
    """The page knows a menu by its place, so a new one there would show what was picked in the last."""
    shown, pressed = _component_projection._control_key, _action_plans._component_key

    def named(key: str | None, component: Mapping[str, Any]) -> str | None:
        is_menu = key and key.startswith("message:") and component["type"] != ComponentType.button.value
        return f"{key}:{component['custom_id']}" if is_menu else key

    _component_projection._control_key = lambda scope, component, path: named(
        shown(scope, component, path), component
    )
    _action_plans._component_key = lambda component, path, message_id: named(
        pressed(component, path, message_id), component
    )


def show_pictures_at_once(preview: Preview) -> None:
    """The preview starts a process to vet each picture, but here they are all the bot's own."""
    preview._media_worker = _OwnPictures()


class _OwnPictures(MediaWorker):
    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        image = Image.open(io.BytesIO(blob))
        (width, height), kind = image.size, str(image.format)
        return MediaInfo(
            kind,
            width,
            height,
            1,
            width * height * 4,
            blob,
            Image.MIME[kind],
            capture=blob,
            poster=blob,
            memory_limited=True,
        )
