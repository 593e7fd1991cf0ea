import Extract.Claims.Induction
import Extract.Py

/-! What `simp` and `grind` need to know to turn a step of translated code into a formula. -/

namespace Extract.Claim
open Replay

variable {W A α β σ : Type} {p : α → Prop}

/-! ## Failure -/

@[simp, grind =] theorem gives_ok (a : α) : Gives (.ok a) p ↔ p a := by simp [Gives]
@[simp, grind =] theorem gives_raised : Gives .raised p ↔ False := by simp [Gives]
@[simp, grind =] theorem gives_unknown : Gives .unknown p ↔ False := by simp [Gives]

@[simp, grind =] theorem gives_bind (r : Res β) (f : β → Res α) :
    Gives (Py.bind r f) p ↔ Gives r fun b => Gives (f b) p := by
  cases r <;> simp

@[simp] theorem gives_ite (c : Prop) [Decidable c] (yes no : Res α) :
    Gives (if c then yes else no) p ↔ (c → Gives yes p) ∧ (¬c → Gives no p) := by
  split <;> simp [*]

@[simp, grind =] theorem gives_unwrap (o : Option α) :
    Gives (Py.unwrap o) p ↔ ∃ a, o = some a ∧ p a := by
  cases o <;> simp

@[simp, grind =] theorem gives_check {low high n : Int} {p : Between low high → Prop} :
    Gives (Between.check low high n) p ↔
      low ≤ n ∧ n ≤ high ∧ ∀ b : Between low high, b.val = n → p b := by
  unfold Between.check
  split <;> rename_i h
  · have inside : low ≤ n ∧ n ≤ high := by simpa using h
    exact ⟨fun holds => ⟨inside.1, inside.2, fun ⟨_, _⟩ same => by cases same; simpa using holds⟩,
      fun holds => (gives_ok _).mpr (holds.2.2 _ rfl)⟩
  · simp at h ⊢; omega

theorem gives_item (xs : List α) (n : Nat) :
    Gives (Py.item xs n) p ↔ n < xs.length ∧ ∀ x ∈ xs, xs[n]? = some x → p x := by
  induction xs generalizing n with
  | nil => show Gives .raised p ↔ _; simp
  | cons x xs ih =>
    cases n with
    | zero => show Gives (.ok x) p ↔ _; simp; grind
    | succ n => show Gives (Py.item xs n) p ↔ _; rw [ih]; grind

@[simp, grind =] theorem gives_get (xs : List α) (i : Int) :
    Gives (Py.get xs i) p ↔ -xs.length ≤ i ∧ i < xs.length ∧
      ∀ x ∈ xs, xs[(if i < 0 then i + xs.length else i).toNat]? = some x → p x := by
  cases i with
  | ofNat n =>
    have : ¬(n : Int) < 0 ∧ -(xs.length : Int) ≤ n := by omega
    show Gives (Py.item xs n) p ↔ _
    simp [gives_item, this]
  | negSucc n =>
    have : (Int.negSucc n + xs.length).toNat = xs.length - 1 - n := by omega
    show Gives (Py.item (Py.reverse xs) n) p ↔ _
    simp [gives_item, this, Int.negSucc_lt_zero]
    grind

@[simp] theorem bind_is_ok (r : Res β) (f : β → Res α) (a : α) :
    Py.bind r f = .ok a ↔ Gives r fun b => f b = .ok a := Py.bind_eq_ok

@[simp] theorem ite_is_ok (c : Prop) [Decidable c] (yes no : Res α) (a : α) :
    (if c then yes else no) = .ok a ↔ (c → yes = .ok a) ∧ (¬c → no = .ok a) := by
  split <;> simp [*]

/-! ## Steps and rules -/

variable {inside : W → Prop} {ended : Outcome → Prop}

@[simp, grind =] theorem lands_world (w : W) : Lands inside ended (.world w) ↔ inside w := .rfl

@[simp, grind =] theorem lands_ended (o : Outcome) : Lands inside ended (.ended o) ↔ ended o := .rfl

@[simp] theorem lands_ite (c : Prop) [Decidable c] (yes no : Next W) :
    Lands inside ended (if c then yes else no) ↔
      (c → Lands inside ended yes) ∧ (¬c → Lands inside ended no) := by
  split <;> simp [*]

@[simp] theorem only_eq (allowed : W → A → Res Bool) (step : W → A → Res (Next W)) (w : W) (a : A) :
    Search.only allowed step w a =
      Py.bind (allowed w a) fun may => if may then step w a else .ok (.ended .LOST) := by
  unfold Search.only
  split <;> simp [*]

@[simp] theorem noReason_eq (scope : Res (Option α)) :
    noReason scope = Py.bind scope fun reason => .ok reason.isNone := by
  rcases scope with (_ | _) | _ | _ <;> rfl

attribute [simp] negated both either Rule.Accepts
  needingBoth needingBefore needingAfter needingNeither

/-! ## Numbers, sets and loops -/

grind_pattern Between.bounds => n.val

@[simp] theorem mem_setAdd (s : List Int) (x y : Int) : y ∈ Py.setAdd s x ↔ y = x ∨ y ∈ s := by
  have equal (a b : Int) (h : cmp a b = .eq) : a = b := by
    have nat (m n : Nat) (h : Py.cmpNat m n = .eq) : m = n := by
      unfold Py.cmpNat at h
      cases le : m.ble n <;> cases eq : m.beq n <;> simp_all
    cases a <;> cases b
    · exact congrArg _ (nat _ _ h)
    · cases h
    · cases h
    · exact congrArg _ (nat _ _ h).symm
  induction s with
  | nil => simp [Py.setAdd]
  | cons z zs ih =>
    show y ∈ (Ordering.rec (x :: z :: zs) (z :: zs) (z :: Py.setAdd zs x) (cmp x z) : List Int) ↔ _
    have := equal x z
    cases order : cmp x z <;> simp_all <;> grind

@[simp] theorem mem_union (s items : List Int) (y : Int) :
    y ∈ Py.union s items ↔ y ∈ s ∨ y ∈ items := by
  induction items with
  | nil => simp [Py.union]
  | cons x xs ih => show y ∈ Py.setAdd (Py.union s xs) x ↔ _; simp [ih]; grind

attribute [simp] Py.toSet Py.discard Py.intersection Py.minus Py.subset Py.disjoint

theorem mem_enumerate {xs : List α} {n : Int} {pair : Int × α} (h : pair ∈ Py.enumerate xs n) :
    pair.2 ∈ xs ∧ n ≤ pair.1 ∧ pair.1 < n + xs.length := by
  induction xs generalizing n with
  | nil => cases h
  | cons x xs ih =>
    rcases List.mem_cons.mp h with rfl | later
    · simp; omega
    · have := ih later
      simp at this ⊢
      exact ⟨.inr this.1, by omega⟩

grind_pattern mem_enumerate => pair ∈ Py.enumerate xs n

/-- A loop ends with a property, unless it began without it or some round lost it. -/
theorem loop_cases (p : σ → Prop) {xs : List α} {f : σ → α → σ} {first last : σ}
    (ran : xs.foldl f first = last) :
    p last ∨ ¬p first ∨ ∃ s x, x ∈ xs ∧ p s ∧ ¬p (f s x) := by
  subst ran
  induction xs generalizing first with
  | nil => exact (Classical.em (p first)).imp id .inl
  | cons x xs ih => have := @ih (f first x); grind

end Extract.Claim
