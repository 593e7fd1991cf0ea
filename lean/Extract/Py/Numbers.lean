import Extract.Py.Str

/-! Fractions and floats. Conversions go through exact ratios, so they round once, as CPython's do. -/

namespace Extract

/-- A number whose kind is known only at run time, such as `max(0, 0.5)`. -/
inductive Number where
  | int (n : Int)
  | fraction (q : Rat)
  | float (x : Float)
  deriving Repr

instance : Same Number where
  same
    | .int a, .int b | .fraction a, .fraction b | .float a, .float b => same a b
    | _, _ => false
  same_iff {a b} := by cases a <;> cases b <;> simp

namespace Py

/-- The integer nearest to `n / d`, and the even one of two. -/
def nearest (n : Int) (d : Nat) : Int :=
  let below := div n (.ofNat d)
  ite (le (add (mul (mod n (.ofNat d)) 2) (mod below 2)) (.ofNat d)) below (add below 1)

namespace Fraction

@[simp] def ofInt (n : Int) : Rat := n
@[simp] def add (a b : Rat) : Rat := a + b
@[simp] def sub (a b : Rat) : Rat := a - b
@[simp] def mul (a b : Rat) : Rat := a * b
@[simp] def neg (a : Rat) : Rat := -a
@[simp] def lt (a b : Rat) : Bool := decide (a < b)
@[simp] def le (a b : Rat) : Bool := decide (a ≤ b)
@[simp] def abs (a : Rat) : Rat := ite (lt a 0) (-a) a
@[simp] def quotient (a b : Rat) : Rat := a / b
@[simp] def div (a b : Rat) : Res Rat := ite (same b 0) .raised (.ok (a / b))
def numerator (a : Rat) : Int := a.num
def denominator (a : Rat) : Int := a.den
def floor (a : Rat) : Int := a.num / a.den
def ceil (a : Rat) : Int := -floor (-a)
def trunc (a : Rat) : Int := a.num.tdiv a.den
def round (a : Rat) : Int := nearest a.num a.den
def floorDiv (a b : Rat) : Res Int := bind (div a b) fun q => .ok (floor q)
def mod (a b : Rat) : Res Rat := bind (floorDiv a b) fun q => .ok (a - b * q)

def power (a : Rat) (n : Int) : Res Rat :=
  ite (Py.le 0 n) (.ok (a ^ n.toNat)) (div 1 (a ^ n.natAbs))

def roundTo (a : Rat) (digits : Int) : Rat :=
  let scale : Rat := (10 : Rat) ^ digits
  round (a * scale) / scale

def text (a : Rat) : Res Str :=
  bind (decimal a.num) fun top => bind (decimal a.den) fun bottom =>
    .ok (ite (Nat.beq a.den 1) top (append top (47 :: bottom)))

end Fraction

namespace Real

def ofBits (bits : Nat) : Float := Float.ofBits (UInt64.ofNat bits)
def negative (x : Float) : Bool := Nat.ble (2 ^ 63) x.toBits.toNat
def zero : Float := ofBits 0
def one : Float := ofBits 0x3ff0000000000000
def half : Float := ofBits 0x3fe0000000000000
def withSign (minus : Bool) (x : Float) : Float := ite minus x.abs.neg x.abs

/-- Lean's NaN has no sign to copy. -/
def copySign (size sign : Float) : Res Float :=
  ite sign.isNaN .unknown (.ok (withSign (negative sign) size))

/-- The float nearest to `n / d`. Like CPython, it raises where that is too large. -/
def ofRatio (minus : Bool) (n d : Nat) : Res Float :=
  ite (Nat.beq n 0) (.ok (withSign minus zero)) <|
    let scaled := fun e : Int => (n * 2 ^ (-e).toNat, d * 2 ^ e.toNat)
    let guess : Int := n.log2 - d.log2
    let top := ite (Nat.ble (scaled guess).2 (scaled guess).1) guess (guess - 1)
    let unit := max (top - 52) (-1074)
    -- A mantissa that rounds up to 2^53 carries into the exponent, as it should.
    let bits := (unit + 1074).toNat * 2 ^ 52 + (nearest (scaled unit).1 (scaled unit).2).toNat
    ite (Nat.blt bits (2047 * 2 ^ 52)) (.ok (withSign minus (ofBits bits))) .raised

def ofInt (n : Int) : Res Float := ofRatio (lt n 0) n.natAbs 1
def ofFraction (q : Rat) : Res Float := ofRatio (lt q.num 0) q.num.natAbs q.den

/-- `a / b` on integers. -/
def quotient (a b : Int) : Res Float :=
  ite (same b 0) .raised (ofRatio (lt a 0 != lt b 0) a.natAbs b.natAbs)

