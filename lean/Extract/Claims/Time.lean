import Extract.Claims.Evaluation

/-! Claims over time follow from an invariant, with a measure that falls or a count of the wait. -/

namespace Extract.Claim
open Replay

variable {W A : Type} {start : Res W} {step : W → A → Res (Next W)} {goal premise : W → Res Bool}
  {invariant : Nat → W → Prop} {target : Next W → Res Bool} {count : Nat}

theorem Everywhere.mono {p q : W → Prop} (holds : Everywhere start step p) (implied : ∀ w, p w → q w) :
    Everywhere start step q :=
  let ⟨first, started, holds⟩ := holds
  ⟨first, started, fun as => ⟨(holds as).1, fun w played => implied w ((holds as).2 w played)⟩⟩

theorem Everywhere.byInduction {p : W → Prop} (first : Gives start p)
    (kept : ∀ w a, p w → Gives (step w a) (Lands p fun _ => True)) : Everywhere start step p := by
  have keeps : Keeps step (fun _ => p) (fun _ _ _ _ => True) fun _ _ => True := fun _ w a holds => by
    simpa using kept w a holds
  exact keeps.runs first fun _ _ _ played stands _ again => by
    cases played.symm.trans again
    exact stands

/-! ## No dead end -/

@[simp] def isWin : Next W → Res Bool
  | .world _ => .ok false
  | .ended outcome => .ok (outcome matches .WON)

attribute [simp] endsWith

/-- Some run from the world comes to the target. -/
def Escapes (step : W → A → Res (Next W)) (target : Next W → Res Bool) (w : W) : Prop :=
  Gives (target (.world w)) fun _ => ∃ as next, play step w as = .ok next ∧ target next = .ok true

theorem Escapes.now {w : W} (met : target (.world w) = .ok true) : Escapes step target w :=
  ⟨_, met, [], _, rfl, met⟩

theorem Escapes.ends {w : W} {a : A} {outcome : Outcome} {met : Bool}
    (judged : target (.world w) = .ok met) (stepped : step w a = .ok (.ended outcome))
    (ended : target (.ended outcome) = .ok true) : Escapes step target w :=
  ⟨_, judged, [a], _, play_ended stepped, ended⟩

theorem Escapes.later {w next : W} {a : A} {met : Bool} (judged : target (.world w) = .ok met)
    (stepped : step w a = .ok (.world next)) : Escapes step target next → Escapes step target w
  | ⟨_, _, as, last, played, met⟩ => ⟨_, judged, a :: as, last, (play_cons stepped).trans played, met⟩

theorem StaysWinnable.byEscapes (escapes : Everywhere start step (Escapes step isWin)) :
    StaysWinnable start step :=
  escapes.mono fun w ⟨_, _, as, next, played, won⟩ => ⟨w, rfl, as, by
    rcases next with _ | _ | _ <;> simp_all [everWon]⟩

theorem StaysReachable.byEscapes (escapes : Everywhere start step (Escapes step (endsWith goal))) :
    StaysReachable start step goal :=
  escapes.mono fun w ⟨_, judged, as, next, played, met⟩ => ⟨_, judged, w, rfl, as, by
    cases next
    · exact ⟨_, played, met⟩
    · cases met⟩

/-- One measure falls from a positive value, and none before it rises. -/
@[simp] def Falls : List (W → Int) → W → W → Prop
  | [], _, _ => False
  | measure :: later, next, w =>
    0 < measure w ∧ measure next < measure w ∨ measure next ≤ measure w ∧ Falls later next w

theorem falls_ends (measures : List (W → Int)) : WellFounded (Falls measures) := by
  induction measures with
  | nil => exact ⟨fun w => ⟨w, nofun⟩⟩
  | cons measure later ih =>
    have pairs := (Prod.lex Nat.lt_wfRel ⟨_, ih⟩).wf
    refine Subrelation.wf (fun {next w} falls => ?_) (InvImage.wf (fun w => ((measure w).toNat, w)) pairs)
    rcases falls with _ | ⟨_, falls⟩
    · exact Prod.Lex.left _ _ (show _ < _ by omega)
    · exact Prod.Lex.right' _ (by omega) falls

