"""`random.Random`."""

from ..primitive import Primitive

SEEDED = Primitive("Py.Random.seeded", "Int → Nat", module="Py.Random")
BITS = Primitive("Py.Random.bits", "Nat → Int → Int", module="Py.Random")
SKIP = Primitive("Py.Random.skip", "Nat → Int → Nat", module="Py.Random")
