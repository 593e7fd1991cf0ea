import Extract.Lemmas.Arrays.Totals
import Extract.Lemmas.Arrays.Views

/-! For `grind`: what `np.empty` gives, how it is filled, and that it is then an array like any other. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b : NDArray} {d h w : Nat} {s : List Int} {axes : List Nat} {i y x v : Int} {r : Res NDArray}
  {start stop first last : Option Int} {cells : Int → Int → Int} {f : Nat → Nat → Int}

instance (s d) : Whole (empty s d) := ⟨⟩

/-- `Sound`, except that a cell which is not yet written holds `2 ^ 70`. -/
structure Blank (a : NDArray) : Prop where
  table : Table a.dtype a.shape a.h a.w (entry a · ·) a
  few : a.h * a.w ≤ 1048576
  real : IsDType a.dtype
  held : ∀ y x, y < a.h → x < a.w → InRange a.dtype (entry a y x) ∨ entry a y x = 2 ^ 70

/-- `Gives`, for such an array. -/
abbrev Drafts (r : Res NDArray) (d : DType) (s : List Int) (cells : Int → Int → Int) : Prop :=
  Fine r ∧ Blank (got r) ∧ (got r).dtype = d ∧ shape (got r) = s ∧ ∀ y x, Within s y x → entry (got r) y x = cells y x

theorem drafts (made : Yields r (Table d axes h w f)) (shaped : s = axes.map Nat.cast) (few : h * w ≤ 1048576)
    (real : IsDType d) (each : ∀ y x, y < h → x < w → f y x = cells y x ∧ (InRange d (f y x) ∨ f y x = 2 ^ 70)) :
    Drafts r d s cells := by
  obtain ⟨a, rfl, A⟩ := made
  obtain ⟨rfl, rfl, rfl, rfl⟩ := A.fields
  refine ⟨Py.fine_ok, ⟨A.congr fun _ _ row column => (A.entry row column).symm, few, real, fun y x row column =>
    (A.entry row column).symm ▸ (each y x row column).2⟩, rfl, shaped ▸ A.sides.1, fun y x inside => ?_⟩
  obtain ⟨y, x, rfl, rfl, row, column⟩ := inside.places (shaped ▸ A.sides.1 ▸ A.sides.2)
  exact (A.entry row column).trans (each y x row column).1

theorem empty_spec (real : IsDType d) (fine : Fine (extents s)) : Drafts (empty s d) d s fun _ _ => 2 ^ 70 := by
  obtain ⟨axes, same, shaped, few⟩ := of_extents fine
  exact drafts ⟨_, by rw [empty, same]; rfl, .filled (v := 2 ^ 70) (by decide) ⟨rfl, rfl⟩⟩ shaped few real
    fun _ _ _ _ => ⟨rfl, .inr rfl⟩

theorem sound_written (A : Sound a) : isWritten a = true := by
  have T := A.1.table; have range := A.2.range
  spell [isWritten, T.units]
  refine T.holds.lane.imp_right fun wide => ?_
  have B := wide ▸ T.holds; have U := IsLane.wide.units a.h a.w
  rw [wide, Nat.and_xor_distrib_right, Laid.xor_eq_zero]
  refine ((B.laid.negative (k := 70) U (by decide)).eq_iff (B.laid.negative (k := 71) U (by decide))).mpr fun y x row column => ?_
  have held := A.1.range A.2 row column
  have low := Int.le_trans range.2.2.1 held.1; have high := Int.le_trans held.2 range.2.2.2.2.2.1
  have clear {n : Nat} (small : n < 2 ^ 70) : n.testBit 70 = false ∧ n.testBit 71 = false :=
    ⟨Nat.testBit_lt_two_pow small, Nat.testBit_lt_two_pow (Nat.lt_trans small (by decide))⟩
  clear range held
  generalize entry a y x = v at low high
  cases v with
  | ofNat n => simp only [encode, clear (n := n) (Nat.lt_of_le_of_lt (Int.ofNat_le.mp high) (by decide))]
  | negSucc n =>
    have small : n < 2 ^ 70 := by omega
    spell [encode, ones_eq, Nat.sub_sub, Nat.add_comm 1,
      Nat.testBit_two_pow_sub_succ (n := 72) (Nat.lt_trans small (by decide)), clear small]; rfl

