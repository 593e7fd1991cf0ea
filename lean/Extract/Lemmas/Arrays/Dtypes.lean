import Extract.Arrays.Scalars
import Extract.Lemmas.Arrays.Signs
import Extract.Lemmas.Values

/-! The ranges of the dtypes, and arithmetic on single integers. -/

namespace Extract.Np
open Lanes
variable {d e : Nat} {v : Int}

attribute [simp] int bool uint8 int8 uint16 int16 uint32 int32 uint64 int64 float64 zero one

def lowest (d : Nat) : Int := if d % 2 = 1 then -(2 ^ (d / 2 - 1) : Nat) else 0
def highest (d : Nat) : Int := (2 ^ (d / 2 - d % 2) : Nat) - 1

def dtypes : List DType := [2, 16, 17, 32, 33, 64, 65, 128, 129]

/-- Whether an array can have it. -/
def IsDType (d : DType) : Prop := d ∈ dtypes

instance : Decidable (IsDType d) := inferInstanceAs (Decidable (d ∈ dtypes))

@[simp] theorem ranges :
    (lowest 2 = 0 ∧ lowest 16 = 0 ∧ lowest 32 = 0 ∧ lowest 64 = 0 ∧ lowest 128 = 0) ∧
    (lowest 17 = -128 ∧ lowest 33 = -32768 ∧ lowest 65 = -2147483648 ∧ lowest 129 = -9223372036854775808) ∧
    (highest 2 = 1 ∧ highest 16 = 255 ∧ highest 32 = 65535 ∧ highest 64 = 4294967295 ∧
      highest 128 = 18446744073709551615) ∧
    highest 17 = 127 ∧ highest 33 = 32767 ∧ highest 65 = 2147483647 ∧ highest 129 = 9223372036854775807 := by decide

@[simp] theorem are_dtypes : IsDType 2 ∧ IsDType 16 ∧ IsDType 17 ∧ IsDType 32 ∧ IsDType 33 ∧ IsDType 64 ∧ IsDType 65 ∧
    IsDType 128 ∧ IsDType 129 := by decide

theorem IsDType.range : ∀ {d : Nat}, IsDType d → 2 ≤ d ∧ d ≤ 129 ∧ -9223372036854775808 ≤ lowest d ∧ lowest d ≤ 0 ∧
    1 ≤ highest d ∧
    highest d ≤ 18446744073709551615 ∧ (d ≠ 2 → 16 ≤ d ∧ 127 ≤ highest d) ∧ (d % 2 = 1 → lowest d ≤ -128) ∧
    (d % 2 = 0 → lowest d = 0) ∧ (d ≠ 128 → highest d ≤ 9223372036854775807) := by
  unfold IsDType; decide +kernel

@[simp] theorem holds_iff : holds d v = true ↔ d = 1 ∨ lowest d ≤ v ∧ v ≤ highest d := by
  have := Nat.two_pow_pos (d / 2 - d % 2); have := Nat.two_pow_pos (d / 2 - 1)
  cases v <;> spell [holds, int, lowest, highest, Nat.shiftRight_eq_div_pow, Nat.div_eq_zero_iff_lt
      (Nat.two_pow_pos _)] <;>
    generalize 2 ^ (d / 2 - d % 2) = top, 2 ^ (d / 2 - 1) = bottom at * <;> refine or_congr .rfl ?_ <;> split <;>
    lia

@[simp] theorem holds_eq_false : holds d v = false ↔ ¬(d = 1 ∨ lowest d ≤ v ∧ v ≤ highest d) := by
  rw [← holds_iff, Bool.not_eq_true]

theorem wrap_held (h : holds d v = true) : wrap d v = v := by rw [wrap, h]; rfl

theorem wrap_bool : wrap 2 v = if v ≠ 0 then 1 else 0 := by
  spell [wrap, holds_iff, ranges, bool, one]; lia

/-- The low bits, read with or without a sign. -/
theorem wrap_eq (real : IsDType d) (number : d ≠ 2) : lowest d ≤ wrap d v ∧ wrap d v ≤ highest d ∧ wrap d v =
    if d % 2 = 1 then decode (d / 2) (v % (2 ^ (d / 2) : Nat)).toNat else (v % (2 ^ (d / 2) : Nat)).toNat := by
  have large : 16 ≤ (d : Nat) := (real.range.2.2.2.2.2.2.1 number).1
  have twice : 2 ^ (d / 2) = 2 * half (d / 2) := by
    rw [half, ← Nat.pow_succ']; congr 1; omega
  have pos : 0 < half (d / 2) := Nat.two_pow_pos _
  have low := Int.emod_nonneg v (b := (2 * half (d / 2) : Nat)) (by omega)
  have high := Int.emod_lt_of_pos v (b := (2 * half (d / 2) : Nat)) (by omega)
  have same := @Int.emod_eq_of_lt v (2 * half (d / 2) : Nat)
  have over := Int.add_emod_right v _ ▸ @Int.emod_eq_of_lt (v + (2 * half (d / 2) : Nat)) (2 * half (d / 2) : Nat)
  spell [wrap, holds_iff, bool, Py.toNat_eq, Py.mod_eq, number, twice, show d ≠ 1 by omega, false_or]
  rw [decode_eq (by omega) twice]
  generalize v % (2 * half (d / 2) : Nat) = r at *
  rcases Nat.mod_two_eq_zero_or_one d with parity | parity <;>
    simp only [lowest, highest, parity, Nat.sub_zero, twice, show 2 ^ (d / 2 - 1) = half (d / 2) from rfl] <;> lia

theorem IsDType.wrap (real : IsDType d) (v : Int) : lowest d ≤ wrap d v ∧ wrap d v ≤ highest d := by
  by_cases flag : d = 2
  · rw [flag, wrap_bool]; split <;> decide
  · exact ⟨(wrap_eq real flag).1, (wrap_eq real flag).2.1⟩

theorem IsDType.fits (real : IsDType d) (within : lowest d ≤ v ∧ v ≤ highest d) : Fits 72 v := by
  have := real.range; simp only [Fits, half_wide]; omega

/-- The dtype of a result holds the values of both operands. `int` is Python's own. -/
theorem promote_holds : ∀ d ∈ dtypes, ∀ e ∈ 1 :: dtypes, ∀ result ∈ [promote d e, promote e d], IsDType result →
    lowest result ≤ lowest d ∧ highest d ≤ highest result := by decide +kernel

end Extract.Np
