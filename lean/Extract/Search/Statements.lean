import Extract.Replay.Statements

/-! The one word that theorems found by search add to those of `Replay/Statements.lean`. -/

namespace Extract.Search

/-- The game in which an action that is not allowed loses at once. It fails where `allowed` does. -/
def only (allowed : W → A → Res Bool) (step : W → A → Res (Next W)) (w : W) (action : A) :
    Res (Next W) :=
  match allowed w action with
  | .ok true => step w action
  | .ok false => .ok (.ended .LOST)
  | .raised => .raised
  | .unknown => .unknown

end Extract.Search
