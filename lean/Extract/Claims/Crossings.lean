import Extract.Claims.Finish
import Extract.Lemmas.Comprehensions
import Extract.Lemmas.Loops

/-!
Crossing a loop that stands anywhere in a goal. The loop is replaced by its last round, from a state
of which only that is known which every round keeps. That is at most the claim's own invariant.
-/

namespace Extract.Claim
open Py
variable {α β σ ρ : Type}

/-! ## The states that a loop visits -/

/-- `known` is true of the state, and so is all else that is true at first and that a round keeps. -/
def Visited (first : σ) (next : σ → σ → Prop) (known : σ → Prop) (s : σ) : Prop :=
  known s ∧ ∀ p : σ → Prop, p first → (∀ a b, known a → p a → next a b → p b) → p s

variable {first s t : σ} {next : σ → σ → Prop} {known : σ → Prop}

theorem Visited.start : Visited first next (fun _ => True) first := ⟨trivial, fun _ holds _ => holds⟩

theorem Visited.later (visited : Visited first next (fun _ => True) s) (round : next s t) :
    Visited first next (fun _ => True) t :=
  ⟨trivial, fun p holds kept => kept s t trivial (visited.2 p holds kept) round⟩

theorem Visited.more (visited : Visited first next known s) (guess : σ → σ → Prop)
    (begins : guess first first)
    (kept : ∀ a b, known a → guess first a → next a b → guess first b) :
    Visited first next (fun s => known s ∧ guess first s) s :=
  ⟨⟨visited.1, visited.2 _ begins kept⟩, fun p holds also =>
    (visited.2 (fun s => guess first s ∧ p s) ⟨begins, holds⟩ fun a b old both round =>
      ⟨kept a b old both.1 round, also a b ⟨old, both.1⟩ both.2 round⟩).2⟩

/-! ## How each kind of loop ends -/

/-- The ways in which a loop comes to its value `last`: it has had all its items, a round stops it,
or a round returns. -/
def Ways (last over : β) (stop : σ → β) (stops : σ → Prop) (done : ρ → β) (returns : ρ → Prop) : Prop :=
  (True ∧ last = over) ∨ (∃ t, stops t ∧ last = stop t) ∨ ∃ r, returns r ∧ last = done r

variable {xs : List α}

theorem loopM_ends {f : σ → α → Res (Flow σ ρ)} {last : Res (Exit σ ρ)} (ran : loopM xs first f = last) :
    ∃ s, Visited first (fun a b => ∃ x ∈ xs, f a x = .ok (.next b)) (fun _ => True) s ∧
      ((∀ x ∈ xs, Yields (f s x) fun _ => True) → Ways last (.ok (.after s))
        (.ok <| .after ·) (fun t => ∃ x ∈ xs, f s x = .ok (.stop t))
        (.ok <| .returned ·) (fun r => ∃ x ∈ xs, f s x = .ok (.done r))) := by
  refine Classical.byContradiction fun none => ?_
  suffices ∀ rest now, loopM rest now f = last →
      Visited first (fun a b => ∃ x ∈ xs, f a x = .ok (.next b)) (fun _ => True) now →
      (∀ x ∈ rest, x ∈ xs) → False from this xs first ran .start fun _ => id
  intro rest
  induction rest with
  | nil => exact fun now ran visited _ => none ⟨now, visited, fun _ => .inl ⟨trivial, ran.symm⟩⟩
  | cons x rest ih =>
    intro now (ran : Py.bind (f now x) _ = last) visited inside
    have here := inside x (.head _)
    rcases round : f now x with (t | t | r) | _ | _ <;> rw [round] at ran
    · exact ih t ran (visited.later ⟨x, here, round⟩) fun y later => inside y (.tail _ later)
    · exact none ⟨now, visited, fun _ => .inr (.inl ⟨t, ⟨x, here, round⟩, ran.symm⟩)⟩
    · exact none ⟨now, visited, fun _ => .inr (.inr ⟨r, ⟨x, here, round⟩, ran.symm⟩)⟩
    all_goals exact none ⟨now, visited, fun safe => by simpa [round] using safe x here⟩

theorem loop_ends {f : σ → α → Flow σ ρ} {last : Exit σ ρ} (ran : loop xs first f = last) :
    ∃ s, Visited first (fun a b => ∃ x ∈ xs, f a x = .next b) (fun _ => True) s ∧
      (True → Ways last (.after s) .after (fun t => ∃ x ∈ xs, f s x = .stop t)
        .returned (fun r => ∃ x ∈ xs, f s x = .done r)) := by
  simpa [Ways] using loopM_ends ((loop_as_loopM xs first f).trans (congrArg _ ran))

theorem foldM_ends {f : σ → α → Res σ} {last : Res σ} (ran : foldM xs first f = last) :
    ∃ s, Visited first (fun a b => ∃ x ∈ xs, f a x = .ok b) (fun _ => True) s ∧
      ((∀ x ∈ xs, Yields (f s x) fun _ => True) →
        Ways last (.ok s) .ok (fun _ => False) .ok (fun _ => False)) := by
  rw [foldM_as_loopM] at ran
  obtain ⟨s, visited, ways⟩ := loopM_ends (first := first) (xs := xs)
    (f := fun s x => Py.bind (f s x) fun t => .ok (.next t : Flow σ Empty)) rfl
  refine ⟨s, by simpa [← is_ok_iff] using visited, fun safe => ?_⟩
  rcases ways (by simpa using safe) with ⟨_, ended⟩ | ⟨_, ⟨_, _, never⟩, _⟩ | ⟨r, _⟩
  · exact .inl ⟨trivial, by simp [← ran, ended]⟩
  · simp [Yields] at never
  · exact r.elim

