"""`random.Random`, and the dice."""

from ..primitive import Primitive

SEEDED = Primitive("Py.Random.seeded", "Int → Nat", module="Py.Random")
BITS = Primitive("Py.Random.bits", "Nat → Int → Int", module="Py.Random")
SKIP = Primitive("Py.Random.skip", "Nat → Int → Nat", module="Py.Random")
PICK = Primitive("Py.Dice.pick", "Py.Dice → Int → Int", module="Py.Dice")
AFTER_PICK = Primitive("Py.Dice.after", "Py.Dice → Int → Py.Dice", module="Py.Dice")
