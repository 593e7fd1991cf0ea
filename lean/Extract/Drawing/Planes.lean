prelude
import Extract.Py.Recursors

/-!
A plane is a rectangle of 4-bit pixels in one `Nat`, so that the kernel paints many pixels in one
operation on big numbers. Pixel `(x, y)` begins at bit `y * stride w + 4 * x`, and every bit outside
the rectangle is zero: equal pictures are equal numbers.

The code says `a.add b` for `a + b`, and `casesOn` for `match`, which saves the kernel from
unfolding type classes and matchers.
-/

namespace Extract.Plane

/-- `k n`, with `n` reduced to a literal first. The kernel's cache compares terms, so it recognises
a repeated call only if the arguments are spelled alike. -/
noncomputable def force (n : Nat) (k : Nat → α) : α :=
  Nat.rec (k (nat_lit 0)) (fun literal _ => k literal) n.succ

@[inline] def forceImpl (n : Nat) (k : Nat → α) : α := k n

@[csimp] theorem force_eq : @force = @forceImpl := rfl

/-- The bits of `f 0` to `f (n - 1)` together. -/
noncomputable def union (n : Nat) (f : Nat → Nat) : Nat :=
  Nat.rec (nat_lit 0) (fun i rest => (f i).lor rest) n

def unionImpl : Nat → (Nat → Nat) → Nat
  | 0, _ => 0
  | i + 1, f => (f i).lor (unionImpl i f)

@[csimp] theorem union_eq : @union = @unionImpl := by
  funext n f
  induction n with
  | zero => rfl
  | succ i ih => exact congrArg (f i).lor ih

def least (a b : Nat) : Nat := a.sub (a.sub b)

/-- `max i 0`. -/
def above (i : Int) : Nat := i.casesOn (fun n => n) fun _ => nat_lit 0

/-- `max (-i) 0`. -/
def below (i : Int) : Nat := i.casesOn (fun _ => nat_lit 0) fun n => n.succ

/-- The bits in a row. All pictures up to 64 pixels wide have the same, so that one shift moves a
sprite to its place on a screen. -/
def stride (w : Nat) : Nat := ((w.sub (nat_lit 64)).mul (nat_lit 4)).add (nat_lit 256)

def offset (stride x y : Nat) : Nat := (y.mul stride).add (x.mul (nat_lit 4))

def ones (n : Nat) : Nat := ((nat_lit 1).shiftLeft n).sub (nat_lit 1)

/-- Colour 15 in a rectangle at the origin. -/
def area (stride w h : Nat) : Nat :=
  (ones (w.mul (nat_lit 4))).mul ((ones (stride.mul h)).div (ones stride))

/-- Colour 15 all over a plane. -/
def whole (w h : Nat) : Nat := area (stride w) w h

/-- The pixels of `mask`, in one colour. -/
def paint (mask colour : Nat) : Nat := (mask.div (nat_lit 15)).mul colour

def pixel (bits stride x y : Nat) : Nat := (bits.shiftRight (offset stride x y)).land (nat_lit 15)

/-- Those pixels of `mask` at which `bits` has this colour. -/
def matching (bits mask colour : Nat) : Nat :=
  let differs := bits.xor (paint mask colour)
  let pairs := differs.lor (differs.shiftRight (nat_lit 1))
  let any := pairs.lor (pairs.shiftRight (nat_lit 2))
  mask.xor ((any.land (paint mask (nat_lit 1))).mul (nat_lit 15))

def recolour (bits mask old new : Nat) : Nat :=
  bits.xor (paint (matching bits mask old) (old.xor new))

/-- `w` by `h` pixels from `(x, y)`, moved to the origin of a plane whose stride is `target`. -/
def window (bits source x y w h target : Nat) : Nat :=
  (source.beq target).casesOn
    (union h fun row =>
      ((bits.shiftRight (offset source x (y.add row))).land (ones (w.mul (nat_lit 4)))).shiftLeft
        (row.mul target))
    ((bits.shiftRight (offset source x y)).land (area source w h))

