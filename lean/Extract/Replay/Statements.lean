prelude
import Extract.Drawing

/-!
The words in which the theorems are stated. To know what a theorem says, read this file; the
others in this folder only prove things.
-/

namespace Extract.Replay

/-! ## Rules -/

/-- The four arguments of a rule. A reading is `none` where the reader found none. -/
structure Transition (Reading Action Ctx : Type) where
  w : Option Reading
  action : Action
  nw : Option Reading
  ctx : Ctx

/-- A rule's `scope_` and `assert_`. -/
structure Rule (τ : Type) where
  name : String
  inScope : τ → Res Bool
  holds : τ → Res Bool

/-- The rule is out of scope, or it is in scope and holds. Neither function fails. -/
def Rule.Accepts (rule : Rule τ) (t : τ) : Prop :=
  rule.inScope t = .ok false ∨ (rule.inScope t = .ok true ∧ rule.holds t = .ok true)

/-- For how many of the transitions the rule is in scope. -/
def Rule.hits (rule : Rule τ) : List τ → Nat
  | [] => 0
  | t :: rest =>
    match rule.inScope t with
    | .ok true => rule.hits rest + 1
    | _ => rule.hits rest

/-- `scope_` returns `None` when its rule applies. -/
noncomputable def noReason (scope : Res (Option α)) : Res Bool :=
  Res.rec (Option.rec (.ok true) fun _ => .ok false) .raised .unknown scope

/-! A rule's `NEEDS`: each of these gives `missing` when a needed reading is not there. -/

noncomputable def needingBoth (missing : α) (f : R → A → R → C → α) (t : Transition R A C) : α :=
  Transition.rec (fun w action nw ctx =>
    Option.rec missing (fun w => Option.rec missing (fun nw => f w action nw ctx) nw) w) t

noncomputable def needingBefore (missing : α) (f : R → A → Option R → C → α)
    (t : Transition R A C) : α :=
  Transition.rec (fun w action nw ctx => Option.rec missing (fun w => f w action nw ctx) w) t

noncomputable def needingAfter (missing : α) (f : Option R → A → R → C → α)
    (t : Transition R A C) : α :=
  Transition.rec (fun w action nw ctx => Option.rec missing (fun nw => f w action nw ctx) nw) t

noncomputable def needingNeither (_missing : α) (f : Option R → A → Option R → C → α)
    (t : Transition R A C) : α :=
  Transition.rec f t

/-! ## Replay -/

/-- A recorded moment. `hint` is the world that Python's replay had there: it lets the kernel check
each step by itself, and no statement depends on it. -/
structure Frame (World Reading : Type) where
  reading : Option Reading
  screen : Option Screen
  hint : World

/-- A recorded action, with the frame that followed or the way in which the level ended. -/
structure Move (World Reading Act : Type) where
  action : Act
  result : Next (Frame World Reading)

/-- One try at a level, from its first screen. -/
structure Attempt (World Reading Act : Type) where
  level : Nat
  first : Frame World Reading
  moves : List (Move World Reading Act)

/-- From `w`, `step` ends the level exactly where the moves do, and until then gives worlds that fit
the recorded frames. -/
def Follows (step : W → A → Res (Next W)) (fits : W → Frame W R → Prop) :
    W → List (Move W R A) → Prop
  | _, [] => True
  | w, ⟨action, .world frame⟩ :: rest =>
    ∃ next, step w action = .ok (.world next) ∧ fits next frame ∧ Follows step fits next rest
  | w, ⟨action, .ended outcome⟩ :: rest => step w action = .ok (.ended outcome) ∧ rest = []

/-- `start` fits the attempt's first frame, and `step` follows its moves from there. -/
def Attempt.Replays (attempt : Attempt W R A) (start : Res W) (step : W → A → Res (Next W))
    (fits : W → Frame W R → Prop) : Prop :=
  ∃ w, start = .ok w ∧ fits w attempt.first ∧ Follows step fits w attempt.moves

/-- A game's own source may keep state over a RESET or a win. So its attempt begins in the state that
the real engine had at the first frame, and in `start` only where that is not known. -/
def resume (start : Res W) (first : Frame W W) : Res W :=
  match first.reading with
  | some w => .ok w
  | none => start

/-- The world looks like the frame's reading. -/
def Reads (observe : W → Res R) (w : W) (frame : Frame W R) : Prop :=
  ∀ reading, frame.reading = some reading → observe w = .ok reading

/-- The world is drawn as the frame's screen, pixel for pixel. -/
def Draws (render : W → Res Screen) (w : W) (frame : Frame W R) : Prop :=
  ∀ screen, frame.screen = some screen → render w = .ok screen

structure Region where
  (x y width height : Int)

/-- The screen with the regions painted over. -/
def hide (regions : List Region) (screen : Screen) (colour : Int := 0) : Screen :=
  regions.foldr (fun r s => s.fill r.x r.y r.width r.height colour) screen

/-- The world is drawn as the frame's screen, except in the regions. -/
def DrawsOutside (regions : List Region) (render : W → Res Screen) (w : W) (frame : Frame W R) :
    Prop :=
  ∀ screen, frame.screen = some screen →
    ∃ drawn, render w = .ok drawn ∧ hide regions drawn = hide regions screen

/-- How many pixels of a screen of this size lie in none of the regions. -/
def pixelsOutside (regions : List Region) (width height : Int) : Nat :=
  let screen := hide regions (.blank width height 1)
  -- The sum of the hex digits, each 0 or 1, row by row.
  (List.range screen.h).foldr (init := 0) fun y total =>
    (List.range screen.w).foldr (init := total) fun x total =>
      (Plane.pixel screen.bits (Plane.stride screen.w) x y).add total

/-! ## Winning -/

/-- Where the actions lead from `w`. Play stops when the level ends or a step fails. -/
def play (step : W → A → Res (Next W)) (w : W) : List A → Res (Next W)
  | [] => .ok (.world w)
  | action :: rest =>
    match step w action with
    | .ok (.world next) => play step next rest
    | stopped => stopped

/-- One of the actions wins the level. -/
def everWon (step : W → A → Res (Next W)) (w : W) (actions : List A) : Bool :=
  match play step w actions with
  | .ok (.ended .WON) => true
  | _ => false

/-- One of the actions makes `step` raise, or run out of fuel. `everWon … = false` says that a level
is not won only together with `everFails … = false`. -/
def everFails (step : W → A → Res (Next W)) (w : W) (actions : List A) : Bool :=
  match play step w actions with
  | .ok _ => false
  | _ => true

def succeeds : Res α → Bool
  | .ok _ => true
  | _ => false

/-- The value of a computation that is known not to fail. -/
def valueOf : (result : Res α) → succeeds result = true → α
  | .ok value, _ => value

end Extract.Replay
