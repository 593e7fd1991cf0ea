import Extract.Lemmas.Arrays.Cells

/-! For `grind`: slices, rows, flips and turns of vectors and matrices, to read and to write. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b : NDArray} {s : List Int} {i v : Int} {start stop first last : Option Int} {key : List Index}

instance (a how) : Whole (view a how) := ⟨⟩
instance (a key b) : Whole (store a key b) := ⟨⟩
instance (a top bottom left right b) : Whole (storeBox a top bottom left right b) := ⟨⟩
instance (a top bottom left right v) : Whole (fillBox a top bottom left right v) := ⟨⟩

/-- Where a slice of `n` lines begins, and how many it has. -/
def begins (n : Int) (start : Option Int) : Int := bound n.toNat 0 start
def spans (n : Int) (start stop : Option Int) : Int := spanned n.toNat start stop

@[simp, grind =] theorem begins_none (n : Int) : begins n none = 0 := rfl

theorem begins_some {n : Int} (sign : 0 ≤ n) : begins n (some i) = if i < 0 then max (i + n) 0 else min i n := by
  cases i <;> spell [begins, bound] <;> split <;> omega

theorem spans_until {n : Int} : spans n start (some i) = max (begins n (some i) - begins n start) 0 := by
  simp only [spans, spanned, begins, show bound n.toNat n.toNat (some i) = bound n.toNat 0 (some i) from rfl]; omega

theorem spans_rest {n : Int} (sign : 0 ≤ n) : spans n start none = n - begins n start := by
  have := bound_le start (Nat.zero_le n.toNat); simp only [spans, spanned, begins, bound_none]; omega

@[simp] theorem begins_inside {n : Int} (inside : 0 ≤ i ∧ i ≤ n) : begins n (some i) = i := by
  rw [begins_some (by omega)]; lia

@[simp] theorem spans_inside {n : Int} (order : begins n start ≤ i ∧ 0 ≤ i ∧ 0 ≤ n) (begun : begins n start ≤ n) :
    spans n start (some i) = min i n - begins n start := by
  rw [spans_until, begins_some order.2.2]; lia

attribute [simp] spans_rest

grind_pattern begins_some => begins n (some i)
grind_pattern spans_until => spans n start (some i)
grind_pattern spans_rest => spans n start none

@[simp] theorem line_eq (a : NDArray) (axis i : Int) :
    line a axis i = if Reaches (extent a axis) i then .ok (fromStart (extent a axis) i) else .raised := by
  show Py.bind (position (Py.getOr a.shape axis 0) i) _ = _
  rw [position_eq]; split <;> rename_i inside
  · exact (congrArg Res.ok (offset_eq inside)).trans (if_pos inside).symm
  · exact (if_neg inside).symm

/-- The cells of a block, which is a column if `upright`. -/
@[simp] abbrev block (a : NDArray) (top left : Int) (upright : Bool) (y x : Int) : Int :=
  if upright then entry a (top + x) left else entry a (top + y) (left + x)

/-- The cells of an array whose block holds others. -/
def patched (a : NDArray) (top left tall wide : Int) (cells : Int → Int → Int) (y x : Int) : Int :=
  if top ≤ y ∧ y < top + tall ∧ left ≤ x ∧ x < left + wide then cells (y - top) (x - left) else entry a y x

/-- A block's first cell is one to think of. -/
theorem corner_spec (a : NDArray) (top left tall wide : Int) (cells _d s)
    (_real : Possible _d s (patched a top left tall wide cells)) : Within s top left → 0 ≤ top := (·.1)

attribute [grind =] patched.eq_1
grind_pattern corner_spec => made _d s (patched a top left tall wide cells) _real

/-- All that is known of a key that names a block, and gives it the shape `s`. -/
def Keyed (a : NDArray) (key : List Index) (top left tall wide : Int) (s : List Int) (upright : Bool) : Prop :=
  Gives (view a (.key key)) a.dtype s (block a top left upright) ∧
  ∀ b, Packed b → shape b = [] ∨ shape b = s → Gives (store a key b) a.dtype (shape a)
    (patched a top left tall wide fun y x => wrap a.dtype (if upright then entry b 0 y else entry b y x))

