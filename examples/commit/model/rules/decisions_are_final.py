"""Once the coordinator has decided, it keeps to its decision."""

from ..objects import Status


def scope_(w, action, nw, ctx):
    return "undecided" if w.coordinator is Status.WORKING else None


def assert_(w, action, nw, ctx):
    return nw.coordinator is w.coordinator
