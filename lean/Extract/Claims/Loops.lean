import Extract.Claims.Finish
import Extract.Lemmas.Comprehensions
import Extract.Lemmas.Loops

/-!
Crossing a loop that stands anywhere in a goal. The loop is replaced by its last round, from a state
of which only that is known which every round keeps. Guesses at that are tried one by one.
-/

namespace Extract.Claim
open Py
variable {α β σ ρ W A : Type}

/-! ## Where a computation may run out of fuel -/

/-- It does not raise, and its value, if it has one, has the property. -/
def Answers (result : Res α) (property : α → Prop) : Prop :=
  Yields result property ∨ result = .unknown

section
variable {p : α → Prop}
@[simp] theorem answers_ok (a : α) : Answers (.ok a) p ↔ p a := by simp [Answers]
@[simp] theorem answers_raised : Answers .raised p ↔ False := by simp [Answers]
@[simp] theorem answers_unknown : Answers .unknown p ↔ True := by simp [Answers]

@[simp] theorem answers_bind (r : Res β) (f : β → Res α) :
    Answers (Py.bind r f) p ↔ Answers r fun b => Answers (f b) p := by
  cases r <;> simp

@[simp] theorem answers_ite (c : Prop) [Decidable c] (yes no : Res α) :
    Answers (if c then yes else no) p ↔ (c → Answers yes p) ∧ (¬c → Answers no p) := by
  split <;> simp [*]

@[simp] theorem answers_unwrap (o : Option α) : Answers (unwrap o) p ↔ Yields (unwrap o) p := by
  cases o <;> simp

theorem Answers.of_yields {r : Res α} (h : Yields r p) : Answers r p := .inl h

/-- For a recursive function that is known not to raise. -/
theorem Answers.opened {r : Res α} (safe : Answers r fun _ => True) (p : α → Prop) :
    Answers r p ↔ ∀ a, r = .ok a → p a := by
  cases r <;> simp_all
end

@[simp] theorem yields_answering (step : W → A → Res (Next W)) (w : W) (a : A) (p : Next W → Prop) :
    Yields (answering step w a) p ↔ Answers (step w a) p ∧ (step w a = .unknown → p (.ended .LOST)) := by
  unfold answering
  cases step w a <;> simp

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

@[simp] def Safe : Bool → Res α → Prop
  | true, result => Yields result fun _ => True
  | false, result => Answers result fun _ => True

/-- The four ways in which a loop comes to its value `last`, each with its condition: it has had all
its items, a round stops it, a round returns, or there is no fuel left. -/
def Ways (last over : β) (isOver : Prop) (stop : σ → β) (stops : σ → Prop) (done : ρ → β)
    (returns : ρ → Prop) (dry : β) (isDry : Prop) : Prop :=
  (isOver ∧ last = over) ∨ (∃ t, stops t ∧ last = stop t) ∨ (∃ r, returns r ∧ last = done r) ∨
    (isDry ∧ last = dry)

variable {xs : List α}

theorem loopM_ends (total : Bool) {f : σ → α → Res (Flow σ ρ)} {last : Res (Exit σ ρ)}
    (ran : loopM xs first f = last) :
    ∃ s, Visited first (fun a b => ∃ x ∈ xs, f a x = .ok (.next b)) (fun _ => True) s ∧
      ((∀ x ∈ xs, Safe total (f s x)) → Ways last (.ok (.after s)) True
        (.ok <| .after ·) (fun t => ∃ x ∈ xs, f s x = .ok (.stop t))
        (.ok <| .returned ·) (fun r => ∃ x ∈ xs, f s x = .ok (.done r)) .unknown (total = false)) := by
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
    · exact none ⟨now, visited, fun _ => .inr (.inr (.inl ⟨r, ⟨x, here, round⟩, ran.symm⟩))⟩
    · exact none ⟨now, visited, fun safe => by have := safe x here; cases total <;> simp [round] at this⟩
    · refine none ⟨now, visited, fun safe => .inr (.inr (.inr ⟨?_, ran.symm⟩))⟩
      have := safe x here; cases total <;> simp_all

theorem loop_ends (_total : Bool) {f : σ → α → Flow σ ρ} {last : Exit σ ρ} (ran : loop xs first f = last) :
    ∃ s, Visited first (fun a b => ∃ x ∈ xs, f a x = .next b) (fun _ => True) s ∧
      (True → Ways last (.after s) True .after (fun t => ∃ x ∈ xs, f s x = .stop t)
        .returned (fun r => ∃ x ∈ xs, f s x = .done r) (.after s) False) := by
  simpa [Ways] using loopM_ends true ((loop_as_loopM xs first f).trans (congrArg _ ran))

theorem foldM_ends (total : Bool) {f : σ → α → Res σ} {last : Res σ} (ran : foldM xs first f = last) :
    ∃ s, Visited first (fun a b => ∃ x ∈ xs, f a x = .ok b) (fun _ => True) s ∧
      ((∀ x ∈ xs, Safe total (f s x)) → Ways last (.ok s) True .ok (fun _ => False) .ok (fun _ => False)
        .unknown (total = false)) := by
  rw [foldM_as_loopM] at ran
  obtain ⟨s, visited, ways⟩ := loopM_ends total (first := first) (xs := xs)
    (f := fun s x => Py.bind (f s x) fun t => .ok (.next t : Flow σ Empty)) rfl
  refine ⟨s, by simpa [← is_ok_iff] using visited, fun safe => ?_⟩
  rcases ways (by cases total <;> simpa using safe) with ⟨_, ended⟩ | ⟨_, ⟨_, _, never⟩, _⟩ | ⟨r, _⟩ | ⟨dry, ended⟩
  · exact .inl ⟨trivial, by simp [← ran, ended]⟩
  · simp [Yields] at never
  · exact r.elim
  · exact .inr (.inr (.inr ⟨dry, by simp [← ran, ended]⟩))