theorem overlaid_eq (a : NDArray) (top left tall wide y x : Nat) (cells : Int → Int → Int) :
    overlaid (entry a · ·) top left tall wide (cells · ·) y x = patched a top left tall wide cells y x :=
  ite_congr (by simp only [← Int.natCast_add, Int.ofNat_le, Int.ofNat_lt])
    (fun inside => by rw [← Int.natCast_sub (Int.ofNat_le.mp inside.1), ← Int.natCast_sub (Int.ofNat_le.mp inside.2.2.1)])
    fun _ => rfl

theorem Packed.patch {r : Res NDArray} {top left tall wide : Nat} {g : Nat → Nat → Int} {cells : Int → Int → Int} (A :
    Packed a)
    (real : IsDType a.dtype) (made :
      Yields r (Table a.dtype a.shape a.h a.w (overlaid (entry a · ·) top left tall wide g)))
    (each : ∀ y x, y < tall → x < wide → g y x = cells y x ∧ InRange a.dtype (g y x)) :
    Gives r a.dtype (shape a) (patched a top left tall wide cells) :=
  gives made (shape_eq a) A.few real fun y x row column => by
    rw [← overlaid_eq]; unfold overlaid; split
    · obtain ⟨low, high, near, far⟩ := ‹_ ∧ _›
      exact each _ _ (Nat.sub_lt_left_of_lt_add low high) (Nat.sub_lt_left_of_lt_add near far)
    · exact ⟨rfl, A.range real row column⟩

theorem Names.keyed {top left tall wide : Nat} {other : List Nat} (upright : Bool) (K :
    Names key a.shape top left tall wide other)
    (A : Packed a) (real : IsDType a.dtype)
    (form : if upright then wide = 1 ∧ height other = 1 ∧ width other = tall else height other = tall ∧
      width other = wide) :
    Keyed a key top left tall wide (other.map Nat.cast) upright := by
  have inside := K.inside
  simp only [A.table.framed] at inside
  have few : tall * wide ≤ 1048576 := Nat.le_trans (Nat.mul_le_mul (by omega) (by omega)) A.few
  refine ⟨gives (K.view A.table) rfl (by split at form <;> simp_all) real fun y x row column => ?_, fun b B fits =>
    A.patch real (K.store A.table real (B.spreads ⟨rfl, rfl⟩ fits).1 B.flags) fun y x row column => ⟨?_, real.wrap _⟩⟩
  · unfold block
    cases upright <;> simp only [Bool.false_eq_true, if_true, if_false] at form ⊢
    · rw [if_pos form]; exact ⟨rfl, A.range real (by omega) (by omega)⟩
    · split
      · obtain ⟨rfl, rfl⟩ : y = 0 ∧ x = 0 := by lia
        exact ⟨rfl, A.range real (by omega) (by omega)⟩
      · exact ⟨rfl, A.range real (by omega) (by omega)⟩
  · cases upright <;> simp only [Bool.false_eq_true, if_true, if_false] at form ⊢
    · rw [if_pos form]
    · split
      · obtain ⟨rfl, rfl⟩ : y = 0 ∧ x = 0 := by lia
        rfl
      · rfl

/-- Marks a key that reads or writes. -/
def Uses (_a : NDArray) (_key : List Index) : Prop := True

theorem reads (a : NDArray) (key : List Index) : Uses a key := trivial
theorem writes (a : NDArray) (key : List Index) (_b : NDArray) : Uses a key := trivial

section
variable {top left tall wide : Int} {upright : Bool} (K : Keyed a key top left tall wide s upright)
include K

theorem view_spec : Gives (view a (.key key)) a.dtype s (block a top left upright) := K.1

