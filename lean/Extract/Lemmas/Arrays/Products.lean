import Extract.Lemmas.Arrays.Arrangements

/-! For `grind`: `a @ b`, of vectors and matrices. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b c : NDArray} {y x : Int}

instance (a b) : Whole (matmul a b) := ⟨⟩

/-- Row `y` of `a` times row `x` of `c`, as Python's integers. -/
def dot (a c : NDArray) (y x : Int) : Int := sumTo (columns (shape a)).toNat fun k => entry a y k * entry c x k

/-- The rows of `c` are the columns of `b`. -/
theorem Packed.product (A : Packed a) (C : Packed c) (turned : permute b (Py.reverse (upTo b.rank)) = c)
    (real : IsDType (promote a.dtype b.dtype)) (short : a.rank ≤ 2 ∧ b.rank ≤ 2)
    (inner : a.w = c.w ∧ a.w = b.shape.headD 0) : matmul a b = .ok (ofCells (promote a.dtype b.dtype)
      (Py.append (Py.take a.shape (a.rank - 1)) b.shape.tail)
      (inOrder a.h c.h fun y x => wrap (promote a.dtype b.dtype) (dot a c y x))) := by
  obtain ⟨row, first, left⟩ := A.byRows; obtain ⟨column, second, right⟩ := C.byRows
  spell [matmul, Op.dtype_eq (op := .mul) real fun _ => .inr (.inr (.inr (.inr rfl))), turned, first, second, ← inner.2,
    Nat.not_le.mpr (Nat.lt_succ_of_le short.1), Nat.not_le.mpr (Nat.lt_succ_of_le short.2), or_self, not_true,
    Py.flatMap_eq, Py.map_eq, ← inOrder_eq, List.flatMap_def, List.map_map]
  refine congrArg (fun rows => Res.ok (ofCells _ _ (List.flatten rows))) (List.map_congr_left fun y down =>
    List.map_congr_left fun x across => congrArg (wrap _) ?_)
  simp only [left y (List.mem_range.mp down), right x (List.mem_range.mp across), rowAt, dot, A.table.sides.2,
    C.table.sides.2, inner.1, Py.sum_eq, Py.zipWith_eq, List.zipWith_map, List.zipWith_self, Py.mul_eq, sumTo]

operation matmul_spec (A : Packed a) (B : Packed b) (two : (shape b).length = 2)
    (short : (shape a).length = 1 ∨ (shape a).length = 2) (inner : columns (shape a) = rows (shape b))
    (real : IsDType (promote a.dtype b.dtype)) (fine : Fine (extents [rows (shape a), columns (shape b)])) :
    Gives (matmul a b) (promote a.dtype b.dtype)
      (if (shape a).length = 1 then [columns (shape b)] else [rows (shape a), columns (shape b)]) fun y x =>
      wrap (promote a.dtype b.dtype) (dot a (sideways b) y x) := by
  obtain ⟨T, _, tall, wide, _⟩ := B.matrix two
  have fields : _ ∧ _ ∧ (sideways b).h = _ ∧ (sideways b).w = _ := T.transposed.fields
  rw [A.table.sides.2.2, tall, Int.natCast_inj] at inner
  rw [A.table.sides.2.1, wide] at fine ⊢
  have same := A.product (b := b) (sideways_spec B two).1 (by rw [rank_eq, two]; rfl) real
    (by rw [rank_eq, rank_eq, two]; rcases short with rank | rank <;> rw [rank] <;> decide)
    ⟨inner.trans fields.2.2.2.symm, by rw [T.fields.2.1]; exact inner⟩
  rw [fields.2.2.1, T.fields.2.1, rank_eq] at same
  refine gives ⟨_, same, .inOrder ?_ fun _ _ _ _ => real.fits (real.wrap _)⟩ ?_
    (Nat.mul_one a.h ▸ (bounded_of (axes := [a.h, b.w]) fine).2) real fun _ _ _ _ => ⟨rfl, real.wrap _⟩
  all_goals rcases short with rank | rank <;> rw [rank]
  · rw [(A.vector rank).1.fields.2.1]; exact ⟨(A.vector rank).2.2.1.symm, rfl⟩
  · rw [(A.matrix rank).1.fields.2.1]; exact ⟨Nat.mul_one _, rfl⟩
  · rw [(A.vector rank).1.fields.2.1]; rfl
  · rw [(A.matrix rank).1.fields.2.1]; rfl