/-- The world is the target, or one of the moves comes to it or makes the measures fall. -/
@[simp] def Nears (step : W → A → Res (Next W)) (target : Next W → Res Bool)
    (measures : List (W → Int)) (moves : List A) (w : W) : Prop :=
  Gives (target (.world w)) fun met => met = true ∨ ∃ a ∈ moves, Gives (step w a)
    (Lands (fun next => target (.world next) = .ok true ∨ Falls measures next w)
      fun outcome => target (.ended outcome) = .ok true)

theorem Escapes.byMeasures {measures : List (W → Int)} {moves : W → List A}
    (first : Gives start (invariant 0))
    (kept : ∀ k w, invariant k w →
      (∀ a, Gives (step w a) (Lands (invariant (k + 1)) fun _ => True)) ∧
      Nears step target measures (moves w) w) :
    Everywhere start step (Escapes step target) := by
  have everywhere : Everywhere start step fun w => ∃ k, invariant k w := by
    refine .byInduction (first.imp fun _ => .imp id (⟨0, ·⟩)) fun w a ⟨k, holds⟩ => ?_
    obtain ⟨_ | _, stepped, lands⟩ := (kept k w holds).1 a
    · exact ⟨_, stepped, _, lands⟩
    · exact ⟨_, stepped, trivial⟩
  refine everywhere.mono fun w => ?_
  induction w using (falls_ends measures).induction with | _ w ih
  rintro ⟨k, holds⟩
  obtain ⟨stays, _, judged, rfl | ⟨a, _, next | _, stepped, lands⟩⟩ := kept k w holds
  · exact .now judged
  · obtain ⟨_, again, holds⟩ := stays a
    cases stepped.symm.trans again
    exact .later judged stepped (lands.elim .now fun falls => ih next falls ⟨_, holds⟩)
  · exact .ends judged stepped lands

/-! ## One condition leads to another -/

theorem Within.more {w : W} {more : Nat} (within : Within step goal count w) (enough : count ≤ more) :
    Within step goal more w := by
  induction count generalizing w more with
  | zero => cases more; exact within; exact .inl within
  | succ count ih =>
    obtain _ | more := more
    · omega
    · exact within.imp_right (.imp id fun later a next stepped => ih (later a next stepped) (by omega))

/-- The invariant holds with the count of the worlds in a row that wait for the goal: `k`, and this. -/
def Waits (premise goal : W → Res Bool) (invariant : Nat → W → Prop) (k : Nat) (w : W) : Prop :=
  Gives (goal w) fun met => Gives (premise w) fun asked =>
    invariant (if met = false ∧ (0 < k ∨ asked = true) then k + 1 else 0) w

instance [∀ k w, Decidable (invariant k w)] (k : Nat) : DecidablePred (Waits premise goal invariant k) :=
  fun _ => by unfold Waits; infer_instance

theorem LeadsTo.byInduction (first : Gives start (Waits premise goal invariant 0))
    (kept : ∀ k w a, invariant k w →
      Gives (step w a) (Lands (Waits premise goal invariant k) fun _ => True))
    (bounded : ∀ k w, invariant k w → k ≤ count) : LeadsTo start step premise goal count := by
  have everywhere : Everywhere start step fun w => ∃ k, Waits premise goal invariant k w := by
    refine .byInduction (first.imp fun _ => .imp id (⟨0, ·⟩)) fun w a ⟨_, _, _, _, _, holds⟩ => ?_
    obtain ⟨_ | _, stepped, lands⟩ := kept _ w a holds
    · exact ⟨_, stepped, _, lands⟩
    · exact ⟨_, stepped, trivial⟩
  have waiting (left : Nat) : ∀ k w, Waits premise goal invariant k w →
      0 < k ∨ premise w = .ok true → count ≤ k + left → Within step goal left w := by
    induction left <;> rintro k w ⟨_ | _, judged, asked, found, holds⟩ pending late
    case zero.true => exact judged
    case succ.true => exact .inl judged
    all_goals rw [if_pos (by simpa [found] using pending)] at holds
    · have := bounded _ _ holds; omega
    · rename_i left ih
      refine .inr ⟨judged, fun a next stepped => ?_⟩
      obtain ⟨_, again, waits⟩ := kept _ w a holds
      cases stepped.symm.trans again
      exact ih _ next waits (.inl (by omega)) (by omega)
  refine everywhere.mono fun w ⟨k, waits⟩ => ?_
  have ⟨_, judged, _, found, _⟩ := waits
  exact ⟨_, judged, _, found, fun asked => waiting count k w waits (.inr (asked ▸ found)) (by omega)⟩

end Extract.Claim
