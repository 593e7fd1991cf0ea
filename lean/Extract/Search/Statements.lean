import Extract.Replay.Statements

/-! The words that theorems found by search add to those of `Replay/Statements.lean`. -/

namespace Extract.Search

/-- The game in which an action that is not allowed loses at once. It fails where `allowed` does. -/
def only (allowed : W → A → Res Bool) (step : W → A → Res (Next W)) (w : W) (action : A) :
    Res (Next W) :=
  match allowed w action with
  | .ok true => step w action
  | .ok false => .ok (.ended .LOST)
  | .raised => .raised
  | .unknown => .unknown

/-- What a player sees where `play` has led: a screen, or how the level ended. -/
def shown (render : W → Res Screen) : Res (Next W) → Res (Next Screen)
  | .ok (.world w) => Py.bind (render w) fun screen => .ok (.world screen)
  | .ok (.ended outcome) => .ok (.ended outcome)
  | .raised => .raised
  | .unknown => .unknown

/-- Both show the same screen outside the regions, or end the level in the same way. Neither fails. -/
def Agree (undrawn : List Replay.Region) : Res (Next Screen) → Res (Next Screen) → Prop
  | .ok (.world one), .ok (.world other) => Replay.hide undrawn one = Replay.hide undrawn other
  | .ok (.ended one), .ok (.ended other) => one = other
  | _, _ => False

end Extract.Search
