import Extract.Py.Int

/-!
Turning what can fail into a formula. A primitive that can fail is rewritten to
`if condition then .ok value else .raised`, and these lemmas do the rest.
-/

namespace Extract.Py
variable {α β : Type} {p : α → Prop}

/-- The computation does not fail, and its value has the property. -/
def Yields (result : Res α) (property : α → Prop) : Prop :=
  ∃ value, result = .ok value ∧ property value

@[simp, grind =] theorem yields_ok (a : α) : Yields (.ok a) p ↔ p a := by simp [Yields]
@[simp, grind =] theorem yields_raised : Yields .raised p ↔ False := by simp [Yields]
@[simp, grind =] theorem yields_unknown : Yields .unknown p ↔ False := by simp [Yields]

@[simp, grind =] theorem yields_bind (r : Res β) (f : β → Res α) :
    Yields (bind r f) p ↔ Yields r fun b => Yields (f b) p := by
  cases r <;> simp

@[simp] theorem yields_ite (c : Prop) [Decidable c] (yes no : Res α) :
    Yields (if c then yes else no) p ↔ (c → Yields yes p) ∧ (¬c → Yields no p) := by
  split <;> simp [*]

@[simp high] theorem yields_unless_raised (c : Prop) [Decidable c] (r : Res α) :
    Yields (if c then r else .raised) p ↔ c ∧ Yields r p := by
  split <;> simp [*]

@[simp high] theorem yields_unless_unknown (c : Prop) [Decidable c] (r : Res α) :
    Yields (if c then r else .unknown) p ↔ c ∧ Yields r p := by
  split <;> simp [*]

theorem Yields.mono {q : α → Prop} {r : Res α} (h : Yields r p) (weaker : ∀ a, p a → q a) :
    Yields r q :=
  h.elim fun a h => ⟨a, h.1, weaker a h.2⟩

theorem is_ok_iff (r : Res α) (a : α) : r = .ok a ↔ Yields r (· = a) := by cases r <;> simp

@[simp] theorem bind_is_ok (r : Res β) (f : β → Res α) (a : α) :
    bind r f = .ok a ↔ Yields r fun b => f b = .ok a := bind_eq_ok

@[simp] theorem ite_is_ok (c : Prop) [Decidable c] (yes no : Res α) (a : α) :
    (if c then yes else no) = .ok a ↔ (c → yes = .ok a) ∧ (¬c → no = .ok a) := by
  split <;> simp [*]

@[simp high] theorem unless_raised_is_ok (c : Prop) [Decidable c] (r : Res α) (a : α) :
    (if c then r else .raised) = .ok a ↔ c ∧ r = .ok a := by
  split <;> simp [*]

@[simp high] theorem unless_unknown_is_ok (c : Prop) [Decidable c] (r : Res α) (a : α) :
    (if c then r else .unknown) = .ok a ↔ c ∧ r = .ok a := by
  split <;> simp [*]

@[simp, grind =] theorem yields_unwrap (o : Option α) :
    Yields (unwrap o) p ↔ ∃ a, o = some a ∧ p a := by
  cases o <;> simp

@[simp] theorem unwrap_is_ok (o : Option α) (a : α) : unwrap o = .ok a ↔ o = some a := by
  cases o <;> simp

@[simp] theorem unwrap_ite (c : Prop) [Decidable c] (a : α) :
    unwrap (if c then some a else none) = if c then .ok a else .raised := by
  split <;> rfl

@[simp] theorem unwrap_unless (c : Prop) [Decidable c] (a : α) :
    unwrap (if c then none else some a) = if ¬c then .ok a else .raised := by
  split <;> simp [*]

@[simp] theorem caught_ok (a : α) : caught (.ok a) = .ok (some a) := rfl
@[simp] theorem caught_raised : caught (.raised : Res α) = .ok none := rfl
@[simp] theorem caught_unknown : caught (.unknown : Res α) = .unknown := rfl

@[simp] theorem caught_ite (c : Prop) [Decidable c] (yes no : Res α) :
    caught (if c then yes else no) = if c then caught yes else caught no := by
  split <;> rfl

@[simp] theorem caught_unwrap (o : Option α) : caught (unwrap o) = .ok o := by cases o <;> rfl

@[simp] theorem yields_orUnknown (r : Res α) : Yields (orUnknown r) p ↔ Yields r p := by
  cases r <;> simp [orUnknown]

@[simp] theorem orUnknown_is_ok (r : Res α) (a : α) : orUnknown r = .ok a ↔ r = .ok a := by
  cases r <;> simp [orUnknown]

@[simp, grind =] theorem yields_check {low high n : Int} {p : Between low high → Prop} :
    Yields (Between.check low high n) p ↔
      low ≤ n ∧ n ≤ high ∧ ∀ b : Between low high, b.val = n → p b := by
  unfold Between.check
  split <;> rename_i h
  · have inside : low ≤ n ∧ n ≤ high := by simpa using h
    exact ⟨fun holds => ⟨inside.1, inside.2, fun ⟨_, _⟩ same => by cases same; simpa using holds⟩,
      fun holds => (yields_ok _).mpr (holds.2.2 _ rfl)⟩
  · simp at h ⊢; omega

grind_pattern Between.bounds => n.val

/-- `grind` knows `/` and `%` only for a constant divisor. -/
theorem division_spec (a b : Int) : 0 < b → 0 ≤ a % b ∧ a % b < b ∧ b * (a / b) + a % b = a :=
  fun h => ⟨Int.emod_nonneg a (by omega), Int.emod_lt_of_pos a h, Int.mul_ediv_add_emod a b⟩

grind_pattern division_spec => a % b where
  not_value b
grind_pattern division_spec => a / b where
  not_value b

theorem product_spec (a b : Int) :
    (0 ≤ a → 0 ≤ b → 0 ≤ a * b) ∧ (1 ≤ a → 0 ≤ b → b ≤ a * b) ∧ (0 ≤ a → 1 ≤ b → a ≤ a * b) :=
  ⟨Int.mul_nonneg, fun one h => by simpa using Int.mul_le_mul_of_nonneg_right one h,
    fun h one => by simpa using Int.mul_le_mul_of_nonneg_left one h⟩

theorem square_spec (a : Int) : a ≤ a ^ 2 ∧ -a ≤ a ^ 2 := by
  have := product_spec a a
  have := product_spec (-a) (-a)
  rw [Int.neg_mul_neg] at this
  rw [Int.pow_succ, Int.pow_one]; omega

namespace BySign
scoped grind_pattern product_spec => a * b where
  not_value a
  not_value b
scoped grind_pattern square_spec => a ^ 2
end BySign

/-- For a comparison that is stored or compared, where `simp` finds no `= true` to rewrite. -/
theorem same_spec [Same α] (a b : α) : same a b = true ↔ a = b := same_iff
grind_pattern same_spec => same a b

@[simp] theorem same_bool (a b : Bool) : same a b = (a == b) := by cases a <;> cases b <;> rfl

end Extract.Py
