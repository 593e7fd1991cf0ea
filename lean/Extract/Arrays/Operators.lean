import Extract.Arrays.Views

/-! Operations cell by cell, with broadcasting; masks and index arrays. -/

namespace Extract.Np
open Raw

/-- `k` gets an array of the common shape, a lane for both, its units, and the bits of each. -/
def aligned (a b : NDArray) (k : NDArray → (lane units x y : Nat) → NDArray) : Res NDArray :=
  force (larger a.lane b.lane) fun lane =>
    let within (frame : NDArray) := frame.casesOn fun _ shape h w _ _ =>
      let units := Lanes.units lane h w
      let bits (x : NDArray) :=
        if Py.nonEmpty x.shape then (stretch x shape).bitsIn lane else units * x.bitsIn lane
      Res.ok (k frame lane units (bits a) (bits b))
    if !Py.nonEmpty b.shape || same a.shape b.shape then within a
    else broadcastShapes a.shape b.shape >>= fun shape => within (filled bool shape zero)

inductive Test where
  | eq | ne | lt | le | gt | ge

def compareAny (test : Test) (a b : NDArray) : Res NDArray :=
  aligned a b fun frame lane units x y => frame.withBits bool lane <|
    test.casesOn (units ^^^ Lanes.nonzero lane units (x ^^^ y)) (Lanes.nonzero lane units (x ^^^ y))
      (Lanes.less lane units x y) (units ^^^ Lanes.less lane units y x)
      (Lanes.less lane units y x) (units ^^^ Lanes.less lane units x y)

/-- A scalar as the operand of an array whose dtype is among `others`. -/
def operand (s : Scalar) (others : List DType) : Res NDArray :=
  common s.1 others >>= fun d => if holds d s.2 then .ok (lift d s.2) else .raised

/-- The same for a function, where NumPy's versions differ on an integer that does not fit. -/
def argument (s : Scalar) (others : List DType) : Res NDArray := Py.orUnknown (operand s others)

def binaryAny (op : Op) (a b : NDArray) : Res NDArray :=
  op.dtype a.dtype b.dtype >>= fun d => aligned a b (fun frame lane units x y =>
    let packed (bits : Nat) := frame.withBits d lane bits
    let slowly :=
      if b.count == 1 then mapCells (packed x) d fun v => wrap d (op.apply v (first b))
      else if a.count == 1 then mapCells (packed y) d fun v => wrap d (op.apply (first a) v)
      else ofCells d frame.shape <|
        Py.zipWith (packed x).cells (packed y).cells fun v w => wrap d (op.apply v w)
    -- Only bytes can overflow their lanes. The signs show where.
    let checked (f : Nat → Nat → Nat → Nat → Nat) (alike : Nat) :=
      let result := f lane units x y
      cast (if Lanes.negative lane units (alike &&& (x ^^^ result)) == 0 then frame.withBits int lane result
        else frame.withBits int 72
          (f 72 (Lanes.units 72 frame.h frame.w) ((packed x).bitsIn 72) ((packed y).bitsIn 72))) d
    match op with
    | .add => checked Lanes.add (x ^^^ y ^^^ units * ones lane)
    | .sub => checked Lanes.sub (x ^^^ y)
    | .and => packed (x &&& y)
    | .or => packed (x ||| y)
    | .xor => packed (x ^^^ y)
    | .min => packed (Lanes.choose lane (Lanes.less lane units x y) x y)
    | .max => packed (Lanes.choose lane (Lanes.less lane units x y) y x)
    | .mul =>
      if y &&& units == y then packed (x &&& y * ones lane)
      else if x &&& units == x then packed (y &&& x * ones lane) else slowly
    | _ => slowly) >>= fun result =>
      if !op.isPower then .ok result
      else if !(Lanes.negative b.lane b.units b.bits == 0)
      then (if result.count == 0 then .unknown else .raised)
      -- `a ** 2` may be a square, whose dtype does not depend on the exponent's.
      else if !Py.nonEmpty b.shape && b.bits == 2 && !(d == a.dtype) then .unknown else .ok result

/-- `a += b`. The result must keep the shape, and may only be cast within its kind. -/
def inPlace (a : NDArray) (op : Op) (b : NDArray) : Res NDArray :=
  binaryAny op a b >>= fun result =>
    let kind (d : DType) := if d == bool then 0 else 1 + d % 2
    if same result.shape a.shape && kind result.dtype ≤ kind a.dtype
    then (cast result a.dtype).settled else .raised

def unary (op : Unary) (a : NDArray) : Res NDArray :=
  if !op.suits a.dtype then .raised
  else if a.dtype == bool then
    .ok (match op with | .invert => a.withBits bool 8 (a.bits ^^^ a.units) | _ => a)
  else .ok (mapCells a a.dtype (op.apply a.dtype))

/-- `np.where(mask, a, b)` -/
def chooseAny (mask a b : NDArray) : Res NDArray :=
  force (promote a.dtype b.dtype) fun d => if d == float64 then .unknown else
    broadcastShapes mask.shape a.shape >>= (broadcastShapes · b.shape) >>= fun shape =>
    force (larger a.lane b.lane) fun lane =>
      let mask := if same mask.shape shape then truths mask else stretch (truths mask) shape
      mask.casesOn fun _ shape h w _ _ =>
        let bits (x : NDArray) := if Py.nonEmpty x.shape then (stretch x shape).bitsIn lane
          else Lanes.units lane h w * x.bitsIn lane
        .ok (mask.withBits d lane (Lanes.choose lane (mask.bitsIn lane) (bits a) (bits b)))

