prelude
import Extract.Py.Int
import Extract.Replay.Statements

/-!
How recorded data and the worlds of a search are stored. Lean's elaborator takes ten times as long
over a written-out value as the kernel takes to unpack it from a number, so each type has a table of
packed rows, and a value refers to its parts by their row numbers.

Row numbers are forced to literals. Equal parts are then equal terms, which the kernel's cache knows.
-/

namespace Extract.Table
open Plane (force)

/-- Items by number: the even ones to the left, the odd ones to the right. -/
inductive Tree (α : Type) where
  | leaf (item : α)
  | node (even odd : Tree α)

noncomputable def pick (tree : Tree α) : Nat → α :=
  Tree.rec (fun item _ => item)
    (fun _ _ even odd i =>
      Bool.rec (odd (i.div (nat_lit 2))) (even (i.div (nat_lit 2))) ((i.mod (nat_lit 2)).beq (nat_lit 0)))
    tree

/-- Row `i` in the low bits. A page is a number that holds `count` rows of `width` bits. -/
noncomputable def row (pages : Tree Nat) (count width i : Nat) : Nat :=
  force (i.div count) fun page => (pick pages page).shiftRight ((i.mod count).mul width)

/-- `k`, given a column of a row as a literal. -/
noncomputable def given (column : Nat) (k : Nat → α) : α :=
  Nat.rec (k (nat_lit 0)) (fun n _ => k n) column.succ

/-- Zero stands for `none`. -/
noncomputable def option (value : Nat → α) (n : Nat) : Option α :=
  Nat.rec none (fun i _ => some (value i)) n

/-- The rows from `last + 1 - length` to `last`. `cons i` puts row `i` before a list. -/
noncomputable def slice (cons : Nat → List α → List α) (last length : Nat) : List α :=
  Nat.rec [] (fun later rest => cons (last.sub later) rest) length

/-- Puts `count` items before a list. Each has `width` bits, and the last is in the lowest. -/
noncomputable def items (cons : Nat → List α → List α) (width mask bits count : Nat) (later : List α) : List α :=
  Nat.rec later (fun place rest =>
    Nat.rec rest (fun code _ => cons code rest) ((bits.shiftRight (place.mul width)).land mask).succ) count

/-- Sixteen items, whose cells the kernel gets ready-made. -/
noncomputable def sixteen (value : Nat → α) (width mask bits : Nat) (later : List α) : List α :=
  let at_ (place : Nat) := value ((bits.shiftRight (place.mul width)).land mask)
  at_ (nat_lit 15) :: at_ (nat_lit 14) :: at_ (nat_lit 13) :: at_ (nat_lit 12) ::
  at_ (nat_lit 11) :: at_ (nat_lit 10) :: at_ (nat_lit 9) :: at_ (nat_lit 8) ::
  at_ (nat_lit 7) :: at_ (nat_lit 6) :: at_ (nat_lit 5) :: at_ (nat_lit 4) ::
  at_ (nat_lit 3) :: at_ (nat_lit 2) :: at_ (nat_lit 1) :: at_ (nat_lit 0) :: later

/-- The same list as `items` gives, in a third of the time. The codes are not forced, so it suits only
long lists of integers. -/
noncomputable def manyItems (value : Nat → α) (width mask bits count : Nat) (later : List α) : List α :=
  let odd := count.mod (nat_lit 16)
  items (fun code => .cons (value code)) width mask (bits.shiftRight ((count.sub odd).mul width)) odd <|
    Nat.rec later (fun group => sixteen value width mask (bits.shiftRight ((group.mul (nat_lit 16)).mul width)))
      (count.div (nat_lit 16))

/-- `n` with the proof that it is in range. The generator stores no other number. -/
noncomputable def between (other : Between low high) (n : Int) : Between low high :=
  Res.rec (fun value => value) other other (Between.check low high n)

/-- A stored screen, with the bits of some consecutive changes flipped. Neighbouring screens differ
only in `count`, so the kernel gets each from the one before. -/
noncomputable def changed (screen : Screen) (change : Nat → Nat) (first count : Nat) : Screen :=
  Screen.rec (fun w h bits =>
    ⟨w, h, Nat.rec bits (fun i earlier => earlier.xor (change (first.add i))) count⟩) screen

end Extract.Table
