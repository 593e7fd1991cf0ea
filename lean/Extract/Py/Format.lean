import Extract.Py.Str

/-! The language of `format`, for strings and integers. -/

namespace Extract.Py.Format

/-- Each of the optional characters is a string of one, or empty. -/
structure Spec where
  (fill align sign : Str)
  (noMinusZero alternate zero : Bool)
  width : Int
  separator : Str
  precision : Option Int
  kind : Str

def among (allowed s : Str) : Str × Str :=
  ite (any (take s 1) (contains allowed)) (take s 1, drop s 1) ([], s)

def number (s : Str) : Option Int × Str :=
  let rest := lstrip s py"0123456789"
  let digits := take s (length s - length rest)
  (ite (nonEmpty digits) (some (fold digits 0 fun n c => add (mul n 10) (.ofNat (c - 48)))) none, rest)

def parsed (s : Str) : Res Spec :=
  let (fill, s) := ite (nonEmpty (among py"<>=^" (drop s 1)).1) (take s 1, drop s 1) ([], s)
  let (align, rest) := among py"<>=^" s
  let (sign, rest) := among py"+- " rest
  let (z, rest) := among py"z" rest
  let (hash, rest) := among py"#" rest
  let (zero, rest) := ite (nonEmpty fill) ([], rest) (among py"0" rest)
  let (width, rest) := number rest
  let (separator, rest) := among py",_" rest
  let (dot, rest) := among py"." rest
  let (precision, kind) := ite (nonEmpty dot) (number rest) (none, rest)
  -- Later versions take a separator after the dot, and `n` goes by the locale.
  ite (!isAscii s || any kind (contains py",_nc") || lt 9999 (max (getD width 0) (getD precision 0)))
    .unknown <|
  ite (lt 1 (len kind) || (nonEmpty dot && !isSome precision)) .raised <|
    .ok { fill := ite (nonEmpty fill) fill (ite (nonEmpty zero) zero py" "), align, sign,
          noMinusZero := nonEmpty z, alternate := nonEmpty hash, zero := nonEmpty zero,
          width := getD width 0, separator, precision, kind }

def Spec.isOf (spec : Spec) (kinds : Str) : Bool := any spec.kind (contains kinds)

def padded (spec : Spec) (align s : Str) : Str :=
  ite (same align py"<") ljust (ite (same align py"^") centerLeft rjust) s spec.width spec.fill

def text (s format : Str) : Res Str := bind (parsed format) fun spec =>
  ite (nonEmpty spec.sign || spec.noMinusZero || spec.alternate || nonEmpty spec.separator
      || same spec.align py"=" || (nonEmpty spec.kind && !spec.isOf py"s")) .raised <|
    .ok (padded spec (ite (nonEmpty spec.align) spec.align py"<") (slice s none spec.precision))

/-- A number from its parts: a marker such as `0x`, the digits that are grouped, and the rest. -/
def numeric (spec : Spec) (minus : Bool) (marker digits rest : Str) (group : Int) : Str :=
  let front := append (ite minus py"-" (ite (same spec.sign py"-") [] spec.sign)) marker
  let align := ite (!nonEmpty spec.align && spec.zero) py"=" spec.align
  let room := spec.width - len front - len rest
  let grouped := fun digits : Str => flatMap (enumerate digits 0) fun (i, c) =>
    ite (lt 0 i && same ((len digits - i) % group) 0) (push spec.separator c) [c]
  let digits := ite (!nonEmpty spec.separator || !nonEmpty digits) digits <| grouped <|
    ite (same align py"=" && same spec.fill py"0")
      (rjust digits (room - (room - 1) / (group + 1)) py"0") digits
  ite (same align py"=") (append front (append (rjust digits room spec.fill) rest))
    (padded spec align (append front (append digits rest)))

def whole (n : Int) (spec : Spec) : Res Str :=
  let base : Int := ite (spec.isOf py"b") 2 (ite (spec.isOf py"o") 8 16)
  ite (isSome spec.precision || spec.noMinusZero) .raised <|
  ite (all spec.kind (same 100))
    (bind (decimal (abs n)) fun digits => .ok (numeric spec (lt n 0) [] digits [] 3)) <|
  ite (!spec.isOf py"boxX" || same spec.separator py",") .raised <|
    let digits := map (numeral (abs n) base []) (ite (spec.isOf py"X") toCapital id)
    .ok (numeric spec (lt n 0) (ite spec.alternate (48 :: spec.kind) []) digits [] 4)

/-- For a format that does not ask for a float. -/
def int (n : Int) (format : Str) : Res Str := bind (parsed format) (whole n)

end Extract.Py.Format