theorem blank_written (A : Blank a) : (∃ y x, Within (shape a) y x ∧ entry a y x = 2 ^ 70) ∨ Sound a ∧ isWritten a = true := by
  refine Classical.or_iff_not_imp_left.mpr fun none => ?_
  have sides := A.table.sides.2
  have S : Sound a := ⟨⟨A.table, A.few, fun y x row column => holds_iff.mpr (.inr ((A.held y x row column).resolve_right
    fun blank => none ⟨y, x, ⟨Int.natCast_nonneg _, sides.1 ▸ Int.ofNat_lt.mpr row, Int.natCast_nonneg _,
      sides.2 ▸ Int.ofNat_lt.mpr column⟩, blank⟩)), .inl A.real⟩, A.real⟩
  exact ⟨S, sound_written S⟩

theorem Blank.matrix (A : Blank a) (two : (shape a).length = 2) : a.shape = [a.h, a.w] := by
  have framed := A.table.framed
  rw [shape_eq] at two
  match a.shape, two, framed with | [m, _], _, framed => rw [← framed.1, ← framed.2]; exact congrArg ([·, _]) (Nat.mul_one m).symm

theorem Blank.vector (A : Blank a) (one : (shape a).length = 1) : a.shape = [a.w] ∧ 1 = a.h := by
  have framed := A.table.framed
  rw [shape_eq] at one
  match a.shape, one, framed with | [_], _, framed => exact ⟨congrArg ([·]) framed.2, framed.1⟩

theorem Blank.change {m n : Nat} (A : Blank a) (made : Yields r (Table a.dtype a.shape a.h a.w fun y x =>
    if y = m ∧ x = n then wrap a.dtype v else entry a y x)) : Drafts r a.dtype (shape a) (changed a m n (wrap a.dtype v)) :=
  drafts made (shape_eq a) A.few A.real fun y x row column => by
    simp only [changed, Int.natCast_inj, true_and]
    split; exact .inl (A.real.wrap v); exact A.held y x row column

theorem blank_cell (A : Blank a) (two : (shape a).length = 2) (row : Reaches (rows (shape a)) y)
    (column : Reaches (columns (shape a)) x) : Drafts (setCellAt a y x v) a.dtype (shape a)
      (changed a (fromStart (rows (shape a)) y) (fromStart (columns (shape a)) x) (wrap a.dtype v)) := by
  rw [A.table.sides.2.1] at row ⊢; rw [A.table.sides.2.2] at column ⊢; rw [← offset_eq row, ← offset_eq column]
  exact A.change (A.matrix two ▸ (A.matrix two ▸ A.table).setCellAt A.real row column)

theorem blank_item (A : Blank a) (one : (shape a).length = 1) (column : Reaches (columns (shape a)) x) :
    Drafts (setCell a [x] v) a.dtype (shape a) (changed a 0 (fromStart (columns (shape a)) x) (wrap a.dtype v)) := by
  rw [A.table.sides.2.2] at column ⊢; rw [← offset_eq column]
  exact A.change (m := 0) (A.table.setCell A.real (by rw [(A.vector one).1, locate_cons, position_eq, if_pos column]; rfl)
    ((A.vector one).2 ▸ Nat.one_pos) (offset_lt column))

theorem Blank.patch {top left tall wide : Nat} (A : Blank a)
    (made : Yields r (Table a.dtype a.shape a.h a.w (overlaid (entry a · ·) top left tall wide (cells · ·))))
    (each : ∀ y x, InRange a.dtype (cells y x)) : Drafts r a.dtype (shape a) (patched a top left tall wide cells) :=
  drafts made (shape_eq a) A.few A.real fun y x row column => ⟨overlaid_eq .., by
    unfold overlaid; split; exact .inl (each ..); exact A.held y x row column⟩

theorem blank_fill (A : Blank a) (two : (shape a).length = 2) (held : InRange a.dtype v) :
    Drafts (fillBox a start stop first last v) a.dtype (shape a) (boxed a start stop first last fun _ _ => v) := by
  rw [boxed, A.table.sides.2.1, A.table.sides.2.2]
  exact A.patch (A.matrix two ▸ (A.matrix two ▸ A.table).fillBox start stop first last A.real held) fun _ _ => held

