prelude
import Extract.Drawing
import Extract.Py.Lists

/-!
Lists of colours, and lists of such rows, held as a picture is. The compiler uses them where a
function that gives a screen writes into lists.

`Row.items` and `Grid.rows` say which list a value stands for, and each operation does what the one
of that name in `Py` does to that list. What no picture can hold, such as a 16 or a short row, makes
the value `plain`.
-/

namespace Extract.Screen
open Plane

inductive Row where
  | packed (w bits : Nat)
  | plain (items : List Int)

/-- `written` is read only by `painted`. It has colour 15 wherever a patch has been written. -/
inductive Grid where
  | packed (w h bits written : Nat)
  | plain (rows : List (List Int))

@[inline] def Row.recImpl {motive : Row → Sort u} (packed : ∀ w bits, motive (.packed w bits))
    (plain : ∀ items, motive (.plain items)) : ∀ row, motive row
  | .packed w bits => packed w bits
  | .plain items => plain items

@[inline] def Grid.recImpl {motive : Grid → Sort u} (packed : ∀ w h bits written, motive (.packed w h bits written))
    (plain : ∀ rows, motive (.plain rows)) : ∀ grid, motive grid
  | .packed w h bits written => packed w h bits written
  | .plain rows => plain rows

@[csimp] theorem Row.rec_eq : @Row.rec = @Row.recImpl := by funext _ _ _ row; cases row <;> rfl
@[csimp] theorem Grid.rec_eq : @Grid.rec = @Grid.recImpl := by funext _ _ _ grid; cases grid <;> rfl

/-- One more than the position of `xs[i]` among `n` items, or zero if there is none. -/
private def place (n : Nat) (i : Int) : Nat :=
  Int.rec (fun k => Bool.rec (nat_lit 0) k.succ (k.succ.ble n)) n.sub i

/-- `Py.bound`, for `n` items. -/
private def bound (n absent : Nat) (i : Option Int) : Nat :=
  Option.rec absent (Int.rec (least n) fun k => n.sub k.succ) i

/-- The `n` pixels from this bit. -/
private def cut (bits bit n : Nat) : Nat := (bits.shiftRight bit).land (ones (n.mul (nat_lit 4)))

/-- With other pixels there. -/
private def spliced (bits bit n new : Nat) : Nat :=
  (bits.lor ((ones (n.mul (nat_lit 4))).shiftLeft bit)).xor
    (((ones (n.mul (nat_lit 4))).xor new).shiftLeft bit)

private def unpacked (w bits : Nat) : List Int :=
  Nat.rec [] (fun right rest => force (cut bits ((w.sub right.succ).mul (nat_lit 4)) (nat_lit 1))
    fun c => .ofNat c :: rest) w

namespace Row

def of (items : List Int) : Row :=
  Bool.rec (plain items) (force (count items) (packed · (line above items))) (areColours (nat_lit 0) items)

def items (row : Row) : List Int := Row.rec unpacked (fun items => items) row

def len (row : Row) : Int := Row.rec (fun w _ => .ofNat w) Py.len row

def get (row : Row) (x : Int) : Res Int :=
  Row.rec (fun w bits => Nat.rec .raised
    (fun x _ => .ok (.ofNat (cut bits (x.mul (nat_lit 4)) (nat_lit 1)))) (place w x)) (Py.get · x) row

private def setPlainly (row : Row) (x c : Int) : Res Row :=
  Py.bind (Py.set row.items x c) fun items => .ok (plain items)

def set (row : Row) (x c : Int) : Res Row :=
  Row.rec (fun w bits => Nat.rec .raised (fun at_ _ => Bool.rec (setPlainly row x c)
      (.ok (packed w (spliced bits (at_.mul (nat_lit 4)) (nat_lit 1) (above c))))
      (isColour (nat_lit 0) c)) (place w x))
    (fun _ => setPlainly row x c) row

def setSlice (row : Row) (start stop : Option Int) (new : List Int) : Row :=
  let plainly := plain (Py.setSlice row.items start stop new)
  Row.rec (fun w bits => force (bound w (nat_lit 0) start) fun low =>
    Bool.rec plainly (packed w (spliced bits (low.mul (nat_lit 4)) (count new) (line above new)))
      (Py.and (((bound w w stop).sub low).beq (count new)) (areColours (nat_lit 0) new)))
    (fun _ => plainly) row

def push (row : Row) (c : Int) : Row :=
  Row.rec (fun w bits => Bool.rec (plain (Py.push row.items c))
      (force w.succ (packed · (bits.lor ((above c).shiftLeft (w.mul (nat_lit 4))))))
      (isColour (nat_lit 0) c))
    (fun items => plain (Py.push items c)) row

def append (row : Row) (more : List Int) : Row :=
  Row.rec (fun w bits => Bool.rec (plain (Py.append row.items more))
      (force (w.add (count more)) (packed · (bits.lor ((line above more).shiftLeft (w.mul (nat_lit 4))))))
      (areColours (nat_lit 0) more))
    (fun items => plain (Py.append items more)) row

end Row

namespace Grid

def of (rows : List (List Int)) : Grid :=
  Bool.rec (plain rows)
    (force (Plane.width rows) fun w => force (count rows) (packed w · (pack rows above) (nat_lit 0)))
    (valid rows (nat_lit 0))

