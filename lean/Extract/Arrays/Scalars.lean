import Extract.Arrays.Lanes

/-! NumPy 2's dtypes, and its arithmetic on single integers. -/

namespace Extract.Np
open Raw

/-- Twice the number of bits, plus one if it has a sign. -/
abbrev DType := Nat

/-- What NumPy makes of `uint64` with a signed type. Nothing is known of such a value. -/
def float64 : DType := 0
/-- Python's own `int`, which takes the dtype of the other operand. -/
def int : DType := 1
def bool : DType := 2
def uint8 : DType := 16
def int8 : DType := 17
def uint16 : DType := 32
def int16 : DType := 33
def uint32 : DType := 64
def int32 : DType := 65
def uint64 : DType := 128
def int64 : DType := 129

def zero : Int := .ofNat 0
def one : Int := .ofNat 1

def holds (d : DType) (value : Int) : Bool :=
  d == int || Int.rec (fun n => n >>> (d / 2 - d % 2) == 0)
    (fun n => d % 2 == 1 && n >>> (d / 2 - 1) == 0) value

def wrap (d : DType) (value : Int) : Int :=
  if holds d value then value else if d == bool then one else
    let low := Py.toNat (Py.mod value (.ofNat (1 <<< (d / 2))))
    if d % 2 == 1 then Lanes.decode (d / 2) low else .ofNat low

/-- The dtype of an array that is made of such values. -/
def strong (d : DType) : DType := if d == int then int64 else d

def promote (a b : DType) : DType :=
  force a fun a => force b fun b =>
    if a == b then a else if a + b == int + bool then int64
    else if a ≤ bool || b ≤ bool || a % 2 == b % 2 then larger a b
    else
      let unsigned := if a % 2 == 0 then a else b
      if unsigned == uint64 then float64 else larger (larger a b) (2 * unsigned + 1)

inductive Op where
  | add | sub | mul | floorDiv | mod | pow | shiftLeft | shiftRight | and | or | xor | min | max

/-- The dtype in which it is computed. -/
def Op.dtype (op : Op) (a b : DType) : Res DType :=
  force (promote a b) fun d =>
    if d == float64 then .unknown else if !(d == bool) then .ok d else
      match op with
      | .sub => .raised
      | .floorDiv | .mod | .pow | .shiftLeft | .shiftRight => .ok int8
      | _ => .ok bool

/-- `x ^ n`, as far as 64 bits show it. -/
def power (x : Int) (n : Nat) : Int :=
  Nat.rec (motive := fun _ => Nat → Int) (fun _ => one) (fun _ half n => if n == 0 then one else
    let root := half (n / 2)
    wrap int64 (Py.mul (Py.mul root root) (if n % 2 == 1 then x else one))) 64 n

/-- Before wrapping. Division by zero gives 0, and a shift too far shifts all bits out. -/
def Op.apply (op : Op) (x y : Int) : Int :=
  let far := if holds uint8 y then y else .ofNat 255
  match op with
  | .add => Py.add x y
  | .sub => Py.sub x y
  | .mul => Py.mul x y
  | .floorDiv => Res.rec (fun q => q) zero zero (Py.floorDiv x y)
  | .mod => Res.rec (fun r => r) zero zero (Py.floorMod x y)
  | .pow => power x (Py.toNat y)
  | .shiftLeft => Py.shiftLeft x far
  | .shiftRight => Py.shiftRight x far
  | .and => Py.bitAnd x y
  | .or => Py.bitOr x y
  | .xor => Py.bitXor x y
  | .min => Py.min x y
  | .max => Py.max x y

def Op.inPython (op : Op) (x y : Int) : Res Int :=
  match op with
  | .floorDiv => Py.floorDiv x y
  | .mod => Py.floorMod x y
  | .pow => if holds uint8 y then Py.checkedPower x y else .unknown
  | .shiftLeft | .shiftRight => if holds uint8 y then .ok (op.apply x y) else .unknown
  | _ => .ok (op.apply x y)

def Op.isPower : Op → Bool
  | .pow => true
  | _ => false

