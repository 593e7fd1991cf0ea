import Extract.Arrays.Operators

/-!
Short ways through the commonest operations on grids of bytes. Each gives what the general one does.

The kernel copies a definition's body at each call, so these are small. It also remembers results,
so whatever depends only on dtypes and shapes is a function of just those, and is computed once.
-/

namespace Extract

@[inline] def NDArray.recImpl {motive : NDArray → Sort u}
    (k : ∀ d shape h w lane bits, motive ⟨d, shape, h, w, lane, bits⟩) (a : NDArray) : motive a :=
  k a.dtype a.shape a.h a.w a.lane a.bits

@[csimp] theorem NDArray.rec_eq : @NDArray.rec = @NDArray.recImpl := rfl

namespace Np
open Raw

/-- Whether it is a matrix of bytes whose rows are 512 bits apart. -/
def isGrid (shape : List Nat) (w lane : Nat) : Bool := Py.length shape == 2 && lane + (w - 64) == 8

/-- Whether bytes of the second dtype are stored in an array of the first as they are. -/
def takes (d other : DType) : Bool := d % 2 == 1 || d == other || other == bool

def byte (n : Nat) : Int := Bool.rec (.negSucc (255 - n)) (.ofNat n) (n ≤ 127)

def cellIn (a : NDArray) (y x : Nat) : Res Int :=
  NDArray.rec (fun _ shape h w lane bits => Bool.rec (cell a [.ofNat y, .ofNat x])
    (.ok (byte (bits >>> (y * 512 + x * 8) &&& 255)))
    (Bool.rec false ((y.succ - h) + (x.succ - w) == 0) (isGrid shape w lane))) a

/-- `a[y, x]` -/
def cellAt (a : NDArray) (y x : Int) : Res Int :=
  Int.rec (fun y' => Int.rec (cellIn a y') (fun _ => cell a [y, x]) x) (fun _ => cell a [y, x]) y

/-- The greatest byte that a cell holds as it is. -/
def most (d : DType) : Nat := if d == bool then 1 else 127

def writeByte (d : DType) (shape : List Nat) (h w bits bit value : Nat) : Res NDArray :=
  settle ((bits ||| 255 <<< bit) ^^^ (255 - value) <<< bit) (.ok ⟨d, shape, h, w, 8, ·⟩)

def setCellIn (a : NDArray) (y x value : Nat) : Res NDArray :=
  NDArray.rec (fun d shape h w lane bits => Bool.rec (setCell a [.ofNat y, .ofNat x] (.ofNat value))
    (writeByte d shape h w bits (y * 512 + x * 8) value)
    (Bool.rec false ((y.succ - h) + (x.succ - w) + (value - most d) == 0) (isGrid shape w lane))) a

/-- `a[y, x] = value` -/
def setCellAt (a : NDArray) (y x value : Int) : Res NDArray :=
  let long := setCell a [y, x] value
  Int.rec (fun y => Int.rec (fun x => Int.rec (setCellIn a y x) (fun _ => long) value)
    (fun _ => long) x) (fun _ => long) y

/-- A block's height and width as one number, so that one `force` serves both. -/
def blockSize (h w : Nat) (top bottom left right : Option Int) : Nat :=
  (bound h h bottom - bound h 0 top) * 128 + (bound w w right - bound w 0 left)

def corner (h w : Nat) (top left : Option Int) : Nat := bound h 0 top * 512 + bound w 0 left * 8

def blockUnits (size : Nat) : Nat := Lanes.units 8 (size / 128) (size % 128)
def blockArea (size : Nat) : Nat := blockUnits size * 255

def cut (d : DType) (bits size : Nat) : Res NDArray :=
  .ok ⟨d, [size / 128, size % 128], size / 128, size % 128, 8, bits &&& blockArea size⟩

def overlay (bits bit size new : Nat) : Nat :=
  (bits ||| blockArea size <<< bit) ^^^ (blockArea size ^^^ new) <<< bit

def viewBox (a : NDArray) (top bottom left right : Option Int) : Res NDArray :=
  NDArray.rec (fun d shape h w lane bits => Bool.rec (anyView a (.box top bottom left right))
    (force (blockSize h w top bottom left right) (cut d (bits >>> corner h w top left)))
    (isGrid shape w lane)) a

