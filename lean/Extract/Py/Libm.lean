import Extract.Py.Numbers

/-!
Powers, logarithms and angles, which CPython leaves to the platform's library.

That library finds the true value to within a small part of a float's last place, and then rounds.
So each function here gives all the floats that can come of this, from a value that is good to about
100 bits. Mostly they are one and the same, and `agreed` is then CPython's result.
-/

namespace Extract.Py.Libm
open Real

def agreed {α : Type} [Same α] : List α → Res α
  | x :: others => ite (all others (same x)) (.ok x) .unknown
  | [] => .unknown

/-- The floats that `v` rounds to, when it is moved by these 64ths of its last place. -/
def around (moves : List Int) (v : Rat) : Res (List Float) :=
  let n := v.num.natAbs
  ite (Nat.beq n 0) (.ok [zero]) <|
    let guess : Int := n.log2 - v.den.log2
    let top := ite (Nat.ble (v.den * 2 ^ guess.toNat) (n * 2 ^ (-guess).toNat)) guess (guess - 1)
    let (up, down) := (2 ^ (58 - top).toNat, 2 ^ (top - 58).toNat)
    ite (lt top (-1022)) .unknown <| ite (lt 1024 top) .raised <| orUnknown <|
      mapM moves fun move =>
        ofRatio (lt v.num 0) (Int.ofNat (n * up) + move * Int.ofNat (v.den * down)).toNat (v.den * up)

/-- For errors of up to 0.515, 0.53 and 0.56 of the last place. -/
def tight := around [-1, 1]
def fair := around [-2, 2]
def close := around [-4, 4]

def scale : Nat := 2 ^ 192
def pi : Rat := mkRat 0x3243f6a8885a308d313198a2e03707344a4093822299f31d0 scale
def ln2 : Rat := mkRat 0xb17217f7d1cf79abc9e3b39803f2f6af40f343267298b62d scale

/-- `1 + t₁ + t₂ + …`, where `t (i + 1) = t i * x * top i / bottom i`. -/
def series (x : Rat) (top bottom : Nat → Nat) (terms : Nat) : Rat :=
  let size := x.num.natAbs * scale / x.den
  let join := ite (lt x.num 0) Nat.sub Nat.add
  mkRat (.ofNat (Nat.rec scale (fun left later =>
    let i := Nat.sub terms (Nat.succ left)
    join scale (Nat.div (Nat.mul (Nat.mul size later) (top i)) (Nat.mul (bottom i) scale))) terms)) scale

/-- For a positive number. -/
def ln (q : Rat) : Rat :=
  let k : Int := q.num.natAbs.log2 - q.den.log2
  let m := q / (2 : Rat) ^ k
  let z := (m - 1) / (m + 1)
  k * ln2 + 2 * z * series (z * z) (2 * · + 1) (2 * · + 3) 40

def exponential (q : Rat) : Rat :=
  let k := Fraction.floor (q / ln2)
  (2 : Rat) ^ k * series (q - k * ln2) (fun _ => 1) Nat.succ 28

def exponentials (q : Rat) : Res (List Float) :=
  bif Fraction.lt 800 q then .raised else bif Fraction.lt q (-800) then .ok [zero] else
    ite (Fraction.le (Fraction.abs q) 32) tight close (exponential q)

def exp (x : Float) : Res (List Float) :=
  ite x.isFinite (exponentials (value x)) (.ok [ite (x.lt zero) zero x])

/-- `x ** y`. `ofNegative` is for a fraction of a power of a negative number. -/
def powerWith (ofNegative : Res (List Float)) (x y : Float) : Res (List Float) :=
  let infinity := one / zero
  let isOdd := isInteger y && same ((value y).num % 2) 1
  let signed := fun size => withSign (isOdd && negative x) size
  ite (y.beq zero || x.beq one) (.ok [one]) <| ite (x.isNaN || y.isNaN) (.ok [zero / zero]) <|
  ite y.isInf (.ok [ite (x.abs.beq one) one (ite (zero.lt y == one.lt x.abs) infinity zero)]) <|
  ite x.isInf (.ok [signed (ite (zero.lt y) infinity zero)]) <|
  ite (x.beq zero) (ite (y.lt zero) .raised (.ok [signed zero])) <|
  ite (x.lt zero && !isInteger y) ofNegative <|
    let (base, n) := (value x.abs, (value y).num)
    let multiplied := fun v : Rat =>
      ite (Fraction.le v (2 ^ 46) && Fraction.le 1 (v * 2 ^ 46)) tight close v
    let sizes := bif isInteger y && Nat.ble n.natAbs 8 then multiplied (base ^ n)
      else exponentials (value y * ln base)
    bind sizes fun sizes => .ok (map sizes signed)

/-- The operator gives a complex number where `math.pow` raises. -/
def power := powerWith .unknown
def pow := powerWith .raised

