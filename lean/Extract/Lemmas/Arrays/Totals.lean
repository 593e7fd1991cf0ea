import Extract.Lemmas.Arrays.Cells

/-! For `grind`: what is found of all the cells together. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b : NDArray} {s : List Int} {y x : Int}

/-- What holds of all cells, or else a cell of which it does not. -/
theorem each_or (s : List Int) (p : Int → Int → Prop) :
    (∀ y x : Nat, y < (rows s).toNat → x < (columns s).toNat → ¬p y x) ∨ ∃ y x, Within s y x ∧ p y x :=
  Classical.or_iff_not_imp_right.mpr fun none y x _ _ h => none ⟨y, x, by unfold Within; omega, h⟩

theorem Packed.every (A : Packed a) (p : Int → Int → Prop) :
    (∀ y x : Nat, y < a.h → x < a.w → p y x) ↔ ∀ y x, Within (shape a) y x → p y x := by
  have sides := A.table.sides.2
  exact ⟨fun h y x inside => by obtain ⟨y, x, rfl, rfl, row, column⟩ := inside.places sides; exact h y x row column,
    fun h y x row column => h y x ⟨Int.natCast_nonneg _, sides.1 ▸ Int.ofNat_lt.mpr row, Int.natCast_nonneg _,
      sides.2 ▸ Int.ofNat_lt.mpr column⟩⟩

theorem Packed.within (A : Packed a) {y x : Nat} (row : y < a.h) (column : x < a.w) : Within (shape a) y x :=
  (A.every (Within (shape a))).mpr (fun _ _ => id) y x row column

theorem Packed.narrow (A : Packed a) {y : Nat} (row : y < a.h) : a.w ≤ 1048576 :=
  Nat.le_trans (Nat.le_mul_of_pos_left _ (Nat.zero_lt_of_lt row)) A.few

theorem any_spec (A : Packed a) : (any a = false → ∀ y x, Within (shape a) y x → entry a y x = 0) ∧
    (any a = true → ∃ y x, Within (shape a) y x ∧ entry a y x ≠ 0) := by
  have := A.table.any_iff.trans (A.every (entry a · · = 0))
  exact ⟨this.mp, fun some => by simpa [some] using this⟩

theorem all_spec (A : Packed a) : (all a = true → ∀ y x, Within (shape a) y x → entry a y x ≠ 0) ∧
    (all a = false → ∃ y x, Within (shape a) y x ∧ entry a y x = 0) := by
  have := A.table.all_iff.trans (A.every (entry a · · ≠ 0))
  exact ⟨this.mp, fun some => by simpa [some] using this⟩

grind_pattern any_spec => any a where
  guard Packed a
grind_pattern all_spec => all a where
  guard Packed a

/-- A mask that is known by its cells is read at once, which spares `grind` a case for each cell in sight. -/
@[simp] theorem all_made {cells : Int → Int → Int} (real : Possible d s cells) :
    (all (made d s cells real) = true ↔ ∀ y x, Within s y x → cells y x ≠ 0) ∧
    (all (made d s cells real) = false ↔ ∃ y x, Within s y x ∧ cells y x = 0) := by
  have spec := all_spec (made_spec (real := real)).1
  simp +contextual only [made_spec, made_entry] at spec
  grind

@[simp] theorem any_made {cells : Int → Int → Int} (real : Possible d s cells) :
    (any (made d s cells real) = true ↔ ∃ y x, Within s y x ∧ cells y x ≠ 0) ∧
    (any (made d s cells real) = false ↔ ∀ y x, Within s y x → cells y x = 0) := by
  have spec := any_spec (made_spec (real := real)).1
  simp +contextual only [made_spec, made_entry] at spec
  grind

/-- The truth of an array is that of its one cell, which nothing else may name. -/
theorem any_first (A : Packed a) : any a = false → Within (shape a) 0 0 → entry a 0 0 = 0 :=
  fun none => (any_spec A).1 none 0 0