def view (a : NDArray) (v : View) : Res NDArray :=
  let long := anyView a v
  v.casesOn (viewBox a) (fun _ => long) long (fun _ => long) (fun _ _ => long) (fun _ => long)
    fun _ => long

def fills (d other : DType) (shape : List Nat) (h w lane size : Nat) : Bool :=
  isGrid shape w lane && takes d other && h * 128 + w == size

def storeBlock (d : DType) (shape : List Nat) (h w bits bit : Nat) (value : NDArray)
    (long : Res NDArray) (size : Nat) : Res NDArray :=
  NDArray.rec (fun other own h' w' lane new => Bool.rec long
    (.ok ⟨d, shape, h, w, 8, overlay bits bit size new⟩) (fills d other own h' w' lane size)) value

/-- `a[top:bottom, left:right] = value` -/
def storeBox (a : NDArray) (top bottom left right : Option Int) (value : NDArray) : Res NDArray :=
  let long := store a (boxKey top bottom left right) value
  NDArray.rec (fun d shape h w lane bits => Bool.rec long
    (force (blockSize h w top bottom left right)
      (storeBlock d shape h w bits (corner h w top left) value long)) (isGrid shape w lane)) a

def fillBlock (d : DType) (shape : List Nat) (h w bits bit value size : Nat) : Res NDArray :=
  .ok ⟨d, shape, h, w, 8, overlay bits bit size (blockUnits size * value)⟩

/-- The same, for an integer. -/
def fillBox (a : NDArray) (top bottom left right : Option Int) (value : Int) : Res NDArray :=
  let long := store a (boxKey top bottom left right) (lift int value)
  Int.rec (fun value => NDArray.rec (fun d shape h w lane bits => Bool.rec long
    (force (blockSize h w top bottom left right) (fillBlock d shape h w bits (corner h w top left) value))
    (Bool.rec false (value ≤ most d) (isGrid shape w lane))) a) (fun _ => long) value

/-- Where an index stands along an axis, counted from 0. -/
def line (a : NDArray) (axis i : Int) : Res Int :=
  NDArray.rec (fun _ shape _ _ _ _ => position (Py.getOr shape axis 0) i >>= (.ok <| .ofNat ·)) a

/-- A scalar is no view: it neither changes with the array, nor changes it. -/
def putView (a : NDArray) (v : View) (part : NDArray) : NDArray :=
  Res.rec (fun new => new) a a <| match v with
    | .box top bottom left right => storeBox a top bottom left right part
    | _ => if Py.nonEmpty part.shape then putAnyView a v part else .ok a

def viewOr (a : NDArray) (v : View) (old : NDArray) : NDArray :=
  if Py.nonEmpty old.shape then Res.rec (fun new => new) old old (view a v) else old