/-- A `w` by `h` plane with its corner at `(x, y)` on a canvas, clipped to that canvas. -/
def placed (bits w h : Nat) (x y : Int) (canvasW canvasH : Nat) : Nat :=
  -- Far away, nothing shows; `least` only keeps the shifts small.
  let left := least (below x) w
  let top := least (below y) h
  let toX := least (above x) canvasW
  let toY := least (above y) canvasH
  (window bits (stride w) left top (least (w.sub left) (canvasW.sub toX))
      (least (h.sub top) (canvasH.sub toY)) (stride canvasW)).shiftLeft
    (offset (stride canvasW) toX toY)

/-- Colour 15 in a rectangle, clipped to a canvas. -/
def box (x y w h : Int) (canvasW canvasH : Nat) : Nat :=
  let toX := least (above x) canvasW
  let toY := least (above y) canvasH
  (area (stride canvasW) (least ((above w).sub (below x)) (canvasW.sub toX))
      (least ((above h).sub (below y)) (canvasH.sub toY))).shiftLeft
    (offset (stride canvasW) toX toY)

/-- Each pixel `(x, y)`, moved to the bit `place x y`. -/
def scatter (bits w h : Nat) (place : Nat → Nat → Nat) : Nat :=
  union h fun y => union w fun x => (pixel bits (stride w) x y).shiftLeft (place x y)

def mirror (bits w h : Nat) : Nat :=
  let column := area (stride w) (nat_lit 1) h
  union w fun x =>
    ((bits.shiftRight (x.mul (nat_lit 4))).land column).shiftLeft ((w.sub x.succ).mul (nat_lit 4))

/-- Clockwise, by 0 to 3 quarter turns. -/
def rotate (bits w h : Nat) : Nat → Nat
  | 0 => bits
  | 1 => scatter bits w h fun x y => offset (stride h) (h.sub y.succ) x
  | 2 => scatter bits w h fun x y => offset (stride w) (w.sub x.succ) (h.sub y.succ)
  | _ => scatter bits w h fun x y => offset (stride h) y (w.sub x.succ)

/-- Spreads the pixels out; one product then grows each into a square. -/
def scale (bits w h factor : Nat) : Nat :=
  let target := stride (w.mul factor)
  (scatter bits w h fun x y => offset target (x.mul factor) (y.mul factor)).mul
    (paint (area target factor factor) (nat_lit 1))

/-- Python's `turns % 4`. -/
def quarters (turns : Int) : Nat :=
  turns.casesOn (fun n => n.mod (nat_lit 4)) fun n => (nat_lit 3).sub (n.mod (nat_lit 4))

/-- Whether `length` pixels from `start` lie within `limit`. -/
def inside (start length : Int) (limit : Nat) : Bool :=
  (((below start).add (below length)).add (((above start).add (above length)).sub limit)).beq
    (nat_lit 0)

def tabulate (w h : Nat) (colour : Nat → Nat → Int) : List (List Int) :=
  (List.range h).map fun y => (List.range w).map fun x => colour x y

def count (xs : List α) : Nat := List.rec (nat_lit 0) (fun _ _ n => n.succ) xs

def width (rows : List (List Int)) : Nat := rows.casesOn (nat_lit 0) fun row _ => count row

/-- Whether it is at most 15, and at least `-lowest`. -/
def isColour (lowest : Nat) (c : Int) : Bool := Int.rec (·.ble (nat_lit 15)) (·.succ.ble lowest) c

def areColours (lowest : Nat) (row : List Int) : Bool :=
  List.rec true (fun c _ rest => Bool.rec false rest (isColour lowest c)) row

/-- Whether the rows are equally long, and hold only colours from `-lowest` to 15. -/
def valid (rows : List (List Int)) (lowest : Nat) : Bool :=
  force (width rows) fun w => List.rec true (fun row _ rest =>
    Bool.rec false (Bool.rec false rest (areColours lowest row)) ((count row).beq w)) rows

def line (nibble : Int → Nat) (row : List Int) : Nat :=
  List.rec (nat_lit 0) (fun c _ rest => (nibble c).lor (rest.shiftLeft (nat_lit 4))) row

def pack (rows : List (List Int)) (nibble : Int → Nat) : Nat :=
  force (stride (width rows)) fun stride =>
    List.rec (nat_lit 0) (fun row _ rest => (line nibble row).lor (rest.shiftLeft stride)) rows

end Extract.Plane