grind_pattern any_first => any a, size a

@[simp] theorem truth_eq (a : NDArray) : truth a = if size a = 1 then .ok (any a) else if size a =
    0 then .unknown else .raised := by
  spell [truth, size, any, Int.natCast_eq_zero, show (a.count : Int) = 1 ↔ a.count = 1 by omega]

/-- The sum of the cells, as Python's integers. -/
def total (a : NDArray) : Int := sumOver (rows (shape a)).toNat (columns (shape a)).toNat (entry a · ·)

theorem Packed.total (A : Packed a) : total a = sumOver a.h a.w (entry a · ·) := by simp [Np.total, A.table.sides.2]

theorem sides_eq (a : NDArray) : rows (shape a) = (rows (shape a)).toNat ∧
    columns (shape a) = (columns (shape a)).toNat := by
  have := sides_spec a; omega

theorem total_between (a : NDArray) (v : Int) :
    (total a ≤ area (shape a) * v ∨ ∃ y x, Within (shape a) y x ∧ v < entry a y x) ∧
    (area (shape a) * v ≤ total a ∨ ∃ y x, Within (shape a) y x ∧ entry a y x < v) := by
  have level : area (shape a) * v = sumOver (rows (shape a)).toNat (columns (shape a)).toNat fun _ _ => v := by
    rw [sumOver_const, Int.natCast_mul, ← (sides_eq a).1, ← (sides_eq a).2, area]
  rw [level]
  exact ⟨(each_or ..).imp_left fun h => sumOver_le fun y x row column => Int.not_lt.mp (h y x row column),
    (each_or ..).imp_left fun h => sumOver_le fun y x row column => Int.not_lt.mp (h y x row column)⟩

theorem total_spec (a : NDArray) :
    (0 ≤ total a ∨ ∃ y x, Within (shape a) y x ∧ entry a y x < 0) ∧
      (total a ≤ 0 ∨ ∃ y x, Within (shape a) y x ∧ 0 < entry a y x) ∧
    (total a ≤ area (shape a) ∨ ∃ y x, Within (shape a) y x ∧ 1 < entry a y x) ∧
    (area (shape a) ≤ total a ∨ ∃ y x, Within (shape a) y x ∧ entry a y x < 1) := by
  have zero := total_between a 0; have one := total_between a 1
  rw [Int.mul_zero] at zero; rw [Int.mul_one] at one
  exact ⟨zero.2, zero.1, one⟩

@[simp] theorem total_flags (A : Packed a) (flag : a.dtype = 2) : 0 ≤ total a ∧ total a ≤ area (shape a) := by
  have each (y x) (inside : Within (shape a) y x) := (in_bool _).mp (flag ▸ entry_spec A y x (flag ▸ by decide) inside)
  exact ⟨(total_spec a).1.resolve_right fun ⟨y, x, inside, _⟩ => by have := each y x inside; omega,
    (total_spec a).2.2.1.resolve_right fun ⟨y, x, inside, _⟩ => by have := each y x inside; omega⟩

grind_pattern total_flags => total a where
  guard a.dtype = 2

theorem total_le (same : shape a = shape b) : total a ≤ total b ∨ ∃ y x, Within (shape a) y x ∧
    entry b y x < entry a y x :=
  (each_or ..).imp_left fun h => by
    rw [total, total, ← same]; exact sumOver_le fun y x row column => Int.not_lt.mp (h y x row column)

theorem sumOver_add {h w i j : Nat} (f : Nat → Nat → Int) (v : Int) (row : i < h) (column : j < w) :
    sumOver h w (fun y x => f y x + v * if y = i ∧ x = j then 1 else 0) = sumOver h w f + v := by
  rw [sumOver_linear, sumOver_single row column, Int.mul_one]

