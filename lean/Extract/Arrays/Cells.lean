import Extract.Arrays.Scalars

/-! Arrays: how they are held, made and read. -/

namespace Extract
open Np

/-- The last axis has `w` cells, and the others make `h` rows of those. `lane` is 8 exactly if every
value fits in a signed byte, whatever the dtype. So equal values are equal `bits`.

With no axis, it stands for a scalar. -/
structure NDArray where
  dtype : DType
  shape : List Nat
  (h w lane bits : Nat)
  deriving Repr

private def NDArray.fields (a : NDArray) := (a.bits, a.dtype, a.shape, a.h, a.w, a.lane)

instance : Same NDArray where
  same a b := same a.fields b.fields
  same_iff {a b} := by
    cases a; cases b; simp only [same_iff, NDArray.fields, Prod.mk.injEq, NDArray.mk.injEq]
    exact ⟨fun ⟨b, d, s, h, w, l⟩ => ⟨d, s, h, w, l, b⟩, fun ⟨d, s, h, w, l, b⟩ => ⟨b, d, s, h, w, l⟩⟩

instance : Ordered NDArray := ⟨fun a b => cmp a.fields b.fields⟩

open Np.Raw

namespace NDArray

def rank (a : NDArray) : Nat := Py.length a.shape
def count (a : NDArray) : Nat := a.h * a.w
def stride (a : NDArray) : Nat := Lanes.stride a.lane a.w
def units (a : NDArray) : Nat := a.casesOn fun _ _ h w lane _ => Lanes.units lane h w

/-- The number of lanes, with those between the rows. -/
def lanes (a : NDArray) : Nat := a.h * Lanes.stride 1 a.w

/-- The bits, in lanes that are at least as wide as its own. -/
def bitsIn (a : NDArray) (lane : Nat) : Nat :=
  a.casesOn fun _ _ h w own bits => if own == lane then bits else
    Lanes.extended (Lanes.units 72 h w) 8 (Lanes.spread bits a.lanes 72 8)

/-- The cell with this number, in reading order. -/
def nth (a : NDArray) (n : Nat) : Int :=
  a.casesOn fun _ _ _ w lane bits =>
    Lanes.decode lane (bits >>> (n / w * Lanes.stride lane w + n % w * lane) &&& ones lane)

/-- Equal cells come out as equal terms, so the kernel recognises what it has done with one. -/
noncomputable def cellsWith (a : NDArray) (f : Int → α) : List α :=
  a.casesOn fun _ _ h w lane bits => force lane fun lane => force w fun w =>
    Nat.rec [] (fun below later =>
      settle (bits >>> ((h - below.succ) * Lanes.stride lane w) &&& ones (w * lane)) fun row =>
        Nat.rec later (fun right rest => Nat.rec rest (fun cell _ => f (Lanes.decode lane cell) :: rest)
          (row >>> ((w - right.succ) * lane) &&& ones lane).succ) w) h

/-- Compiled, the innermost `Nat.rec` would recurse as deep as the cell's code is large. -/
def cellsWithImpl (a : NDArray) (f : Int → α) : List α :=
  Nat.rec [] (fun below later =>
    let row := settle (a.bits >>> ((a.h - below.succ) * a.stride) &&& ones (a.w * a.lane)) fun row => row
    Nat.rec later (fun right rest =>
      f (Lanes.decode a.lane (row >>> ((a.w - right.succ) * a.lane) &&& ones a.lane)) :: rest) a.w) a.h

@[csimp] theorem cellsWith_eq : @cellsWith = @cellsWithImpl := by
  funext _ a _; cases a; rfl

def cells (a : NDArray) : List Int := a.cellsWith fun cell => cell

def typed (a : NDArray) (d : DType) : NDArray :=
  a.casesOn fun _ shape h w lane bits => force d (⟨·, shape, h, w, lane, bits⟩)

end NDArray

namespace Np

/-- From bits in either lane. A value fits in a byte if all its higher bits repeat the sign. -/
def make (d : DType) (shape : List Nat) (h w lane bits : Nat) : NDArray :=
  force h fun h => force w fun w =>
    if lane == 8 then ⟨d, shape, h, w, 8, bits⟩ else
      let units := Lanes.units 72 h w
      let low := bits &&& units * 255
      if Lanes.extended units 8 low == bits
      then ⟨d, shape, h, w, 8, Lanes.squeeze low (h * Lanes.stride 1 w) 72 8⟩
      else ⟨d, shape, h, w, 72, bits⟩

def _root_.Extract.NDArray.withBits (a : NDArray) (d : DType) (lane bits : Nat) : NDArray :=
  a.casesOn fun _ shape h w _ _ =>
    if lane == 8 then ⟨d, shape, h, w, 8, bits⟩ else make d shape h w lane bits

