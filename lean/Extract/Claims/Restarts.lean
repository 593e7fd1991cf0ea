import Extract.Claims.Ranks

/-!
Claims about a model with `restart`. Each is said of an attempt that follows any earlier ones. The
first section has the words of the statements.
-/

namespace Extract.Claim
open Replay Search

variable {W A : Type}

/-! ## Statements -/

/-- The last world of an attempt, which is the one before the action that ends it, if any does. -/
def lastWorld (step : W → A → Res (Next W)) (w : W) : List A → Res W
  | [] => .ok w
  | a :: as => Py.bind (step w a) fun
    | .world next => lastWorld step next as
    | .ended _ => .ok w

/-- The first world of an attempt. Each of the `earlier` ones is some actions, and then a RESET. -/
def restarted (start : Res W) (step : W → A → Res (Next W)) (restart : W → Res W)
    (earlier : List (List A)) : Res W :=
  earlier.foldl (fun first as => Py.bind first fun w => Py.bind (lastWorld step w as) restart) start

/-- Where termination is not proved: a `restart` that has no answer gives way to `start`. -/
def orStart (start : Res W) (restart : W → Res W) (w : W) : Res W :=
  match restart w with
  | .unknown => start
  | answer => answer

/-! ## By induction -/

variable {start : Res W} {step : W → A → Res (Next W)} {restart : W → Res W}
  {invariant : Nat → W → Prop}

theorem gives_orStart {p : W → Prop} {w : W} (first : Gives start p) :
    Gives (restart w) p ∨ restart w = .unknown → Gives (orStart start restart w) p := by
  rintro (⟨_, answer, holds⟩ | answer) <;> rw [orStart, answer]
  · exact ⟨_, rfl, holds⟩
  · exact first

theorem restarted_gives {begins inside : W → Prop} (first : Gives start begins)
    (enters : ∀ w, begins w → inside w)
    (kept : ∀ w a, inside w → Gives (step w a) (Lands inside fun _ => True))
    (again : ∀ w, inside w → Gives (restart w) begins) (earlier : List (List A)) :
    Gives (restarted start step restart earlier) begins := by
  induction earlier generalizing start with
  | nil => exact first
  | cons as later ih =>
    obtain ⟨w, rfl, holds⟩ := first
    refine ih (start := Py.bind (lastWorld step w as) restart) ?_
    replace holds := enters w holds
    induction as generalizing w with
    | nil => exact again w holds
    | cons a as deeper =>
      obtain ⟨next | _, stepped, lands⟩ := kept w a holds <;> rw [lastWorld, stepped]
      · exact deeper next lands
      · exact again w holds

/-- `next k` is what is known of the world that follows one with the count `k`. -/
theorem restarted_counting {begins : W → Prop} {next : Nat → W → Prop} (first : Gives start begins)
    (enters : ∀ w, begins w → ∃ k, invariant k w) (stays : ∀ k w, next k w → ∃ k, invariant k w)
    (kept : ∀ k w a, invariant k w → Gives (step w a) (Lands (next k) fun _ => True))
    (again : ∀ k w, invariant k w → Gives (restart w) begins) :
    ∀ earlier, Gives (restarted start step restart earlier) begins :=
  restarted_gives first enters (fun w a ⟨k, holds⟩ =>
    match kept k w a holds with
    | ⟨.world _, stepped, lands⟩ => ⟨_, stepped, stays k _ lands⟩
    | ⟨.ended _, stepped, _⟩ => ⟨_, stepped, trivial⟩) fun w ⟨k, holds⟩ => again k w holds

theorem Keeps.restarted {moves ends} (first : Gives start (invariant 0))
    (kept : Keeps step invariant moves ends)
    (again : ∀ k w, invariant k w → Gives (restart w) (invariant 0)) :
    ∀ earlier, Gives (restarted start step restart earlier) (invariant 0) :=
  restarted_counting (next := fun k => invariant (k + 1)) first (fun _ => (⟨_, ·⟩)) (fun _ _ => (⟨_, ·⟩))
    (fun k w a holds => match kept k w a holds with
      | ⟨.world _, stepped, lands⟩ => ⟨_, stepped, lands.1⟩
      | ⟨.ended _, stepped, _⟩ => ⟨_, stepped, trivial⟩) again