theorem fold_ends {f : σ → α → σ} {last : σ} (ran : xs.foldl f first = last) :
    ∃ s, Visited first (fun a b => ∃ x ∈ xs, f a x = b) (fun _ => True) s ∧
      (True → Ways last s id (fun _ => False) id (fun _ => False)) := by
  simpa [Ways] using foldM_ends ((fold_as_foldM xs first f).trans (congrArg _ ran))

theorem both_of {need gives goal : Prop} (h : need → gives) (needed : need) (follows : gives → goal) :
    goal := follows (h needed)

theorem is_some_and {o : Option α} {p : α → Prop} (present : o ≠ none) (holds : ∀ a, o = some a → p a) :
    ∃ a, o = some a ∧ p a := by
  cases o <;> simp_all

/-! ## Forgetting what a computation gives, where it only matters that it does not fail -/

theorem opened_of_safe {r : Res α} (safe : Yields r fun _ => True) (p : α → Prop) :
    Yields r p ↔ ∀ a, Itself r a → p a := by
  cases r <;> simp_all [Itself]

/-- That the result has the property, with something that is `enough` for it, for `simp` to work on. -/
def Roughly (enough : Prop) (result : Res α) (property : α → Prop) : Prop :=
  enough ∨ Yields result property

theorem Roughly.intro {enough : Prop} {r : Res α} {p} (holds : enough) : Roughly enough r p := .inl holds

@[congr] theorem Roughly.congr {a b : Prop} {r : Res α} {p} (same : a = b) : Roughly a r p = Roughly b r p :=
  same ▸ rfl

theorem roughly_anyM (xs : List α) (f : α → Res Bool) (p : Bool → Prop) : Yields (anyM xs f) p ↔
    Roughly ((∀ x ∈ xs, Yields (f x) fun _ => True) ∧ ∀ b, p b) (anyM xs f) p :=
  ⟨.inr, fun h => h.elim (fun ⟨each, any⟩ =>
    ((yields_anyM_any xs f).mpr (.inl each)).mono fun b _ => any b) id⟩

namespace Rough
attribute [scoped simp high + 1] roughly_anyM
end Rough

theorem findSome_cases {α β : Type} (xs : List α) (f : α → Option β) :
    xs.findSome? f = none ∨ ∃ x ∈ xs, f x = xs.findSome? f := by
  cases found : xs.findSome? f
  · exact .inl rfl
  · exact .inr (List.exists_of_findSome?_eq_some found)

grind_pattern findSome_cases => xs.findSome? f

/-! ## The tactics -/

open Lean.Parser.Tactic

/-- For what is as likely to be false. -/
macro "try_briefly" : tactic =>
  `(tactic| grind -verbose +splitImp (splits := 16) (instances := 200) [Py.Yields])

macro "parts_briefly" : tactic => `(tactic|
  (repeat' first | with_reducible intro _ | with_reducible apply And.intro) <;> try_briefly)

/-- Fails if the goal has no such loop whose variables are all in scope. -/
macro "cross " loop:term " using " rule:term " with " "[" guesses:term,* "]"
    " from " "[" names:simpLemma,* "]" : tactic => do
  let tries ← guesses.getElems.mapM fun guess => `(tactic|
    try (refine both_of (need := _ ∧ _) (fun both => Visited.more visited $guess both.1 both.2) ⟨?_, ?_⟩ ?_
         iterate 2 focus (clear visited ways; (try simp [$names,*]) <;> finish_goal; done)
         clear visited
         intro visited))
  let guessed ← tries.foldlM (fun earlier one => `(tactic| ($earlier:tactic; $one:tactic))) (← `(tactic| skip))
  `(tactic| (
    generalize ran : $loop = last
    -- If there is no such loop, nothing mentions `last`.
    fail_if_success (clear ran; clear last)
    obtain ⟨s, visited, ways⟩ := $rule ran
    clear ran
    $guessed:tactic
    replace visited := visited.1
    refine both_of ways ?_ ?_ <;> clear ways
    rotate_left
    rintro (⟨way, ended⟩ | ⟨_, way, ended⟩ | ⟨_, way, ended⟩) <;>
      first | (cases way; done) | (subst last; revert way)
    all_goals (revert visited; try simp [$names,*])))

/-- Gives `name`, which hides a function that cannot fail here, and opens any other. -/
macro "sum_up " name:ident " : " statement:term " => " hidden:term " else " opened:term " := " proof:tactic : tactic =>
  `(tactic| first
    | (refine both_of (need := $statement) id ?_ fun $name => ?_
       focus ($proof:tactic; done)
       replace $name := $hidden)
    | have $name := $opened)

macro "mentions " name:ident : tactic => `(tactic| fail_if_success fail_if_success delta $name)

/-- Takes a goal apart by one step, so that a loop in it comes into scope. -/
macro "take_apart" : tactic => `(tactic| first
  | with_reducible intro _
  | with_reducible apply And.intro
  | with_reducible apply is_some_and
  | with_reducible apply Roughly.intro
  | (split <;> try simp))

end Extract.Claim
