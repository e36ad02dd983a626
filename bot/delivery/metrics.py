"""What the bot reports about itself. This one drops it all; the metrics port has one that counts."""


class Metrics:
    def answered(self, seconds: float) -> None:
        """From an interaction's arrival to Discord's having its first response."""

    def drew(self, seconds: float) -> None: ...

    def discord_failed(self, kind: str) -> None: ...

    def loop_lagged(self, seconds: float) -> None: ...