theorem le_total (inside : Within (shape a) y x) : entry a y x ≤ total a ∨ ∃ y x, Within (shape a) y x ∧
    entry a y x < 0 :=
  (each_or ..).imp_left fun h => by
    obtain ⟨i, j, rfl, rfl, row, column⟩ := inside.places (sides_eq a)
    have := sumOver_add (fun _ _ => 0) (entry a i j) row column
    rw [sumOver_const, Int.mul_zero, Int.zero_add] at this
    exact this ▸ sumOver_le fun y x row column => by have := h y x row column; split <;> simp_all

/-- Arrays that differ in two cells at most, as after a write or a move. -/
theorem total_changed {i j : Int} (same : shape a = shape b) (_ : Written y x) (_ : Written i j)
    (first : Within (shape a) y x)
    (second : Within (shape a) i j) :
    total a = total b + (entry a y x - entry b y x) + (if y = i ∧ x = j then 0 else entry a i j - entry b i j) ∨
      ∃ m n, Within (shape a) m n ∧ ¬(m = y ∧ n = x) ∧ ¬(m = i ∧ n = j) ∧ entry a m n ≠ entry b m n :=
  (each_or ..).imp_left fun h => by
    obtain ⟨y, x, rfl, rfl, low, right⟩ := first.places (sides_eq a)
    obtain ⟨i, j, rfl, rfl, row, column⟩ := second.places (sides_eq a)
    rw [total, total, ← same, ← sumOver_add _ _ (i := y) (j := x) low right, ← sumOver_add _ _ (i := i) (j :=
      j) row column]
    refine sumOver_congr fun m n low right => ?_
    have := h m n low right
    simp only [Int.natCast_inj] at this ⊢
    clear h; (repeat' split) <;> grind

/-- The commonest case of that, without a search for the cell that differs. -/
theorem total_written {v : Int} (real : Possible d s (changed a y x v)) (same : s = shape a) (inside : Within s y x) :
    total (made d s (changed a y x v) real) = total a + v - entry a y x := by
  subst same
  have shaped := (made_spec (real := real)).2.2
  rcases total_changed (a := made _ _ _ real) (b := a) shaped trivial trivial (shaped.symm ▸ inside)
    (shaped.symm ▸ inside) with found | ⟨m, n, within, other, _, differ⟩
  · rw [found, made_entry inside]; simp [changed]; omega
  · exact absurd ((made_entry (real := real) (shaped ▸ within)).trans (if_neg other)) differ

grind_pattern total_written => total a, made d s (changed a y x v) real

/-- Brings the operands of `a` into sight, and so the cells that were written. -/
theorem first_cell (a : NDArray) : Packed a → IsDType a.dtype → Within (shape a) 0 0 → InRange a.dtype (entry a 0 0) :=
  (entry_spec · 0 0)

grind_pattern first_cell => total a
grind_pattern total_changed => total a, total b, Written y x, Written i j where
  a =/= b

instance (how a) : Whole (reduce how a) := ⟨⟩

@[simp] theorem reduce_any : reduce .any a = .ok (if any a = true then 1 else 0) := congrArg _ (Py.ofBool_eq _)
@[simp] theorem reduce_all : reduce .all a = .ok (if all a = true then 1 else 0) := congrArg _ (Py.ofBool_eq _)
@[simp] theorem reduce_count : reduce .count a = .ok (countNonzero a) := rfl

theorem count_spec (A : Packed a) : countNonzero a = total (truths a) := by
  have T := A.table.truths A.flags
  rw [A.table.countNonzero A.flags A.few, (truths_spec A).1.total, T.fields.2.2.1, T.fields.2.2.2]
  exact sumOver_congr fun _ _ row column => (T.entry row column).symm

@[simp] theorem count_flags (A : Packed a) (flag : a.dtype = 2) : countNonzero a = total a := by
  rw [count_spec A, truths_flags flag]

theorem count_cells (A : Packed a) : type_of% ((count_spec A).trans (congrArg total (truths_spec A).eq)) :=
  (count_spec A).trans (congrArg total (truths_spec A).eq)

theorem IsDType.modest : ∀ {d : Nat}, IsDType d → d ≤ 65 → -2 ^ 42 ≤ lowest d ∧ highest d ≤ 2 ^ 42 := by
  unfold IsDType; decide +kernel

/-- It does not wrap if the sum is a value of its dtype, nor unless a cell is huge. -/
theorem sum_spec (A : Sound a) : Fine (reduce .sum a) ∧ (got (reduce .sum a) = total a ∨
    (total a < -2 ^ 63 ∨ 2 ^ 63 ≤ total a) ∧ ∃ y x, Within (shape a) y x ∧
      (entry a y x < -2 ^ 42 ∨ 2 ^ 42 < entry a y x)) := by
  obtain ⟨sum, same, exact⟩ := A.1.table.sum A.1.few
  rw [← A.1.total, holds_iff] at exact
  rw [same]
  refine ⟨Py.fine_ok, Classical.or_iff_not_imp_left.mpr fun wraps => ?_⟩
  have sign : a.dtype % 2 = 0 → 0 ≤ total a := fun even => (total_spec a).1.resolve_right fun ⟨y, x, inside, _⟩ => by
    have := (entry_spec A.1 y x A.2 inside).1; have := A.2.range; lia
  have huge : total a < -2 ^ 63 ∨ 2 ^ 63 ≤ total a := by
    spell [summed, bool, int64, uint64] at exact
    split at exact <;> simp only [ranges, Py.got_ok] at exact wraps <;> lia
  have few : 0 ≤ area (shape a) ∧ area (shape a) ≤ 1048576 := by
    have := A.1.few; rw [area, A.1.table.sides.2.1, A.1.table.sides.2.2, ← Int.natCast_mul]; omega
  refine ⟨huge, ?_⟩
  rcases (total_between a (2 ^ 42)).1 with _ | ⟨y, x, inside, far⟩
  · obtain ⟨y, x, inside, far⟩ := (total_between a (-2 ^ 42)).2.resolve_left (by omega)
    exact ⟨y, x, inside, .inl far⟩
  · exact ⟨y, x, inside, .inr far⟩

@[simp] theorem sum_small (A : Sound a) (narrow : a.dtype = 2 ∨ a.dtype ≤ 65) : got (reduce .sum a) = total a :=
  (sum_spec A).2.resolve_right fun ⟨_, y, x, inside, huge⟩ => by
    have held := entry_spec A.1 y x A.2 inside
    have := A.2.modest (narrow.elim (· ▸ by decide) id)
    unfold InRange at held; omega

@[simp ↓] theorem sum_fine : Fine (reduce .sum a) := ⟨_, rfl⟩

/-- One of the cells, which stands in this relation to all. -/
abbrev Extreme (r : Res Int) (a : NDArray) (le : Int → Int → Prop) : Prop :=
  Fine r ∧ (∃ y x, Within (shape a) y x ∧ entry a y x = got r) ∧ ∀ y x, Within (shape a) y x → le (got r) (entry a y x)

theorem Packed.extreme {r : Res Int} {le : Int → Int → Prop} (A : Packed a) (found : Yields r fun best =>
    (∃ y x, y < a.h ∧ x < a.w ∧ entry a y x = best) ∧ ∀ y x, y < a.h → x < a.w → le best (entry a y x)) :
      Extreme r a le := by
  obtain ⟨fine, ⟨y, x, row, column, same⟩, each⟩ := Py.yields_got.mp found
  exact ⟨fine, ⟨y, x, A.within row column, same⟩, (A.every _).mp each⟩

theorem min_spec (A : Packed a) (some : 0 < rows (shape a) ∧ 0 < columns (shape a)) :
    Extreme (reduce .min a) a fun m n => m ≤ n :=
  A.extreme (A.table.extreme (by have := A.table.sides.2; omega) _ (by simp; omega)
    ⟨Int.le_refl, fun _ _ _ => Int.le_trans⟩)

theorem max_spec (A : Packed a) (some : 0 < rows (shape a) ∧ 0 < columns (shape a)) :
    Extreme (reduce .max a) a fun m n => n ≤ m :=
  A.extreme (A.table.extreme (by have := A.table.sides.2; omega) (fun m n => n ≤ m) (by simp; omega)
    ⟨Int.le_refl, by omega⟩)

grind_pattern count_spec => countNonzero a where
  guard Packed a
grind_pattern sum_spec => reduce .sum a where
  guard Packed a
grind_pattern min_spec => reduce .min a where
  guard Packed a
grind_pattern max_spec => reduce .max a where
  guard Packed a

/-! ## The cells as a list -/

@[simp] theorem scalars_eq (a : NDArray) : scalars a = (cells a).map fun v => ([a.dtype], v) := by
  obtain ⟨d, _, h, w, _, _⟩ := a
  have mapped {step other} (n : Nat) (last : List Int) (each : ∀ k rest, step k (rest.map fun v => ([d], v)) =
      (other k rest).map fun v => ([d], v)) :
      (Nat.rec (last.map fun v => ([d], v)) step n : List Scalar) = (Nat.rec last other n : List Int).map fun v =>
        ([d], v) := by
    induction n with
    | zero => rfl
    | succ n ih => exact (congrArg (step n) ih).trans (each ..)
  spell [scalars, cells, NDArray.cells, NDArray.cellsWith, settle_eq]
  exact mapped h [] fun _ rest => mapped w rest fun _ _ => rfl

theorem cells_spec (A : Packed a) : (cells a).length = area (shape a) ∧ (cells a).sum = total a ∧
    ∀ y x, Within (shape a) y x → entry a y x ∈ cells a := by
  rw [cells, A.table.cells, A.total, ← A.every]
  refine ⟨by simp [inOrder, area, A.table.sides.2], ?_, fun y x row column => mem_inOrder.mpr ⟨y, x, row, column, rfl⟩⟩
  exact (sumTo_mul ..).trans (sumOver_congr fun y x _ column => by rw [row_of column, column_of column])

theorem mem_cells {v : Int} (A : Packed a) (listed : v ∈ cells a) : ∃ y x, Within (shape a) y x ∧ entry a y x = v := by
  rw [cells, A.table.cells] at listed
  obtain ⟨y, x, row, column, same⟩ := mem_inOrder.mp listed
  exact ⟨y, x, A.within row column, same⟩

theorem nth_cells {n : Int} (A : Packed a) (inside : 0 ≤ n ∧ n < area (shape a)) :
    Py.nth (cells a) n = if rows (shape a) = 1 then entry a 0 n else entry a (n / columns (shape a))
      (n % columns (shape a)) := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le inside.1
  have length := (cells_spec A).1
  rw [Py.nth_eq n (by omega) (.inl rfl)]
  simp only [area, A.table.sides.2] at inside ⊢
  simp [cells, A.table.cells, inOrder]
  intro one
  rw [one, Int.one_mul] at inside
  rw [Int.ediv_eq_zero_of_lt inside.1 inside.2, Int.emod_eq_of_lt inside.1 inside.2]

grind_pattern cells_spec => cells a where
  guard Packed a
grind_pattern mem_cells => v ∈ cells a where
  guard Packed a
  gen < 3
grind_pattern nth_cells => Py.nth (cells a) n where
  guard Packed a

end Np

-- Each of these brings a new cell to think of.
namespace Py.BySign
scoped grind_pattern Np.total_spec => Np.total a
scoped grind_pattern Np.total_le => Np.total a, Np.total b where
  a =/= b
scoped grind_pattern Np.le_total => Np.total a, Np.Within (Np.shape a) y x where
  gen < 2
end Extract.Py.BySign