theorem store_spec (B : Packed b) (fits : shape b = [] ∨ shape b = s) : Gives (store a key b) a.dtype (shape a)
    (patched a top left tall wide fun y x => wrap a.dtype (if upright then entry b 0 y else entry b y x)) :=
  K.2 b B fits

theorem Keyed.eq : type_of% (view_spec K).eq ∧ ∀ b B fits, type_of% (store_spec (b := b) K B fits).eq :=
  ⟨(view_spec K).eq, fun _ B fits => (store_spec K B fits).eq⟩

end

grind_pattern reads => view a (.key key)
grind_pattern writes => store a key _b
grind_pattern view_spec => view a (.key key), Keyed a key top left tall wide s upright
grind_pattern store_spec => store a key b, Keyed a key top left tall wide s upright where
  guard Packed b

operation row_spec (A : Packed a) (two : (shape a).length = 2) (inside : Reaches (rows (shape a)) i) :
    Keyed a [.int i] (fromStart (rows (shape a)) i) 0 1 (columns (shape a)) [columns (shape a)] false := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [tall] at inside ⊢; rw [wide, ← offset_eq inside]
  exact (T.fields.2.1 ▸ Names.line inside).keyed false A real ⟨rfl, rfl⟩

operation row_part_spec (A : Packed a) (two : (shape a).length = 2) (inside : Reaches (rows (shape a)) i) :
    Keyed a [.int i, .slice (first, last, none)] (fromStart (rows (shape a)) i) (begins (columns (shape a)) first) 1
      (spans (columns (shape a)) first last) [spans (columns (shape a)) first last] false := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [tall] at inside ⊢; rw [wide, ← offset_eq inside]
  exact (T.fields.2.1 ▸ Names.row (w := a.w) first last inside).keyed false A real ⟨rfl, rfl⟩

operation column_spec (A : Packed a) (two : (shape a).length = 2) (inside : Reaches (columns (shape a)) i) :
    Keyed a [.slice (start, stop, none), .int i] (begins (rows (shape a)) start) (fromStart (columns (shape a)) i)
      (spans (rows (shape a)) start stop) 1 [spans (rows (shape a)) start stop] true := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [wide] at inside ⊢; rw [tall, ← offset_eq inside]
  exact (T.fields.2.1 ▸ Names.column (h := a.h) start stop inside).keyed true A real ⟨rfl, rfl, rfl⟩

/-- `a[i, j]`, where the compiler does not know that it is a scalar. -/
operation single_spec {j : Int} (A : Packed a) (two : (shape a).length = 2) (row : Reaches (rows (shape a)) i)
    (column : Reaches (columns (shape a)) j) :
    Keyed a [.int i, .int j] (fromStart (rows (shape a)) i) (fromStart (columns (shape a)) j) 1 1 [] false := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [tall] at row ⊢; rw [wide] at column ⊢; rw [← offset_eq row, ← offset_eq column]
  exact (T.fields.2.1 ▸ Names.cell row column).keyed false A real ⟨rfl, rfl⟩

operation band_spec (A : Packed a) (two : (shape a).length = 2) :
    Keyed a [.slice (start, stop, none)] (begins (rows (shape a)) start) 0 (spans (rows (shape a)) start stop)
      (columns (shape a))
      [spans (rows (shape a)) start stop, columns (shape a)] false := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [tall, wide]
  exact (T.fields.2.1 ▸ Names.band (h := a.h) (w := a.w) start stop).keyed false A real (by simp)

operation part_spec (A : Packed a) (one : (shape a).length = 1) :
    Keyed a [.slice (first, last, none)] 0 (begins (columns (shape a)) first) 1 (spans (columns (shape a)) first last)
      [spans (columns (shape a)) first last] false := by
  obtain ⟨T, real, _, wide, _⟩ := A.vector one
  rw [wide]
  exact (T.fields.2.1 ▸ Names.items (w := a.w) first last).keyed false A real ⟨rfl, rfl⟩

