from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


class Site(Enum):
    A = "a"
    B = "b"
    C = "c"


class Status(Enum):
    WORKING = "working"
    PREPARED = "prepared"
    COMMITTED = "committed"
    ABORTED = "aborted"


class Sites(NamedTuple):
    """Fields, and no dict, so that a line can give one of them."""

    a: Status
    b: Status
    c: Status

    def of(self, site: Site) -> Status:
        return self.a if site is Site.A else self.b if site is Site.B else self.c

    def changed(self, site: Site, status: Status) -> "Sites":
        if site is Site.A:
            return self._replace(a=status)
        return self._replace(b=status) if site is Site.B else self._replace(c=status)


@dataclass(frozen=True)
class World:
    coordinator: Status
    sites: Sites
    # The sites whose vote the coordinator has.
    heard: frozenset[Site]
    # What is on its way: from these sites a vote, and to these the decision.
    votes: frozenset[Site]
    decisions: frozenset[Site]


@dataclass(frozen=True)
class Vote:
    site: Site


@dataclass(frozen=True)
class Decide:
    pass


@dataclass(frozen=True)
class Learn:
    site: Site


@dataclass(frozen=True)
class Deliver:
    """The site's vote reaches the coordinator."""

    site: Site


@dataclass(frozen=True)
class Lose:
    """All that is on its way from this site, or to it, is lost."""

    site: Site


Action = Vote | Decide | Learn | Deliver | Lose
