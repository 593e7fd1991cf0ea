prelude
import Extract.Replay.Rules

/-!
From checks that the kernel runs quickly on a few moves, to `faithful` and `pixel_faithful`.

Each step is checked from the hint before it, and must give the hint after it. So the kernel never
holds a long chain of unevaluated steps, and the pieces of an attempt are checked one by one.
-/

namespace Extract.Replay

variable {W R A : Type} {step : W → A → Res (Next W)} {check : Frame W R → Bool}
  {moves more : List (Move W R A)}

private theorem equal [Same α] {a b : α} (h : Same.same a b = true) : a = b := Same.same_iff.mp h

private theorem together {a b : Bool} (left : a = true) (right : b = true) :
    (Bool.rec false b a : Bool) = true := by subst left; exact right

noncomputable def reads [Same R] (observe : W → Res R) (frame : Frame W R) : Bool :=
  Frame.rec (fun reading _ w =>
    Option.rec true (fun reading => okAnd (observe w) (Same.same · reading)) reading) frame

theorem reads_true [Same R] {observe : W → Res R} (frame : Frame W R)
    (h : reads observe frame = true) : Reads observe frame.hint frame := by
  obtain ⟨_, _, w⟩ := frame
  rintro reading rfl
  obtain ⟨_, observed, h⟩ := okAnd_true h
  exact equal h ▸ observed

noncomputable def draws (render : W → Res Screen) (frame : Frame W R) : Bool :=
  Frame.rec (fun _ screen w =>
    Option.rec true (fun screen => okAnd (render w) (Same.same · screen)) screen) frame

theorem draws_true {render : W → Res Screen} (frame : Frame W R) (h : draws render frame = true) :
    Draws render frame.hint frame := by
  obtain ⟨_, _, w⟩ := frame
  rintro screen rfl
  obtain ⟨_, drawn, h⟩ := okAnd_true h
  exact equal h ▸ drawn

noncomputable def drawsOutside (regions : List Region) (render : W → Res Screen)
    (frame : Frame W R) : Bool :=
  Frame.rec (fun _ screen w => Option.rec true (fun screen =>
    okAnd (render w) fun drawn => Same.same (hide regions drawn) (hide regions screen)) screen) frame

theorem drawsOutside_true {render : W → Res Screen} (frame : Frame W R)
    (h : drawsOutside regions render frame = true) : DrawsOutside regions render frame.hint frame := by
  obtain ⟨_, _, w⟩ := frame
  rintro screen rfl
  obtain ⟨drawn, rendered, h⟩ := okAnd_true h
  exact ⟨drawn, rendered, equal h⟩

/-- Every frame that the moves lead to passes the check. -/
noncomputable def everyFrame (check : Frame W R → Bool) (moves : List (Move W R A)) : Bool :=
  List.rec true (fun move _ rest => Move.rec (fun _ result =>
    Bool.rec false rest (Next.rec check (fun _ => true) result)) move) moves

theorem everyFrame_append (left : everyFrame check moves = true)
    (right : everyFrame check more = true) : everyFrame check (List.append moves more) = true := by
  induction moves with
  | nil => exact right
  | cons move moves ih =>
    obtain ⟨first, rest⟩ := both left
    exact together first (ih rest)

private def endsAs : Outcome → Next W → Bool
  | .WON, .ended .WON | .LOST, .ended .LOST => true
  | _, _ => false

private theorem endsAs_true : ∀ {expected} {next : Next W},
    endsAs expected next = true → next = .ended expected
  | .WON, .ended .WON, _ | .LOST, .ended .LOST, _ => rfl
  | .WON, .ended .LOST, h | .LOST, .ended .WON, h | .WON, .world _, h | .LOST, .world _, h =>
    Bool.noConfusion h