theorem Escapes.restarted {nears : W → Prop} (first : Gives start (invariant 0))
    (kept : ∀ k w, invariant k w →
      (∀ a, Gives (step w a) (Lands (invariant (k + 1)) fun _ => True)) ∧ nears w)
    (again : ∀ k w, invariant k w → Gives (restart w) (invariant 0)) :
    ∀ earlier, Gives (restarted start step restart earlier) (invariant 0) :=
  restarted_counting first (fun _ => (⟨_, ·⟩)) (fun _ _ => (⟨_, ·⟩))
    (fun k w a holds => (kept k w holds).1 a) again

theorem LeadsTo.restarted {premise goal : W → Res Bool}
    (first : Gives start (Waits premise goal invariant 0))
    (kept : ∀ k w a, invariant k w →
      Gives (step w a) (Lands (Waits premise goal invariant k) fun _ => True))
    (again : ∀ k w, invariant k w → Gives (restart w) (Waits premise goal invariant 0)) :
    ∀ earlier, Gives (restarted start step restart earlier) (Waits premise goal invariant 0) :=
  restarted_counting first (fun _ ⟨_, _, _, _, holds⟩ => ⟨_, holds⟩)
    (fun _ _ ⟨_, _, _, _, holds⟩ => ⟨_, holds⟩) kept again

/-! ## By a search, which numbers the `firsts` of all attempts -/

variable [Same W] {firsts worlds : Worlds W}

theorem from_each_first {P : W → Prop} (test : Nat → Bool)
    (follows : ∀ n first, worlds.isAt n first = true → test n = true → P first)
    (all : (List.range firsts.size).all (fun n => worlds.isAt n (firsts.get n) && test n) = true) :
    ∀ first, firsts.Has first → P first := by
  rintro _ ⟨n, inside, rfl⟩
  have passes := Bool.and_eq_true _ _ ▸ List.all_eq_true.mp all n (List.mem_range.mpr inside)
  exact follows n _ passes.1 passes.2

noncomputable def isAmong (firsts : Worlds W) (w : W) : Bool :=
  (List.range firsts.size).any (firsts.isAt · w)

noncomputable def restartTest (restart : W → Res W) (worlds firsts : Worlds W) (n hint : Nat) : Bool :=
  match restart (worlds.get n) with
  | .ok w => firsts.isAt hint w
  | _ => false

theorem restarted_has {mayWin : Bool} {size : Nat}
    (closed : ∀ first, firsts.Has first → Closed step first worlds mayWin)
    (passes : Passes (restartTest restart worlds firsts) 0 size)
    (all : Nat.beq size worlds.size = true) (first : Gives start (isAmong firsts · = true)) :
    ∀ earlier, Gives (restarted start step restart earlier) firsts.Has := by
  obtain ⟨w, started, among⟩ := first
  obtain ⟨n, _, found⟩ := List.any_eq_true.mp among
  have has : firsts.Has w := ⟨n, firsts.of_isAt found⟩
  refine restarted_gives ⟨w, started, has⟩ (fun w has => (closed w has).initially) (fun now a inside => ?_) ?_
  · rcases (closed w has).kept now a inside with ended | ⟨ended, _⟩ | ⟨_, stepped, next⟩
    · exact ⟨_, ended, trivial⟩
    · exact ⟨_, ended, trivial⟩
    · exact ⟨_, stepped, next⟩
  · rintro _ ⟨n, inside, rfl⟩
    obtain ⟨hint, passed⟩ := passes n (Nat.zero_le _) (Nat.eq_of_beq_eq_true all ▸ inside)
    unfold restartTest at passed
    split at passed
    · exact ⟨_, ‹_›, hint, firsts.of_isAt passed⟩
    · cases passed

end Extract.Claim
