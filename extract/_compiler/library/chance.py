"""`random.Random`, and choices. The prelude builds the other methods and functions on these."""

import hashlib

from ... import _types as t
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.runtime import chance, logic
from ..ir.terms import Term
from ..lattice import members
from ..refusals import unsupported
from .scalars import integer, require_at_least
from .table import function, method


@function("random.Random")
def _seeded(b: Emitter, x: Term | None = None) -> Term:
    if x is None or x.type == t.NONE:
        return ir.Build(t.UNSEEDED, ())
    if isinstance(text := ir.known(x), str) and text.isprintable():
        raw = text.encode()
        x = ir.constant(int.from_bytes(raw + hashlib.sha512(raw).digest()))
    if not all(one in (t.INT, t.BOOL, t.NONE) for one in members(x.type)):
        raise unsupported(f"a seed of type {x.type}", "if any series of draws will do, give an int")
    if t.NONE in members(x.type):
        # The system would choose the seed.
        x = b.atom(x)
        b.require(b.op(logic.IS_SOME, x), None)
    return b.op(chance.SEEDED, integer(b, x), result=t.RANDOM)


@method("Random", "seed")
def _seed(b: Emitter, source: Term, a: Term | None = None, version: Term | None = None) -> None:
    if version and ir.known_int(version) != 2:
        raise unsupported("this version of seeding", "if any series of draws will do, leave it out")
    if t.UNSEEDED in (source.type, (seeded := _seeded(b, a)).type):
        raise unsupported(
            "giving a Random its first seed later, or taking it away,",
            "give it its seed, or none, where it is made",
        )
    b.rearrange(source, seeded)


@method("Random", "getrandbits")
def _bits(b: Emitter, source: Term, count: Term, /) -> Term:
    require_at_least(b, 0, count := b.atom(integer(b, count)))
    if source.type == t.UNSEEDED:
        return b.prelude("unseeded_bits", count)
    drawn = b.op(chance.BITS, source, count)
    b.mutate(source, chance.SKIP, count)
    return drawn


@function("intrinsic.pick")
def _pick(b: Emitter, count: Term, /) -> Term:
    """One of the positions below a count, which must be above 0."""
    dice, count = b.decisions.dice(), b.atom(integer(b, count))
    position = b.op(chance.PICK, dice, count)
    b.mutate(dice, chance.AFTER_PICK, count)
    return position


function("intrinsic.is_unseeded")(lambda b, source, /: ir.constant(source.type == t.UNSEEDED))