def _root_.Extract.NDArray.settled (a : NDArray) : Res NDArray :=
  a.casesOn fun d shape h w lane bits => settle bits fun bits => .ok ⟨d, shape, h, w, lane, bits⟩

def width (shape : List Nat) : Nat := Py.fold shape 1 fun _ n => n

def height (shape : List Nat) : Nat :=
  List.rec 1 (fun n later rest => if Py.nonEmpty later then n * rest else 1) shape

def laneOf (value : Int) : Nat := if Lanes.isSmall value then 8 else 72

def filled (d : DType) (shape : List Nat) (value : Int) : NDArray :=
  force (height shape) fun h => force (width shape) fun w => force (laneOf value) fun lane =>
    make d shape h w lane (Lanes.units lane h w * Lanes.encode lane value)

/-- From the cells side by side, with no gap between rows. -/
def ofDense (d : DType) (shape : List Nat) (lane dense : Nat) : NDArray :=
  force (height shape) fun h => force (width shape) fun w =>
    make d shape h w lane (Lanes.restride dense h (w * lane) (Lanes.stride lane w))

def ofCells (d : DType) (shape : List Nat) (cells : List Int) : NDArray :=
  force (if Py.all cells Lanes.isSmall then 8 else 72) fun lane =>
    ofDense d shape lane (List.rec 0 (fun x _ rest => Lanes.encode lane x ||| rest <<< lane) cells)

def vector (d : DType) (cells : List Int) : NDArray := ofCells d [Py.length cells] cells

/-- Stored data: each row's cells, side by side. -/
def ofRows (d : DType) (shape : List Nat) (lane : Nat) (rows : List Nat) : NDArray :=
  force (height shape) fun h => force (width shape) fun w => force lane fun lane =>
    settle (List.rec 0 (fun row _ rest => row ||| rest <<< Lanes.stride lane w) rows)
      (⟨d, shape, h, w, lane, ·⟩)

/-- An array that is written out in the source. -/
def literal (d : DType) (shape : List Int) (lane dense : Int) : NDArray :=
  ofDense d (Py.map shape Py.toNat) (Py.toNat lane) (Py.toNat dense)

/-- The same cells in another shape of that size. -/
def _root_.Extract.NDArray.shaped (a : NDArray) (shape : List Nat) : NDArray :=
  a.casesOn fun d _ h w lane bits =>
    if width shape == w then force (height shape) (⟨d, shape, ·, w, lane, bits⟩)
    else ofDense d shape lane (Lanes.restride bits h (Lanes.stride lane w) (w * lane))

/-- An array of more than a million cells, or 65,536 rows, is unknown. -/
def bounded (shape : List Nat) : Res (List Nat) :=
  if product (Py.map shape (larger 1)) ≤ 1048576 && height shape ≤ 65536 then .ok shape
  else .unknown

def extents (shape : List Int) : Res (List Nat) :=
  if Py.any shape (Py.lt · zero) then .raised else bounded (Py.map shape Py.toNat)

def dtype (a : NDArray) : DType := a.dtype
def shape (a : NDArray) : List Int := Py.map a.shape .ofNat
def ndim (a : NDArray) : Int := .ofNat a.rank
def size (a : NDArray) : Int := .ofNat a.count
def extent (a : NDArray) (axis : Int) : Int := .ofNat (Py.getOr a.shape axis 0)
def cells (a : NDArray) : List Int := a.cells
def scalars (a : NDArray) : List Scalar := force a.dtype fun d => a.cellsWith ([d], ·)
def first (a : NDArray) : Int := a.nth 0
def item (a : NDArray) : Res Int := if a.count == 1 then .ok (first a) else .raised

def equal (a b : NDArray) : Bool := a.bits == b.bits && a.lane == b.lane && same a.shape b.shape

def liftAny (d : DType) (value : Int) : NDArray :=
  if Lanes.isSmall value then ⟨d, [], 1, 1, 8, Lanes.encode 8 value⟩ else
    ⟨d, [], 1, 1, 72, Lanes.encode 72 (Py.max (.negSucc (ones 68)) (Py.min value (.ofNat (ones 68))))⟩

/-- An operand with no axis. No dtype holds more than 64 bits, so larger values all act alike. -/
def lift (d : DType) (value : Int) : NDArray :=
  Int.rec (fun n => Bool.rec (liftAny d value) ⟨d, [], 1, 1, 8, n⟩ (n ≤ 127))
    (fun _ => liftAny d value) value

def zeros (shape : List Int) (d : DType) : Res NDArray :=
  extents shape >>= fun shape => .ok (filled d shape zero)

/-- `np.empty`. Its cells hold a value that no dtype has, until they are written. -/
def empty (shape : List Int) (d : DType) : Res NDArray :=
  extents shape >>= fun shape => .ok (filled d shape (.ofNat (1 <<< 70)))