operation matmul_vector (A : Packed a) (B : Packed b) (one : (shape b).length = 1)
    (short : (shape a).length = 1 ∨ (shape a).length = 2) (inner : columns (shape a) = columns (shape b))
    (real : IsDType (promote a.dtype b.dtype)) (fine : Fine (extents [rows (shape a)])) :
    Gives (matmul a b) (promote a.dtype b.dtype) (if (shape a).length = 1 then [] else [rows (shape a)]) fun _ x =>
      wrap (promote a.dtype b.dtype) (dot a b x 0) := by
  obtain ⟨T, _, tall, wide, _⟩ := B.vector one
  rw [A.table.sides.2.2, wide, Int.natCast_inj] at inner
  rw [A.table.sides.2.1] at fine ⊢
  have same := A.product (b := b) B (by rw [permute, rank_eq, one]; rfl) real
    (by rw [rank_eq, rank_eq, one]; rcases short with rank | rank <;> rw [rank] <;> decide)
    ⟨inner, by rw [T.fields.2.1]; exact inner⟩
  simp only [tall, T.fields.2.1, rank_eq, inOrder, Nat.mul_one, Nat.div_one, Nat.mod_one] at same
  rw [← inOrder_row (f := fun _ x => wrap (promote a.dtype b.dtype) (dot a b x (0 : Nat)))] at same
  refine gives ⟨_, same, .inOrder ?_ fun _ _ _ _ => real.fits (real.wrap _)⟩ ?_ (bounded_of (axes := [a.h]) fine).2 real
    fun _ _ _ _ => ⟨rfl, real.wrap _⟩
  all_goals rcases short with rank | rank <;> rw [rank]
  · rw [(A.vector rank).1.fields.2.1]; exact ⟨rfl, (A.vector rank).2.2.1.symm⟩
  · rw [(A.matrix rank).1.fields.2.1]; exact ⟨rfl, rfl⟩
  · rw [(A.vector rank).1.fields.2.1]; rfl
  · rw [(A.matrix rank).1.fields.2.1]; rfl

theorem dot_two (short : columns (shape a) = 2) : dot a c y x = entry a y 0 * entry c x 0 + entry a y 1 * entry c x 1 := by
  rw [dot, short]; exact congrArg (_ + ·) (Int.add_zero _)

theorem dot_three (short : columns (shape a) = 3) :
    dot a c y x = entry a y 0 * entry c x 0 + (entry a y 1 * entry c x 1 + entry a y 2 * entry c x 2) := by
  rw [dot, short]; exact congrArg (fun last => _ + (_ + last)) (Int.add_zero _)

/-- With one term, as where a factor is diagonal. -/
theorem dot_single (a c : NDArray) (y x k : Int) (inside : 0 ≤ k ∧ k < columns (shape a)) :
    dot a c y x = entry a y k * entry c x k ∨
      ∃ j, 0 ≤ j ∧ j < columns (shape a) ∧ j ≠ k ∧ entry a y j ≠ 0 ∧ entry c x j ≠ 0 := by
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le inside.1
  refine Classical.or_iff_not_imp_right.mpr fun none => (sumTo_congr fun j within => ?_).trans
    ((sumTo_single k _).trans (if_pos (Int.lt_toNat.mpr inside.2)))
  split
  · rw [‹j = k›]
  · exact Classical.not_not.mp fun some => none ⟨j, Int.natCast_nonneg _, Int.lt_toNat.mp within, mt Int.ofNat_inj.mp ‹_›,
      Int.mul_ne_zero_iff.mp some⟩

theorem dot_left (a c : NDArray) (y x : Int) : type_of% (dot_single a c y x y) := dot_single a c y x y
theorem dot_right (a c : NDArray) (y x : Int) : type_of% (dot_single a c y x x) := dot_single a c y x x

/-- Of masks it counts the places that both have. -/
theorem dot_flags (a c : NDArray) (y x : Int) : 0 ≤ dot a c y x ∧ dot a c y x ≤ columns (shape a) ∨
    ∃ j, 0 ≤ j ∧ j < columns (shape a) ∧ ¬(InRange 2 (entry a y j) ∧ InRange 2 (entry c x j)) := by
  refine Classical.or_iff_not_imp_right.mpr fun none => ?_
  have flags (j : Nat) (within : j < (columns (shape a)).toNat) := Classical.not_not.mp fun other =>
    none ⟨j, Int.natCast_nonneg _, Int.lt_toNat.mp within, other⟩
  have low := sumTo_le fun j within => Int.mul_nonneg (flags j within).1.1 (flags j within).2.1
  have high := sumTo_le (g := fun _ => 1 * 1) fun j within =>
    Int.mul_le_mul (flags j within).1.2 (flags j within).2.2 (flags j within).2.1 (by decide)
  rw [sumTo_const, Int.mul_zero] at low; rw [sumTo_const, Int.mul_one, Int.mul_one, ← (sides_eq a).2] at high
  exact ⟨low, high⟩

grind_pattern matmul_spec => matmul a b
grind_pattern matmul_vector => matmul a b
grind_pattern dot_two => dot a c y x where
  guard columns (shape a) = 2
grind_pattern dot_three => dot a c y x where
  guard columns (shape a) = 3
grind_pattern dot_left => dot a c y x
grind_pattern dot_right => dot a c y x
grind_pattern dot_flags => dot a c y x

set_option allowUnsafeReducibility true in
attribute [irreducible] dot

end Extract.Np