/-- The exact value of a finite float. -/
def value (x : Float) : Rat :=
  let bits := x.toBits.toNat
  let exponent := bits / 2 ^ 52 % 2048
  let mantissa := bits % 2 ^ 52 + ite (Nat.beq exponent 0) 0 (2 ^ 52)
  let size : Int := .ofNat (mantissa * 2 ^ (exponent - 1075))
  mkRat (ite (negative x) (-size) size) (2 ^ (1075 - Nat.max exponent 1))

def exact (x : Float) : Res Rat := ite x.isFinite (.ok (value x)) .raised

/-- `a / b`, made whole. The float of a quotient of small numbers is an integer, or halfway between
two, only if the quotient is. So for those the exact quotient serves. -/
def quotientBy (small : Int → Int → Int) (whole : Rat → Int) (a b : Int) : Res Int :=
  ite (and (Py.le 0 a) <| and (Py.lt 0 b) (Py.lt (Py.max a b) 4294967296)) (.ok (small a b))
    (bind (quotient a b) fun x => bind (exact x) fun q => .ok (whole q))

def truncQuotient : Int → Int → Res Int := quotientBy Py.div Fraction.trunc
def floorQuotient : Int → Int → Res Int := quotientBy Py.div Fraction.floor
def ceilQuotient : Int → Int → Res Int := quotientBy (fun a b => Py.div (add a (sub b 1)) b) Fraction.ceil
def roundQuotient : Int → Int → Res Int := quotientBy (fun a b => nearest a (toNat b)) Fraction.round

def div (a b : Float) : Res Float := ite (b.beq zero) .raised (.ok (a / b))
def sqrt (x : Float) : Res Float := ite (x.lt zero) .raised (.ok x.sqrt)
def isInteger (x : Float) : Bool := x.isFinite && Nat.beq (value x).den 1

/-- Replaces a finite float by a function of its exact value, and keeps its sign. -/
def adjust (x : Float) (f : Rat → Rat) : Res Float :=
  ite x.isFinite (ofRatio (negative x) (f (value x)).num.natAbs (f (value x)).den) (.ok x)

def roundTo (x : Float) (digits : Int) : Res Float := adjust x (Fraction.roundTo · digits)

/-- C's `fmod`, for a divisor other than 0. -/
def remainder (a b : Float) : Res Float :=
  ite (b.isNaN || !a.isFinite) (.ok (zero / zero)) <| ite b.isInf (.ok a) <|
    adjust a fun q => q - value b * Fraction.trunc (q / value b)

def divMod (a b : Float) : Res (Float × Float) :=
  ite (b.beq zero) .raised <| bind (remainder a b) fun rest =>
    let crosses := !rest.beq zero && b.lt zero != rest.lt zero
    let whole := ite crosses ((a - rest) / b - one) ((a - rest) / b)
    let rest := ite (rest.beq zero) (withSign (negative b) zero) (ite crosses (rest + b) rest)
    ite (whole.beq zero) (.ok (withSign (negative (a / b)) zero, rest)) <|
      bind (adjust whole (Fraction.floor ·)) fun floor =>
        .ok (ite (half.lt (whole - floor)) (floor + one) floor, rest)

def floorDiv (a b : Float) : Res Float := bind (divMod a b) fun both => .ok both.1
def mod (a b : Float) : Res Float := bind (divMod a b) fun both => .ok both.2

/-- Adds to a total, and keeps beside it what the additions have rounded away. -/
def addKeeping : Float × Float → Float → Float × Float
  | (total, lost), x =>
    let next := total + x
    (next, lost + ite (x.abs.le total.abs) (total - next + x) (x - next + total))

/-- Such a total, with what was lost put back. -/
def settled : Float × Float → Float
  | (total, lost) => ite (!lost.beq zero && lost.isFinite) (total + lost) total

end Real
end Py

namespace Number
open Py

def toFloat : Number → Res Float
  | .int n => Real.ofInt n
  | .fraction q => Real.ofFraction q
  | .float x => .ok x

def exact : Number → Res Rat
  | .int n => .ok n
  | .fraction q => .ok q
  | .float x => Real.exact x

def asInt : Number → Res Int
  | .int n => .ok n
  | _ => .unknown

def asFraction : Number → Res Rat
  | .fraction q => .ok q
  | _ => .unknown

def asFloat : Number → Res Float
  | .float x => .ok x
  | _ => .unknown

def isInt (a : Number) : Bool := a matches .int _
def isFraction (a : Number) : Bool := a matches .fraction _
def isFloat (a : Number) : Bool := a matches .float _

def wrap {α : Type} (kind : α → Number) (r : Res α) : Res Number := Py.bind r fun a => .ok (kind a)