operation whole_spec (A : Packed a) (flat : (shape a).length = 1 ∨ (shape a).length = 2) :
    Keyed a [.ellipsis] 0 0 (rows (shape a)) (columns (shape a)) (shape a) false := by
  rw [A.table.sides.2.1, A.table.sides.2.2]
  rcases flat with one | two
  · obtain ⟨T, real, tall, _, shaped⟩ := A.vector one
    have := Names.keyed (tall := 1) (wide := a.w) (other := [a.w]) false
      (by rw [T.fields.2.1]; exact Names.vector) A real ⟨rfl, rfl⟩
    rwa [← shaped, ← tall] at this
  · obtain ⟨T, real, _, _, shaped⟩ := A.matrix two
    rw [shaped]
    exact Names.keyed (top := 0) (left := 0) (other := [a.h, a.w]) false
      (by rw [T.fields.2.1]; exact Names.matrix) A real (by simp)

grind_pattern row_spec => Uses a [.int i] where
  guard Packed a
grind_pattern row_part_spec => Uses a [.int i, .slice (first, last, none)] where
  guard Packed a
grind_pattern single_spec => Uses a [.int i, .int j] where
  guard Packed a
grind_pattern column_spec => Uses a [.slice (start, stop, none), .int i] where
  guard Packed a
grind_pattern band_spec => Uses a [.slice (start, stop, none)] where
  guard Packed a
grind_pattern part_spec => Uses a [.slice (first, last, none)] where
  guard Packed a
grind_pattern whole_spec => Uses a [.ellipsis] where
  guard Packed a

/-- A cell of a vector, where the type leaves open whether it is a row. -/
operation item_spec (A : Packed a) (one : (shape a).length = 1) (inside : Reaches (columns (shape a)) i) :
    Gives (view a (.key [.int i])) a.dtype [] fun _ _ => entry a 0 (fromStart (columns (shape a)) i) := by
  obtain ⟨T, real, tall, wide, _⟩ := A.vector one
  rw [wide] at inside ⊢; rw [← offset_eq inside]
  refine gives ⟨_, ?_, (T.pickedItems (.span (count := 1) (offset_lt inside))).reframed (other := []) ⟨rfl, rfl⟩⟩ rfl
    (by decide) real fun y x row column => ?_
  · show Py.bind (resolve _ a.shape) _ = _
    rw [T.fields.2.1]; show Py.bind (Py.bind (position a.w i) _) _ = _
    rw [position_eq, if_pos inside]; rfl
  · cases Nat.lt_one_iff.mp row; cases Nat.lt_one_iff.mp column
    exact ⟨rfl, A.range real (tall ▸ Nat.one_pos) (offset_lt inside)⟩

theorem row_of_cell (two : (shape a).length = 2) (inside : Reaches (rows (shape a)) i) :
    setCell a [i] v = store a [.int i] (lift 1 v) := by
  rw [shape_eq] at two inside; rw [setCell]
  match a.shape, two, inside with
  | [m, _], _, inside => rw [locate_cons, position_eq, if_pos (rows_matrix m _ ▸ inside)]; rfl

/-- `a[i] = v`, where that is a row. -/
theorem setCell_row (A : Packed a) (two : (shape a).length = 2) (inside : Reaches (rows (shape a)) i) :
    type_of% ((row_of_cell (v := v) two inside).trans (store_spec (row_spec A two inside) (lift_int v).1 (.inl (shape_lift ..))).eq) :=
  (row_of_cell two inside).trans (store_spec (row_spec A two inside) (lift_int v).1 (.inl (shape_lift ..))).eq

grind_pattern item_spec => view a (.key [.int i]) where
  guard (shape a).length = 1
grind_pattern row_of_cell => setCell a [i] v where
  guard (shape a).length = 2

operation box_spec (A : Packed a) (two : (shape a).length = 2) : Gives (view a (.box start stop first last)) a.dtype
    [spans (rows (shape a)) start stop, spans (columns (shape a)) first last]
    (block a (begins (rows (shape a)) start) (begins (columns (shape a)) first) false) := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  have low := spanned_le (n := a.h) start stop; have right := spanned_le (n := a.w) first last
  rw [tall, wide]
  exact gives (T.viewBox ..) rfl (Nat.le_trans (Nat.mul_le_mul (by omega) (by omega)) A.few) real fun _ _ _ _ =>
    ⟨rfl, A.range real (by omega) (by omega)⟩

