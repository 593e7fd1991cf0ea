import Extract.Lemmas.Arrays.Keys
import Extract.Lemmas.Arrays.Reductions

/-!
The words in which `grind` is told about arrays.

An array has a `shape`, and an `entry` in each of its `rows` and `columns`. A vector is one row.
`Sound` says that its fields agree, as they do in each array that Python has. `simp` replaces an
operation that can fail by `Fine`, that it does not, and by what it `got`.
-/

namespace Extract
open Np Lanes
open Py (Yields)

instance : Inhabited NDArray := ⟨⟨0, [], 0, 0, 0, 0⟩⟩

namespace Np
variable {α : Type} {a b : NDArray} {d e h w : Nat} {s : List Int} {axes : List Nat} {f : Nat → Nat → Int} {y x : Int}

attribute [simp] dtype ndim item

def rows (s : List Int) : Int := s.dropLast.foldr (· * ·) 1
def columns (s : List Int) : Int := s.getLast?.getD 1
def InRange (d : DType) (v : Int) : Prop := lowest d ≤ v ∧ v ≤ highest d
def area (s : List Int) : Int := rows s * columns s

/-- A cell's place. What is known of the cells of arrays is applied to each such place in sight. -/
def Within (s : List Int) (y x : Int) : Prop := 0 ≤ y ∧ y < rows s ∧ 0 ≤ x ∧ x < columns s

/-- A scalar has its value everywhere, and with three axes the first two count the rows. -/
def entry (a : NDArray) (y x : Int) : Int :=
  match a.shape with
  | [] => first a
  | [_] => Py.got (cell a [x])
  | [_, _] => Py.got (cellAt a y x)
  | _ => a.nth (y.toNat * a.w + x.toNat)

/-- `Sound`, or else one of Python's integers as an operand. -/
structure Packed (a : NDArray) : Prop where
  table : Table a.dtype a.shape a.h a.w (entry a · ·) a
  few : a.h * a.w ≤ 1048576
  held : ∀ y x, y < a.h → x < a.w → holds a.dtype (entry a y x) = true
  typed : IsDType a.dtype ∨ a.dtype = 1 ∧ a.shape = []

@[simp] abbrev Sound (a : NDArray) : Prop := Packed a ∧ IsDType a.dtype

/-- The array has this dtype and shape, and these cells. -/
abbrev Is (a : NDArray) (d : DType) (s : List Int) (cells : Int → Int → Int) : Prop :=
  Packed a ∧ IsDType d ∧ a.dtype = d ∧ shape a = s ∧ ∀ y x, Within s y x → entry a y x = cells y x

theorem Is.congr {cells other : Int → Int → Int} (A : Is a d s cells)
    (same : ∀ y x, Within s y x → cells y x = other y x) : Is a d s other :=
  ⟨A.1, A.2.1, A.2.2.1, A.2.2.2.1, fun y x inside => (A.2.2.2.2 y x inside).trans (same y x inside)⟩

abbrev Gives (r : Res NDArray) (d : DType) (s : List Int) (cells : Int → Int → Int) : Prop :=
  Py.Fine r ∧ Is (Py.got r) d s cells

theorem shape_eq (a : NDArray) : shape a = a.shape.map Nat.cast := Py.map_eq ..

theorem shape_inj : shape a = shape b ↔ a.shape = b.shape := by
  simp only [shape_eq]; exact List.map_inj_right fun _ _ => Int.ofNat_inj.mp

theorem shape_nil : shape a = [] ↔ a.shape = [] := by simp [shape_eq]
@[simp] theorem rank_eq (a : NDArray) : a.rank = (shape a).length := by simp [NDArray.rank, shape_eq]
theorem rows_cast : rows (axes.map Nat.cast) = height axes := by
  induction axes with
  | nil => rfl
  | cons _ later ih => cases later <;> simp_all [rows]

theorem columns_cast : columns (axes.map Nat.cast) = width axes := by
  induction axes with
  | nil => rfl
  | cons _ later ih => cases later <;> simp_all [columns]