/-- Applies the operation of the wider kind. -/
def combine (ints : Int → Int → Res Number) (fractions : Rat → Rat → Res Number)
    (floats : Float → Float → Res Float) : Number → Number → Res Number
  | .int a, .int b => ints a b
  | .float a, b => Py.bind b.toFloat fun b => wrap .float (floats a b)
  | a, .float b => Py.bind a.toFloat fun a => wrap .float (floats a b)
  | a, b => Py.bind a.exact fun a => Py.bind b.exact (fractions a)

def add := combine (.ok <| .int <| · + ·) (.ok <| .fraction <| · + ·) (.ok <| · + ·)
def sub := combine (.ok <| .int <| · - ·) (.ok <| .fraction <| · - ·) (.ok <| · - ·)
def mul := combine (.ok <| .int <| · * ·) (.ok <| .fraction <| · * ·) (.ok <| · * ·)
def div := combine (wrap .float <| Real.quotient · ·) (wrap .fraction <| Fraction.div · ·) Real.div
def mod := combine (wrap .int <| floorMod · ·) (wrap .fraction <| Fraction.mod · ·) Real.mod

def floorDiv :=
  combine (wrap .int <| Py.floorDiv · ·) (wrap .int <| Fraction.floorDiv · ·) Real.floorDiv

def neg : Number → Number
  | .int n => .int (-n)
  | .fraction q => .fraction (-q)
  | .float x => .float (-x)

def abs : Number → Number
  | .int n => .int (Py.abs n)
  | .fraction q => .fraction (Fraction.abs q)
  | .float x => .float x.abs

def roundTo (digits : Int) : Number → Res Number
  | .int n => .ok (.int (Fraction.roundTo n digits).num)
  | .fraction q => .ok (.fraction (Fraction.roundTo q digits))
  | .float x => wrap .float (Real.roundTo x digits)

/-- A key with the exact order of numbers of all kinds. NaN has none. -/
def key : Number → Res (Int × Rat)
  | .int n => .ok (0, n)
  | .fraction q => .ok (0, q)
  | .float x => Py.ite x.isNaN .unknown <|
    .ok (Py.ite x.isInf (Py.ite (Real.negative x) (-1) 1, 0) (0, Real.value x))

def compare (a b : Number) : Res Ordering := Py.bind a.key fun a => Py.bind b.key fun b => .ok (cmp a b)

def relates (test : Ordering → Bool) (a b : Number) : Bool :=
  match compare a b with
  | .ok order => test order
  | _ => false

def lt := relates Ordering.isLT
def le := relates Ordering.isLE
def eq := relates Ordering.isEq

/-- Whether CPython can hold it in a C `long`. -/
def isSmall (n : Int) : Bool := Py.le (-(2 ^ 63)) n && Py.lt n (2 ^ 63)

/-- Adds in turn, as `+` does. -/
def addAll (start : Number) (xs : List Number) : Res Number := Py.foldM xs start add

/-- `sum`, once the total is a float. Before 3.14 an int is added without compensation, and one
that is not small ends the compensation for good, as a Fraction does in every version. -/
def sumFloats (minor : Int) : List Number → Float × Float → Res Number
  | [], total => .ok (.float (Real.settled total))
  | .float x :: xs, total => sumFloats minor xs (Real.addKeeping total x)
  | .fraction q :: xs, total => addAll (.float (Real.settled total)) (.fraction q :: xs)
  | .int n :: xs, total => Py.bind (Real.ofInt n) fun x =>
    Py.ite (Py.le 14 minor) (sumFloats minor xs (Real.addKeeping total x)) <|
      Py.ite (isSmall n) (sumFloats minor xs (total.1 + x, total.2)) <|
        addAll (.float (Real.settled total + x)) xs

/-- `sum(xs, start)` in Python 3.`minor`, from 3.12 on. It adds small ints, then floats with
compensation, then whatever is left with `+`, and never goes back to an earlier way. Among the
items a bool counts as an int. As the start it does not: such a sum is `addAll`. -/
def sum (minor : Int) : List Number → Number → Res Number
  | [], total => .ok total
  | x :: xs, .float total => sumFloats minor (x :: xs) (total, Real.zero)
  | .int n :: xs, .int total =>
    Py.ite (isSmall total && isSmall n) (sum minor xs (.int (total + n))) (addAll (.int (total + n)) xs)
  | .float x :: xs, .int total => Py.bind (Real.ofInt total) fun first =>
    Py.ite (isSmall total) (sumFloats minor xs (first + x, Real.zero)) (addAll (.float (first + x)) xs)
  | x :: xs, total => addAll total (x :: xs)

end Extract.Number