theorem fold_ends (_total : Bool) {f : σ → α → σ} {last : σ} (ran : xs.foldl f first = last) :
    ∃ s, Visited first (fun a b => ∃ x ∈ xs, f a x = b) (fun _ => True) s ∧
      (True → Ways last s True id (fun _ => False) id (fun _ => False) s False) := by
  simpa [Ways] using foldM_ends true ((fold_as_foldM xs first f).trans (congrArg _ ran))

/-- No number falls in each round, of those that begin below the fuel. -/
def Endless (fuel : Nat) (first : σ) (next : σ → σ → Prop) : Prop :=
  ∀ variant : σ → Nat, variant first < fuel → ¬∀ a b, next a b → variant b < variant a

theorem whileM_ends (total : Bool) {f : σ → Res (Flow σ ρ)} {last : Res (Exit σ ρ)}
    (ran : whileM first f = last) :
    ∃ s, Visited first (fun a b => f a = .ok (.next b)) (fun _ => True) s ∧
      (Safe total (f s) → Ways last .unknown False
        (.ok <| .after ·) (fun t => f s = .ok (.stop t)) (.ok <| .returned ·) (fun r => f s = .ok (.done r))
        .unknown (total = true → Endless 100000 first fun a b => f a = .ok (.next b))) := by
  refine Classical.byContradiction fun none => ?_
  suffices ∀ fuel now, rounds f fuel now = last → Visited first (fun a b => f a = .ok (.next b)) (fun _ => True) now →
      (Endless fuel now (fun a b => f a = .ok (.next b)) → Endless 100000 first fun a b => f a = .ok (.next b)) →
      False from
    this 100000 first ran .start id
  intro fuel
  induction fuel with
  | zero => exact fun now ran visited dry =>
      absurd none <| not_not_intro ⟨now, visited, fun _ => .inr (.inr (.inr ⟨fun _ => dry nofun, ran.symm⟩))⟩
  | succ fuel ih =>
    intro now ran visited dry
    rw [rounds] at ran
    rcases round : f now with (t | t | r) | _ | _ <;> rw [round] at ran
    · exact ih t ran (visited.later round) fun endless => dry fun variant low falls =>
        endless variant (by have := falls _ _ round; omega) falls
    · exact none ⟨now, visited, fun _ => .inr (.inl ⟨t, round, ran.symm⟩)⟩
    · exact none ⟨now, visited, fun _ => .inr (.inr (.inl ⟨r, round, ran.symm⟩))⟩
    · exact none ⟨now, visited, fun safe => by cases total <;> simp [round] at safe⟩
    · exact none ⟨now, visited, fun safe => .inr (.inr (.inr ⟨by cases total <;> simp_all, ran.symm⟩))⟩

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

/-- For a guess, which is as likely to be false. -/
macro "try_briefly" : tactic =>
  `(tactic| grind -verbose +splitImp (splits := 16) (instances := 200) [Py.Yields, Answers])

macro "parts_briefly" : tactic => `(tactic|
  (repeat' first | with_reducible intro _ | with_reducible apply And.intro) <;> try_briefly)

macro "keep_guess " "[" names:simpLemma,* "]" : tactic => `(tactic| (try simp [$names,*]) <;> try_briefly)

/-- Fails if the goal has no such loop whose variables are all in scope. -/
macro "cross " loop:term " using " rule:term " with " "[" guesses:term,* "]"
    " from " "[" names:simpLemma,* "]" " by " proof:tactic : tactic => do
  let tries ← guesses.getElems.mapM fun guess => `(tactic|
    try (refine both_of (need := _ ∧ _) (fun both => Visited.more visited $guess both.1 both.2) ⟨?_, ?_⟩ ?_
         iterate 2 focus (clear visited ways; (try simp [$names,*]) <;> $proof:tactic; done)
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
    rintro (⟨way, ended⟩ | ⟨_, way, ended⟩ | ⟨_, way, ended⟩ | ⟨way, ended⟩) <;>
      first | (cases way; done) | (subst last; revert way)
    all_goals (revert visited; try simp [$names,*])))

/-- Rules out that a `while` loop uses up its fuel, by one of these numbers. -/
macro "bounded_by " variant:term : tactic => `(tactic|
  ((with_reducible refine fun (endless : Endless _ _ _) => ?_)
   refine absurd ?_ (endless $variant ?_) <;> clear endless <;> keep_guess []))

/-- Tries to prove something of all calls of a recursive function, by induction on its fuel. -/
macro "by_fuel " name:ident " : " statement:term " from " "[" names:simpLemma,* "]" : tactic =>
  `(tactic| try (
    refine both_of (need := $statement) id ?_ fun $name => ?_
    focus (intro fuel; induction fuel <;> keep_guess [$names,*]; done)))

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
  | (split <;> try simp)
  | ((with_reducible apply Answers.of_yields); try simp))

end Extract.Claim