@[simp] abbrev boxed (a : NDArray) (start stop first last : Option Int) := patched a (begins (rows (shape a)) start)
  (begins (columns (shape a)) first) (spans (rows (shape a)) start stop) (spans (columns (shape a)) first last)

operation fillBox_spec (A : Packed a) (two : (shape a).length = 2) (held : InRange a.dtype v) :
    Gives (fillBox a start stop first last v) a.dtype (shape a) (boxed a start stop first last fun _ _ => v) := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [boxed, tall, wide]
  exact A.patch real (T.fields.2.1 ▸ T.fillBox start stop first last real held) fun _ _ _ _ => ⟨rfl, held⟩

operation storeBox_spec (A : Packed a) (two : (shape a).length = 2) (B : Packed b)
    (fits : shape b = [] ∨ shape b = [spans (rows (shape a)) start stop, spans (columns (shape a)) first last]) :
    Gives (storeBox a start stop first last b) a.dtype (shape a)
      (boxed a start stop first last fun y x => wrap a.dtype (entry b y x)) := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [tall, wide] at fits; rw [boxed, tall, wide]
  exact A.patch real (T.fields.2.1 ▸ T.storeBox start stop first last real
    (B.spreads (axes := [spanned a.h start stop, spanned a.w first last]) (by simp) fits).1 B.flags B.held)
      fun _ _ _ _ => ⟨rfl, real.wrap _⟩

grind_pattern box_spec => view a (.box start stop first last) where
  guard Packed a
grind_pattern fillBox_spec => fillBox a start stop first last v where
  guard Packed a
grind_pattern storeBox_spec => storeBox a start stop first last b where
  guard Packed a
  guard Packed b

/-- A matrix whose cells are those of `a` in other places. -/
theorem Packed.moved {r : Res NDArray} {axes : List Nat} {h w : Nat} {down across : Nat → Nat → Nat} {up over :
    Int → Int → Int}
    (A : Packed a) (real : IsDType a.dtype) (made :
      Yields r (Table a.dtype axes h w fun y x => entry a (down y x) (across y x)))
    (shaped : s = axes.map Nat.cast) (few : h * w ≤ 1048576)
    (each : ∀ y x : Nat, y < h → x < w → down y x < a.h ∧ across y x < a.w ∧ down y x = up y x ∧
      across y x = over y x) :
    Gives r a.dtype s fun y x => entry a (up y x) (over y x) :=
  gives made shaped few real fun y x row column => by
    obtain ⟨low, right, first, second⟩ := each y x row column
    exact ⟨by rw [first, second], A.range real low right⟩

operation transposed_spec (A : Packed a) (two : (shape a).length = 2) :
    Gives (view a .transposed) a.dtype [columns (shape a), rows (shape a)] fun y x => entry a x y := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [tall, wide]
  exact A.moved real ⟨_, by simp [view, anyView, two, List.range_succ], T.transposed⟩ rfl (Nat.mul_comm .. ▸ A.few)
    (by omega)

operation flipped_spec (A : Packed a) {axis : Option Int} (two : (shape a).length = 2) (known :
    axis = none ∨ axis = some 0 ∨ axis = some 1) :
    Gives (view a (.flipped axis)) a.dtype (shape a) fun y x =>
      entry a (if axis = some 1 then y else rows (shape a) - 1 - y)
        (if axis = some 0 then x else columns (shape a) - 1 - x) := by
  obtain ⟨T, real, tall, wide, shaped⟩ := A.matrix two
  rw [tall, wide]
  rcases known with rfl | rfl | rfl
  · exact A.moved real ⟨_, by simp [view, anyView, two, List.range_succ], T.flip_rows.flip_columns⟩ shaped A.few
      (by simp; omega)
  · exact A.moved real ⟨_, by simp [view, anyView, two], T.flip_rows⟩ shaped A.few (by simp; omega)
  · exact A.moved real ⟨_, by simp [view, anyView, two, Py.offset], T.flip_columns⟩ shaped A.few (by simp; omega)

