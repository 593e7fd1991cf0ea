import Extract.Lemmas.Lists

/-!
The rules for loops that carry a state. Each takes an invariant: of the state, and for a `for` loop
also of the items that it has `seen`.
-/

namespace Extract.Py
variable {α β σ ρ : Type} {total : Bool}

/-- The computation does not raise, and its value has the property. Unless `total`, it may also have
no value, as when a `while` loop or a recursion runs out of fuel. -/
def Ends (total : Bool) (result : Res α) (property : α → Prop) : Prop :=
  Yields result property ∨ (total = false ∧ result = .unknown)

theorem ends_total {r : Res α} {p : α → Prop} : Ends true r p ↔ Yields r p := by simp [Ends]

theorem Ends.mono {r : Res α} {p q : α → Prop} (h : Ends total r p) (weaker : ∀ a, p a → q a) :
    Ends total r q :=
  h.imp (·.mono weaker) id

theorem Ends.ok {a : α} {p : α → Prop} (h : p a) : Ends total (.ok a) p := .inl ⟨a, rfl, h⟩

theorem Ends.bind {r : Res α} {f : α → Res β} {p : β → Prop}
    (h : Ends total r fun a => Ends total (f a) p) : Ends total (bind r f) p := by
  rcases h with ⟨a, rfl, h⟩ | ⟨allowed, rfl⟩
  · exact h
  · exact .inr ⟨allowed, rfl⟩

/-- What a round must show: `again` if another follows, and else what is wanted of the whole loop. -/
def Flow.Meets (again : σ → Prop) (after : Exit σ ρ → Prop) : Flow σ ρ → Prop
  | .next s => again s
  | .stop s => after (.after s)
  | .done r => after (.returned r)

section
variable {again : σ → Prop} {after : Exit σ ρ → Prop}
@[simp, grind =] theorem meets_next (s : σ) : Flow.Meets again after (.next s) ↔ again s := .rfl
@[simp, grind =] theorem meets_stop (s : σ) : Flow.Meets again after (.stop s) ↔ after (.after s) := .rfl
@[simp, grind =] theorem meets_done (r : ρ) : Flow.Meets again after (.done r) ↔ after (.returned r) := .rfl

@[simp] theorem meets_ite (c : Prop) [Decidable c] (yes no : Flow σ ρ) :
    Flow.Meets again after (if c then yes else no) ↔
      (c → Flow.Meets again after yes) ∧ (¬c → Flow.Meets again after no) := by
  split <;> simp [*]
end

/-! ## Every `for` loop is a `loopM` -/

theorem foldM_as_loopM (xs : List α) (s : σ) (body : σ → α → Res σ) : foldM xs s body =
    bind (loopM xs s fun s x => bind (body s x) fun t => .ok (.next t : Flow σ Empty)) (.ok ·.state) := by
  induction xs generalizing s with
  | nil => rfl
  | cons x xs ih =>
    show bind (body s x) (foldM xs · body) = bind (bind (bind (body s x) _) _) _
    cases body s x <;> first | rfl | exact ih _

theorem loop_as_loopM (xs : List α) (s : σ) (body : σ → α → Flow σ ρ) :
    loopM xs s (fun s x => .ok (body s x)) = .ok (loop xs s body) := by
  induction xs generalizing s with
  | nil => rfl
  | cons x xs ih =>
    show Flow.casesOn (motive := fun _ => Res (Exit σ ρ)) (body s x) _ _ _ = .ok (Flow.casesOn (body s x) _ _ _)
    cases body s x <;> first | rfl | exact ih _

theorem fold_as_foldM (xs : List α) (s : σ) (body : σ → α → σ) :
    foldM xs s (fun s x => .ok (body s x)) = .ok (xs.foldl body s) := by
  induction xs generalizing s with
  | nil => rfl
  | cons x xs ih => exact ih _

/-! ## The rules -/

theorem loopM_rule {xs : List α} {s : σ} {body : σ → α → Res (Flow σ ρ)} {p : Exit σ ρ → Prop}
    (invariant : List α → σ → Prop) (first : invariant [] s)
    (round : ∀ seen x rest t, xs = seen ++ x :: rest → invariant seen t →
      Ends total (body t x) (Flow.Meets (invariant (seen ++ [x])) p))
    (last : ∀ t, invariant xs t → p (.after t)) : Ends total (loopM xs s body) p := by
  suffices ∀ rest seen t, xs = seen ++ rest → invariant seen t → Ends total (loopM rest t body) p from
    this xs [] s rfl first
  intro rest
  induction rest with
  | nil => exact fun seen t whole holds => .ok (last t (by simpa [whole] using holds))
  | cons x rest ih =>
    refine fun seen t whole holds => Ends.bind ((round seen x rest t whole holds).mono fun flow met => ?_)
    cases flow with
    | next u => exact ih _ u (by simpa using whole) met
    | stop u => exact .ok met
    | done r => exact .ok met

