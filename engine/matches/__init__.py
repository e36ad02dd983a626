"""A match from its start to its result: its terms, the referee, the service and the clocks."""


def __getattr__(name: str) -> object:
    # Released as a module with these two. Importing them up front would be circular.
    if name in ("Matches", "SlotTaken"):
        from engine.matches import service

        return getattr(service, name)
    raise AttributeError(name)
