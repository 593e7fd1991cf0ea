import Extract.Arrays.Shortcuts

/-! Sums, searches and sorting, of a whole array or along an axis. -/

namespace Extract.Np
open Raw

def any (a : NDArray) : Bool := !(a.bits == 0)
def all (a : NDArray) : Bool := Lanes.nonzero a.lane a.units a.bits == a.units
def countNonzero (a : NDArray) : Int := .ofNat (Lanes.total (truths a).bits a.lanes)

/-- The dtype of a sum. -/
def summed (d : DType) : DType := if d % 2 == 1 || d == bool then int64 else uint64

/-- Each distinct value, in order, with its number of cells. -/
def tally (a : NDArray) : List (Int × Int) :=
  if a.lane == 8 then
    Py.sorted (Py.map (Lanes.groups a.units a.bits) fun group =>
      (group.1, .ofNat (Lanes.total group.2 a.lanes)))
  else List.rec [] (fun x _ rest => List.casesOn rest [(x, one)] fun next later =>
    if same x next.1 then (x, Py.add next.2 one) :: later else (x, one) :: rest) (Py.sorted a.cells)

/-- Each value of a cell, at least once. -/
def _root_.Extract.NDArray.values (a : NDArray) : List Int :=
  if a.lane == 8 then Py.map (Lanes.groups a.units a.bits) (·.1) else a.cells

def extreme (a : NDArray) (better : Int → Int → Int) : Res Int :=
  List.casesOn a.values .raised fun x rest => .ok (Py.fold rest x better)

def firstAt (a : NDArray) (value : Int) : Res Int :=
  compare .eq a (lift int value) >>= fun mask => .ok (.ofNat ((occupied mask).headD 0))

inductive Reduction where
  | any | all | count | sum | prod | min | max | argmin | argmax

def reduce (how : Reduction) (a : NDArray) : Res Int :=
  match how with
  | .any => .ok (Py.ofBool (any a))
  | .all => .ok (Py.ofBool (all a))
  | .count => .ok (countNonzero a)
  | .sum => .ok <| if a.lane == 8 then Py.difference (Lanes.total a.bits a.lanes)
      (256 * Lanes.total (Lanes.negative 8 a.units a.bits) a.lanes)
    else wrap (summed a.dtype) (Py.sum a.cells)
  | .prod => .ok (Py.fold a.cells one fun total x => wrap (summed a.dtype) (Py.mul total x))
  | .min => extreme a Py.min
  | .max => extreme a Py.max
  | .argmin => extreme a Py.min >>= firstAt a
  | .argmax => extreme a Py.max >>= firstAt a

def Reduction.dtype (how : Reduction) (d : DType) : DType :=
  match how with
  | .any | .all => bool
  | .sum | .prod => summed d
  | .min | .max => d
  | _ => int64

/-- The axes, with this one last. -/
def lastly (rank axis : Nat) : List Nat := Py.filter (upTo rank) (!· == axis) ++ [axis]

def lines (a : NDArray) : List NDArray := items (a.shaped [a.h, a.w])

def reduceAlong (how : Reduction) (a : NDArray) (axis : Int) (keeps : Bool) : Res NDArray :=
  position a.rank axis >>= fun axis =>
    let turned := permute a (lastly a.rank axis)
    -- An axis of no cells has no minimum, even if no line asks for one.
    (if turned.w == 0 then reduce how turned else .ok zero) >>= fun _ =>
    Py.mapM (lines turned) (reduce how) >>= fun cells =>
      let kept := if keeps then [1] else []
      .ok (ofCells (how.dtype a.dtype) (Py.take a.shape axis ++ kept ++ Py.drop a.shape axis.succ) cells)

/-- Replaces each line along an axis by one as long. -/
def mapLines (a : NDArray) (axis : Int) (d : DType) (f : List Int → Res (List Int)) :
    Res NDArray :=
  position a.rank axis >>= fun axis =>
    let order := swapped a.rank axis (a.rank - 1)
    let turned := permute a order
    Py.flatMapM (lines turned) (f ·.cells) >>= fun cells =>
      .ok (permute (ofCells d turned.shape cells) order)

def cumsum (a : NDArray) (axis : Int) : Res NDArray :=
  mapLines a axis (summed a.dtype) fun line => .ok (Py.map (Py.accumulate line) (wrap (summed a.dtype)))

def sort (a : NDArray) (axis : Int) : Res NDArray := mapLines a axis a.dtype (.ok <| Py.sorted ·)

/-- Unless it is asked to be stable, NumPy's order of equal values depends on the processor. -/
def argsort (a : NDArray) (axis : Int) (isStable : Bool) : Res NDArray :=
  mapLines a axis int64 fun line =>
    if isStable || Py.all (tally (vector int64 line)) (same ·.2 one)
    then .ok (Py.sortedByKey (Py.zip line (Py.range zero (Py.len line))) false) else .unknown

def unique (a : NDArray) : NDArray := vector a.dtype (Py.map (tally a) (·.1))
def counts (a : NDArray) : NDArray := vector int64 (Py.map (tally a) (·.2))

def bincount (a : NDArray) (least : Int) : Res NDArray :=
  let found := tally a
  if a.dtype == uint64 then .unknown
  else if !(a.rank == 1) || Py.lt least zero || Py.any found (Py.lt ·.1 zero) then .raised
  else zeros [Py.fold found least fun n entry => Py.max n (Py.add entry.1 one)] int64 >>= fun bins =>
    Py.foldM found bins fun bins entry => writeNth bins (Py.toNat entry.1) entry.2

def isin (a : NDArray) (values : List Int) : NDArray :=
  mapCells a bool fun x => Py.ofBool (Py.contains values x)

def argwhere (a : NDArray) : NDArray :=
  ofCells int64 [Py.length (occupied a), a.rank]
    (Py.flatMap (occupied a) fun n => Py.map (unravel a.shape n) .ofNat)

/-- One array of `np.nonzero`. -/
def nonzero (a : NDArray) (axis : Int) : NDArray :=
  vector int64 (Py.map (occupied a) fun n => .ofNat (Py.getOr (unravel a.shape n) axis 0))

/-- `a @ b`, for vectors and matrices. -/
def matmul (a b : NDArray) : Res NDArray :=
  Op.mul.dtype a.dtype b.dtype >>= fun d =>
    if 2 < a.rank || 2 < b.rank then .unknown else if !(a.w == b.shape.headD 0) then .raised else
      let columns := lines (permute b (Py.reverse (upTo b.rank)))
      .ok <| ofCells d (Py.take a.shape (a.rank - 1) ++ b.shape.tail) <|
        Py.flatMap (lines a) fun row => Py.map columns fun column =>
          wrap d (Py.sum (Py.zipWith row.cells column.cells Py.mul))

end Extract.Np
