import Extract.Py

/-! Python's integers bit by bit, in two's complement without end. -/

namespace Extract.Laws
open Py

def testBit : Int → Nat → Bool
  | .ofNat m, i => m.testBit i
  | .negSucc m, i => !m.testBit i

theorem testBit_without (m n i : Nat) : (without m n).testBit i = (m.testBit i && !n.testBit i) := by
  show (m ^^^ (m &&& n)).testBit i = _
  simp only [Nat.testBit_xor, Nat.testBit_and]
  cases m.testBit i <;> cases n.testBit i <;> rfl

theorem testBit_not (a : Int) (i : Nat) : testBit (bitNot a) i = !testBit a i := by
  cases a <;> simp [bitNot, testBit]

theorem testBit_and (a b : Int) (i : Nat) : testBit (bitAnd a b) i = (testBit a i && testBit b i) := by
  cases a <;> cases b <;> simp [bitAnd, testBit, testBit_without, Bool.and_comm]

theorem testBit_or (a b : Int) (i : Nat) : testBit (bitOr a b) i = (testBit a i || testBit b i) := by
  cases a <;> cases b <;> simp [bitOr, testBit, testBit_without, Bool.or_comm]

theorem testBit_xor (a b : Int) (i : Nat) : testBit (bitXor a b) i = (testBit a i ^^ testBit b i) := by
  cases a <;> cases b <;> simp [bitXor, testBit]

theorem testBit_shiftRight (a b : Int) (i : Nat) :
    testBit (shiftRight a b) i = testBit a (i + b.toNat) := by
  have shifted (m : Nat) : (m >>> b.toNat).testBit i = m.testBit (i + b.toNat) := by
    rw [Nat.testBit_shiftRight, Nat.add_comm]
  rw [← toNat_eq] at shifted ⊢
  cases a
  · exact shifted _
  · exact congrArg (!·) (shifted _)

theorem testBit_shiftLeft (a b : Int) (i : Nat) :
    testBit (shiftLeft a b) i = (decide (b.toNat ≤ i) && testBit a (i - b.toNat)) := by
  rw [shiftLeft, mul_eq, toNat_eq]
  generalize b.toNat = k
  have positive := Nat.two_pow_pos k
  cases a with
  | ofNat m => exact Nat.testBit_mul_two_pow m i k
  | negSucc m =>
    have : Int.negSucc m * .ofNat (Nat.pow 2 k) = .negSucc (2 ^ k * m + (2 ^ k - 1)) := by
      show Int.negSucc m * ((2 ^ k : Nat) : Int) = _
      generalize 2 ^ k = p at positive
      grind
    rw [this, testBit, testBit, Nat.testBit_two_pow_mul_add _ (by omega)]
    by_cases h : i < k <;> simp [h] <;> omega

theorem testBit_ite (c : Prop) [Decidable c] (a b : Int) (i : Nat) :
    testBit (if c then a else b) i = if c then testBit a i else testBit b i := by
  split <;> rfl

theorem testBit_numeral (n i : Nat) :
    testBit (no_index (OfNat.ofNat n)) i = decide ((OfNat.ofNat n : Nat) / 2 ^ i % 2 = 1) :=
  Nat.testBit_eq_decide_div_mod_eq

theorem neg_eq_not (a : Int) : -a = bitNot (a - 1) := by
  have flipped : ∀ b, bitNot b = -b - 1 := fun b => by
    cases b <;> simp only [bitNot, Int.ofNat_eq_natCast] <;> omega
  rw [flipped]; omega

theorem testBit_neg (a : Int) (i : Nat) : testBit (-a) i = !testBit (a - 1) i := by
  rw [neg_eq_not, testBit_not]

theorem testBit_above {a : Int} {width : Nat} (small : 0 ≤ a ∧ a < (2 ^ width : Nat)) (i : Nat) :
    testBit a (i + width) = false := by
  obtain ⟨m, rfl⟩ := Int.eq_ofNat_of_zero_le small.1
  have : 2 ^ width ≤ 2 ^ (i + width) := Nat.pow_le_pow_right (by omega) (by omega)
  exact Nat.testBit_lt_two_pow (by omega)

