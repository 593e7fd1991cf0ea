import Extract.Arrays.Cells

/-!
Basic indexing, flips and transposes. A view is a copy here: the compiler writes it back with
`putView` when it changes, and reads it again with `viewOr` when its base does.
-/

namespace Extract.Np
open Raw

/-- The positions that are taken along one axis. -/
inductive Pick where
  | span (start count : Nat)
  | listed (positions : List Nat)

namespace Pick

def count (p : Pick) : Nat := p.casesOn (fun _ n => n) Py.length
def positions (p : Pick) : List Nat := p.casesOn (fun start n => Py.map (upTo n) (start + ·)) id

/-- Two axes as one. The inner has `n` positions in all. -/
def nest (outer : Pick) (n : Nat) (inner : Pick) : Pick :=
  let spelled := listed (Py.flatMap outer.positions fun i => Py.map inner.positions (i * n + ·))
  outer.casesOn (fun i many => inner.casesOn (fun j few =>
    if many == 1 || few == n then span (i * n + j) (many * few) else spelled) fun _ => spelled)
    fun _ => spelled

/-- Moves the lines that are picked to the front, or with `back` the other way. A line is `size`
bits from the next, and `mask k` covers the first `k`. -/
def move (p : Pick) (back : Bool) (bits size : Nat) (mask : Nat → Nat) : Nat :=
  p.casesOn (fun start n => if back then bits <<< (start * size) else bits >>> (start * size) &&& mask n)
    fun positions => List.rec (motive := fun _ => Nat → Nat) (fun _ => 0)
      (fun i _ rest k => force k fun k => rest k.succ |||
        if back then (bits >>> (k * size) &&& mask 1) <<< (i * size)
        else (bits >>> (i * size) &&& mask 1) <<< (k * size)) positions 0

end Pick

/-- One pick for each axis, as a pick of rows and a pick of columns. -/
def plane (shape : List Nat) (picks : List Pick) : Pick × Pick :=
  (Py.fold (Py.zip shape picks) ((.span 0 1, .span 0 1), 1) fun (found : (Pick × Pick) × Nat) axis =>
    ((found.1.1.nest found.2 found.1.2, axis.2), axis.1)).1

