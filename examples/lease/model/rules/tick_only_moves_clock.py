"""A tick moves the clock on by one, and nothing else: leases expire without being touched."""

from dataclasses import replace

from ..objects import Tick


def scope_(w, action, nw, ctx):
    return None if isinstance(action, Tick) else "not a tick"


def assert_(w, action, nw, ctx):
    return nw == replace(w, now=w.now + 1)
