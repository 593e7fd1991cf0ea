import Extract.Claims.Evaluation

/-! A claim about all runs is false if one run breaks it. One about some run is, if its opposite holds. -/

namespace Extract.Claim
open Replay

variable {W A τ : Type} {start : Res W} {step : W → A → Res (Next W)}
  {condition : Nat → W → Res Bool} {goal premise : W → Res Bool}

/-- The run does not fail, and where it leads passes the test. -/
def passes (start : Res W) (step : W → A → Res (Next W)) (as : List A) (test : Next W → Bool) :
    Bool :=
  match start with
  | .ok first => match play step first as with
    | .ok next => test next
    | _ => false
  | _ => false

def whereItStays (test : W → Bool) : Next W → Bool
  | .world w => test w
  | .ended _ => true

def isNoWin : Next W → Bool
  | .ended .WON => false
  | _ => true

theorem passes_inside {property : W → List A → W → Prop} (as : List A) {test : W → Bool}
    (claim : Gives start fun first => ∀ as, everFails step first as = false ∧
      ∀ w, play step first as = .ok (.world w) → property first as w)
    (tested : ∀ first w, property first as w → test w = true) :
    passes start step as (whereItStays test) = true := by
  obtain ⟨first, rfl, claim⟩ := claim
  obtain ⟨safe, holds⟩ := claim as
  rcases played : play step first as with (w | _) | _ | _ <;>
    simp [passes, whereItStays, everFails, played] at safe ⊢
  exact tested _ _ (holds w played)

theorem passes_without_win {first : W} {as : List A}
    (run : everWon step first as = false ∧ everFails step first as = false) :
    passes (.ok first) step as isNoWin = true := by
  unfold everWon everFails at run
  rcases played : play step first as with (_ | _ | _) | _ | _ <;> simp_all [passes, isNoWin]

/-! Each of these gives a test that the kernel can evaluate, and so can find to be false. -/

theorem begins {property : W → Prop} : Gives start property → succeeds start = true
  | ⟨_, started, _⟩ => started ▸ rfl

theorem Always.on (claim : Always start step condition) (as : List A) :
    passes start step as (whereItStays fun w => same (condition as.length w) (.ok true)) = true :=
  passes_inside as claim fun _ _ => same_iff.mpr

theorem Never.on (claim : Never start step condition) (as : List A) :
    passes start step as (whereItStays fun w => same (condition as.length w) (.ok false)) = true :=
  passes_inside as claim fun _ _ => same_iff.mpr

theorem Unwinnable.on (claim : Unwinnable start step) (as : List A) :
    passes start step as isNoWin = true := by
  obtain ⟨first, rfl, claim⟩ := claim
  exact passes_without_win (claim as)

theorem NeedsAtLeast.on {count : Nat} (claim : NeedsAtLeast start step count) (as : List A) :
    (count.ble as.length || passes start step as isNoWin) = true := by
  obtain ⟨first, rfl, claim⟩ := claim
  rcases Nat.lt_or_ge as.length count with short | long
  · simp [passes_without_win (claim as short)]
  · simp [long]

theorem verdict_of_accepts {rule : Rule τ} {transition : Res τ}
    (accepts : Gives transition rule.Accepts) : verdict rule transition = .ok true := by
  obtain ⟨t, rfl, outside | ⟨inside, holds⟩⟩ := accepts <;> simp [verdict, *]

def judged (step : W → A → Res (Next W)) (test : A → W → Res Bool) (w : W) (a : A) : Bool :=
  match step w a with
  | .ok (.world next) => same (test a next) (.ok true)
  | _ => true

/-- The rule is asked about the step by `last`, which follows `as`. -/
theorem Obeys.on {rule : Rule τ} {transition : Nat → W → A → W → Res τ}
    (claim : Obeys start step rule transition) (as : List A) (last : A) :
    (passes start step (as ++ [last]) (whereItStays fun _ => true) &&
      passes start step as (whereItStays fun w =>
        judged step (fun a next => verdict rule (transition as.length w a next)) w last)) = true := by
  obtain ⟨first, started, claim⟩ := claim
  have claim : Gives start fun first => ∀ as, everFails step first as = false ∧
      ∀ w, play step first as = .ok (.world w) → ∀ a next, step w a = .ok (.world next) →
        Gives (transition as.length w a next) rule.Accepts :=
    ⟨first, started, fun as => ⟨(claim as).1, fun w played a next => (claim as).2 w a next played⟩⟩
  rw [passes_inside _ claim fun _ _ _ => rfl, passes_inside _ claim]
  · rfl
  · intro _ w accepts
    unfold judged
    split
    · exact same_iff.mpr (verdict_of_accepts (accepts _ _ ‹_›))
    · rfl

