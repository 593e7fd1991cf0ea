import Extract.Lemmas.Strings
import Extract.Py.Regex

/-! Where the matches of a regular expression lie. Nothing here says which texts it matches. -/

namespace Extract.Py.Regex
variable {whole : Str} {r : Regex} {groups start : Int}

/-- It reads on from its place, and then does what comes next. -/
def Advances (part : Then → Then) : Prop := ∀ next p q, part next p = some q →
  ∃ later : Place, next later = some q ∧ p.index ≤ later.index ∧ later.index + later.rest.length =
    p.index + p.rest.length

theorem either_some {first : Option Place} {second q} (h : either first second = some q) :
    first = some q ∨ second () = some q := by
  cases first <;> simp_all [either]

theorem past_advances (s : Str) : Advances (past s) := fun next ⟨_, _, _⟩ q h => by
  simp [past, cond_eq_ite] at h
  exact ⟨_, h.2, by have := h.1.length_le; simp; omega⟩

theorem repeated_advances {body least most greedy} (each : Advances body) (fuel : Nat) (count : Int) :
    Advances fun next => repeated body least most greedy next fuel count := by
  induction fuel generalizing count with
  | zero => exact nofun
  | succ fuel ih =>
    intro next p q h
    have ways : next p = some q ∨ body (repeated body least most greedy next fuel (add count 1)) p = some q := by
      simp only [repeated, cond_eq_ite] at h
      (repeat' split at h) <;> first | exact .inl h | exact .inr h | exact either_some h | exact (either_some h).symm
    rcases ways with h | h
    · exact ⟨p, h, by omega⟩
    · obtain ⟨_, h, _⟩ := each _ _ _ h
      obtain ⟨later, h, _⟩ := ih _ _ _ _ h
      exact ⟨later, h, by omega⟩

theorem run_advances (r : Regex) : Advances (run whole r) := by
  induction r <;> intro next p q h <;> simp only [run] at h
  case among => split at h <;> simp [cond_eq_ite] at h; exact ⟨_, h.2, by simp; omega⟩
  case text => exact past_advances _ _ _ _ h
  case seq first second =>
    obtain ⟨_, h, _⟩ := first _ _ _ h
    obtain ⟨later, h, _⟩ := second _ _ _ h
    exact ⟨later, h, by omega⟩
  case alt first second => exact (either_some h).elim (first _ _ _) (second _ _ _)
  case group body => obtain ⟨_, h, moved⟩ := body _ _ _ h; exact ⟨_, h, moved⟩
  case again => obtain ⟨_, _, h⟩ := Option.bind_eq_some_iff.mp h; exact past_advances _ _ _ _ h
  case loop body => exact repeated_advances body _ _ _ _ _ h
  case look wanted _ _ => split at h <;> cases wanted <;> first | exact ⟨_, h, Int.le_refl _, rfl⟩ | cases h

/-- The spans of a match that begins at `start` or later. The first is that of the whole match. -/
abbrev Lies (found : List (Int × Int)) (groups : Int) (whole : Str) (start : Int) : Prop :=
  found.length = groups + 1 ∧ start ≤ (nth found 0).1 ∧ (nth found 0).1 ≤ (nth found 0).2 ∧
    (nth found 0).2 ≤ whole.length

theorem attempt_spec {flag p} (h : attempt r whole start flag = some p) (many : 0 ≤ groups) (inside :
    0 ≤ start ∧ start ≤ whole.length) :
    (spans groups p).length = groups + 1 ∧ nth (spans groups p) 0 = (start, p.index) ∧ start ≤ p.index ∧
      p.index ≤ whole.length := by
  obtain ⟨later, h, _, moved⟩ := run_advances r _ _ _ (by rwa [attempt, run] at h)
  simp [cond_eq_ite] at h moved
  obtain ⟨_, rfl⟩ := h
  refine ⟨by simp [spans]; omega, ?_, ‹_›, by dsimp only; omega⟩
  rw [spans, range_cons (by simp; omega)]; rfl

theorem anchored_spec {found} (listed : found ∈ anchored r groups whole start) (many : 0 ≤ groups)
    (inside : 0 ≤ start ∧ start ≤ whole.length) : Lies found groups whole start ∧ (nth found 0).1 = start := by
  simp [anchored] at listed
  obtain ⟨p, h, rfl⟩ := listed
  have := attempt_spec h many inside
  simp [Lies, this]

theorem every_spec {found} (listed : found ∈ every r groups whole start) (many : 0 ≤ groups) (sign : 0 ≤ start) :
    Lies found groups whole start := by
  rw [every, map_eq] at listed
  replace listed := List.mem_map.mp listed
  obtain ⟨p, listed, rfl⟩ := listed
  generalize 2 * length whole + 2 = fuel, true = flag at listed
  induction fuel generalizing start flag with
  | zero => cases listed
  | succ fuel ih =>
    simp only [scan, cond_eq_ite, lt_eq, len_eq, decide_eq_true_eq, add_eq] at listed
    split at listed; cases listed
    split at listed
    · have own := attempt_spec ‹_› many (by omega)
      rcases List.mem_cons.mp listed with rfl | later
      · simp [Lies, own]
      · have := ih (by omega) _ later; unfold Lies at *; omega
    · have := ih (by omega) _ listed; unfold Lies at *; omega

theorem first_listed {α : Type} (xs : List α) : xs.head? = none ∨ ∃ x ∈ xs, xs.head? = some x := by cases xs <;> simp

grind_pattern anchored_spec => found ∈ anchored r groups whole start
grind_pattern every_spec => found ∈ every r groups whole start
grind_pattern first_listed => xs.head?

end Extract.Py.Regex
