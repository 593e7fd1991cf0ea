prelude
import Extract.Replay.Statements

/-! A recorded win shows that a level can be won; an invariant, that it cannot. -/

namespace Extract.Replay

variable {W R A : Type} {step : W → A → Res (Next W)}

theorem ok_valueOf : ∀ {result : Res α} (h : succeeds result = true), result = .ok (valueOf result h)
  | .ok _, _ => rfl

theorem play_cons (h : step w action = .ok (.world next)) :
    play step w (action :: rest) = play step next rest := by
  rw [play, h]

theorem play_ended (h : step w action = .ok (.ended outcome)) :
    play step w (action :: rest) = .ok (.ended outcome) := by
  rw [play, h]

def endsInWin : List (Move W R A) → Bool
  | [] => false
  | ⟨_, .world _⟩ :: rest => endsInWin rest
  | ⟨_, .ended outcome⟩ :: _ => outcome matches .WON

theorem Follows.wins : ∀ {w} {moves : List (Move W R A)}, Follows step fits w moves →
    endsInWin moves = true → ∃ actions, play step w actions = .ok (.ended .WON)
  | _, ⟨action, .ended .WON⟩ :: _, ⟨stepped, _⟩, _ => ⟨[action], play_ended stepped⟩
  | _, ⟨action, .world _⟩ :: _, ⟨_, stepped, _, rest⟩, won =>
    let ⟨actions, played⟩ := Follows.wins rest won
    ⟨action :: actions, (play_cons stepped).trans played⟩

theorem Attempt.Replays.winnable {attempt : Attempt W R A} (h : attempt.Replays start step fits)
    (started : start = .ok w) (won : endsInWin attempt.moves = true) :
    ∃ actions, everWon step w actions = true := by
  obtain ⟨_, first, _, follows⟩ := h
  cases started.symm.trans first
  obtain ⟨actions, played⟩ := follows.wins won
  exact ⟨actions, by rw [everWon, played]⟩

/-- If every step from a world with the property loses or keeps it, no run wins or fails. -/
theorem unsolvable_of_invariant (P : W → Prop) (initially : P w)
    (kept : ∀ w action, P w →
      step w action = .ok (.ended .LOST) ∨ ∃ next, step w action = .ok (.world next) ∧ P next)
    (actions : List A) : everWon step w actions = false ∧ everFails step w actions = false := by
  induction actions generalizing w with
  | nil => exact ⟨rfl, rfl⟩
  | cons action rest ih =>
    unfold everWon everFails
    rcases kept w action initially with lost | ⟨next, stepped, holds⟩
    · rw [play_ended lost]; exact ⟨rfl, rfl⟩
    · rw [play_cons stepped]; exact ih holds

end Extract.Replay