/-- From the given world, `step` gives each hint in turn. `goal` is the last of them, or `none` if
the level ends. -/
noncomputable def leads [Same W] (step : W → A → Res (Next W)) (goal : Option W)
    (moves : List (Move W R A)) : W → Bool :=
  List.rec (fun w => Option.rec false (Same.same w) goal)
    (fun move later rest w => Move.rec (fun action result => okAnd (step w action) fun next =>
      Next.rec
        (Frame.rec fun _ _ hint =>
          Bool.rec false (rest hint) (Next.rec (Same.same · hint) (fun _ => false) next))
        (fun outcome => Bool.rec false (Bool.rec false goal.isNone later.isEmpty) (endsAs outcome next))
        result) move)
    moves

/-- What `leads` checks. -/
inductive Leads (step : W → A → Res (Next W)) : W → List (Move W R A) → Option W → Prop
  | stay : Leads step w [] (some w)
  | next : step w action = .ok (.world frame.hint) → Leads step frame.hint rest goal →
    Leads step w (⟨action, .world frame⟩ :: rest) goal
  | stop : step w action = .ok (.ended outcome) → Leads step w [⟨action, .ended outcome⟩] none

theorem leads_true [Same W] (h : leads step goal moves w = true) : Leads step w moves goal := by
  induction moves generalizing w with
  | nil =>
    cases goal with
    | none => cases h
    | some last => exact equal (a := w) (b := last) h ▸ .stay
  | cons move later ih =>
    obtain ⟨action, result⟩ := move
    obtain ⟨next, stepped, h⟩ := okAnd_true h
    cases result with
    | world frame =>
      obtain ⟨same, rest⟩ := both h
      cases next with
      | world next => exact .next (equal (a := next) (b := frame.hint) same ▸ stepped) (ih rest)
      | ended => cases same
    | ended outcome =>
      obtain ⟨ended, h⟩ := both h
      obtain ⟨last, none⟩ := both h
      cases later with
      | cons => cases last
      | nil =>
        cases goal with
        | some => cases none
        | none => exact .stop (endsAs_true ended ▸ stepped)

theorem Leads.append (left : Leads step w moves (some middle))
    (right : Leads step middle more goal) : Leads step w (List.append moves more) goal := by
  generalize reached : some middle = target at left
  induction left with
  | stay => cases reached; exact right
  | next stepped _ ih => exact .next stepped (ih reached)
  | stop => cases reached

theorem Leads.follows {fits : W → Frame W R → Prop} (led : Leads step w moves goal)
    (sound : ∀ frame, check frame = true → fits frame.hint frame)
    (checked : everyFrame check moves = true) : Follows step fits w moves := by
  induction led with
  | stay => trivial
  | next stepped _ ih => exact ⟨_, stepped, sound _ (both checked).1, ih (both checked).2⟩
  | stop stepped => exact ⟨stepped, rfl⟩

/-- Both checks, in one pass over the frames. -/
noncomputable def andAlso (left right : Frame W R → Bool) (frame : Frame W R) : Bool :=
  Bool.rec false (right frame) (left frame)

/-- Checks the beginning of an attempt. -/
noncomputable def opens [Same W] (start : Res W) (step : W → A → Res (Next W))
    (check : Frame W R → Bool) (first : Frame W R) (moves : List (Move W R A)) (goal : Option W) :
    Bool :=
  (okAnd start (Same.same · first.hint) && check first) &&
    (leads step goal moves first.hint && everyFrame check moves)

/-- Checks more moves of an attempt that has come to `w`. -/
noncomputable def continues [Same W] (step : W → A → Res (Next W)) (check : Frame W R → Bool)
    (w : W) (moves : List (Move W R A)) (goal : Option W) : Bool :=
  leads step goal moves w && everyFrame check moves

/-- `start` and `step` give the hints of an attempt so far, and its frames pass the check. -/
structure Checked (start : Res W) (step : W → A → Res (Next W)) (check : Frame W R → Bool)
    (first : Frame W R) (moves : List (Move W R A)) (goal : Option W) : Prop where
  started : start = .ok first.hint
  led : Leads step first.hint moves goal
  firstPasses : check first = true
  laterPass : everyFrame check moves = true