def Op.at (op : Op) (a : DType) (x : Int) (b : DType) (y : Int) : Res Int :=
  op.dtype a b >>= fun d =>
    if d == int then op.inPython x y
    else if !(holds d x && holds d y) || (op.isPower && Py.lt y zero) then .raised
    else .ok (wrap d (op.apply x y))

/-- An integer, after the classes that it may have. There are several where Python's own integers
and NumPy's have met in one variable. -/
abbrev Scalar := List DType × Int

def scalar (classes : List DType) (value : Int) : Scalar := (classes, value)
def Scalar.classes (s : Scalar) : List DType := s.1
def Scalar.value (s : Scalar) : Int := s.2

/-- What comes out whatever the class is. -/
def agreed [Same α] (classes : List DType) (f : DType → Res α) : Res α :=
  List.casesOn classes .unknown fun first others =>
    if Py.all others fun other => same (f other) (f first) then f first else .unknown

/-- The value, to be used where a boolean would act in another way. -/
def Scalar.index (s : Scalar) : Res Int := if Py.contains s.1 bool then .unknown else .ok s.2

/-- The value, to be mixed with floats. NumPy rounds a larger one first, and Python does not. -/
def exact (value : Int) : Res Int := if value.natAbs >>> 53 == 0 then .ok value else .unknown

def isWide (classes : List DType) : Bool := Py.all classes fun d => d == int || d == int64

def Op.isTotal : Op → Bool
  | .add | .sub | .mul => true
  | _ => false

def isModest (value : Int) : Bool := Int.rec (· ≤ 2147483647) (· ≤ 2147483647) value

/-- Most scalars are coordinates, far from the ends of int64. -/
def arithmetic (op : Op) (x y : Scalar) : Res Int :=
  Prod.casesOn x fun left x => Prod.casesOn y fun right y =>
    if (op.isTotal && isWide left && isWide right) && isModest x && isModest y then .ok (op.apply x y)
    else agreed left fun a => agreed right fun b => op.at a x b y

/-- The same, with the classes of the result. -/
def scalarArithmetic (op : Op) (x y : Scalar) : Res Scalar :=
  arithmetic op x y >>= fun value =>
    .ok (Py.fold x.1 [] fun found a => Py.fold y.1 found fun found b =>
      Res.rec (fun d => if Py.contains found d then found else d :: found) found found
        (op.dtype a b), value)

inductive Unary where
  | neg | pos | invert | abs | sign

def Unary.suits (op : Unary) (d : DType) : Bool :=
  match op with
  | .invert | .abs => true
  | _ => !(d == bool)

def Unary.apply (op : Unary) (d : DType) (x : Int) : Int :=
  wrap d <| match op with
    | .neg => Py.neg x
    | .pos => x
    | .invert => if d == bool then Py.sub one x else Py.bitNot x
    | .abs => Py.abs x
    | .sign => x.sign

def scalarUnary (op : Unary) (x : Scalar) : Res Int :=
  agreed x.1 fun d => if op.suits d then .ok (op.apply d x.2) else .raised

/-- The dtype of an array that is computed from operands of these classes. -/
def common (left right : List DType) : Res DType :=
  agreed left fun a => agreed right fun b =>
    if promote a b == float64 then .unknown else .ok (strong (promote a b))

/-- What a cell holds once this is assigned to it. Python's integers must fit. Whether NumPy's own
must depends on the way in which they are assigned. -/
def assigned (d : DType) (s : Scalar) : Res Int :=
  if holds d s.2 then .ok s.2 else if d == bool then .ok one
  else if same s.1 [int] then .raised else .unknown

/-- The same, but a boolean may still be any number. -/
def stored (d : DType) (s : Scalar) : Res Int :=
  Int.rec (fun n => Bool.rec (assigned d s) (.ok (.ofNat n)) (n ≤ 127)) (fun _ => assigned d s) s.2

/-- `np.int8(s)` -/
def converted (d : DType) (s : Scalar) : Res Int :=
  agreed s.1 fun own => if own == int then assigned d ([int], s.2) else .ok (wrap d s.2)

end Extract.Np