@[simp, grind =] theorem rows_scalar : rows [] = 1 := rfl
@[simp, grind =] theorem columns_scalar : columns [] = 1 := rfl
@[simp, grind =] theorem area_scalar : area [] = 1 := rfl
@[simp, grind =] theorem rows_vector (n : Int) : rows [n] = 1 := rfl
@[simp, grind =] theorem columns_vector (n : Int) : columns [n] = n := rfl
@[simp, grind =] theorem rows_matrix (m n : Int) : rows [m, n] = m := Int.mul_one m
@[simp, grind =] theorem columns_matrix (m n : Int) : columns [m, n] = n := rfl

theorem Table.entry (A : Table d axes h w f a) {y x : Nat} (row : y < h) (column : x < w) : entry a y x = f y x := by
  have framed := A.framed
  simp only [Np.entry, A.fields]
  split <;> try simp at framed
  · rw [show y = 0 by omega, show x = 0 by lia]; exact A.first (by omega) (by omega)
  · have := A.nth row column
    rw [show y = 0 by omega] at this ⊢
    simpa [cell, A.fields, framed, column, show -(w : Int) ≤ x by omega] using this
  · obtain ⟨rfl, rfl⟩ := framed
    rw [A.cellAt, if_pos (by omega)]; simp
  · exact A.nth row column

theorem Table.sides (A : Table d axes h w f a) : shape a = axes.map Nat.cast ∧ rows (shape a) = h ∧
    columns (shape a) = w := by
  simp only [shape_eq, A.fields, rows_cast, columns_cast, A.framed, and_self]

theorem Within.places (inside : Within s y x) (framed : rows s = h ∧ columns s = w) :
    ∃ i j : Nat, y = i ∧ x = j ∧ i < h ∧ j < w :=
  ⟨y.toNat, x.toNat, by
    obtain ⟨low, high, near, far⟩ := inside
    exact ⟨(Int.toNat_of_nonneg low).symm, (Int.toNat_of_nonneg near).symm, (Int.toNat_lt low).mpr (framed.1 ▸ high),
      (Int.toNat_lt near).mpr (framed.2 ▸ far)⟩⟩

theorem Table.packed (A : Table d axes h w f a) (few : h * w ≤ 1048576) (typed : IsDType d ∨ d = 1 ∧ axes = [])
    (held : ∀ y x, y < h → x < w → Np.holds d (f y x) = true) : Packed a := by
  constructor <;> simp only [A.fields] <;> try assumption
  · exact A.congr fun _ _ row column => (A.entry row column).symm
  · exact fun y x row column => A.entry row column ▸ held y x row column

theorem Table.is {cells : Int → Int → Int} (A : Table d axes h w f a) (shaped : s = axes.map Nat.cast) (few :
    h * w ≤ 1048576)
    (real : IsDType d) (each : ∀ y x, y < h → x < w → f y x = cells y x ∧ lowest d ≤ f y x ∧ f y x ≤ highest d) :
    Is a d s cells := by
  refine ⟨A.packed few (.inl real) fun y x row column => holds_iff.mpr (.inr (each y x row column).2), real, A.fields.1,
    shaped ▸ A.sides.1, fun y x inside => ?_⟩
  obtain ⟨y, x, rfl, rfl, row, column⟩ := inside.places (shaped ▸ A.sides.1 ▸ A.sides.2)
  rw [A.entry row column, (each y x row column).1]

theorem gives {r : Res NDArray} {cells : Int → Int → Int} (made : Yields r (Table d axes h w f)) (shaped :
    s = axes.map Nat.cast)
    (few : h * w ≤ 1048576) (real : IsDType d)
    (each : ∀ y x, y < h → x < w → f y x = cells y x ∧ lowest d ≤ f y x ∧ f y x ≤ highest d) : Gives r d s cells :=
  Py.yields_got.mp (made.mono fun _ A => A.is shaped few real each)

namespace Packed

