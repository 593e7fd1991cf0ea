import Extract.Claims.Induction
import Extract.Py.Tables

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

theorem item_cases (xs : List α) (n : Nat) :
    (n < xs.length ∧ ∃ x ∈ xs, Py.item xs n = .ok x) ∨ (xs.length ≤ n ∧ Py.item xs n = .raised) := by
  induction xs generalizing n with
  | nil => exact .inr ⟨Nat.zero_le _, rfl⟩
  | cons x xs ih =>
    cases n with
    | zero => exact .inl ⟨by simp, x, by simp, rfl⟩
    | succ n => rw [show Py.item (x :: xs) (n + 1) = Py.item xs n from rfl]; grind

theorem get_cases (xs : List α) (i : Int) :
    (-xs.length ≤ i ∧ i < xs.length ∧ ∃ x ∈ xs, Py.get xs i = .ok x) ∨
      (¬(-xs.length ≤ i ∧ i < xs.length) ∧ Py.get xs i = .raised) := by
  cases i with
  | ofNat n =>
    have := item_cases xs n
    rw [show Py.get xs (.ofNat n) = Py.item xs n from rfl, Int.ofNat_eq_natCast]
    grind
  | negSucc n =>
    have := item_cases xs.reverse n
    rw [show Py.get xs (.negSucc n) = Py.item (Py.reverse xs) n from rfl, Py.reverse_eq]
    grind

grind_pattern get_cases => Py.get xs i

@[simp, grind =] theorem gives_get (xs : List α) (i : Int) :
    Gives (Py.get xs i) p ↔
      -xs.length ≤ i ∧ i < xs.length ∧ ∀ x, Py.get xs i = .ok x → p x := by
  rcases get_cases xs i with ⟨_, _, _, _, got⟩ | ⟨outside, got⟩
  · simp [*]
  · simpa [got] using outside

@[simp] theorem bind_is_ok (r : Res β) (f : β → Res α) (a : α) :
    Py.bind r f = .ok a ↔ Gives r fun b => f b = .ok a := Py.bind_eq_ok

@[simp] theorem ite_is_ok (c : Prop) [Decidable c] (yes no : Res α) (a : α) :
    (if c then yes else no) = .ok a ↔ (c → yes = .ok a) ∧ (¬c → no = .ok a) := by
  split <;> simp [*]

/-! ## Comprehensions and loops that can fail: they do not, unless they do on some item -/

def Succeeds (result : Res α) : Prop := Gives result fun _ => True

theorem gives_iff (r : Res α) : Gives r p ↔ Succeeds r ∧ ∀ a, r = .ok a → p a := by
  cases r <;> simp [Succeeds]

@[simp, grind =] theorem gives_allM {xs : List β} {f} {p : Bool → Prop} : Gives (Py.allM xs f) p ↔
    Succeeds (Py.allM xs f) ∧ ∀ a, Py.allM xs f = .ok a → p a := gives_iff _

@[simp, grind =] theorem gives_anyM {xs : List β} {f} {p : Bool → Prop} : Gives (Py.anyM xs f) p ↔
    Succeeds (Py.anyM xs f) ∧ ∀ a, Py.anyM xs f = .ok a → p a := gives_iff _

@[simp, grind =] theorem gives_mapM {xs : List β} {f} {p : List α → Prop} : Gives (Py.mapM xs f) p ↔
    Succeeds (Py.mapM xs f) ∧ ∀ a, Py.mapM xs f = .ok a → p a := gives_iff _

@[simp, grind =] theorem gives_foldM {xs : List β} {s : α} {f} : Gives (Py.foldM xs s f) p ↔
    Succeeds (Py.foldM xs s f) ∧ ∀ a, Py.foldM xs s f = .ok a → p a := gives_iff _

theorem foldM_cases (xs : List β) (s : σ) (f : σ → β → Res σ) :
    Succeeds (Py.foldM xs s f) ∨ ∃ s, ∃ x ∈ xs, ¬Gives (f s x) fun _ => True := by
  induction xs generalizing s with
  | nil => exact .inl ⟨_, rfl, trivial⟩
  | cons x xs ih =>
    rcases Classical.em (Succeeds (f s x)) with ⟨next, first, _⟩ | fails
    · rw [show Py.foldM (x :: xs) s f = Py.bind (f s x) (Py.foldM xs · f) from rfl, first]
      exact (ih next).imp id fun ⟨s, y, later, fails⟩ => ⟨s, y, .tail _ later, fails⟩
    · exact .inr ⟨s, x, .head _, fails⟩

