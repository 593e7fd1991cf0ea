prelude
import Extract.Replay.Attempts
import Extract.Replay.Winning

/-!
Records that leave something out: choices, steps, or the names of actions. Also those in which a
RESET carries state over. The first section has the words of the statements.
-/

namespace Extract.Replay

variable {W R A B : Type}

/-! ## Statements -/

/-- What a line says of its step. An action of type `B` has no choices. -/
inductive Line (B : Type) where
  | action (action : B)
  | unnamed
  /-- The action loses, and a RESET follows. -/
  | loss (action : B)
  | reset

/-- A step of the run that Python found. Only what `line` keeps of it is in a statement. -/
inductive Found (A : Type) where
  | action (action : A)
  | unnamed (action : A)
  | loss (action : A)
  | reset
  | unlogged (action : A)

/-- How a model's steps come to be lines. -/
structure Logging (W A B : Type) where
  named : A → B
  isUnlogged : B → Res Bool
  restart : W → Res W

def Found.line (named : A → B) : Found A → Option (Line B)
  | .action a => some (.action (named a))
  | .unnamed _ => some .unnamed
  | .loss a => some (.loss (named a))
  | .reset => some .reset
  | .unlogged _ => none

/-- The moves as they are recorded. -/
def lines (named : A → B) (moves : List (Move W R (Found A))) : List (Move W R (Line B)) :=
  moves.filterMap fun move => (move.action.line named).map (⟨·, move.result⟩)

/-- With some choices, the line's step leads from `w` to this result. -/
def Does (step : W → A → Res (Next W)) (log : Logging W A B) (w : W) : Line B → Next W → Prop
  | .action b, result => ∃ a, log.named a = b ∧ step w a = .ok result
  | .unnamed, result => ∃ a, step w a = .ok result
  | .loss b, result => result = .world w ∧ ∃ a, log.named a = b ∧ step w a = .ok (.ended .LOST)
  | .reset, result => ∃ again, result = .world again ∧ log.restart w = .ok again

/-- From `w`, some run has these lines, and between them only steps that may go unlogged. -/
inductive Explains (step : W → A → Res (Next W)) (log : Logging W A B)
    (fits : W → Frame W R → Prop) : W → List (Move W R (Line B)) → Prop
  | done : Explains step log fits w []
  | unlogged : log.isUnlogged (log.named a) = .ok true → step w a = .ok (.world next) →
    Explains step log fits next rest → Explains step log fits w rest
  | goesOn : Does step log w line (.world next) → fits next frame →
    Explains step log fits next rest → Explains step log fits w (⟨line, .world frame⟩ :: rest)
  | ends : Does step log w line (.ended outcome) → Explains step log fits w [⟨line, .ended outcome⟩]

/-- With some choices `start` fits the first frame, and some run from there explains the lines. -/
def Attempt.Explained (attempt : Attempt W R (Found A)) (start : List Int → Res W)
    (step : W → A → Res (Next W)) (log : Logging W A B) (fits : W → Frame W R → Prop) : Prop :=
  ∃ choices w, start choices = .ok w ∧ fits w attempt.first ∧
    Explains step log fits w (lines log.named attempt.moves)

/-! ## Proofs -/

variable {step other : W → A → Res (Next W)} {log : Logging W A B} {fits : W → Frame W R → Prop}

/-- The step with which the kernel replays what Python found. -/
def taking (step : W → A → Res (Next W)) (log : Logging W A B) (w : W) : Found A → Res (Next W)
  | .action a | .unnamed a => step w a
  | .loss a => match step w a with
    | .ok (.ended .LOST) => .ok (.world w)
    | _ => .raised
  | .reset => match log.restart w with
    | .ok again => .ok (.world again)
    | _ => .raised
  | .unlogged a => match log.isUnlogged (log.named a), step w a with
    | .ok true, .ok (.world next) => .ok (.world next)
    | _, _ => .raised

private theorem taking_does {found : Found A} (h : taking step log w found = .ok result) :
    match found.line log.named with
    | some line => Does step log w line result
    | none => ∃ a next, log.isUnlogged (log.named a) = .ok true ∧ result = .world next ∧
        step w a = .ok (.world next) := by
  cases found <;> simp only [taking] at h
  case action a => exact ⟨a, rfl, h⟩
  case unnamed a => exact ⟨a, h⟩
  all_goals split at h <;> cases h
  · exact ⟨rfl, _, rfl, ‹_›⟩
  · exact ⟨_, rfl, ‹_›⟩
  · exact ⟨_, _, ‹_›, rfl, ‹_›⟩