/-- Whether both hold bytes, and the second has the shape of the first, or is a scalar. -/
def agree (shape other : List Nat) (lane lane' : Nat) : Bool :=
  lane + lane' == 16 && (!Py.nonEmpty other || same shape other)

/-- What brings the bits of such an operand to the common shape. -/
def factor (shape : List Nat) (h w : Nat) : Nat :=
  if Py.nonEmpty shape then 1 else Lanes.units 8 h w

def lows (h w : Nat) : Nat := Lanes.units 8 h w * 127

def differing (h w bits : Nat) : Nat :=
  (((bits &&& lows h w) + lows h w) ||| bits) >>> 7 &&& Lanes.units 8 h w

def tested (test : Test) (h w x y : Nat) : Nat :=
  test.casesOn (Lanes.units 8 h w ^^^ differing h w (x ^^^ y)) (differing h w (x ^^^ y))
    (Lanes.less 8 (Lanes.units 8 h w) x y) (Lanes.units 8 h w ^^^ Lanes.less 8 (Lanes.units 8 h w) y x)
    (Lanes.less 8 (Lanes.units 8 h w) y x) (Lanes.units 8 h w ^^^ Lanes.less 8 (Lanes.units 8 h w) x y)

def compare (test : Test) (a b : NDArray) : Res NDArray :=
  NDArray.rec (fun _ shape h w lane x => NDArray.rec (fun _ other _ _ lane' y =>
    Bool.rec (compareAny test a b) (.ok ⟨bool, shape, h, w, 8, tested test h w x (factor other h w * y)⟩)
      (agree shape other lane lane')) b) a

/-- One more than the dtype of the result, if the operands agree and no cell can overflow. -/
def bitwise (op : Op) (d e : DType) (shape other : List Nat) (lane lane' : Nat) : Nat :=
  match op, op.dtype d e with
  | .and, .ok d | .or, .ok d | .xor, .ok d => if agree shape other lane lane' then d.succ else 0
  | _, _ => 0

def combined (op : Op) (x y : Nat) : Nat :=
  match op with
  | .and => x &&& y
  | .or => x ||| y
  | _ => x ^^^ y

def binary (op : Op) (a b : NDArray) : Res NDArray :=
  NDArray.rec (fun d shape h w lane x => NDArray.rec (fun e other _ _ lane' y =>
    (bitwise op d e shape other lane lane').casesOn (binaryAny op a b)
      fun d => .ok ⟨d, shape, h, w, 8, combined op x (factor other h w * y)⟩) b) a

def blend (mask x y : Nat) : Nat := y ^^^ ((x ^^^ y) &&& mask * 255)

/-- One more than the dtype of `np.where`, if its operands agree with a mask. -/
def blended (m d e : DType) (shape first second : List Nat) (lane lane' : Nat) : Nat :=
  if m == bool && agree shape first 8 lane && agree shape second 8 lane' && !(promote d e == float64)
  then (promote d e).succ else 0

/-- `np.where(mask, a, b)` -/
def choose (mask a b : NDArray) : Res NDArray :=
  NDArray.rec (fun m shape h w _ bits => NDArray.rec (fun d first _ _ lane x =>
    NDArray.rec (fun e second _ _ lane' y =>
      (blended m d e shape first second lane lane').casesOn (chooseAny mask a b) fun d =>
        .ok ⟨d, shape, h, w, 8, blend bits (factor first h w * x) (factor second h w * y)⟩) b) a) mask

def masks (m : DType) (shape other : List Nat) (lane : Nat) : Bool :=
  m == bool && lane == 8 && same shape other

/-- `a[index]`, for one array. The kernel is lazy, so cells that nothing reads are never moved. -/
def gatherBy (a index : NDArray) : Res NDArray :=
  NDArray.rec (fun d shape _ _ _ _ => NDArray.rec (fun m other _ _ _ _ =>
    Bool.rec (gather a [.array index]) (.ok (vector d (Py.map (occupied index) a.nth)))
      (masks m shape other 8)) index) a

/-- `a[index] = value`, for one array and an integer. -/
def fillBy (a index : NDArray) (value : Int) : Res NDArray :=
  let long := scatter a [.array index] (lift int value)
  Int.rec (fun value => NDArray.rec (fun d shape h w lane bits => NDArray.rec (fun m other _ _ _ mask =>
    Bool.rec long (.ok ⟨d, shape, h, w, 8, (bits ||| mask * 255) ^^^ mask * (255 - value)⟩)
      (Bool.rec false (value ≤ most d) (masks m shape other lane))) index) a) (fun _ => long) value

/-- `a[index] = value`, where the value is `source[twin]`. With one mask on both sides, the cells stay
in their places. -/
def transfer (a index value source twin : NDArray) : Res NDArray :=
  NDArray.rec (fun d shape h w lane bits => NDArray.rec (fun e own _ _ lane' new =>
    NDArray.rec (fun m other _ _ _ mask => NDArray.rec (fun m' other' _ _ _ mask' =>
      Bool.rec (scatter a [.array index] value)
        (Bool.rec (chooseAny index (cast source d) a) (.ok ⟨d, shape, h, w, 8, blend mask new bits⟩)
          (lane + lane' == 16 && takes d e))
        (masks m shape other 8 && masks m' own other' 8 && same shape own && mask == mask'))
      twin) index) source) a

/-- One of Python's integers as an operand. Every dtype holds the small ones. -/
def weak (value : Int) (others : List DType) (isOperator : Bool) : Res NDArray :=
  let long := Bool.rec argument operand isOperator ([int], value) others
  Int.rec (fun n => Bool.rec long (.ok ⟨int, [], 1, 1, 8, n⟩) (n ≤ 127)) (fun _ => long) value

end Extract.Np