def truth (a : NDArray) : Res Bool :=
  if a.count == 1 then .ok (!(a.bits == 0)) else if a.count == 0 then .unknown else .raised

/-- An index array, as the shape and the offsets of the cells that it names along these axes. -/
def offsets (index : NDArray) (shape : List Nat) : Res NDArray :=
  if index.dtype == bool then
    force (product (Py.drop shape index.rank)) fun step =>
      if index.rank == 0 then .unknown
      else if same index.shape (Py.take shape index.rank)
      then .ok (vector int64 (Py.map (occupied index) fun n => .ofNat (n * step)))
      else if index.count == 0 then .unknown else .raised
  else if index.dtype == uint64 && !(index.lane == 8) then .unknown
  else List.casesOn shape .raised fun n later =>
    Py.mapM index.cells (position n) >>= fun found =>
      .ok (ofCells int64 index.shape (Py.map found fun k => .ofNat (k * product later)))

/-- Some axes of a result: their shape, and the offset that each of their cells adds. -/
abbrev Block := List Nat × List Nat

/-- Each item of a key as a block, or else as an index array. -/
def blocks (key : List Index) : List Nat → Res (List (Block ⊕ Res NDArray)) :=
  List.rec (fun _ => .ok []) (fun index _ rest shape =>
    rest (Py.drop shape index.axes) >>= fun later =>
      match index with
      | .int i => position (shape.headD 0) i >>= fun _ => .ok (.inr (offsets (lift int64 i) shape) :: later)
      | .array a => .ok (.inr (offsets a shape) :: later)
      | .slice s => s.pick (shape.headD 0) >>= fun pick =>
        .ok (.inl ([pick.count], Py.map pick.positions (· * product shape.tail)) :: later)
      | .newaxis => .ok (.inl ([1], [0]) :: later)
      | .ellipsis => .ok (.inl ([], [0]) :: later)) key

/-- The cells that a key with arrays names. Those arrays are broadcast together. Their axes stand
where they do if they are adjacent, and otherwise first. -/
def named (a : NDArray) (key : List Index) : Res Block :=
  completed key a.rank >>= (blocks · a.shape) >>= fun found =>
    let arrays := found.filterMap Sum.getRight?
    let joined := Py.foldM arrays (lift int64 zero) fun total one => one >>= binaryAny .add total
    -- Where no cell is named, NumPy checks the bounds only sometimes.
    let isVoid := a.count == 0 || Py.any key (fun | .array i => i.bits == 0 && (i.count == 0 || i.dtype == bool) | _ => false)
      || Py.any found fun | .inl block => !Py.nonEmpty block.2 | _ => false
    (if isVoid then Py.orUnknown joined else joined) >>= fun joined =>
      let later := (found.dropWhile Sum.isLeft).dropWhile Sum.isRight
      let before := if Py.any later Sum.isRight then 0 else Py.length (found.takeWhile Sum.isLeft)
      let basic := found.filterMap Sum.getLeft?
      let own : Block := (joined.shape, Py.map joined.cells Py.toNat)
      .ok <| Py.fold (Py.take basic before ++ own :: Py.drop basic before) ([], [0]) fun whole block =>
        (whole.1 ++ block.1, Py.flatMap whole.2 fun n => Py.map block.2 (n + ·))

/-- The key's one item, if that is a mask of the whole array. -/
def wholeMask (a : NDArray) : List Index → Option NDArray
  | [.array mask] => if mask.dtype == bool && same mask.shape a.shape then some mask else none
  | _ => none

/-- `a[key]`, for a key with arrays. -/
def gather (a : NDArray) (key : List Index) : Res NDArray :=
  match wholeMask a key, key with
  | some mask, _ => .ok (vector a.dtype (Py.map (occupied mask) a.nth))
  | _, key =>
    let long := named a key >>= fun block => .ok (ofCells a.dtype block.1 (Py.map block.2 a.nth))
    match key with
    | [.array table] =>
      -- A palette: `colours[grid]`.
      if a.rank == 1 && table.lane == 8 && !(table.dtype == bool) && !(a.count == 0) then
        Py.mapM (Lanes.groups table.units table.bits) (position a.w ·.1) >>= fun _ =>
          .ok (mapCells table a.dtype fun i => Res.rec a.nth zero zero (position a.w i))
      else long
    | _ => long

/-- `a[key] = value`. Of several values for one cell, the last stays. -/
def scatter (a : NDArray) (key : List Index) (value : NDArray) : Res NDArray :=
  let write (block : Block) := fitted value a.dtype block.1 >>= fun value =>
    Py.foldM (Py.zip block.2 value.cells) a fun a one => writeNth a one.1 one.2
  match wholeMask a key with
  | some mask =>
    if Py.nonEmpty value.shape then write ([Py.length (occupied mask)], occupied mask)
    else chooseAny mask (cast value a.dtype) a
  | none => named a key >>= write

end Extract.Np