theorem foldM_rule {xs : List α} {s : σ} {body : σ → α → Res σ} {p : σ → Prop}
    (invariant : List α → σ → Prop) (first : invariant [] s)
    (round : ∀ seen x rest t, xs = seen ++ x :: rest → invariant seen t →
      Ends total (body t x) (invariant (seen ++ [x])))
    (last : ∀ t, invariant xs t → p t) : Ends total (foldM xs s body) p := by
  rw [foldM_as_loopM]
  exact .bind (loopM_rule invariant first
    (fun seen x rest t whole holds => .bind ((round seen x rest t whole holds).mono fun _ h => .ok h))
    fun t holds => .ok (last t holds))

theorem loop_rule {xs : List α} {s : σ} {body : σ → α → Flow σ ρ} {p : Exit σ ρ → Prop}
    (invariant : List α → σ → Prop) (first : invariant [] s)
    (round : ∀ seen x rest t, xs = seen ++ x :: rest → invariant seen t →
      Flow.Meets (invariant (seen ++ [x])) p (body t x))
    (last : ∀ t, invariant xs t → p (.after t)) : p (loop xs s body) := by
  have := loopM_rule (total := true) invariant first (fun _ _ _ _ a b => .ok (round _ _ _ _ a b)) last
  rwa [loop_as_loopM, ends_total, yields_ok] at this

theorem fold_rule {xs : List α} {s : σ} {body : σ → α → σ} {p : σ → Prop}
    (invariant : List α → σ → Prop) (first : invariant [] s)
    (round : ∀ seen x rest t, xs = seen ++ x :: rest → invariant seen t →
      invariant (seen ++ [x]) (body t x))
    (last : ∀ t, invariant xs t → p t) : p (xs.foldl body s) := by
  have := foldM_rule (total := true) invariant first (fun _ _ _ _ a b => .ok (round _ _ _ _ a b)) last
  rwa [fold_as_foldM, ends_total, yields_ok] at this

/-- The invariant also gets the fuel that is left. If `total`, it must show that there is some. -/
theorem rounds_rule {fuel : Nat} {s : σ} {body : σ → Res (Flow σ ρ)} {p : Exit σ ρ → Prop}
    (invariant : Nat → σ → Prop) (first : invariant fuel s)
    (round : ∀ left t, invariant (left + 1) t → Ends total (body t) (Flow.Meets (invariant left) p))
    (enough : ∀ t, invariant 0 t → total = false) : Ends total (rounds body fuel s) p := by
  induction fuel generalizing s with
  | zero => exact .inr ⟨enough s first, rfl⟩
  | succ fuel ih =>
    rw [rounds]
    rcases round fuel s first with ⟨flow, got, met⟩ | ⟨allowed, got⟩ <;> rw [got]
    · cases flow with
      | next u => exact ih met
      | stop u => exact .ok met
      | done r => exact .ok met
    · exact .inr ⟨allowed, rfl⟩

theorem whileM_rule {s : σ} {body : σ → Res (Flow σ ρ)} {p : Exit σ ρ → Prop}
    (invariant : σ → Prop) (first : invariant s)
    (round : ∀ t, invariant t → Ends false (body t) (Flow.Meets invariant p)) :
    Ends false (whileM s body) p :=
  rounds_rule (fun _ => invariant) first (fun _ => round) fun _ _ => rfl

/-! ## The same as case distinctions, for a loop that stands anywhere in a goal

A loop ends with the invariant, unless it began without it or some round lost it. -/

theorem fold_cases (p : σ → Prop) {xs : List α} {f : σ → α → σ} {first last : σ}
    (ran : xs.foldl f first = last) : p last ∨ ¬p first ∨ ∃ s x, x ∈ xs ∧ p s ∧ ¬p (f s x) :=
  Classical.or_iff_not_imp_right.mpr fun none => by
    simp only [not_or, not_exists, not_and, Classical.not_not] at none
    exact ran ▸ fold_rule (fun _ => p) none.1 (fun _ x _ t h => none.2 t x (by simp [h])) fun _ => id

theorem foldM_cases (p : σ → Prop) {xs : List α} {f : σ → α → Res σ} {first : σ} {last : Res σ}
    (ran : foldM xs first f = last) :
    (∃ s, last = .ok s ∧ p s) ∨ ¬p first ∨ ∃ s x, x ∈ xs ∧ p s ∧ ¬Yields (f s x) p :=
  Classical.or_iff_not_imp_right.mpr fun none => by
    simp only [not_or, not_exists, not_and, Classical.not_not] at none
    exact ran ▸ ends_total.mp (foldM_rule (fun _ => p) none.1
      (fun _ x _ t h holds => .inl (none.2 t x (by simp [h]) holds)) fun _ => id)

