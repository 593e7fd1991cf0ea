import Extract.Claims.Induction

/-! Claims that follow from what the kernel evaluates: one run, or a search's certificate. -/

namespace Extract.Claim
open Replay

variable {W A τ α : Type} {start : Res W} {step : W → A → Res (Next W)}

theorem each_nil {p : Nat → Prop} : ∀ level ∈ ([] : List Nat), p level := nofun

theorem each_cons {p : Nat → Prop} {level : Nat} {levels : List Nat} (first : p level)
    (rest : ∀ other ∈ levels, p other) : ∀ other ∈ level :: levels, p other :=
  List.forall_mem_cons.mpr ⟨first, rest⟩

theorem Winnable.byRun (as : List A) (wins : Gives start fun w => everWon step w as = true) :
    Winnable start step :=
  let ⟨w, started, won⟩ := wins
  ⟨w, started, as, won⟩

def endsWith (condition : W → Res Bool) : Next W → Res Bool
  | .world w => condition w
  | .ended _ => .ok false

theorem Reachable.byRun {condition : Nat → W → Res Bool} (as : List A)
    (reaches : Gives start fun w =>
      Gives (play step w as) fun next => endsWith (condition as.length) next = .ok true) :
    Reachable start step condition := by
  obtain ⟨w, started, last | _, played, holds⟩ := reaches
  · exact ⟨w, started, as, last, played, holds⟩
  · cases holds

/-- `.ok true` if the rule accepts the transition. -/
def verdict (rule : Rule τ) (transition : Res τ) : Res Bool :=
  Py.bind transition fun t => Py.bind (rule.inScope t) fun applies =>
    Py.ite applies (rule.holds t) (.ok true)

theorem accepts_of_verdict {rule : Rule τ} {transition : Res τ}
    (h : verdict rule transition = .ok true) : Gives transition rule.Accepts := by
  obtain ⟨t, made, h⟩ := Py.bind_eq_ok.mp h
  obtain ⟨_ | _, scope, h⟩ := Py.bind_eq_ok.mp h
  · exact ⟨t, made, .inl scope⟩
  · exact ⟨t, made, .inr ⟨scope, h⟩⟩

/-- Allows every action, but fails where a step does not pass the test. So a search that shows that
nothing fails shows that every step passes. -/
def insisting (step : W → A → Res (Next W)) (test : W → A → W → Res Bool) (w : W) (a : A) :
    Res Bool :=
  Py.bind (step w a) fun next => next.casesOn
    (fun next => Py.bind (test w a next) fun passes => Py.ite passes (.ok true) .raised)
    fun _ => .ok true

theorem insisted {test : W → A → W → Res Bool} {w : W} {a : A}
    (safe : ∀ as, everFails (Search.only (insisting step test) step) w as = false) :
    Gives (step w a) (Lands (fun next => test w a next = .ok true ∧
      ∀ as, everFails (Search.only (insisting step test) step) next as = false) fun _ => True) := by
  have once := safe [a]
  have later := fun as => safe (a :: as)
  simp only [everFails, play, Search.only, insisting] at once later ⊢
  rcases stepped : step w a with (next | _) | _ | _ <;> simp [stepped] at once later
  · rcases tested : test w a next with (_ | _) | _ | _ <;> simp [tested] at once later
    exact ⟨_, rfl, tested, later⟩
  · exact ⟨_, rfl, trivial⟩

theorem Obeys.bySearch {rule : Rule τ} {transition : Nat → W → A → W → Res τ} {first : W}
    (started : start = .ok first)
    (safe : ∀ as, everFails (Search.only
      (insisting step fun w a next => verdict rule (transition 0 w a next)) step) first as = false)
    (timeless : ∀ k w a next,
      verdict rule (transition k w a next) = verdict rule (transition 0 w a next)) :
    Obeys start step rule transition :=
  Keeps.obeys (ends := fun _ _ => True) (invariant := fun _ w => ∀ as, everFails _ w as = false)
    ⟨first, started, safe⟩ fun k w a safe =>
    match insisted (a := a) safe with
    | ⟨.world next, stepped, passes, safe⟩ =>
      ⟨_, stepped, safe, accepts_of_verdict ((timeless k w a next).trans passes)⟩
    | ⟨.ended _, stepped, _⟩ => ⟨_, stepped, trivial⟩

end Extract.Claim