theorem blank_box (A : Blank a) (two : (shape a).length = 2) (B : Packed b)
    (fits : shape b = [] ∨ shape b = [spans (rows (shape a)) start stop, spans (columns (shape a)) first last]) :
    Drafts (storeBox a start stop first last b) a.dtype (shape a)
      (boxed a start stop first last fun y x => wrap a.dtype (entry b y x)) := by
  rw [boxed]; rw [A.table.sides.2.1, A.table.sides.2.2] at fits ⊢
  exact A.patch (A.matrix two ▸ (A.matrix two ▸ A.table).storeBox start stop first last A.real
    (B.spreads (axes := [spanned a.h start stop, spanned a.w first last]) ⟨Nat.mul_one _, rfl⟩ fits).1 B.flags B.held)
    fun _ _ => A.real.wrap _

/-- The key names this block, and gives it the shape `s`. -/
abbrev Fillable (a b : NDArray) (key : List Index) (top left tall wide : Int) (s : List Int) : Prop :=
  shape b = [] ∨ shape b = s →
    Drafts (store a key b) a.dtype (shape a) (patched a top left tall wide fun y x => wrap a.dtype (entry b y x))

theorem Blank.keyed {key top left tall wide other} (A : Blank a) (B : Packed b) (own : a.shape = axes)
    (K : Names key axes top left tall wide other) (form : height other = tall ∧ width other = wide) :
    Fillable a b key top left tall wide (other.map Nat.cast) := fun fits => by
  have stored := (own ▸ K).store A.table A.real (B.spreads ⟨rfl, rfl⟩ fits).1 B.flags
  simp only [if_pos form] at stored
  exact A.patch stored fun _ _ => A.real.wrap _

theorem blank_whole (A : Blank a) (B : Packed b) (flat : (shape a).length = 1 ∨ (shape a).length = 2) :
    Fillable a b [.ellipsis] 0 0 (rows (shape a)) (columns (shape a)) (shape a) := by
  rw [A.table.sides.2.1, A.table.sides.2.2, shape_eq]
  rcases flat with one | two
  · rw [(A.vector one).1, ← (A.vector one).2]; exact A.keyed B (A.vector one).1 .vector ⟨rfl, rfl⟩
  · rw [A.matrix two]; exact A.keyed B (A.matrix two) .matrix ⟨Nat.mul_one _, rfl⟩

theorem blank_row (A : Blank a) (B : Packed b) (two : (shape a).length = 2) (inside : Reaches (rows (shape a)) i) :
    Fillable a b [.int i] (fromStart (rows (shape a)) i) 0 1 (columns (shape a)) [columns (shape a)] := by
  rw [A.table.sides.2.1] at inside ⊢; rw [A.table.sides.2.2, ← offset_eq inside]
  exact A.keyed B (A.matrix two) (.line inside) ⟨rfl, rfl⟩

theorem blank_band (A : Blank a) (B : Packed b) (two : (shape a).length = 2) :
    Fillable a b [.slice (start, stop, none)] (begins (rows (shape a)) start) 0 (spans (rows (shape a)) start stop)
      (columns (shape a)) [spans (rows (shape a)) start stop, columns (shape a)] := by
  rw [A.table.sides.2.1, A.table.sides.2.2]
  exact A.keyed B (A.matrix two) (.band start stop) ⟨Nat.mul_one _, rfl⟩

theorem blank_part (A : Blank a) (B : Packed b) (one : (shape a).length = 1) :
    Fillable a b [.slice (first, last, none)] 0 (begins (columns (shape a)) first) 1 (spans (columns (shape a)) first last)
      [spans (columns (shape a)) first last] := by
  rw [A.table.sides.2.2]
  exact A.keyed B (A.vector one).1 (.items first last) ⟨rfl, rfl⟩

grind_pattern empty_spec => empty s d
grind_pattern sound_written => isWritten a where
  guard Packed a
grind_pattern blank_written => isWritten a where
  guard Blank a
grind_pattern blank_cell => setCellAt a y x v, Blank a
grind_pattern blank_item => setCell a [x] v, Blank a
grind_pattern blank_fill => fillBox a start stop first last v, Blank a
grind_pattern blank_box => storeBox a start stop first last b, Blank a
grind_pattern blank_whole => store a [.ellipsis] b, Blank a
grind_pattern blank_row => store a [.int i] b, Blank a
grind_pattern blank_band => store a [.slice (start, stop, none)] b, Blank a
grind_pattern blank_part => store a [.slice (first, last, none)] b, Blank a

end Extract.Np