/-- How a loop can have ended: after its last round, or by leaving from a state with the invariant. -/
@[simp] def Left (p : σ → Prop) (leaves : σ → Flow σ ρ → Prop) : Exit σ ρ → Prop
  | .after s => p s ∨ ∃ t, p t ∧ leaves t (.stop s)
  | .returned r => ∃ t, p t ∧ leaves t (.done r)

theorem left_of_round {p : σ → Prop} {leaves : σ → Flow σ ρ → Prop} {t : σ} {flow : Flow σ ρ}
    (holds : p t) (gave : leaves t flow) (met : Flow.Meets p (fun _ => True) flow) :
    Flow.Meets p (Left p leaves) flow := by
  cases flow with
  | next => exact met
  | stop => exact .inr ⟨t, holds, gave⟩
  | done => exact ⟨t, holds, gave⟩

theorem loop_cases (p : σ → Prop) {xs : List α} {f : σ → α → Flow σ ρ} {first : σ} {last : Exit σ ρ}
    (ran : loop xs first f = last) :
    Left p (fun t flow => ∃ x ∈ xs, f t x = flow) last ∨ ¬p first ∨
      ∃ s x, x ∈ xs ∧ p s ∧ ¬Flow.Meets p (fun _ => True) (f s x) :=
  Classical.or_iff_not_imp_right.mpr fun none => by
    simp only [not_or, not_exists, not_and, Classical.not_not] at none
    refine ran ▸ loop_rule (fun _ => p) none.1 (fun _ x _ t h holds => ?_) fun _ => .inl
    have inside : x ∈ xs := by simp [h]
    exact left_of_round holds ⟨x, inside, rfl⟩ (none.2 t x inside holds)

theorem loopM_cases (p : σ → Prop) {xs : List α} {f : σ → α → Res (Flow σ ρ)} {first : σ}
    {last : Res (Exit σ ρ)} (ran : loopM xs first f = last) :
    (∃ exit, last = .ok exit ∧ Left p (fun t flow => ∃ x ∈ xs, f t x = .ok flow) exit) ∨ ¬p first ∨
      ∃ s x, x ∈ xs ∧ p s ∧ ¬Yields (f s x) (Flow.Meets p fun _ => True) :=
  Classical.or_iff_not_imp_right.mpr fun none => by
    simp only [not_or, not_exists, not_and, Classical.not_not] at none
    refine ran ▸ ends_total.mp (loopM_rule (fun _ => p) none.1 (fun _ x _ t h holds => ?_) fun _ => .inl)
    have inside : x ∈ xs := by simp [h]
    obtain ⟨flow, got, met⟩ := none.2 t x inside holds
    exact .inl ⟨flow, got, left_of_round holds ⟨x, inside, got⟩ met⟩

/-- A `while` loop must also lower a `variant` that begins below its fuel. -/
theorem whileM_cases (p : σ → Prop) (variant : σ → Nat) {f : σ → Res (Flow σ ρ)} {first : σ}
    {last : Res (Exit σ ρ)} (ran : whileM first f = last) :
    (∃ exit, last = .ok exit ∧ Left p (fun t flow => f t = .ok flow) exit) ∨
      ¬(p first ∧ variant first < 100000) ∨
      ∃ s, p s ∧ ¬Yields (f s) (Flow.Meets (fun t => p t ∧ variant t < variant s) fun _ => True) :=
  Classical.or_iff_not_imp_right.mpr fun none => by
    rw [not_or, Classical.not_not] at none
    refine ran ▸ ends_total.mp (rounds_rule (fun left t => p t ∧ variant t < left) none.1
      (fun left t holds => ?_) (by omega))
    obtain ⟨flow, got, met⟩ := Classical.not_not.mp fun lost => none.2 ⟨t, holds.1, lost⟩
    refine .inl ⟨flow, got, ?_⟩
    cases flow with
    | next => exact ⟨met.1, by have := met.2; omega⟩
    | stop => exact .inr ⟨t, holds.1, got⟩
    | done => exact ⟨t, holds.1, got⟩

/-- Without an invariant: a loop does not fail unless its body can. -/
@[simp low] theorem yields_foldM (xs : List α) (s : σ) (f : σ → α → Res σ) (p : σ → Prop) :
    Yields (foldM xs s f) p ↔
      ((∀ t, ∀ x ∈ xs, Yields (f t x) fun _ => True) ∨ ∃ t, foldM xs s f = .ok t) ∧
        ∀ t, foldM xs s f = .ok t → p t := by
  refine ⟨fun ⟨t, got, holds⟩ => by simp [got, holds], fun ⟨ends, holds⟩ => ?_⟩
  have ⟨t, got⟩ : ∃ t, foldM xs s f = .ok t := ends.elim (fun each => by
    simpa [each, Yields.eq_1 (foldM ..)] using (foldM_cases (fun _ => True) (rfl : foldM xs s f = _)).resolve_right
      (by rintro (h | ⟨t, x, inside, _, fails⟩); exact h trivial; exact fails (each t x inside))) id
  exact ⟨t, got, holds t got⟩

end Extract.Py