def numberPower : Number → Number → Res (List Number)
  | _, .fraction _ => .unknown
  | .fraction q, .int n => bind (Fraction.power q n) fun r => .ok [.fraction r]
  | .int a, .int (.ofNat n) => .ok [.int (a ^ n)]
  | a, b => bind a.toFloat fun x => bind b.toFloat fun y =>
    bind (power x y) fun found => .ok (map found .float)

/-- CPython has a way of its own for an integer that is too large for a float. -/
def logarithm (finite : Rat → Res (List Float)) (n : Number) : Res (List Float) :=
  bind (orUnknown n.toFloat) fun x =>
    ite (x.le zero) .raised (ite x.isFinite (finite (value x)) (.ok [x]))

def log := logarithm fun q => fair (ln q)
def log2 := logarithm fun q => close (ln q / ln2)

/-- It can be wrong by two places, but not for a power of ten that a float holds. -/
def log10 := logarithm fun q =>
  let isRound := any (range 0 23) fun n => same q ((10 : Rat) ^ n)
  around (ite isRound [0] (rangeBy (-96) 97 32)) (ln q / ln 10)

def logTo (n base : Number) : Res (List Float) :=
  bind (log n) fun tops => bind (log base) fun bottoms =>
    mapM (product tops bottoms) fun (top, bottom) => Real.div top bottom

def sine (q : Rat) : Rat :=
  let k := Fraction.round (q / pi)
  let r := q - k * pi
  ite (same (k % 2) 0) r (-r) * series (-(r * r)) (fun _ => 1) (fun i => (2 * i + 2) * (2 * i + 3)) 18

/-- `pi` has too few digits for a very large angle. -/
def ofAngle (f : Rat → Res (List Float)) (x : Float) : Res (List Float) :=
  ite x.isNaN (.ok [x]) <| ite x.isInf .raised <|
    ite (Fraction.lt (value x.abs) (2 ^ 40)) (f (value x)) .unknown

def sin (x : Float) := ite (x.beq zero) (.ok [x]) (ofAngle (fun q => close (sine q)) x)
def cos := ofAngle fun q => close (sine (q + pi / 2))

def tan (x : Float) :=
  ite (x.beq zero) (.ok [x]) (ofAngle (fun q => around [-9, 9] (sine q / sine (q + pi / 2))) x)

/-- The angle of a point that is not the origin and has `0 ≤ y`, by Euler's series. -/
def angle (y x : Rat) : Rat :=
  let small := fun y x : Rat =>
    x * y / (x * x + y * y) * series (y * y / (x * x + y * y)) (2 * · + 2) (2 * · + 3) 100
  ite (Fraction.le y (Fraction.abs x)) (ite (Fraction.lt x 0) pi 0 + small y x) (pi / 2 - small x y)

def withSignOf (x : Float) (v : Rat) : Res (List Float) :=
  bind (fair v) fun sizes => .ok (map sizes (withSign (negative x)))

def atan2 (y x : Float) : Res (List Float) :=
  ite (!x.isFinite || !y.isFinite) .unknown <|
    withSignOf y (ite (y.beq zero) (ite (negative x) pi 0) (angle (value y.abs) (value x)))

def atan (x : Float) := atan2 x one

/-- For a number that is not negative. -/
def root (q : Rat) : Rat :=
  let k : Int := 120 - (q.num.natAbs.log2 - q.den.log2 : Int) / 2
  Res.rec (fun n : Int => n / (2 : Rat) ^ k) 0 0 (isqrt (Fraction.floor (q * (4 : Rat) ^ k)))

def ofSide (f : Rat → Res (List Float)) (x : Float) : Res (List Float) :=
  ite x.isNaN (.ok [x]) (ite (one.lt x.abs) .raised (f (root (1 - value x * value x))))

def asin (x : Float) := ofSide (fun other => withSignOf x (angle (value x.abs) other)) x
def acos (x : Float) := ofSide (fun other => fair (angle other (value x))) x

/-- This one is CPython's own, and gives infinity where the others raise. -/
def hypot (sides : List Float) : Res (List Float) :=
  ite (any sides Float.isInf) (.ok [one / zero]) <| ite (any sides Float.isNaN) (.ok [zero / zero]) <|
    orUnknown (tight (root (fold sides 0 fun total x => total + value x * value x)))

/-- `math.fsum`. What an infinity or an overflow does depends on the order of the items. -/
def fsum (items : List Float) : Res Float :=
  let total := fold items 0 fun total x => total + value x
  let isTame := all items fun x => x.isFinite && Fraction.lt (value x.abs) (2 ^ 960)
  let isSignedZero := nonEmpty items && all items fun x => x.beq zero && negative x
  ite (isTame && !isSignedZero) (ofFraction total) .unknown

def fmod (a b : Float) : Res Float :=
  ite (!a.isNaN && !b.isNaN && (a.isInf || b.beq zero)) .raised (remainder a b)

end Extract.Py.Libm
