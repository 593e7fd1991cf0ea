prelude
import Extract.Py.Lists

/-!
`random.Random`, the Mersenne Twister. A generator is one number: its 624 words of 32 bits, the
first lowest, and below them ten bits that count how many have been used.
-/

namespace Extract.Py.Random

/-- The kernel would otherwise pile up the steps, and compute them all at the end. -/
def iterated (step : Nat → Nat → Nat) (count : Nat) (start : Nat) : Nat :=
  Nat.rec (motive := fun _ => Nat → Nat) id (fun left more state =>
    Nat.casesOn (step (Nat.sub count (Nat.succ left)) state) (more 0) fun n => more (Nat.succ n))
    count start

def low (words n : Nat) : Nat := Nat.mod n (Nat.shiftLeft 1 (Nat.mul 32 words))
def after (words n : Nat) : Nat := Nat.shiftRight n (Nat.mul 32 words)
def raised (words n : Nat) : Nat := Nat.shiftLeft n (Nat.mul 32 words)

/-- Seeding goes round all the words but the first, so they are kept as a queue. -/
def turned (queue word : Nat) : Nat := Nat.lor (after 1 queue) (raised 622 (low 1 word))
def stirred (word factor : Nat) : Nat := Nat.mul (Nat.xor word (Nat.shiftRight word 30)) factor

def seeded (seed : Int) : Nat :=
  let key := seed.natAbs
  let size := key.log2 / 32 + 1
  let steps := Nat.max 624 size
  let fixed := iterated (fun n queue =>
    turned queue (Nat.add (stirred (after 622 queue) 1812433253) (Nat.succ n))) 623 (raised 622 19650218)
  let keyed := iterated (fun n queue =>
    let last := ite (Nat.beq n 0) 19650218 (after 622 queue)
    let at' := Nat.mod n size
    turned queue (Nat.add (Nat.xor (low 1 queue) (stirred last 1664525))
      (Nat.add (low 1 (after at' key)) at'))) steps fixed
  let mixed := iterated (fun n queue =>
    turned queue (Nat.add (Nat.xor (low 1 queue) (stirred (after 622 queue) 1566083941))
      (Nat.sub 0xffffffff (Nat.mod (Nat.add steps n) 623)))) 623 keyed
  let turns := steps % 623
  (raised 1 (after (623 - turns) mixed + raised turns (low (623 - turns) mixed)) + 2 ^ 31) * 1024 + 624

/-- The next 208 words depend on none of each other, so they are computed together. -/
def twisted (words : Nat) : Nat :=
  let ones := raised 208 1 / 0xffffffff
  let y := (words &&& ones * 0x80000000) ||| (after 1 words &&& ones * 0x7fffffff)
  let fresh := low 208 (after 397 words) ^^^ (y >>> 1 &&& ones * 0x7fffffff) ^^^ (y &&& ones) * 0x9908b0df
  after 208 words + raised 416 fresh

def advanced (r : Nat) : Nat :=
  bif Nat.blt (Nat.mod r 1024) 624 then Nat.succ r else twisted (twisted (twisted (r / 1024))) * 1024 + 1

/-- The word that was drawn last. -/
def drawn (r : Nat) : Nat :=
  let y := low 1 (after (Nat.sub (Nat.mod r 1024) 1) (Nat.shiftRight r 10))
  let y := Nat.xor y (Nat.shiftRight y 11)
  let y := Nat.xor y (Nat.land (Nat.shiftLeft y 7) 0x9d2c5680)
  let y := Nat.xor y (Nat.land (Nat.shiftLeft y 15) 0xefc60000)
  Nat.xor y (Nat.shiftRight y 18)

def wordsFor (count : Int) : Nat := Nat.div (Nat.add (toNat count) 31) 32

/-- The generator after `getrandbits(count)`. -/
def skip (r : Nat) (count : Int) : Nat := iterated (fun _ => advanced) (wordsFor count) r

/-- What `getrandbits(count)` gives. -/
def bits (r : Nat) (count : Int) : Int :=
  .ofNat (Nat.rec (motive := fun _ => Nat → Nat → Nat) (fun _ _ => 0) (fun _ more r count =>
    Nat.add (Nat.shiftRight (drawn (advanced r)) (Nat.sub 32 count))
      (raised 1 (more (advanced r) (Nat.sub count 32)))) (wordsFor count) r (toNat count))

end Extract.Py.Random