def rows (grid : Grid) : List (List Int) :=
  Grid.rec (fun w h bits _ => Nat.rec [] (fun below rest =>
    unpacked w (cut bits ((h.sub below.succ).mul (stride w)) w) :: rest) h) (fun rows => rows) grid

/-- `Screen.fromRows` -/
def screen (grid : Grid) : Res Screen := Grid.rec (fun w h bits _ => .ok ⟨w, h, bits⟩) fromRows grid

def len (grid : Grid) : Int := Grid.rec (fun _ h _ _ => .ofNat h) Py.len grid

def get (grid : Grid) (y : Int) : Res Row :=
  Grid.rec (fun w h bits _ => Nat.rec .raised
      (fun y _ => .ok (.packed w (cut bits (y.mul (stride w)) w))) (place h y))
    (fun rows => Py.bind (Py.get rows y) fun items => .ok (.plain items)) grid

def getOr (grid : Grid) (y : Int) (old : Row) : Row := Res.rec (fun row => row) old old (grid.get y)

def put (grid : Grid) (y : Int) (row : Row) : Grid :=
  let plainly := plain (Py.put grid.rows y row.items)
  Grid.rec (fun w h bits _ => Row.rec (fun own new => Bool.rec plainly
      (Nat.rec grid (fun y _ => packed w h (spliced bits (y.mul (stride w)) w new) (nat_lit 0)) (place h y))
      (own.beq w)) (fun _ => plainly) row)
    (fun _ => plainly) grid

def set (grid : Grid) (y : Int) (row : Row) : Res Grid := Py.bind (grid.get y) fun _ => .ok (grid.put y row)

def push (grid : Grid) (row : Row) : Grid :=
  let plainly := plain (Py.push grid.rows row.items)
  Grid.rec (fun w h bits _ => Row.rec (fun own new => Bool.rec plainly
      (force h.succ (packed own · (bits.lor (new.shiftLeft (h.mul (stride w)))) (nat_lit 0)))
      (Py.or (own.beq w) (h.beq (nat_lit 0)))) (fun _ => plainly) row)
    (fun _ => plainly) grid

def append (grid : Grid) (more : List (List Int)) : Grid :=
  Py.fold more grid fun grid items => grid.push (.of items)

private def setByRow (grid : Grid) (y x c : Int) : Res Grid :=
  Py.bind (grid.get y) fun row => Py.bind (row.set x c) fun row => .ok (grid.put y row)

/-- One more than the bit at which a cell begins, or zero. -/
private def corner (w h : Nat) (y x : Int) : Nat :=
  Nat.rec (nat_lit 0) (fun y _ => Nat.rec (nat_lit 0) (fun x _ => (offset (stride w) x y).succ) (place w x))
    (place h y)

/-- One more than the bits that turn colour 15 into this one, or zero. -/
private def unpainted (c : Int) : Nat := Int.rec (nat_lit 16).sub (fun _ => nat_lit 0) c

/-- Sets the pixels of `mask` to 15, then turns bits off. -/
private def overlaid (w h bits written mask off : Nat) : Res Grid :=
  .ok (packed w h ((bits.lor mask).xor off) (written.lor mask))

/-- `grid[y][x] = c` -/
def setCell (grid : Grid) (y x c : Int) : Res Grid :=
  Grid.rec (fun w h bits written => Nat.rec .raised (fun bit _ => Nat.rec (setByRow grid y x c)
      (fun off _ => overlaid w h bits written ((nat_lit 15).shiftLeft bit) (off.shiftLeft bit))
      (unpainted c)) (corner w h y x))
    (fun _ => setByRow grid y x c) grid

/-- `grid[y][start:stop] = new` -/
def setSpan (grid : Grid) (y : Int) (start stop : Option Int) (new : List Int) : Res Grid :=
  let plainly := Py.bind (Py.get grid.rows y) fun row =>
    .ok (plain (Py.put grid.rows y (Py.setSlice row start stop new)))
  let mask := ones ((count new).mul (nat_lit 4))
  Grid.rec (fun w h bits written => Nat.rec .raised (fun y _ => Bool.rec plainly
      (force (offset (stride w) (bound w (nat_lit 0) start) y) fun bit =>
        overlaid w h bits written (mask.shiftLeft bit) ((mask.xor (line above new)).shiftLeft bit))
      (Py.and (((bound w w stop).sub (bound w (nat_lit 0) start)).beq (count new))
        (areColours (nat_lit 0) new))) (place h y))
    (fun _ => plainly) grid

/-- `draw grid`, for a `draw` that reads nothing, and writes only by `setCell`, `setSpan` and this.
It fails on a blank grid of the same size just if it fails on the given one. -/
def painted (grid : Grid) (draw : Grid → Res Grid) : Res Grid :=
  Grid.rec (fun w h bits written => Py.bind (draw (packed w h (nat_lit 0) (nat_lit 0))) <|
      Grid.rec (fun _ _ new mask => overlaid w h bits written mask (mask.xor new)) fun _ => draw grid)
    (fun _ => draw grid) grid

end Grid

/-- `known a` is `.ok a`, with `a` spelled as its value. -/
class Known (α : Type) where
  known : α → Res α

export Known (known)

instance : Known Int := ⟨Int.rec (force · (.ok <| .ofNat ·)) (force · (.ok <| .negSucc ·))⟩
instance : Known (List α) := ⟨fun xs => List.casesOn xs (.ok []) fun x rest => .ok (x :: rest)⟩

end Extract.Screen