theorem numeral_above (n width i : Nat) (small : n < 2 ^ width) : n / 2 ^ (i + width) = 0 :=
  Nat.div_eq_of_lt (Nat.lt_of_lt_of_le small (Nat.pow_le_pow_right (by omega) (by omega)))

theorem between_above {low high : Int} (n : Between low high) (width i : Nat)
    (small : 0 ≤ low ∧ high < 2 ^ width) : testBit n.val (i + width) = false :=
  testBit_above (by have := n.bounds; push_cast; omega) i

theorem between_high {low high : Int} (n : Between low high) (i : Nat)
    (small : 0 ≤ low ∧ high < 2 ^ i) : testBit n.val i = false := by
  simpa using between_above n i 0 small

theorem eq_of_testBit_eq {a b : Int} (h : ∀ i, testBit a i = testBit b i) : a = b := by
  have signs (m n : Nat) : m.testBit (m + n) ≠ !n.testBit (m + n) := by
    have := @Nat.lt_two_pow_self (m + n)
    rw [Nat.testBit_lt_two_pow (by omega), Nat.testBit_lt_two_pow (by omega)]
    decide
  cases a <;> cases b
  · exact congrArg _ (Nat.eq_of_testBit_eq h)
  · exact absurd (h _) (signs _ _)
  · exact absurd (h _).symm (signs _ _)
  · exact congrArg _ (Nat.eq_of_testBit_eq fun i => Bool.not_inj (h i))

/-- Equality as that of each low bit, and of all the high ones at once. -/
theorem eq_iff_bits (width : Nat) (a b : Int) : a = b ↔
    (∀ i < width, testBit a i = testBit b i) ∧ ∀ i, testBit a (i + width) = testBit b (i + width) := by
  refine ⟨by rintro rfl; simp, fun ⟨low, high⟩ => eq_of_testBit_eq fun i => ?_⟩
  by_cases h : i < width
  · exact low i h
  · simpa [show i - width + width = i by omega] using high (i - width)

/-- A range from 0 to `2 ^ k - 1` as an equation, which can then be taken bit by bit. -/
theorem within_iff_mask (k : Nat) (mask : Int) (ones : mask = (2 ^ k - 1 : Nat)) (a : Int) :
    0 ≤ a ∧ a ≤ mask ↔ bitAnd a mask = a := by
  subst ones
  have positive := Nat.two_pow_pos k
  cases a with
  | ofNat m =>
    show _ ↔ ((m &&& (2 ^ k - 1) : Nat) : Int) = m
    rw [Nat.and_two_pow_sub_one_eq_mod, Int.ofNat_inj, Nat.mod_eq_iff_lt (by omega),
      Int.ofNat_eq_natCast]
    omega
  | negSucc m => exact ⟨fun h => by omega, nofun⟩

theorem below_iff_mask (k : Nat) (limit mask : Int) (ones : mask = (2 ^ k - 1 : Nat))
    (next : limit = mask + 1) (a : Int) : 0 ≤ a ∧ a < limit ↔ bitAnd a mask = a := by
  rw [← within_iff_mask k mask ones]; omega

/-- Proves equations between bitwise terms, whose constants and ranges fit in this many bits. -/
macro "bit_by_bit " width:num : tactic => `(tactic| (
  simp only [eq_iff_bits $width, Nat.forall_lt_succ_right, Nat.not_lt_zero, false_imp_iff,
    implies_true, true_and]
  simp [testBit_and, testBit_or, testBit_xor, testBit_not, testBit_shiftLeft, testBit_shiftRight,
    testBit_ite, testBit_neg, testBit_numeral, Nat.add_assoc, numeral_above, between_above,
    between_high]
  all_goals (and_intros <;> grind (splits := 40))))

end Extract.Laws
