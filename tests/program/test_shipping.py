"""The files for panels and Docker repeat parts of pyproject.toml, and must not drift from it."""

import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.loopback.process import CHECKOUT

PYPROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
PROJECT = PYPROJECT["project"]


def lines_of(name):
    return [line for line in (CHECKOUT / name).read_text().splitlines() if line and not line.startswith("#")]


def test_requirements_are_the_projects_own_at_the_tested_versions():
    extras = PROJECT["optional-dependencies"]
    wanted = [*PROJECT["dependencies"], *extras["postgres"], *extras["metrics"]]
    assert lines_of("requirements.txt") == ["--constraint constraints.txt", *wanted]

    pins = (line.split("==") for line in lines_of("constraints.txt"))
    versions = {canonicalize_name(name): version for name, version in pins}
    for requirement in map(Requirement, wanted):
        assert versions[canonicalize_name(requirement.name)] in requirement.specifier


def test_docker_is_sent_what_the_build_needs_and_nothing_else():
    everything, *rules = lines_of(".dockerignore")
    packages = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    files = [PROJECT["readme"], "LICENSE", "pyproject.toml", "requirements.txt", "constraints.txt"]
    assert everything == "*"
    assert {rule[1:] for rule in rules if rule.startswith("!")} == {*packages, *files}
