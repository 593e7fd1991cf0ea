import Extract.Py.Format
import Extract.Py.Numbers

/-! Floats as decimal text, and back. Both go through exact ratios. -/

namespace Extract.Py.Decimals
open Real Format

/-- How many digits stand before the point, if the first is not 0. It is negative for `0.01`. -/
def point (q : Rat) : Int :=
  let guess := len (numeral q.num 10 []) - len (numeral q.den 10 [])
  ite (Fraction.lt q ((10 : Rat) ^ guess)) guess (guess + 1)

/-- The digits of `n / 10 ^ shift`, and their point. -/
def placed (n shift : Int) : Str × Int := (numeral n 10 [], len (numeral n 10 []) - shift)

/-- Rounded to this many digits. -/
def rounded (q : Rat) (count : Int) : Str × Int :=
  ite (same q 0) (times py"0" count, 1) <|
    let shift := count - point q
    let (digits, at') := placed (Fraction.round (q * (10 : Rat) ^ shift)) shift
    (take digits count.toNat, at')

/-- The fewest digits that read back as this float, perhaps with zeros after them: fifteen always
survive in a normal float. Next to a power of two, the nearest digits may not read back. -/
def shortest (x : Float) : Str × Int :=
  let q := value x
  let before := point q
  let found := first (range (ite (x.lt (ofBits (2 ^ 52))) 1 15) 18) fun count =>
    let unit := (10 : Rat) ^ (before - count)
    first [Fraction.round (q / unit), Fraction.ceil (q / unit)] fun n =>
      ite (same (ofFraction (n * unit)) (.ok x)) (some (placed n (count - before))) none
  ite (same q 0) (py"0", 1) (getD found (rounded q 17))

/-- What stands before the point, and after it. -/
def positional : Str × Int → Str × Str
  | (digits, at') => ite (le at' 0) (py"0", append (times py"0" (-at')) digits)
    (ljust (take digits at'.toNat) at' py"0", drop digits at'.toNat)

/-- The two sides of the point, and the exponent. -/
def scientific : Str × Int → (Str × Str) × Str
  | (digits, at') =>
    ((take digits 1, drop digits 1), 101 :: zfill (signed (numeral (at' - 1) 10 [])) 3)

def parts (x : Float) (spec : Spec) : (Str × Str) × Str :=
  let precision := getD spec.precision 6
  bif spec.isOf py"eE" then scientific (rounded (value x) (precision + 1))
  else bif spec.isOf py"fF%" then
    (positional (placed (Fraction.round (value x * (10 : Rat) ^ precision)) precision), [])
  else
    let isPlain := !nonEmpty spec.kind
    let isShortest := isPlain && !isSome spec.precision
    let count := max precision 1
    let (digits, at') := bif isShortest then shortest x else rounded (value x) count
    let digits := ite (spec.alternate && !isShortest) digits (ljust (rstrip digits py"0") 1 py"0")
    let longest := ite isShortest 16 (ite isPlain (count - 1) count)
    let (before, after) := positional (digits, at')
    ite (le at' (-4) || lt longest at') (scientific (digits, at'))
      ((before, ite isPlain (ljust after 1 py"0") after), [])

def written (x : Float) (spec : Spec) : Res Str :=
  let x := ite (spec.isOf py"%") (x * ofBits 0x4059000000000000) x
  let ending := fun s : Str =>
    append (map s (ite (spec.isOf py"EFG") toCapital id)) (ite (spec.isOf py"%") py"%" [])
  bif nonEmpty spec.kind && !spec.isOf py"eEfFgG%" then .raised
  else bif !x.isFinite then
    .ok (numeric spec (x.lt zero) [] [] (ending (ite x.isNaN py"nan" py"inf")) 3)
  else
    let ((before, after), exponent) := parts x.abs spec
    let minus := negative x && !(spec.noMinusZero && all (append before after) (same 48))
    let rest := append (ite (nonEmpty after || spec.alternate) (46 :: after) []) exponent
    .ok (numeric spec minus [] before (ending rest) 3)

/-- `format(n, spec)`. What a Fraction takes depends on Python's version. -/
def format (n : Number) (text : Str) : Res Str := bind (parsed text) fun spec =>
  match n with
  | .float x => written x spec
  | .int n => bif spec.isOf py"eEfFgG%" then bind (ofInt n) (written · spec) else whole n spec
  | .fraction _ => .unknown

/-- `float(s)` -/
def read (s : Str) : Res Float :=
  let (sign, text) := among py"+-" (map (strip s [9, 10, 11, 12, 13, 32]) toSmall)
  let minus := same sign py"-"
  let infinity := withSign minus (one / zero)
  let isSpaced := all (zip (32 :: text) (zip text (push (drop text 1) 32))) fun (last, c, next) =>
    !same c 95 || (digit last && digit next)
  let (before, rest) := number (filter text (!same · 95))
  let (dot, fraction) := among py"." rest
  let (after, rest) := ite (nonEmpty dot) (number fraction) (none, fraction)
  let places := len fraction - len rest
  let (e, rest) := among py"e" rest
  let (direction, rest) := ite (nonEmpty e) (among py"+-" rest) ([], rest)
  let (exponent, rest) := number rest
  let shift := ite (same direction py"-") (-1) 1 * getD exponent 0 - places
  let digits := (getD before 0 * 10 ^ places.toNat + getD after 0).toNat
  bif !isAscii s || any s (within 28 31) then .unknown
  else bif contains [py"inf", py"infinity"] text then .ok infinity
  else bif same text py"nan" then .ok (zero / zero)
  else bif !isSpaced || nonEmpty rest || !(isSome before || isSome after)
    || nonEmpty e != isSome exponent then .raised
  else
    let shift := max (min shift 400) (-400 - len s)
    Res.rec .ok (.ok infinity) .unknown (ofRatio minus (digits * 10 ^ shift.toNat) (10 ^ (-shift).toNat))

end Extract.Py.Decimals
