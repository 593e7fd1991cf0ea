import Extract.Arrays.Shortcuts

/-! New arrays from the cells of others: reshaping, joining, repeating and padding. -/

namespace Extract.Np
open Raw

def flatten (a : NDArray) : NDArray := a.shaped [a.count]

/-- One extent may be -1, which stands for the rest. -/
def reshape (a : NDArray) (shape : List Int) : Res NDArray :=
  let open_ := Py.filter shape (Py.lt · zero)
  force (product (Py.map shape Int.natAbs)) fun known =>
    if Py.any open_ (!same · (.negSucc 0)) then .unknown
    else if 1 < Py.length open_ || (Py.nonEmpty open_ && known == 0) then .raised
    else
      let shape := Py.map shape (Int.rec (fun n => n) fun _ => a.count / known)
      if product shape == a.count then bounded shape >>= (.ok <| a.shaped ·) else .raised

def expandDims (a : NDArray) (axis : Int) : Res NDArray :=
  position a.rank.succ axis >>= fun k => .ok (a.shaped (Py.take a.shape k ++ 1 :: Py.drop a.shape k))

/-- With leading axes of one cell, up to this rank. -/
def atLeast (a : NDArray) (rank : Int) : NDArray := a.shaped (padded a.shape (Py.toNat rank))

def extentAt (a : NDArray) (axis : Nat) : Nat := Py.getOr a.shape (.ofNat axis) 0

def resized (shape : List Nat) (axis n : Nat) : List Nat := Py.put shape (.ofNat axis) n

def concatenate (parts : List NDArray) (axis : Int) : Res NDArray :=
  List.casesOn parts .raised fun first _ => position first.rank axis >>= fun axis =>
    if Py.any parts fun part => !same (resized part.shape axis 0) (resized first.shape axis 0)
    then .raised else
      Py.foldM parts bool (fun d part => common [d] [part.dtype]) >>= fun d =>
      bounded (resized first.shape axis (Py.fold parts 0 (· + extentAt · axis))) >>= fun shape =>
        .ok (Py.fold parts (filled d shape zero, 0) fun (done : NDArray × Nat) part =>
          (paste done.1 (along shape axis (.span done.2 (extentAt part axis))) part,
            done.2 + extentAt part axis)).1

def stack (parts : List NDArray) (axis : Int) : Res NDArray :=
  Py.mapM parts (expandDims · axis) >>= (concatenate · axis)

/-- `np.array(rows, d)`. Without rows it has one axis, which is not expected here. -/
def ofItems (rows : List NDArray) : Res NDArray :=
  if Py.nonEmpty rows then stack rows zero else .unknown

def hstack (parts : List NDArray) : Res NDArray :=
  concatenate parts (Py.ofBool (Py.all (Py.take parts 1) (1 < ·.rank)))

def vstack (parts : List NDArray) : Res NDArray :=
  concatenate (Py.map parts (atLeast · (.ofNat 2))) zero

def columnStack (parts : List NDArray) : Res NDArray :=
  concatenate (Py.map parts fun a => if a.rank < 2 then a.shaped [a.count, 1] else a) one

/-- Along an axis, `count n` lines of the `n` that there are: line `k` is the old `source n k`. -/
def take (a : NDArray) (axis : Int) (count : Nat → Nat) (source : Nat → Nat → Nat) :
    Res NDArray :=
  position a.rank axis >>= fun axis => force (extentAt a axis) fun n =>
    bounded (resized a.shape axis (count n)) >>= fun _ =>
      .ok (select a (along a.shape axis (.listed (Py.map (upTo (count n)) (source n)))))

def «repeat» (a : NDArray) (times axis : Int) : Res NDArray :=
  if Py.lt times zero then (if a.count == 0 then .unknown else .raised)
  else force (Py.toNat times) fun times => take a axis (· * times) fun _ k => k / times

def tile (a : NDArray) (times : List Int) : Res NDArray :=
  Py.orUnknown (extents times) >>= fun times =>
    Py.foldM (Py.enumerate (padded times a.rank) zero) (a.shaped (padded a.shape (Py.length times)))
      fun a each => take a each.1 (· * each.2) fun n k => k % n

def roll (a : NDArray) (shift axis : Int) : Res NDArray :=
  take a axis id fun n k => Py.toNat (Py.mod (Py.sub (.ofNat k) shift) (.ofNat n))

def delete (a : NDArray) (index axis : Int) : Res NDArray :=
  position a.rank axis >>= fun k => position (extentAt a k) index >>= fun gone =>
    take a axis (· - 1) fun _ k => if k < gone then k else k + 1

def kron (a b : NDArray) : Res NDArray :=
  let rank := Py.max (ndim a) (ndim b)
  Py.foldM (Py.enumerate (shape (atLeast b rank)) zero) (atLeast a rank)
    (fun a each => «repeat» a each.2 each.1) >>= fun spread =>
      tile b (shape (atLeast a rank)) >>= binary .mul spread

/-- `widths` is broadcast to a pair for each axis. Without a value, the edges are repeated. -/
def pad (a widths : NDArray) (value : Option Int) : Res NDArray :=
  Py.orUnknown (fitted widths int64 [a.rank, 2]) >>= fun widths =>
  extents widths.cells >>= fun _ =>
    let before (axis : Nat) := Py.toNat (widths.nth (2 * axis))
    let both (axis : Nat) := before axis + Py.toNat (widths.nth (2 * axis + 1))
    match value with
    | some value =>
      bounded (Py.map (upTo a.rank) fun k => extentAt a k + both k) >>= fun shape =>
        if !holds a.dtype value then .unknown else .ok <| paste (filled a.dtype shape value)
          (Py.map (upTo a.rank) fun k => .span (before k) (extentAt a k)) a
    | none => if a.count == 0 then .unknown else Py.foldM (upTo a.rank) a fun a axis =>
      take a (.ofNat axis) (· + both axis) fun n k => Plane.least (k - before axis) (n - 1)

/-- The index of each cell along one axis. -/
def ramp (shape : List Nat) (axis : Nat) : NDArray :=
  let own := Py.zipWith shape (upTo (Py.length shape)) fun n k => if k == axis then n else 1
  stretch (ofCells int64 own (Py.map (upTo (product own)) .ofNat)) shape

def indices (shape : List Int) : Res NDArray :=
  extents shape >>= fun shape => ofItems (Py.map (upTo (Py.length shape)) (ramp shape))

def ndindex (shape : List Int) : Res (List (List Int)) :=
  extents shape >>= fun shape =>
    .ok (Py.map (upTo (product shape)) fun n => Py.map (unravel shape n) .ofNat)

def unravelIndex (n : Int) (shape : List Int) : Res (List Int) :=
  extents shape >>= fun shape =>
    if Py.le zero n && Py.toNat n < product shape then .ok (Py.map (unravel shape (Py.toNat n)) .ofNat)
    else .raised

/-- Each cell's column less its row, which numbers the diagonals. -/
def diagonals (h w : Int) : Res NDArray :=
  extents [h, w] >>= fun shape => binary .sub (ramp shape 1) (ramp shape 0)

end Extract.Np