theorem each_succeeds {run : List β → Res σ} {f : β → Res α} (nil : Succeeds (run []))
    (cons : ∀ x xs a s, f x = .ok a → run xs = .ok s → Succeeds (run (x :: xs))) (xs : List β) :
    Succeeds (run xs) ∨ ∃ x ∈ xs, ¬Gives (f x) fun _ => True := by
  induction xs with
  | nil => exact .inl nil
  | cons x xs ih =>
    rcases Classical.em (Succeeds (f x)) with ⟨a, first, _⟩ | fails
    · rcases ih with ⟨s, rest, _⟩ | ⟨y, later, fails⟩
      · exact .inl (cons x xs a s first rest)
      · exact .inr ⟨y, .tail _ later, fails⟩
    · exact .inr ⟨x, .head _, fails⟩

theorem allM_cases (xs : List β) (f : β → Res Bool) :
    Succeeds (Py.allM xs f) ∨ ∃ x ∈ xs, ¬Gives (f x) fun _ => True :=
  each_succeeds (run := (Py.allM · f)) ⟨_, rfl, trivial⟩ (fun x xs a s first rest => by
    show Succeeds (Py.bind (f x) fun b => Bool.rec (.ok false) (Py.allM xs f) b)
    cases a <;> simp [Succeeds, first, rest]) xs

theorem anyM_cases (xs : List β) (f : β → Res Bool) :
    Succeeds (Py.anyM xs f) ∨ ∃ x ∈ xs, ¬Gives (f x) fun _ => True :=
  each_succeeds (run := (Py.anyM · f)) ⟨_, rfl, trivial⟩ (fun x xs a s first rest => by
    show Succeeds (Py.bind (f x) fun b => Bool.rec (Py.anyM xs f) (.ok true) b)
    cases a <;> simp [Succeeds, first, rest]) xs

theorem mapM_cons (x : β) (xs : List β) (f : β → Res α) : Py.mapM (x :: xs) f =
    Py.bind (f x) fun y => Py.bind (Py.mapM xs f) fun ys => .ok (y :: ys) := rfl

theorem mapM_cases (xs : List β) (f : β → Res α) :
    Succeeds (Py.mapM xs f) ∨ ∃ x ∈ xs, ¬Gives (f x) fun _ => True :=
  each_succeeds (run := (Py.mapM · f)) ⟨_, rfl, trivial⟩ (fun x xs a s first rest => by
    simp [Succeeds, mapM_cons, first, rest]) xs

theorem length_mapM {xs : List β} {f : β → Res α} {ys : List α} (h : Py.mapM xs f = .ok ys) :
    ys.length = xs.length := by
  induction xs generalizing ys with
  | nil => cases h; rfl
  | cons x xs ih =>
    obtain ⟨_, _, h⟩ := Py.bind_eq_ok.mp ((mapM_cons x xs f).symm.trans h)
    obtain ⟨_, rest, ⟨⟩⟩ := Py.bind_eq_ok.mp h
    exact congrArg (· + 1) (ih rest)

grind_pattern foldM_cases => Succeeds (Py.foldM xs s f)
grind_pattern allM_cases => Succeeds (Py.allM xs f)
grind_pattern anyM_cases => Succeeds (Py.anyM xs f)
grind_pattern mapM_cases => Succeeds (Py.mapM xs f)
grind_pattern length_mapM => Py.mapM xs f, Res.ok ys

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
attribute [grind =] Py.mem_range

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

@[simp, grind =] theorem length_enumerate (xs : List α) (n : Int) :
    (Py.enumerate xs n).length = xs.length := by
  induction xs generalizing n with
  | nil => rfl
  | cons x xs ih => exact congrArg (· + 1) (ih _)

@[simp, grind =] theorem length_range (start stop : Int) :
    (Py.range start stop).length = (stop - start).toNat := by
  rw [Py.range, Py.toNat_eq, Py.sub_eq]
  induction (stop - start).toNat with
  | zero => rfl
  | succ n ih => exact congrArg (· + 1) ih

/-- A loop ends with a property, unless it began without it or some round lost it. -/
theorem loop_cases (p : σ → Prop) {xs : List α} {f : σ → α → σ} {first last : σ}
    (ran : xs.foldl f first = last) :
    p last ∨ ¬p first ∨ ∃ s x, x ∈ xs ∧ p s ∧ ¬p (f s x) := by
  subst ran
  induction xs generalizing first with
  | nil => exact (Classical.em (p first)).imp id .inl
  | cons x xs ih =>
    rcases @ih (f first x) with kept | lost | ⟨s, y, later, broken⟩
    · exact .inl kept
    · exact .inr ((Classical.em (p first)).symm.imp id fun had => ⟨first, x, .head _, had, lost⟩)
    · exact .inr (.inr ⟨s, y, .tail _ later, broken⟩)

end Extract.Claim
