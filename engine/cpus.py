"""How many CPUs this process may use. In a container, that is far fewer than the machine has."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

OWN_CGROUPS = Path("/proc/self/cgroup")
CGROUPS = Path("/sys/fs/cgroup")


def usable_cpus() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *map(math.ceil, _quotas())])


def _quotas() -> Iterator[float]:
    """In CPUs. A quota on any cgroup above this process binds it too."""
    with suppress(OSError, ValueError):
        for line in OWN_CGROUPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers:
                yield from _quotas_above(CGROUPS, name, "cpu.max")
            elif "cpu" in controllers.split(","):
                yield from _quotas_above(CGROUPS / "cpu", name, "cpu.cfs_quota_us", "cpu.cfs_period_us")


def _quotas_above(top: Path, name: str, *files: str) -> Iterator[float]:
    cgroup = Path(name.lstrip("/"))
    for folder in (cgroup, *cgroup.parents):
        # A container may see only the top folder. No quota is "max" in version 2, and -1 in version 1.
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((top / folder / file).read_text() for file in files).split())
            if quota > 0:
                yield quota / period