def select (a : NDArray) (picks : List Pick) : NDArray :=
  a.casesOn fun d shape _ w lane bits => (plane shape picks).casesOn fun rows columns =>
    force rows.count fun h' => force columns.count fun w' =>
    force (Lanes.stride lane w) fun own => force (Lanes.stride lane (larger w w')) fun wide =>
      let kept := Lanes.restride (rows.move false bits own fun n => ones (n * own)) h' own wide
      make d (Py.map picks Pick.count) h' w' lane <| Lanes.restride
        (columns.move false kept lane (Lanes.area lane wide h')) h' wide (Lanes.stride lane w')

/-- Replaces what `select` takes. No position is picked twice. -/
def paste (a : NDArray) (picks : List Pick) (part : NDArray) : NDArray :=
  (plane a.shape picks).casesOn fun rows columns =>
    let part := part.shaped [rows.count, columns.count]
    force (larger a.lane part.lane) fun lane => force (Lanes.stride lane a.w) fun stride =>
      let placed (bits : Nat) := rows.move true
        (columns.move true bits lane (Lanes.area lane stride part.h)) stride fun n => ones (n * stride)
      let whole := Lanes.area lane stride part.h part.w
      let new := Lanes.restride (part.bitsIn lane) part.h (Lanes.stride lane part.w) stride
      a.withBits a.dtype lane ((a.bitsIn lane ||| placed whole) ^^^ placed (whole ^^^ new))

/-- Picks along one axis, and all of the others. -/
def along (shape : List Nat) (axis : Nat) (pick : Pick) : List Pick :=
  Py.zipWith shape (upTo (Py.length shape)) fun n k => if k == axis then pick else .span 0 n

def padded (shape : List Nat) (rank : Nat) : List Nat :=
  Nat.rec shape (fun _ rest => 1 :: rest) (rank - Py.length shape)

def broadcastShapes (a b : List Nat) : Res (List Nat) :=
  if !Py.nonEmpty b || same a b then .ok a else if !Py.nonEmpty a then .ok b else
    Py.mapM (Py.zip (padded a (Py.length b)) (padded b (Py.length a))) (fun pair =>
      if pair.1 == 1 then .ok pair.2 else if pair.2 == 1 || pair.1 == pair.2 then .ok pair.1
      else .raised) >>= bounded

/-- To a shape that it can be broadcast to. -/
def stretch (a : NDArray) (shape : List Nat) : NDArray :=
  if a.count == 1 then filled a.dtype shape (a.nth 0) else if same a.shape shape then a else
    let own := padded a.shape (Py.length shape)
    select (a.shaped own) <| Py.zipWith own shape fun n wanted =>
      if n == wanted then .span 0 n else .listed (Py.map (upTo wanted) fun _ => 0)

/-- As the right side of an assignment. Whether NumPy drops extra axes depends on the key. -/
def fitted (value : NDArray) (d : DType) (shape : List Nat) : Res NDArray :=
  if Py.length shape < value.rank then .unknown else
    broadcastShapes shape value.shape >>= fun both =>
      if same both shape then .ok (stretch (cast value d) shape) else .raised

def full (shape : List Int) (value : NDArray) (d : DType) : Res NDArray :=
  extents shape >>= fitted value d

/-- Axis `k` of the result is axis `order[k]` of `a`. In a matrix, all cells of one diagonal move
by the same distance. -/
def permute (a : NDArray) (order : List Nat) : NDArray :=
  let shape := Py.map order fun k => Py.getOr a.shape (.ofNat k) 0
  if same order (upTo a.rank) then a
  else if a.rank == 2 && a.h ≤ 64 && a.w ≤ 64 then
    a.casesOn fun d _ h w lane bits =>
      let diagonal (k : Nat) := Lanes.repeated (ones lane) (65 * lane) (Plane.least h (64 - k))
      ⟨d, [w, h], w, h, lane,
        union w (fun k => (bits >>> (k * lane) &&& diagonal k) <<< (64 * k * lane)) |||
        union h fun k => (bits >>> (64 * k * lane) &&& diagonal k) <<< (k * lane)⟩
  else
    let steps := Py.map order fun k => product (Py.drop a.shape k.succ)
    ofCells a.dtype shape <| Py.map (Py.fold (Py.zip shape steps) [0] fun found axis =>
      Py.flatMap found fun n => Py.map (upTo axis.1) (n + · * axis.2)) a.nth

def swapped (rank i j : Nat) : List Nat :=
  Py.map (upTo rank) fun k => if k == i then j else if k == j then i else k

def flip (a : NDArray) (axis : Nat) : NDArray :=
  select a (along a.shape axis (.listed (Py.reverse (upTo (Py.getOr a.shape (.ofNat axis) 0)))))

abbrev Slice := Option Int × Option Int × Option Int

def slice (start stop step : Option Int) : Slice := (start, stop, step)
def Slice.start (s : Slice) : Option Int := s.1
def Slice.stop (s : Slice) : Option Int := s.2.1
def Slice.step (s : Slice) : Option Int := s.2.2

/-- A slice's bound among `n` items. -/
def bound (n missing : Nat) (i : Option Int) : Nat :=
  Option.rec missing (Int.rec (fun k => n - (n - k)) fun k => n - k.succ) i

def Slice.pick (s : Slice) (n : Nat) : Res Pick :=
  let step := Py.getD s.2.2 one
  if same step one then force (bound n 0 s.1) fun start => .ok (.span start (bound n n s.2.1 - start))
  else if same step zero then .raised else .ok (.listed (Py.stride (upTo n) s.1 s.2.1 step))

/-- One item of a key. -/
inductive Index where
  | int (i : Int)
  | slice (s : Slice)
  | newaxis
  | ellipsis
  | array (a : NDArray)

/-- How many axes it stands for. -/
def Index.axes : Index → Nat
  | .int _ | .slice _ => 1
  | .array a => if a.dtype == bool then a.rank else 1
  | _ => 0

def Index.isEllipsis : Index → Bool
  | .ellipsis => true
  | _ => false

/-- With a slice for each axis that the key leaves out. The ellipsis stays, and stands for none. -/
def completed (key : List Index) (rank : Nat) : Res (List Index) :=
  force (Py.fold key 0 (· + ·.axes)) fun used =>
    let rest : List Index := Nat.rec [] (fun _ more => .slice (none, none, none) :: more) (rank - used)
    force (Py.length (Py.filter key Index.isEllipsis)) fun ellipses =>
      if rank < used || 1 < ellipses then .raised else if ellipses == 0 then .ok (key ++ rest)
      else .ok (Py.flatMap key fun index => if index.isEllipsis then index :: rest else [index])

/-- The picks of a key without arrays, and the shape that it gives. -/
def resolve (key : List Index) (shape : List Nat) : Res (List Pick × List Nat) :=
  completed key (Py.length shape) >>= fun key =>
    List.rec (motive := fun _ => List Nat → Res (List Pick × List Nat)) (fun _ => .ok ([], []))
      (fun index _ rest shape => match index, shape with
        | .int i, n :: later => position n i >>= fun k => rest later >>= fun found =>
          .ok (.span k 1 :: found.1, found.2)
        | .slice s, n :: later => s.pick n >>= fun pick => rest later >>= fun found =>
          .ok (pick :: found.1, pick.count :: found.2)
        | .newaxis, _ => rest shape >>= fun found => .ok (found.1, 1 :: found.2)
        | .ellipsis, _ => rest shape
        | _, _ => .unknown) key shape

inductive View where
  /-- `a[top:bottom, left:right]`, which is the commonest key and has a short way. -/
  | box (top bottom left right : Option Int)
  | key (key : List Index)
  | transposed
  | permuted (axes : List Int)
  | swapped (first second : Int)
  | flipped (axis : Option Int)
  | turned (turns : Int)

def boxKey (top bottom left right : Option Int) : List Index :=
  [.slice (top, bottom, none), .slice (left, right, none)]

def viewKey (a : NDArray) (key : List Index) : Res NDArray :=
  resolve key a.shape >>= fun found => .ok ((select a found.1).shaped found.2)

def order (a : NDArray) (axes : List Int) : Res (List Nat) :=
  Py.mapM axes (position a.rank) >>= fun order =>
    if same (Py.sorted order) (upTo a.rank) then .ok order else .raised

def anyView (a : NDArray) (v : View) : Res NDArray :=
  v.casesOn
    (fun top bottom left right => viewKey a (boxKey top bottom left right))
    (viewKey a)
    (.ok (permute a (Py.reverse (upTo a.rank))))
    (fun axes => order a axes >>= fun order => .ok (permute a order))
    (fun i j => position a.rank i >>= fun i => position a.rank j >>= fun j =>
      .ok (permute a (swapped a.rank i j)))
    (Option.rec (.ok (Py.fold (upTo a.rank) a flip))
      fun axis => position a.rank axis >>= fun axis => .ok (flip a axis))
    fun turns => if a.rank < 2 then .raised else force (Plane.quarters turns) fun k =>
      .ok (if k == 0 then a else if k == 2 then flip (flip a 0) 1
        else permute (flip a (if k == 1 then 1 else 0)) (swapped a.rank 0 1))

/-- `a[key] = value` -/
def store (a : NDArray) (key : List Index) (value : NDArray) : Res NDArray :=
  resolve key a.shape >>= fun found => fitted value a.dtype found.2 >>= fun part =>
    (paste a found.1 part).settled

/-- `a[i, j] = value` -/
def setCell (a : NDArray) (indices : List Int) (value : Int) : Res NDArray :=
  Res.rec (writeNth a · (wrap a.dtype value)) .raised
    (store a (Py.map indices .int) (lift int value)) (locate indices a.shape 0)

/-- A value that may be a scalar, which is not cast as an array is. -/
def assignable (value : NDArray) (d : DType) : Res NDArray :=
  if Py.nonEmpty value.shape then .ok value
  else stored d ([value.dtype], first value) >>= fun _ => .ok value

/-- The array, after its view has become `part`. -/
def putAnyView (a : NDArray) (v : View) (part : NDArray) : Res NDArray :=
  match v with
  | .box top bottom left right => store a (boxKey top bottom left right) part
  | .key key => store a key part
  | .permuted axes => order a axes >>= fun order => .ok <| permute part <|
    Py.sortedByKey (Py.zip order (upTo a.rank)) false
  | .turned turns => anyView part (.turned (Py.neg turns))
  | _ => anyView part v

/-- What a loop over it gives. -/
def items (a : NDArray) : List NDArray :=
  List.casesOn a.shape [] fun n later =>
    if a.rank == 2 then a.casesOn fun d _ _ w lane bits => Py.map (upTo n) fun y =>
      make d later 1 w lane (bits >>> (y * Lanes.stride lane w) &&& ones (w * lane))
    else Py.map (upTo n) fun k => (select a (along a.shape 0 (.span k 1))).shaped later

end Extract.Np