theorem Checked.of [Same W] (h : opens start step check first moves goal = true) :
    Checked start step check first moves goal := by
  simp only [opens, Bool.and_eq_true] at h
  obtain ⟨w, started, same⟩ := okAnd_true h.1.1
  exact ⟨equal (a := w) (b := first.hint) same ▸ started, leads_true h.2.1, h.1.2, h.2.2⟩

theorem Checked.extend [Same W] (h : Checked start step check first moves (some middle))
    (next : continues step check middle more goal = true) :
    Checked start step check first (List.append moves more) goal := by
  simp only [continues, Bool.and_eq_true] at next
  exact ⟨h.started, h.led.append (leads_true next.1), h.firstPasses,
    everyFrame_append h.laterPass next.2⟩

/-- The attempt has been checked to its end. -/
def Attempt.Passes (attempt : Attempt W R A) (start : Res W) (step : W → A → Res (Next W))
    (check : Frame W R → Bool) : Prop :=
  ∃ goal, Checked start step check attempt.first attempt.moves goal

theorem Checked.passes (h : Checked start step check first moves goal) :
    Attempt.Passes ⟨level, first, moves⟩ start step check := ⟨_, h⟩

theorem Attempt.Passes.replays {attempt : Attempt W R A} {fits : W → Frame W R → Prop}
    (h : attempt.Passes start step check)
    (sound : ∀ frame, check frame = true → fits frame.hint frame) :
    attempt.Replays start step fits :=
  let ⟨_, h⟩ := h
  ⟨_, h.started, sound _ h.firstPasses, h.led.follows sound h.laterPass⟩

theorem resume_eq [Same W] {first : Frame W W} (starts : start = .ok w)
    (h : reads Res.ok ⟨first.reading, none, w⟩ = true) : resume start first = .ok w := by
  obtain ⟨_ | reading, _, _⟩ := first
  · exact starts
  · exact (reads_true _ h reading rfl).symm

/-! The rules and the replay of some pieces are checked together, so their data is unpacked once. -/

theorem ofFirst {first rest : Bool} (h : (first && rest) = true) : first = true :=
  (Bool.and_eq_true .. ▸ h).1

theorem ofRest {first rest : Bool} (h : (first && rest) = true) : rest = true :=
  (Bool.and_eq_true .. ▸ h).2

/-- The same value, in a form that the kernel evaluates sooner. -/
structure Twin (plain : α) where
  val : α
  eq : val = plain

/-- Deciding the last argument makes the kernel check `eq`, at a time when it may still fail. -/
def Twin.tried {plain : α} (val : α) (eq : val = plain) (_ : (fun _ => true) eq = true) : Twin plain :=
  ⟨val, eq⟩

/-- The twin in which these definitions are written out. To see that it is the same, the kernel may
compute with unknowns, and count up to some large constant. If it does, the plain value serves. -/
macro "inlining% " "[" names:ident,* "]" : term =>
  `(by first
    | apply Twin.tried
      case eq => conv => rhs; dsimp -zeta only [$[$names:ident],*]
      set_option maxHeartbeats 500 in decide +kernel
    | exact ⟨_, rfl⟩)

theorem refuted {p : Prop} (_ : ¬ p) (h : p) : p := h

/-- Has the kernel decide the goal. It reports `cause` only if the kernel proves the opposite, since
the kernel may also give up. `decide` would evaluate everything again, and far more slowly, to word
its own message. -/
macro "by_kernel " cause:str : term =>
  let undecided := "the kernel reached no verdict\nIt was to rule out: " ++ cause.getString
  `(by first
    | decide +kernel
    | (first | (refine refuted ?_ ?_; decide +kernel) | fail $(Lean.Syntax.mkStrLit undecided))
      fail $cause)

end Extract.Replay