operation turned_spec (A : Packed a) {turns : Int} (two : (shape a).length = 2) :
    Gives (view a (.turned turns)) a.dtype (if turns % 2 = 0 then shape a else [columns (shape a), rows (shape a)])
      fun y x => entry a
      (if turns % 4 = 0 then y else if turns % 4 = 1 then x else rows (shape a) - 1 - if turns % 4 = 2 then y else x)
      (if turns % 4 = 0 then x else if turns % 4 = 3 then y else columns (shape a) - 1 - if turns % 4 =
        2 then x else y) := by
  obtain ⟨T, real, tall, wide, shaped⟩ := A.matrix two
  have quarters : Plane.quarters turns = (turns % 4).toNat := by cases turns <;> spell [Plane.quarters] <;> lia
  have other : swapped 2 0 1 = [1, 0] := rfl
  have across : a.w * a.h ≤ 1048576 := Nat.mul_comm .. ▸ A.few
  rw [tall, wide, ← Int.emod_emod_of_dvd turns (by decide : (2 : Int) ∣ 4)]
  rcases (by lia : turns % 4 = 0 ∨ turns % 4 = 1 ∨ turns % 4 = 2 ∨ turns % 4 = 3) with k | k | k | k <;>
    rw [k] at quarters ⊢
  · exact A.moved real ⟨_, by simp [view, anyView, two, quarters], T⟩ shaped A.few (by simp; omega)
  · exact A.moved real ⟨_, by simp [view, anyView, two, quarters, other], T.flip_columns.transposed⟩ rfl across
      (by simp; omega)
  · exact A.moved real ⟨_, by simp [view, anyView, two, quarters], T.flip_rows.flip_columns⟩ shaped A.few
      (by simp; omega)
  · exact A.moved real ⟨_, by simp [view, anyView, two, quarters, other], T.flip_rows.transposed⟩ rfl across
      (by simp; omega)

grind_pattern transposed_spec => view a .transposed where
  guard Packed a
grind_pattern flipped_spec => view a (.flipped axis) where
  guard Packed a
grind_pattern turned_spec => view a (.turned turns) where
  guard Packed a

/-- `a[::-1]` and `a[:, ::-1]`. -/
operation reversed_spec (A : Packed a) (two : (shape a).length = 2) :
    Gives (view a (.key [.slice (none, none, some (-1))])) a.dtype (shape a)
      (fun y x => entry a (rows (shape a) - 1 - y) x) := by
  obtain ⟨T, real, tall, wide, shaped⟩ := A.matrix two
  have P := Table.reversed a.h
  rw [tall]
  refine A.moved real ⟨_, ?_, (T.picked P .all).reframed T.framed⟩ shaped A.few (by omega)
  have : resolve [.slice (none, none, some (-1))] [a.h, a.w] =
    Py.bind (Slice.pick (none, none, some (-1)) a.h) fun p => .ok ([p, .span 0 a.w], [p.count, a.w]) := rfl
  simp [view, anyView, viewKey, T.fields.2.1, this, P.count]

operation mirrored_spec (A : Packed a) (two : (shape a).length = 2) :
    Gives (view a (.key [.slice (none, none, none), .slice (none, none, some (-1))])) a.dtype (shape a)
      (fun y x => entry a y (columns (shape a) - 1 - x)) := by
  obtain ⟨T, real, tall, wide, shaped⟩ := A.matrix two
  have P := Table.reversed a.w
  rw [wide]
  refine A.moved real ⟨_, ?_, (T.picked .all P).reframed T.framed⟩ shaped A.few (by omega)
  have : resolve [.slice (none, none, none), .slice (none, none, some (-1))] [a.h, a.w] =
    Py.bind (Slice.pick (none, none, some (-1)) a.w) fun p => .ok ([.span 0 a.h, p], [a.h, p.count]) := rfl
  simp [view, anyView, viewKey, T.fields.2.1, this, P.count]

