import Extract.Claims.Statements
import Extract.Replay.Winning

/-! Claims about all runs follow from an invariant. -/

namespace Extract.Claim
open Replay

variable {W A τ α : Type} {start : Res W} {step : W → A → Res (Next W)}

instance : DecidableEq (Res Bool) := fun _ _ => decidable_of_iff _ same_iff

instance {property : α → Prop} [DecidablePred property] :
    (result : Res α) → Decidable (Gives result property)
  | .ok value => decidable_of_iff (property value) ⟨fun h => ⟨_, rfl, h⟩, fun ⟨_, rfl, h⟩ => h⟩
  | .raised | .unknown => .isFalse nofun

/-- What holds of the world after a step, or else of how the level ended. -/
def Lands (inside : W → Prop) (ended : Outcome → Prop) : Next W → Prop
  | .world w => inside w
  | .ended outcome => ended outcome

/-- One step from a world with the invariant does not fail, and keeps it. `moves` and `ends` say
what else holds of a step that stays in the level, and of one that ends it. -/
def Keeps (step : W → A → Res (Next W)) (invariant : Nat → W → Prop)
    (moves : Nat → W → A → W → Prop) (ends : Nat → Outcome → Prop) : Prop :=
  ∀ k w a, invariant k w →
    Gives (step w a) (Lands (fun next => invariant (k + 1) next ∧ moves k w a next) (ends k))

/-- Where a run may stand after `k` actions. -/
def Stands (invariant : Nat → W → Prop) (ends : Nat → Outcome → Prop) (k : Nat) : Next W → Prop
  | .world w => invariant k w
  | .ended outcome => ∃ earlier, earlier < k ∧ ends earlier outcome

variable {invariant : Nat → W → Prop} {moves : Nat → W → A → W → Prop} {ends : Nat → Outcome → Prop}

theorem Keeps.along (kept : Keeps step invariant moves ends) (as : List A) {k : Nat} {w : W}
    (holds : invariant k w) : Gives (play step w as) (Stands invariant ends (k + as.length)) := by
  induction as generalizing k w with
  | nil => exact ⟨_, rfl, holds⟩
  | cons a as ih =>
    obtain ⟨next | outcome, stepped, after⟩ := kept k w a holds
    · rw [play_cons stepped, List.length_cons, Nat.add_comm _ 1, ← Nat.add_assoc]
      exact ih after.1
    · exact ⟨_, play_ended stepped, k, by simp, after⟩

theorem Keeps.runs (kept : Keeps step invariant moves ends) (first : Gives start (invariant 0))
    {claim : W → List A → Prop}
    (follows : ∀ w as next, play step w as = .ok next → Stands invariant ends as.length next →
      claim w as) :
    Gives start fun w => ∀ as, everFails step w as = false ∧ claim w as := by
  obtain ⟨w, started, holds⟩ := first
  refine ⟨w, started, fun as => ?_⟩
  obtain ⟨next, played, stands⟩ := kept.along as holds
  exact ⟨by rw [everFails, played], follows w as next played (by simpa using stands)⟩

theorem Keeps.needsAtLeast {count : Nat} (first : Gives start (invariant 0))
    (kept : Keeps step invariant moves fun k outcome => outcome = .WON → count ≤ k + 1) :
    NeedsAtLeast start step count := by
  obtain ⟨w, started, holds⟩ := first
  refine ⟨w, started, fun as short => ?_⟩
  obtain ⟨next, played, stands⟩ := kept.along as holds
  rw [everWon, everFails, played]
  rcases next with _ | _ | _ <;> simp_all [Stands]
  omega

theorem Keeps.unwinnable (first : Gives start (invariant 0))
    (kept : Keeps step invariant moves fun _ outcome => outcome = .LOST) :
    Unwinnable start step := by
  obtain ⟨w, started, holds⟩ := first
  refine ⟨w, started, fun as => ?_⟩
  obtain ⟨next, played, stands⟩ := kept.along as holds
  rw [everWon, everFails, played]
  rcases next with _ | _ | _ <;> simp_all [Stands]

theorem Keeps.always {condition : Nat → W → Res Bool} (first : Gives start (invariant 0))
    (kept : Keeps step invariant moves ends)
    (implied : ∀ k w, invariant k w → condition k w = .ok true) : Always start step condition :=
  kept.runs first fun _ _ _ played stands _ again => by
    cases played.symm.trans again
    exact implied _ _ stands

theorem Keeps.never {condition : Nat → W → Res Bool} (first : Gives start (invariant 0))
    (kept : Keeps step invariant moves ends)
    (implied : ∀ k w, invariant k w → condition k w = .ok false) : Never start step condition :=
  kept.runs first fun _ _ _ played stands _ again => by
    cases played.symm.trans again
    exact implied _ _ stands

theorem Keeps.obeys {rule : Rule τ} {transition : Nat → W → A → W → Res τ}
    (first : Gives start (invariant 0))
    (kept : Keeps step invariant (fun k w a next => Gives (transition k w a next) rule.Accepts) ends) :
    Obeys start step rule transition :=
  kept.runs first fun _ _ _ played stands w a _ again stepped => by
    cases played.symm.trans again
    obtain ⟨_, same, after⟩ := kept _ w a stands
    cases stepped.symm.trans same
    exact after.2

end Extract.Claim
