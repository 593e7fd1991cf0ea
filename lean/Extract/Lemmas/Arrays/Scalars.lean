import Extract.Lemmas.Arrays.Sound

/-! For `grind`: dtypes, and single integers. A literal in a pattern finds whatever is known to equal it. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a : NDArray} {d e : Nat}

theorem dtype_spec (among : d = 2 ∨ d = 16 ∨ d = 17 ∨ d = 32 ∨ d = 33 ∨ d = 64 ∨ d = 65 ∨ d = 128 ∨ d = 129) :
    IsDType d := by
  simpa [IsDType, dtypes] using among

grind_pattern dtype_spec => IsDType d where
  is_value d

/-- 0 and 1 stand for no dtype, and for Python's `int`. -/
@[simp] theorem dtype_is_real (real : IsDType d) : d ≠ 0 ∧ d ≠ 1 := by have := real.range; lia

grind_pattern dtype_is_real => IsDType d where
  not_value d

theorem range_iff (d : DType) (v : Int) : InRange d v ↔ lowest d ≤ v ∧ v ≤ highest d := .rfl

theorem range_spec (real : IsDType d) : -9223372036854775808 ≤ lowest d ∧ lowest d ≤ 0 ∧ 1 ≤ highest d ∧
    highest d ≤ 18446744073709551615 := by
  have := real.range; omega

theorem range_bytes (real : IsDType d) (number : d ≠ 2) : 127 ≤ highest d := by have := real.range; lia

@[simp low] theorem in_any {v : Int} (small : 0 ≤ v ∧ v ≤ 127) (real : IsDType d) : v ≤ 1 ∨ d ≠ 2 → InRange d v := by
  have := real.range; unfold InRange; lia

grind_pattern in_any => InRange d v where
  is_value v
grind_pattern range_iff => InRange d v where
  not_value d
grind_pattern range_spec => highest d
grind_pattern range_bytes => highest d where
  guard ¬d = 2

section
variable (v : Int)
@[simp, grind =] theorem in_bool : InRange 2 v ↔ 0 ≤ v ∧ v ≤ 1 := .rfl
@[simp, grind =] theorem in_uint8 : InRange 16 v ↔ 0 ≤ v ∧ v ≤ 255 := .rfl
@[simp, grind =] theorem in_int8 : InRange 17 v ↔ -128 ≤ v ∧ v ≤ 127 := .rfl
@[simp, grind =] theorem in_uint16 : InRange 32 v ↔ 0 ≤ v ∧ v ≤ 65535 := .rfl
@[simp, grind =] theorem in_int16 : InRange 33 v ↔ -32768 ≤ v ∧ v ≤ 32767 := .rfl
@[simp, grind =] theorem in_uint32 : InRange 64 v ↔ 0 ≤ v ∧ v ≤ 4294967295 := .rfl
@[simp, grind =] theorem in_int32 : InRange 65 v ↔ -2147483648 ≤ v ∧ v ≤ 2147483647 := .rfl
@[simp, grind =] theorem in_uint64 : InRange 128 v ↔ 0 ≤ v ∧ v ≤ 18446744073709551615 := .rfl
@[simp, grind =] theorem in_int64 : InRange 129 v ↔ -9223372036854775808 ≤ v ∧ v ≤ 9223372036854775807 := .rfl
end

theorem in_long {n : Nat} (small : n < 1048576) : InRange 129 n :=
  ⟨Int.le_trans (by decide) (Int.natCast_nonneg n), Int.le_trans (Int.ofNat_le.mpr (Nat.le_of_lt small)) (by decide)⟩

@[simp] theorem wrap_spec {v : Int} (held : InRange d v) : wrap d v = v := wrap_held (holds_iff.mpr (.inr held))
theorem wrap_flag (v : Int) : wrap 2 v = if v ≠ 0 then 1 else 0 := wrap_bool