def isWritten (a : NDArray) : Bool :=
  a.lane == 8 || (a.bits >>> 70 ^^^ a.bits >>> 71) &&& a.units == 0

/-- NumPy measures the range in the dtypes of its ends, so it is known only where nothing wraps. -/
def arange (start stop step : Scalar) : Res NDArray :=
  let numbers := [start.2, stop.2, step.2, Py.sub stop.2 start.2, Py.add start.2 step.2]
  if !Py.all (int32 :: start.1 ++ stop.1 ++ step.1) fun d =>
    !(d == bool || d == uint64) && Py.all numbers (holds d) then .unknown
  else if same step.2 zero then (if Py.all (start.1 ++ stop.1 ++ step.1) (· == int) then .raised else .unknown)
  else bounded [(Py.sub stop.2 start.2).natAbs / step.2.natAbs] >>= fun _ =>
    .ok (vector int64 (Py.rangeBy start.2 stop.2 step.2))

/-- The value of `np.full`. NumPy's versions differ on one that does not fit. -/
def filling (d : DType) (s : Scalar) : Res NDArray :=
  Py.orUnknown (assigned d s) >>= fun value => .ok (lift d value)

/-- The mask of the cells that are not zero. -/
def truths (a : NDArray) : NDArray :=
  if a.dtype == bool then a else a.withBits bool a.lane (Lanes.nonzero a.lane a.units a.bits)

def cast (a : NDArray) (d : DType) : NDArray :=
  if d == bool then truths a
  else if a.lane == 8 && (d % 2 == 1 || Lanes.negative 8 a.units a.bits == 0) then a.typed d
  else
    let units := Lanes.units 72 a.h a.w
    let low := a.bitsIn 72 &&& units * ones (d / 2)
    a.withBits d 72 (if d % 2 == 1 then Lanes.extended units (d / 2) low else low)

/-- `np.array(items, d)` -/
def ofScalars (items : List Scalar) (d : DType) : Res NDArray :=
  Py.mapM items (assigned d) >>= fun cells => .ok (vector d cells)

/-- The dtype that `np.array(items)` finds. Without items that is a float. -/
def dtypeOf (items : List Scalar) : Res DType :=
  if !Py.nonEmpty items then .unknown else Py.foldM items bool fun found s =>
    if holds int64 s.2 || same s.1 [uint64] then common [found] (Py.map s.1 strong) else .unknown

/-- Where `xs[i]` stands among `n` items. -/
def position (n : Nat) (i : Int) : Res Nat :=
  Int.rec (fun k => if k < n then .ok k else .raised)
    (fun k => if k < n then .ok (n - k.succ) else .raised) i

/-- The number of a cell. With fewer indices than axes Python has an array, which is not expected
here. -/
def locate (indices : List Int) : List Nat → Nat → Res Nat :=
  List.rec (fun shape found => List.casesOn shape (.ok found) fun _ _ => .unknown)
    (fun i _ rest shape found => List.casesOn shape .raised fun n later =>
      position n i >>= fun k => rest later (found * n + k)) indices

def cell (a : NDArray) (indices : List Int) : Res Int :=
  locate indices a.shape 0 >>= fun n => .ok (a.nth n)

def writeNth (a : NDArray) (n : Nat) (value : Int) : Res NDArray :=
  force (larger a.lane (laneOf value)) fun lane =>
  force (n / a.w * Lanes.stride lane a.w + n % a.w * lane) fun bit =>
    (a.withBits a.dtype lane ((a.bitsIn lane ||| ones lane <<< bit)
      ^^^ (ones lane - Lanes.encode lane value) <<< bit)).settled

/-- The numbers of the cells that are not zero. -/
def occupied (a : NDArray) : List Nat :=
  force a.w fun w => force (Lanes.stride 1 w) fun stride =>
    Py.map (Lanes.occupied (Lanes.doublings a.lanes) (truths a).bits 0 [])
      fun n => n / stride * w + n % stride

/-- The index, along each axis, of the cell with this number. -/
def unravel (shape : List Nat) (n : Nat) : List Nat :=
  List.rec [] (fun extent later rest => n / product later % extent :: rest) shape

/-- Each cell through `f`, which is asked once for each distinct byte. -/
def mapCells (a : NDArray) (d : DType) (f : Int → Int) : NDArray :=
  if a.lane == 8 then
    let images := Py.map (Lanes.groups a.units a.bits) fun group => (f group.1, group.2)
    force (if Py.all images (Lanes.isSmall ·.1) then 8 else 72) fun lane =>
      a.withBits d lane <| Py.fold images 0 fun bits image =>
        bits ||| (a.withBits bool 8 image.2).bitsIn lane * Lanes.encode lane image.1
  else ofCells d a.shape (Py.map a.cells f)

end Extract.Np