theorem Follows.explains : ∀ {w} {moves : List (Move W R (Found A))},
    Follows (taking step log) fits w moves → Explains step log fits w (lines log.named moves)
  | _, [], _ => .done
  | _, ⟨found, .world _⟩ :: _, ⟨_, stepped, fit, rest⟩ => by
    have does := taking_does stepped
    rw [lines, List.filterMap_cons]
    cases logged : found.line log.named <;> rw [logged] at does
    · obtain ⟨_, _, allowed, same, stepped⟩ := does
      cases same
      exact .unlogged allowed stepped rest.explains
    · exact .goesOn does fit rest.explains
  | _, ⟨found, .ended _⟩ :: _, ⟨stepped, rfl⟩ => by
    have does := taking_does stepped
    rw [lines, List.filterMap_cons]
    cases logged : found.line log.named <;> rw [logged] at does
    · obtain ⟨_, _, _, ⟨⟩, _⟩ := does
    · exact .ends does

theorem Attempt.Replays.explained {attempt : Attempt W R (Found A)} {start : List Int → Res W}
    (choices : List Int) (h : attempt.Replays (start choices) (taking step log) fits) :
    attempt.Explained start step log fits :=
  let ⟨w, started, first, follows⟩ := h
  ⟨choices, w, started, first, follows.explains⟩

theorem Attempt.Explained.mono {attempt : Attempt W R (Found A)}
    (h : attempt.Explained start step log fits)
    (also : ∀ w a result, step w a = .ok result → other w a = .ok result) :
    attempt.Explained start other log fits := by
  have does {w line result} : Does step log w line result → Does other log w line result := by
    cases line <;> grind [Does]
  obtain ⟨choices, w, started, first, explains⟩ := h
  refine ⟨choices, w, started, first, ?_⟩
  clear started first
  generalize lines log.named attempt.moves = rest at explains
  induction explains with
  | done => exact .done
  | unlogged allowed stepped _ ih => exact .unlogged allowed (also _ _ _ stepped) ih
  | goesOn line fit _ ih => exact .goesOn (does line) fit ih
  | ends line => exact .ends (does line)

def winsAtOneGo : List (Move W R (Line B)) → Bool
  | [] | ⟨.reset, _⟩ :: _ | ⟨.loss _, _⟩ :: _ => false
  | ⟨_, .world _⟩ :: rest => winsAtOneGo rest
  | ⟨_, .ended outcome⟩ :: _ => outcome matches .WON

theorem Explains.wins (h : Explains step log fits w rest) (won : winsAtOneGo rest = true) :
    ∃ actions, play step w actions = .ok (.ended .WON) := by
  have longer {w a next} (stepped : step w a = .ok (.world next)) :
      (∃ as, play step next as = .ok (.ended .WON)) → ∃ as, play step w as = .ok (.ended .WON) :=
    fun ⟨as, played⟩ => ⟨a :: as, (play_cons stepped).trans played⟩
  induction h with
  | done => cases won
  | unlogged _ stepped _ ih => exact longer stepped (ih won)
  | @goesOn _ line _ _ _ does _ _ ih =>
    match line, does with
    | .action _, ⟨_, _, stepped⟩ | .unnamed, ⟨_, stepped⟩ => exact longer stepped (ih won)
  | @ends _ line outcome does =>
    match line, outcome, does with
    | .action _, .WON, ⟨a, _, stepped⟩ | .unnamed, .WON, ⟨a, stepped⟩ => exact ⟨[a], play_ended stepped⟩

theorem Attempt.Explained.winnable {attempt : Attempt W R (Found A)}
    (h : attempt.Explained start step log fits)
    (won : winsAtOneGo (lines log.named attempt.moves) = true) :
    ∃ choices first, start choices = .ok first ∧ ∃ actions, everWon step first actions = true :=
  let ⟨choices, first, started, _, explains⟩ := h
  let ⟨actions, played⟩ := explains.wins won
  ⟨choices, first, started, actions, by rw [everWon, played]⟩

/-- Where `start` makes no choice. -/
theorem from_only_start {start : Res W} (started : start = .ok w)
    (h : ∃ (_ : List Int), ∃ first, start = .ok first ∧ ∃ as, everWon step first as = true) :
    ∃ as, everWon step w as = true := by
  obtain ⟨_, _, same, holds⟩ := h
  cases started.symm.trans same
  exact holds

end Extract.Replay