grind_pattern wrap_spec => wrap d v
grind_pattern wrap_flag => wrap 2 v where
  guard ¬InRange 2 v

@[simp, grind =] theorem promote_self (d : DType) : promote d d = d := by spell [promote]

theorem promote_cases : ∀ {d : Nat}, IsDType d →
    (promote d 1 = (if d = 2 then 129 else d) ∧ promote 1 d = promote d 1) ∧ (promote d 2 = d ∧ promote 2 d = d) ∧
    (d ≠ 128 → promote d 129 = 129 ∧ promote 129 d = 129) ∧
    ∀ {e : Nat}, IsDType e → d ≠ 128 → e ≠ 128 → IsDType (promote d e) ∧ promote d e ≠ 128 := by
  unfold IsDType; decide +kernel

theorem promote_weak (real : IsDType d) : promote d 1 = (if d = 2 then 129 else d) ∧ promote 1 d = promote d 1 ∧
    IsDType (promote d 1) ∧ promote d 1 ≠ 2 := by
  refine ⟨(promote_cases real).1.1, (promote_cases real).1.2, ?_⟩
  rw [(promote_cases real).1.1]; split <;> simp [*]
@[simp] theorem promote_flag (real : IsDType d) : promote d 2 = d ∧ promote 2 d = d := (promote_cases real).2.1
@[simp] theorem promote_long (real : IsDType d) : d ≠ 128 → promote d 129 = 129 ∧ promote 129 d = 129 :=
  (promote_cases real).2.2.1

@[simp] theorem promote_real (left : IsDType d) (right : IsDType e) : d ≠ 128 → e ≠ 128 → IsDType (promote d e) ∧
    promote d e ≠ 128 :=
  (promote_cases left).2.2.2 right

@[simp] theorem promote_number (real : IsDType d) (number : d ≠ 2) : promote d 1 = d ∧ promote 1 d = d := by
  simp only [promote_weak real, if_neg number, and_self]

@[simp] theorem promote_int (real : IsDType d) : promote 1 d = promote d 1 ∧ IsDType (promote d 1) ∧ promote d 1 ≠ 2 :=
  (promote_weak real).2

@[simp] theorem promote_flag_int : promote 2 1 = 129 := rfl

theorem promote_range {v : Int} (left : IsDType d) (right : IsDType e) (real : IsDType (promote d e))
    (held : InRange d v ∨ InRange e v) : InRange (promote d e) v := by
  have := promote_holds d left e (.tail _ right) _ (.head _) real
  have := promote_holds e right d (.tail _ left) _ (.tail _ (.head _)) real
  unfold InRange at *; omega

grind_pattern promote_weak => promote d 1 where
  guard IsDType d
grind_pattern promote_weak => promote 1 d where
  guard IsDType d
grind_pattern promote_flag => promote d 2
grind_pattern promote_flag => promote 2 d
grind_pattern promote_long => promote d 129
grind_pattern promote_long => promote 129 d
grind_pattern promote_real => promote d e where
  guard IsDType d
  guard IsDType e
  d =/= e
grind_pattern promote_range => InRange (promote d e) v where
  guard IsDType d
  guard IsDType e

/-! ## Scalars -/

variable {y x v : Int}

attribute [simp] scalar Scalar.classes Scalar.value Scalar.index exact slice Slice.start Slice.stop Slice.step summed strong
  agreed common assigned converted scalarUnary Unary.suits Unary.apply scalarArithmetic operand argument filling assignable

@[simp] theorem beq_decides (m n : Nat) : Nat.beq m n = decide (m = n) := by rw [Bool.eq_iff_iff]; simp

deriving instance DecidableEq for Unary

instance (d s) : Whole (stored d s) := ⟨⟩