operation backwards_spec (A : Packed a) (one : (shape a).length = 1) :
    Gives (view a (.key [.slice (none, none, some (-1))])) a.dtype (shape a)
      (fun y x => entry a y (columns (shape a) - 1 - x)) := by
  obtain ⟨T, real, tall, wide, shaped⟩ := A.vector one
  have P := Table.reversed a.w
  rw [wide]
  refine A.moved real ⟨_, ?_, (T.pickedItems P).reframed T.framed⟩ shaped (tall ▸ A.few) (by omega)
  have : resolve [.slice (none, none, some (-1))] [a.w] =
    Py.bind (Slice.pick (none, none, some (-1)) a.w) fun p => .ok ([p], [p.count]) := rfl
  simp [view, anyView, viewKey, T.fields.2.1, this, P.count]

grind_pattern reversed_spec => view a (.key [.slice (none, none, some (-1))]) where
  guard Packed a
grind_pattern mirrored_spec => view a (.key [.slice (none, none, none), .slice (none, none, some (-1))]) where
  guard Packed a
grind_pattern backwards_spec => view a (.key [.slice (none, none, some (-1))]) where
  guard Packed a

theorem nth_items (A : Packed a) {y : Int} (two : (shape a).length = 2) (inside : 0 ≤ y ∧ y < rows (shape a)) :
    Is (Py.nth (items a) y) a.dtype [columns (shape a)] fun _ x => entry a y x := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  obtain ⟨y, rfl⟩ := Int.eq_ofNat_of_zero_le inside.1
  obtain ⟨row, listed, each⟩ := T.rowsOf
  have low : y < a.h := by omega
  rw [listed, Py.nth_eq y (by simpa) (.inl rfl), wide]
  simp only [List.getElem_map, List.getElem_range]
  exact (each y low).is rfl (Nat.le_trans (Nat.mul_le_mul_right _ (by omega)) A.few) real fun _ _ _ column =>
    ⟨rfl, A.range real low column⟩

@[simp] theorem length_items (A : Packed a) (two : (shape a).length = 2) : (items a).length = rows (shape a) := by
  obtain ⟨T, _, tall, _⟩ := A.matrix two
  obtain ⟨_, listed, _⟩ := T.rowsOf
  simp [listed, tall]

theorem mem_items (listed : b ∈ items a) : ∃ y : Int, 0 ≤ y ∧ y < (items a).length ∧ Py.nth (items a) y = b :=
  Py.exists_nth listed

grind_pattern nth_items => Py.nth (items a) y where
  guard Packed a
grind_pattern length_items => items a where
  guard Packed a
grind_pattern mem_items => b ∈ items a where
  gen < 3

/-! ## Writing a view back -/

@[simp] theorem putBox_spec (fine : Fine (storeBox a start stop first last b)) :
    putView a (.box start stop first last) b = got (storeBox a start stop first last b) := by
  obtain ⟨_, same⟩ := fine; simp only [putView, same]; rfl

@[simp] theorem putKey_spec (axes : shape b ≠ []) (fine : Fine (store a key b)) :
    putView a (.key key) b = got (store a key b) := by
  obtain ⟨_, same⟩ := fine; simp [putView, putAnyView, same, mt shape_nil.mpr axes]

@[simp] theorem viewOr_spec {how : View} (axes : shape b ≠ []) (fine : Fine (view a how)) :
    viewOr a how b = got (view a how) := by
  obtain ⟨_, same⟩ := fine; simp [viewOr, same, mt shape_nil.mpr axes]

grind_pattern putBox_spec => putView a (.box start stop first last) b
grind_pattern putKey_spec => putView a (.key key) b
grind_pattern viewOr_spec => viewOr a how b

end Extract.Np
