prelude
import Extract.Replay.Attempts
import Extract.Replay.Winning

/-!
The screens that pass during a step: the layers of its animation, and the one that ends a game. The
first section has the words of the statements.
-/

namespace Extract.Replay

variable {W R A : Type}

/-! ## Statements -/

/-- A recorded action, with what it showed besides the settled screen. -/
structure Filmed (A : Type) where
  action : A
  /-- `none` where they are not compared. -/
  layers : Option (List Screen)
  /-- Only the first of the layers are the step's. The others follow the set-up of the next level. -/
  goesOn : Bool
  ending : Option Screen

/-- `step`, with no regard for the screens. -/
def unfilmed (step : W → A → Res (Next W)) (w : W) (move : Filmed A) : Res (Next W) :=
  step w move.action

/-- `step`, but it fails unless `animate` gives exactly the recorded layers, and `renderEnd` the
recorded ending. Screens are compared outside the regions. -/
noncomputable def filmed (undrawn : List Region) (animate : W → A → Res (List Screen))
    (renderEnd : W → A → Res Screen) (step : W → A → Res (Next W)) (w : W) (move : Filmed A) :
    Res (Next W) :=
  let layers := move.layers.all fun recorded => okAnd (animate w move.action) fun drawn =>
    Same.same (drawn.map (hide undrawn))
      ((bif move.goesOn then recorded.take drawn.length else recorded).map (hide undrawn))
  let ending := move.ending.all fun recorded => okAnd (renderEnd w move.action) fun drawn =>
    Same.same (hide undrawn drawn) (hide undrawn recorded)
  bif layers && ending then step w move.action else .raised

/-! ## Proofs -/

variable {step other : W → A → Res (Next W)}

theorem filmed_ok (w : W) (move : Filmed A) (result : Next W)
    (h : filmed undrawn animate renderEnd step w move = .ok result) :
    unfilmed step w move = .ok result := by
  have either {passes} {value : Res (Next W)} (h : cond passes value .raised = .ok result) :
      value = .ok result := by cases passes <;> simp_all
  exact either h

theorem Follows.mono (also : ∀ w a result, step w a = .ok result → other w a = .ok result) :
    ∀ {w} {moves : List (Move W R A)}, Follows step fits w moves → Follows other fits w moves
  | _, [], _ => trivial
  | _, ⟨_, .world _⟩ :: _, ⟨next, stepped, fit, rest⟩ => ⟨next, also _ _ _ stepped, fit, rest.mono also⟩
  | _, ⟨_, .ended _⟩ :: _, ⟨stepped, last⟩ => ⟨also _ _ _ stepped, last⟩

theorem Attempt.Replays.mono {attempt : Attempt W R A} (h : attempt.Replays start step fits)
    (also : ∀ w a result, step w a = .ok result → other w a = .ok result) :
    attempt.Replays start other fits :=
  let ⟨w, started, first, follows⟩ := h
  ⟨w, started, first, follows.mono also⟩

theorem wins_unfilmed (h : ∃ moves, everWon (unfilmed step) w moves = true) :
    ∃ actions, everWon step w actions = true := by
  obtain ⟨moves, won⟩ := h
  have same : ∀ (moves : List (Filmed A)) w,
      play step w (moves.map (·.action)) = play (unfilmed step) w moves := by
    intro moves
    induction moves with
    | nil => intro _; rfl
    | cons move rest ih => intro w; simp only [List.map_cons, play, unfilmed, ih]
  exact ⟨moves.map (·.action), by rw [everWon, same]; exact won⟩

end Extract.Replay