@[simp] theorem stored_spec {classes : List DType} (held : 0 ≤ v ∧ v ≤ 127 ∨ InRange d v) :
    Fine (stored d (classes, v)) ∧ got (stored d (classes, v)) = v := by
  suffices stored d (classes, v) = .ok v by simp [this]
  have long (held : InRange d v) : assigned d (classes, v) = .ok v := by rw [assigned, holds_iff.mpr (.inr held)]; rfl
  cases v with
  | ofNat n => spell [stored] at *; split; rfl; exact long (held.resolve_left (by omega))
  | negSucc n => exact long (held.resolve_left (by omega))

grind_pattern stored_spec => stored d (classes, v)

attribute [grind =] Test.Holds.eq_1 Test.Holds.eq_2 Test.Holds.eq_3 Test.Holds.eq_4 Test.Holds.eq_5 Test.Holds.eq_6

@[simp, grind =] theorem apply_add : Op.add.apply x y = x + y := Py.add_eq ..
@[simp, grind =] theorem apply_sub : Op.sub.apply x y = x - y := Py.sub_eq ..
@[simp, grind =] theorem apply_mul : Op.mul.apply x y = x * y := Py.mul_eq ..
@[simp, grind =] theorem apply_min : Op.min.apply x y = min x y := Py.min_eq ..
@[simp, grind =] theorem apply_max : Op.max.apply x y = max x y := Py.max_eq ..

@[simp] theorem apply_division (pos : 0 < y) : Op.floorDiv.apply x y = x / y ∧ Op.mod.apply x y = x % y := by
  simp [Op.apply, Int.ne_of_gt pos, Int.fdiv_eq_ediv_of_nonneg _ (Int.le_of_lt pos), Int.fmod_eq_emod_of_nonneg _
    (Int.le_of_lt pos)]

theorem apply_flags (left : 0 ≤ x ∧ x ≤ 1) (right : 0 ≤ y ∧ y ≤ 1) :
    Op.and.apply x y = (if x = 0 then 0 else y) ∧ Op.or.apply x y = (if x = 0 then y else 1) ∧
      Op.xor.apply x y = if x = 0 then y else 1 - y := by
  rcases (by omega : x = 0 ∨ x = 1) with rfl | rfl <;> rcases (by omega : y = 0 ∨ y = 1) with rfl | rfl <;> decide

grind_pattern apply_division => Op.floorDiv.apply x y
grind_pattern apply_division => Op.mod.apply x y
grind_pattern apply_flags => Op.and.apply x y
grind_pattern apply_flags => Op.or.apply x y
grind_pattern apply_flags => Op.xor.apply x y

theorem apply_unary (op : Unary) (d : DType) (v : Int) : op.apply d v = wrap d
    (if op = .neg then -v else if op = .pos then v else if op = .invert then (if d = 2 then 1 - v else -v - 1)
      else if op = .abs then (if v < 0 then -v else v) else if v < 0 then -1 else if v = 0 then 0 else 1) := by
  refine congrArg (wrap d) ?_
  cases op <;> simp
  · split; rfl; cases v <;> simp only [Py.bitNot, Int.ofNat_eq_natCast] <;> omega
  · omega
  · rcases v with (_ | _) | _ <;> simp [Int.sign] <;> omega

grind_pattern apply_unary => op.apply d v

@[simp high] theorem holds_is_true : holds d v = true ↔ d = 1 ∨ InRange d v := holds_iff
@[simp high] theorem holds_is_false : holds d v = false ↔ ¬(d = 1 ∨ InRange d v) := holds_eq_false

theorem Op.dtype_eq {op : Op} (real : IsDType (promote d e))
    (suits : promote d e = 2 → op.IsBitwise ∨ op = .min ∨ op = .max ∨ op = .add ∨ op = .mul) :
      op.dtype d e = .ok (promote d e) := by
  spell [Op.dtype, float64, bool]
  rw [if_neg (by have := real.range; lia)]
  by_cases flag : promote d e = 2
  · rcases suits flag with (rfl | rfl | rfl) | rfl | rfl | rfl | rfl <;> simp [flag]
  · rw [if_pos flag]