theorem range (A : Packed a) (real : IsDType a.dtype) {y x : Nat} (row : y < a.h) (column : x < a.w) :
    lowest a.dtype ≤ entry a y x ∧ entry a y x ≤ highest a.dtype :=
  (holds_iff.mp (A.held y x row column)).resolve_left (by have := real.range; omega)

theorem flags (A : Packed a) : Table.Flags a.dtype a.h a.w (entry a · ·) := fun flag y x row column => by
  have := A.held y x row column
  simp [flag] at this ⊢; omega

theorem real (A : Packed a) (axes : shape a ≠ []) : IsDType a.dtype :=
  A.typed.resolve_right fun weak => axes (shape_nil.mpr weak.2)

theorem level (scalar : shape a = []) (y x : Int) : entry a y x = first a := by simp [entry, shape_nil.mp scalar]

theorem like (A : Packed a) (B : Packed b) (same : shape b = shape a) : b.shape = a.shape ∧ b.h = a.h ∧ b.w = a.w := by
  have := A.table.framed; have := B.table.framed
  simp_all [shape_inj]

theorem spreads (B : Packed b) (framed : height axes = h ∧ width axes = w) (fits :
    shape b = [] ∨ shape b = axes.map Nat.cast) :
    Spreads b.dtype axes h w (entry b · ·) b ∧ ∀ y x : Nat, y < h → x < w → Np.holds b.dtype (entry b y x) = true := by
  have T := B.table; have own := T.framed; have held := B.held
  rcases fits with scalar | same
  · simp only [shape_nil.mp scalar, height_nil, width_nil] at own T
    rw [← own.1, ← own.2] at T held
    exact ⟨.scalar T framed (by simp [level scalar]), fun _ _ _ _ => by
      simpa only [level scalar] using held 0 0 (by omega) (by omega)⟩
  · cases (List.map_inj_right fun _ _ => Int.ofNat_inj.mp).mp ((shape_eq b).symm.trans same)
    rw [← framed.1, ← framed.2, own.1, own.2]
    exact ⟨T.spreads, held⟩

/-- What the lemmas about a matrix begin with. -/
theorem matrix (A : Packed a) (two : (shape a).length = 2) : Table a.dtype [a.h, a.w] a.h a.w (entry a · ·) a ∧
    IsDType a.dtype ∧ rows (shape a) = a.h ∧ columns (shape a) = a.w ∧ shape a = [a.h, a.w].map Nat.cast := by
  have T := A.table; have framed := T.framed
  have own : a.shape = [a.h, a.w] := by
    rw [shape_eq, List.length_map] at two
    match a.shape, two, framed with | [_, _], _, framed => simpa using framed
  exact ⟨own ▸ T, A.real (by simp [shape_nil, own]), T.sides.2.1, T.sides.2.2, own ▸ T.sides.1⟩

theorem vector (A : Packed a) (one : (shape a).length = 1) : Table a.dtype [a.w] 1 a.w (entry a · ·) a ∧
    IsDType a.dtype ∧ a.h = 1 ∧ columns (shape a) = a.w ∧ shape a = [a.w].map Nat.cast := by
  have T := A.table; have framed := T.framed
  have own : a.h = 1 ∧ a.shape = [a.w] := by
    rw [shape_eq, List.length_map] at one
    match a.shape, one, framed with | [_], _, framed => simpa [eq_comm] using framed
  exact ⟨own.1 ▸ own.2 ▸ T, A.real (by simp [shape_nil, own]), own.1, T.sides.2.2, own.2 ▸ T.sides.1⟩

end Packed

/-! ## Results by their cells -/

section
variable {cells : Int → Int → Int} {r : Res NDArray}

structure Possible (d : DType) (s : List Int) (cells : Int → Int → Int) : Prop where
  some : ∃ a, Is a d s cells

/-- The result of an operation whose operands `simp` has found fit. It brings all that is known of it. -/
noncomputable def made (d : DType) (s : List Int) (cells : Int → Int → Int) (real : Possible d s cells) : NDArray :=
  real.some.choose

