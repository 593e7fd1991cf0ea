import Extract.Py.Same
import Extract.Replay.Winning

/-! A run is checked in legs, each from a stored world, so that a long one needs little memory. -/

namespace Extract.Search
open Replay
variable {W A : Type} {step : W → A → Res (Next W)}

theorem play_append (first : play step w before = .ok (.world middle))
    (second : play step middle after = result) : play step w (before ++ after) = result := by
  induction before generalizing w with
  | nil => cases first; exact second
  | cons action rest ih =>
    rw [List.cons_append, play]
    rw [play] at first
    split at first
    · exact ih first
    · rename_i stopped; exact absurd first (stopped _)

theorem won (played : play step w actions = .ok (.ended .WON)) : everWon step w actions = true := by
  rw [everWon, played]

end Extract.Search