instance (op x y) : Whole (arithmetic op x y) := ⟨⟩

/-- Scalars of these classes give what Python's own integers do. -/
@[simp] abbrev Exact (op : Op) (x y : Int) (d e : DType) : Prop := promote d e = 1 ∨
  IsDType (promote d e) ∧ promote d e ≠ 2 ∧ InRange (promote d e) x ∧ InRange (promote d e) y ∧
    InRange (promote d e) (op.apply x y)

@[simp] theorem arithmetic_spec {op : Op} {left right : List DType} (plain : op ≠ .pow ∧ op ≠ .shiftLeft ∧
    op ≠ .shiftRight)
    (divisor : op = .floorDiv ∨ op = .mod → y ≠ 0) (exact : ∀ m ∈ d :: left, ∀ n ∈ e :: right, Exact op x y m n) :
    Fine (arithmetic op (d :: left, x) (e :: right, y)) ∧ got (arithmetic op (d :: left, x) (e :: right, y)) =
      op.apply x y := by
  have each (m n) (h : Exact op x y m n) : op.at m x n y = .ok (op.apply x y) := by
    rcases h with own | ⟨real, number, first, second, result⟩
    · have typed : op.dtype m n = .ok 1 := by unfold Op.dtype; rw [own]; rfl
      rw [Op.at, typed]
      show op.inPython x y = _
      have sure {r : Res Int} (fine : Fine r) : r = .ok (Res.rec (fun q => q) zero zero r) :=
        fine.elim fun _ same => same ▸ rfl
      cases op <;> first | rfl | exact absurd rfl plain.1 | exact absurd rfl plain.2.1 | exact absurd rfl plain.2.2 | skip
      all_goals
        have := divisor (by simp)
        exact sure (by simp only [Op.inPython, Py.floorDiv, Py.floorMod, Py.ite_eq]; (repeat' split) <;> first | exact Py.fine_ok | exact absurd (same_iff.mp ‹_›) this)
    · have power : op.isPower = false := by cases op <;> first | rfl | exact absurd rfl plain.1
      have := real.range
      simp [Op.at, Op.dtype_eq real (absurd · number), first, second, power, wrap_held (holds_iff.mpr (.inr result)),
        show promote m n ≠ 1 by lia]
  have same {α} [Same α] {first others} {f : DType → Res α} {r} (h : ∀ m ∈ first :: others, f m = r) :
      agreed (first :: others) f = r := by
    show Py.ite (Py.all others _) _ _ = _
    rw [Py.ite_eq, Py.all_eq, if_pos (List.all_eq_true.mpr fun m later => same_iff.mpr
      ((h m (.tail _ later)).trans (h _ (.head _)).symm)), h _ (.head _)]
  suffices arithmetic op (d :: left, x) (e :: right, y) = .ok (op.apply x y) by simp [this]
  spell [arithmetic]
  rw [same fun m first => same fun n second => each m n (exact m first n second), ite_self]

theorem arithmetic_single {op : Op} (plain : op ≠ .pow ∧ op ≠ .shiftLeft ∧ op ≠ .shiftRight)
    (divisor : op = .floorDiv ∨ op = .mod → y ≠ 0) (exact : Exact op x y d e) :
    Fine (arithmetic op ([d], x) ([e], y)) ∧ got (arithmetic op ([d], x) ([e], y)) = op.apply x y :=
  arithmetic_spec plain divisor (by simpa only [List.forall_mem_singleton] using exact)

grind_pattern arithmetic_single => arithmetic op ([d], x) ([e], y)
grind_pattern arithmetic_spec => arithmetic op (d :: left, x) (e :: right, y) where
  left =/= []
grind_pattern arithmetic_spec => arithmetic op (d :: left, x) (e :: right, y) where
  right =/= []

@[simp] theorem shape_lift (d : DType) (v : Int) : shape (lift d v) = [] := (Table.lift d v).sides.1
@[simp] theorem dtype_lift (d : DType) (v : Int) : (lift d v).dtype = d := (Table.lift d v).fields.1

/-- With an `if` the kernel may try to decide `2 ^ 68 ≤ ↑n`, by counting. -/
theorem first_lift (v : Int) : (v < -2 ^ 68 → first (lift 1 v) = -2 ^ 68) ∧ (2 ^ 68 ≤ v → first (lift 1 v) = 2 ^ 68 - 1) ∧
    (-2 ^ 68 ≤ v → v < 2 ^ 68 → first (lift 1 v) = v) := by
  have : first (lift 1 v) = _ := (Table.lift 1 v).first Nat.one_pos Nat.one_pos
  lia

@[simp] theorem lift_int (v : Int) : Packed (lift 1 v) ∧ (lift 1 v).dtype = 1 ∧ shape (lift 1 v) = [] :=
  ⟨(Table.lift 1 v).packed (by decide) (.inr ⟨rfl, rfl⟩) fun _ _ _ _ => rfl, dtype_lift .., shape_lift ..⟩

@[simp] theorem lift_spec (real : IsDType d) (held : InRange d v) :
    Packed (lift d v) ∧ (lift d v).dtype = d ∧ shape (lift d v) = [] ∧ first (lift d v) = v :=
  have T := lift_held real held d
  ⟨T.packed (by decide) (.inl real) fun _ _ _ _ => holds_iff.mpr (.inr held), dtype_lift .., shape_lift ..,
    T.first Nat.one_pos Nat.one_pos⟩

@[simp] theorem first_small (small : -2 ^ 68 ≤ v ∧ v < 2 ^ 68) : first (lift 1 v) = v := (first_lift v).2.2 small.1 small.2
@[simp] theorem entry_lift : entry (lift d v) y x = first (lift d v) := Packed.level (shape_lift ..) y x

grind_pattern first_lift => first (lift 1 v)
grind_pattern lift_int => lift 1 v
grind_pattern lift_spec => lift d v where
  guard IsDType d
grind_pattern Packed.level => entry a y x where
  guard shape a = []

instance (v others flag) : Whole (weak v others flag) := ⟨⟩

@[simp] theorem weak_spec {flag : Bool} (real : IsDType d) (held : 0 ≤ v ∧ v ≤ 127 ∨ d ≠ 2 ∧ InRange d v) :
    Fine (weak v [d] flag) ∧ got (weak v [d] flag) = lift (if 0 ≤ v ∧ v ≤ 127 then 1 else d) v := by
  suffices weak v [d] flag = .ok (lift (if 0 ≤ v ∧ v ≤ 127 then 1 else d) v) by simp [this]
  have long (large : ¬(0 ≤ v ∧ v ≤ 127)) : (if flag = true then operand else argument) ([int], v) [d] =
      .ok (lift d v) := by
    obtain ⟨number, held⟩ := held.resolve_left large
    have range := real.range
    have : promote 1 d = d := by rw [(promote_weak real).2.1, (promote_weak real).1, if_neg number]
    cases flag <;> simp [this, held, show d ≠ 0 by omega, show d ≠ 1 by omega, Py.orUnknown]
  cases v with
  | negSucc n => rw [if_neg (by omega)]; exact .trans (by cases flag <;> rfl) (long (by omega))
  | ofNat n =>
    spell [weak, lift] at long ⊢
    by_cases small : n ≤ 127
    · simp only [small, if_true]; rw [if_pos (by omega)]; rfl
    · simp only [small, if_false] at long ⊢; rw [if_neg (c := _ ∧ _) (by omega)]; exact .trans (by cases flag <;> rfl)
        (long (by omega))

grind_pattern weak_spec => weak v [d] flag where
  guard IsDType d

end Extract.Np