theorem Is.eq (A : Is a d s cells) : a = made d s cells ⟨a, A⟩ := by
  obtain ⟨B, _, typed, shaped, each⟩ : Is (made d s cells ⟨a, A⟩) d s cells :=
    Exists.choose_spec (p := (Is · d s cells)) _
  obtain ⟨P, _, rfl, rfl, own⟩ := A
  have T := B.table; have sides := P.table.sides.2
  simp only [P.like B shaped, typed] at T
  exact P.table.unique (T.congr fun y x _ _ => by rw [each, own] <;> unfold Within <;> omega)

theorem Gives.eq (R : Gives r d s cells) : r = .ok (made d s cells ⟨_, R.2⟩) := R.1.eq.trans (congrArg _ (Is.eq R.2))

/-- A theorem that says what an operation gives, and its form as an equation for `simp` and `by_cells`.

The latter needs a set of lemmas that later modules can add to. It borrows `bitvec_to_nat`, whose own lemmas match only
terms about `BitVec`. `register_simp_attr` would import `Lean.Meta`, which costs each module here, and each run of Lean on
a law, 0.3 s and 165 MB. -/
macro about:(docComment)? "operation " rank:(prio)? name:ident binders:bracketedBinder* " : " claim:term " := " proof:term :
    command =>
  `($[$about]? theorem $name $binders* : $claim := $proof
    @[simp $[$rank:prio]?, bitvec_to_nat $[$rank:prio]?] theorem $(Lean.mkIdent (name.getId.appendAfter "_eq")) $binders* :
      type_of% (id (α := $claim) (by apply $name <;> assumption)).eq :=
        (id (α := $claim) (by apply $name <;> assumption)).eq)

variable {real : Possible d s cells}

@[simp ↓] theorem made_spec :
    Packed (made d s cells real) ∧ (made d s cells real).dtype = d ∧ shape (made d s cells real) = s :=
  have M := real.some.choose_spec; ⟨M.1, M.2.2.1, M.2.2.2.1⟩

theorem made_typed (real : Possible d s cells) : IsDType d := real.some.choose_spec.2.1
theorem made_entry (inside : Within s y x) : entry (made d s cells real) y x = cells y x :=
  real.some.choose_spec.2.2.2.2 y x inside

@[simp] theorem made_first {real : Possible d [] cells} : first (made d [] cells real) = cells 0 0 :=
  (Packed.level made_spec.2.2 0 0).symm.trans (made_entry ⟨Int.le_refl _, Int.one_pos, Int.le_refl _, Int.one_pos⟩)

grind_pattern made_first => made d [] cells real
grind_pattern made_spec => made d s cells real
grind_pattern made_typed => made d s cells real
grind_pattern made_entry => entry (made d s cells real) y x

end

/-! ## Checking an array that is given -/

def isPacked (a : NDArray) : Bool :=
  height a.shape == a.h && width a.shape == a.w && a.h * a.w ≤ 1048576 && (a.lane == 8 || a.lane == 72) &&
    a.bits &&& Lanes.area a.lane a.stride a.h a.w == a.bits && (a.lane == 8 || !Py.all a.values isSmall) &&
    Py.all a.values (holds a.dtype) && (IsDType a.dtype ∨ a.dtype = 1 ∧ a.shape = [])

theorem isPacked_iff : isPacked a = true ↔ Packed a := by
  obtain ⟨d, axes, h, w, L, bits⟩ := a
  simp only [isPacked, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, decide_eq_true_eq, Py.all_eq, List.all_eq_true,
    Bool.not_eq_true', List.all_eq_false, isSmall_iff, NDArray.stride, stride_eq]
  constructor
  · rintro ⟨⟨⟨⟨⟨⟨framed, few⟩, lane : IsLane L⟩, clean⟩, tight⟩, held⟩, typed⟩
    have area := Laid.area (h := h) (lane.room w)
    have holds : Holds L h w bits fun y x => decode L (get L bits (y * pitch w + x)) :=
      .of (digits := fun y x => get L bits (y * pitch w + x)) lane ⟨area.room, fun y x near => by
        split; rfl; rw [← clean, get_and, area.digit y x near, if_neg ‹_›, Nat.and_zero]⟩ fun y x _ _ => by
          have := lane.spec.1 ▸ get_lt L bits (y * pitch w + x)
          rw [decode_eq this lane.spec.1]; lia
    have members := fun {v} => holds.mem_values (d := d) (shape := axes) (v := v)
    refine Table.packed ⟨holds, fun small => tight.resolve_right fun ⟨v, listed, large⟩ => ?_, framed⟩ few typed
      fun y x row column => held _ (members.mpr ⟨y, x, row, column, rfl⟩)
    obtain ⟨y, x, row, column, rfl⟩ := members.mp listed
    exact large (small y x row column)
  · rintro ⟨T, few, held, typed⟩
    have members := fun {v} => T.mem_values (v := v)
    obtain ⟨holds, tight, framed⟩ := T
    refine ⟨⟨⟨⟨⟨⟨framed, few⟩, holds.lane⟩, ?_⟩, Classical.or_iff_not_imp_right.mpr fun none =>
        tight fun y x row column =>
      Classical.not_not.mp fun large => none ⟨_, members.mpr ⟨y, x, row, column, rfl⟩, large⟩⟩, fun v listed => ?_⟩,
        typed⟩
    · exact ((holds.laid.and (.area holds.laid.room)).eq_iff holds.laid).mpr fun _ _ row column =>
        Nat.and_two_pow_sub_one_of_lt_two_pow (holds.laid.lt row column)
    · obtain ⟨y, x, row, column, rfl⟩ := members.mp listed
      exact held y x row column

instance : Decidable (Packed a) := decidable_of_iff _ isPacked_iff

/-- A theorem about sound arrays leaves none out: there is one with any cells that a dtype holds. -/
theorem sound_ofCells {cells : List Int} (real : IsDType d) (many : cells.length = product axes) (few :
    product axes ≤ 1048576)
    (held : ∀ v ∈ cells, lowest d ≤ v ∧ v ≤ highest d) :
    Is (ofCells d axes cells) d (axes.map Nat.cast) fun y x => Py.nth cells (y * width axes + x) := by
  rw [product_eq] at many few
  refine (Table.ofCells ⟨rfl, rfl⟩ many fun v listed => real.fits (held v listed)).is rfl few real fun y x row column =>
    ?_
  have inside := many ▸ numbered row column
  rw [Py.nth_eq _ inside (.inl (by simp)), List.getD_eq_getElem?_getD, List.getElem?_eq_getElem inside]
  exact ⟨rfl, held _ (List.getElem_mem _)⟩

/-! ## What `grind` knows of any array -/

theorem within_iff (s : List Int) (y x : Int) : Within s y x ↔ 0 ≤ y ∧ y < rows s ∧ 0 ≤ x ∧ x < columns s := .rfl
grind_pattern within_iff => Within s y x

theorem entry_spec (A : Packed a) (y x : Int) :
    IsDType a.dtype → Within (shape a) y x → InRange a.dtype (entry a y x) := fun real inside => by
  obtain ⟨y, x, rfl, rfl, row, column⟩ := inside.places A.table.sides.2
  exact A.range real row column

grind_pattern entry_spec => entry a y x where
  guard Within (shape a) y x

@[simp] theorem sides_spec (a : NDArray) : 0 ≤ rows (shape a) ∧ 0 ≤ columns (shape a) := by
  rw [shape_eq, rows_cast, columns_cast]; omega

@[simp] theorem size_spec (A : Packed a) : size a = area (shape a) := by
  rw [area, A.table.sides.2.1, A.table.sides.2.2]; rfl

theorem area_spec (a : NDArray) : area (shape a) = rows (shape a) * columns (shape a) ∧ 0 ≤ area (shape a) ∧
    (0 < area (shape a) ↔ 0 < rows (shape a) ∧ 0 < columns (shape a)) := by
  simp only [area, shape_eq, rows_cast, columns_cast, ← Int.natCast_mul, Int.natCast_pos, Int.natCast_nonneg, true_and]
  simp [Nat.pos_iff_ne_zero, Nat.mul_eq_zero]

/-- A shape by its sides. Lists that are written out would bring in all that is known of lists. -/
@[simp] theorem is_matrix {m n : Int} : shape a = [m, n] ↔ (shape a).length = 2 ∧ rows (shape a) = m ∧
    columns (shape a) = n := by
  match shape a with | [_, _] | [] | [_] | _ :: _ :: _ :: _ => simp

@[simp] theorem is_vector {n : Int} : shape a = [n] ↔ (shape a).length = 1 ∧ columns (shape a) = n := by
  match shape a with | [_] | [] | _ :: _ :: _ => simp

@[simp] theorem ndim_is (n : Nat) : ((shape a).length : Int) = no_index (OfNat.ofNat n) ↔
    (shape a).length = OfNat.ofNat n :=
  Int.ofNat_inj

theorem matrix_spec {m n : Int} : (shape a).length = 2 → rows (shape a) = m → columns (shape a) = n →
    shape a = [m, n] :=
  fun two tall wide => is_matrix.mpr ⟨two, tall, wide⟩

theorem vector_spec {n : Int} : (shape a).length = 1 → columns (shape a) = n → shape a = [n] :=
  fun one wide => is_vector.mpr ⟨one, wide⟩

@[simp] theorem area_vector (n : Int) : area [n] = n := Int.one_mul n
@[simp] theorem area_matrix (m n : Int) : area [m, n] = m * n := by simp [area]
@[simp] theorem nth_second (m n : Int) (later : List Int) : Py.nth (m :: n :: later) 1 = n := rfl

def side (s : List Int) (axis : Int) : Int := Py.getOr s axis 0

@[simp] theorem side_written (m : Int) (later : List Int) (axis : Int) :
    side (m :: later) axis = Py.getOr (m :: later) axis 0 := rfl

@[simp] theorem extent_eq (a : NDArray) (axis : Int) : extent a axis = side (shape a) axis := by
  simp only [extent, side, Py.getOr_eq, shape_eq, List.length_map]; split
  · rw [Py.nth_map (by omega) (by omega)]; rfl
  · rfl

theorem matrix_sides (two : (shape a).length = 2) : side (shape a) 0 = rows (shape a) ∧
    side (shape a) 1 = columns (shape a) ∧
    Py.nth (shape a) 0 = rows (shape a) ∧ Py.nth (shape a) 1 = columns (shape a) := by
  rw [matrix_spec two rfl rfl]; simp

theorem vector_sides (one : (shape a).length = 1) :
    side (shape a) 0 = columns (shape a) ∧ Py.nth (shape a) 0 = columns (shape a) ∧ rows (shape a) = 1 := by
  rw [vector_spec one rfl]; simp

theorem vector_rows (one : (shape a).length = 1) : rows (shape a) = 1 := (vector_sides one).2.2

grind_pattern sides_spec => shape a
grind_pattern size_spec => size a
grind_pattern area_spec => area (shape a)
grind_pattern matrix_sides => side (shape a) 0
grind_pattern matrix_sides => side (shape a) 1
grind_pattern matrix_sides => Py.nth (shape a) 0
grind_pattern matrix_sides => Py.nth (shape a) 1
grind_pattern vector_sides => side (shape a) 0
grind_pattern vector_sides => Py.nth (shape a) 0
grind_pattern vector_rows => shape a where
  guard (shape a).length = 1
grind_pattern matrix_spec => shape a, [m, n]
grind_pattern vector_spec => shape a, [n] where
  guard (shape a).length = 1

theorem entry_from_end (A : Packed a) (two : (shape a).length = 2) (row : -rows (shape a) ≤ y ∧ y < rows (shape a))
    (column : -columns (shape a) ≤ x ∧ x < columns (shape a)) :
    entry a y x = entry a (if y < 0 then y + rows (shape a) else y) (if x < 0 then x + columns (shape a) else x) := by
  obtain ⟨T, _, tall, wide, _⟩ := A.matrix two
  rw [tall] at row ⊢; rw [wide] at column ⊢
  rw [show (if y < 0 then y + a.h else y) = Py.offset a.h y by have := Py.offset_spec a.h y; split <;> lia,
    show (if x < 0 then x + a.w else x) = Py.offset a.w x by have := Py.offset_spec a.w x; split <;> lia]
  conv => lhs; simp only [entry, T.fields.2.1]; rw [T.cellAt, if_pos ⟨row, column⟩]
  rfl

theorem item_from_end (A : Packed a) (one : (shape a).length = 1) (inside : -columns (shape a) ≤ x ∧ x < 0) :
    entry a y x = entry a y (x + columns (shape a)) := by
  obtain ⟨T, _, _, wide, _⟩ := A.vector one
  rw [wide] at inside ⊢
  have := Py.offset_spec a.w x; have := Py.offset_spec a.w (x + a.w)
  simp only [entry, cell, T.fields.2.1, locate_cons, position_eq]
  rw [if_pos (by omega), if_pos (by omega), show Py.offset a.w x = Py.offset a.w (x + a.w) by lia]

grind_pattern entry_from_end => entry a y x where
  guard Packed a
  guard y < 0
grind_pattern entry_from_end => entry a y x where
  guard Packed a
  guard x < 0
grind_pattern item_from_end => entry a y x where
  guard Packed a
  guard x < 0

/-- A guard is not met by a number that is written out, as in `a[-1, 0]`. -/
theorem row_written (A : Packed a) (_ : y < 0) : type_of% (@entry_from_end a y x A) := entry_from_end A
theorem column_written (A : Packed a) (_ : x < 0) :
    type_of% (@entry_from_end a y x A) ∧ type_of% (@item_from_end a y x A) := ⟨entry_from_end A, item_from_end A⟩

grind_pattern row_written => entry a y x where
  is_value y
  y =/= 0
  guard Packed a
grind_pattern column_written => entry a y x where
  is_value x
  x =/= 0
  guard Packed a

/-- What is said of each number in a range is tried on the place of each cell in sight. -/
theorem place_in_span (low high : Int) (s : List Int) (y x : Int) : Py.Span low high → Within s y x →
    (Py.Inside low high y ↔ low ≤ y ∧ y < high) ∧ (Py.Inside low high x ↔ low ≤ x ∧ x < high) := fun _ _ => ⟨.rfl, .rfl⟩

grind_pattern place_in_span => Py.Span low high, Within s y x

theorem equal_spec (A : Packed a) (B : Packed b) :
    (equal a b = true → shape a = shape b ∧ ∀ y x, Within (shape a) y x → entry a y x = entry b y x) ∧
    (equal a b = false → shape a = shape b → ∃ y x, Within (shape a) y x ∧ entry a y x ≠ entry b y x) := by
  have sides := A.table.sides.2
  have alike (same : shape a = shape b) := A.table.alike (b := b) (by
    have T := B.table; have like := A.like B same.symm; rwa [like.2.1, like.2.2] at T)
  spell [equal, ← shape_inj]
  refine ⟨fun ⟨bits, same⟩ => ⟨same, fun y x inside => ?_⟩, fun differ same => Classical.not_not.mp fun none => ?_⟩
  · obtain ⟨y, x, rfl, rfl, row, column⟩ := inside.places sides
    exact (alike same).mp bits y x row column
  · exact differ ⟨(alike same).mpr fun y x _ _ => Classical.not_not.mp fun h => none ⟨y, x, by unfold Within; omega, h⟩,
      same⟩

grind_pattern equal_spec => equal a b where
  guard Packed a
  guard Packed b

end Extract.Np
