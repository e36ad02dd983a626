"""Where a message is, and the token that can still reach it."""

from dataclasses import dataclass
from hashlib import sha256

import discord


@dataclass(frozen=True, slots=True)
class Token:
    interaction: discord.Interaction
    expires_at: float
    is_original: bool
    """The message is the interaction's own, and not a follow-up."""


@dataclass(frozen=True, slots=True)
class Address:
    channel_id: int
    message_id: int
    is_public: bool = True
    token: Token | None = None


def nonce_for(name: str) -> int:
    """If an earlier attempt did arrive, Discord answers with that message and posts no other."""
    return int.from_bytes(sha256(name.encode()).digest()[:7])