theorem StaysReachable.on (claim : StaysReachable start step goal) (as : List A) :
    passes start step as (whereItStays fun w => succeeds (goal w)) = true :=
  passes_inside as claim fun _ _ ⟨_, found, _⟩ => found ▸ rfl

theorem StaysWinnable.on (claim : StaysWinnable start step) (as : List A) :
    passes start step as (whereItStays fun _ => true) = true :=
  passes_inside as claim fun _ _ _ => rfl

/-- Whether these actions meet the goal in time, end the level, or are too few to tell. -/
def inTime (step : W → A → Res (Next W)) (goal : W → Res Bool) : Nat → W → List A → Bool
  | count, w, as =>
    match goal w, count, as with
    | .ok true, _, _ | .ok false, _ + 1, [] => true
    | .ok false, count + 1, a :: as => match step w a with
      | .ok (.world next) => inTime step goal count next as
      | _ => true
    | _, _, _ => false

theorem Within.inTime {count : Nat} {w : W} (within : Within step goal count w) (as : List A) :
    inTime step goal count w as = true := by
  induction count generalizing w as with
  | zero => unfold Claim.inTime; simp_all [Within]
  | succ count ih =>
    unfold Claim.inTime
    rcases within with met | ⟨unmet, later⟩
    · simp [met]
    · cases as <;> simp only [unmet]
      split
      · exact ih (later _ _ ‹_›) _
      · rfl

/-- The wait begins after `as`, and goes on with `later`. -/
theorem LeadsTo.on {count : Nat} (claim : LeadsTo start step premise goal count) (as later : List A) :
    passes start step as (whereItStays fun w => succeeds (goal w) && (same (premise w) (.ok false) ||
      same (premise w) (.ok true) && inTime step goal count w later)) = true :=
  passes_inside as claim fun _ w ⟨_, judged, met, found, within⟩ => by
    cases met <;> simp [found, judged, succeeds]
    exact (within rfl).inTime later

/-- For a run on which something fails. -/
theorem LeadsTo.safe {count : Nat} (claim : LeadsTo start step premise goal count) (as : List A) :
    passes start step as (whereItStays fun w => succeeds (goal w) && succeeds (premise w)) = true :=
  passes_inside as claim fun _ _ ⟨_, judged, _, found, _⟩ => by simp [found, judged, succeeds]

/-! ## Opposites -/

theorem Never.notReachable (never : Never start step condition) : ¬Reachable start step condition := by
  obtain ⟨first, rfl, never⟩ := never
  rintro ⟨_, ⟨⟩, as, w, played, holds⟩
  cases ((never as).2 w played).symm.trans holds

theorem Unwinnable.notWinnable (never : Unwinnable start step) : ¬Winnable start step := by
  obtain ⟨first, rfl, never⟩ := never
  rintro ⟨_, ⟨⟩, as, won⟩
  cases (never as).1.symm.trans won

/-- The world that a run comes to, as the start of further runs. -/
def after (start : Res W) (step : W → A → Res (Next W)) (as : List A) : Res W :=
  Py.bind start fun first => Py.bind (play step first as) fun next =>
    next.casesOn .ok fun _ => .raised

theorem holds_after {property : W → Prop} {as : List A} {w : W}
    (claim : Everywhere start step property) (came : after start step as = .ok w) : property w := by
  obtain ⟨first, rfl, claim⟩ := claim
  obtain ⟨_, ⟨⟩, came⟩ := Py.bind_eq_ok.mp came
  obtain ⟨_ | _, played, ⟨⟩⟩ := Py.bind_eq_ok.mp came
  exact (claim as).2 _ played

theorem Never.notStaysReachable {as : List A}
    (never : Never (after start step as) step fun _ => goal) : ¬StaysReachable start step goal :=
  fun claim =>
    let ⟨_, came, _⟩ := never
    let ⟨_, _, reachable⟩ := holds_after claim came
    never.notReachable (came ▸ reachable)

theorem Unwinnable.notStaysWinnable {as : List A}
    (never : Unwinnable (after start step as) step) : ¬StaysWinnable start step :=
  fun claim =>
    let ⟨_, came, _⟩ := never
    never.notWinnable (came ▸ holds_after (property := fun w => Winnable (.ok w) step) claim came)

end Extract.Claim
