import Extract.Replay.Tables
import Extract.Replay.Winning
import Extract.Search.Listings

/-!
Certificates that something never happens. One numbers some worlds, and hints at where each action
leads from each. The kernel takes every one of those steps, a range of them to a theorem.
-/

namespace Extract.Search
open Replay
variable {W A B : Type} {step : W → A → Res (Next W)}

/-! ## Ranges -/

/-- Each number from `low` up to, but not including, `high` passes the test with some hint. -/
def Passes (test : Nat → Nat → Bool) (low high : Nat) : Prop :=
  ∀ n, low ≤ n → n < high → ∃ hint, test n hint = true

/-- One of the numbers, each `width` bits wide, that lie side by side in `page`. -/
def unpack (width page position : Nat) : Nat :=
  Nat.mod (Nat.shiftRight page (Nat.mul width position)) (Nat.shiftLeft (nat_lit 1) width)

noncomputable def passing (test : Nat → Nat → Bool) (low count width hints : Nat) : Bool :=
  Nat.rec true (fun n rest => Bool.rec false rest <|
    forced (Nat.add low n) fun number => forced (unpack width hints n) (test number)) count

theorem Passes.checked (test : Nat → Nat → Bool) (low high width hints : Nat)
    (all : passing test low (Nat.sub high low) width hints = true) : Passes test low high := by
  have each : ∀ count, passing test low count width hints = true → Passes test low (low + count) := by
    intro count
    induction count with
    | zero => intro _ n _ _; omega
    | succ count ih =>
      intro (both : Py.and (test (low + count) _) (passing test low count width hints) = true)
      rw [Py.and_eq, Bool.and_eq_true] at both
      intro n above below
      by_cases last : n = low + count
      · exact ⟨_, last ▸ both.1⟩
      · exact ih both.2 n above (by omega)
  exact fun n above below => each (high - low) all n above (by omega)

theorem Passes.append (first : Passes test low middle) (second : Passes test middle high) :
    Passes test low high := fun n above below =>
  (Nat.lt_or_ge n middle).elim (first n above) (second n · below)

/-! ## Steps -/

/-- Some classes of actions, by position, among which every action has one. `passes` tests where
`step` leads for all of a class at once. -/
structure Actions (step : W → A → Res (Next W)) where
  size : Nat
  passes : W → Nat → (Res (Next W) → Bool) → Bool
  complete : ∀ w action, ∃ position, position < size ∧
    ∀ test, passes w position test = true → test (step w action) = true

def Listing.standingFor (listing : Listing B) (action : B → A)
    (alike : ∀ w other, ∃ b, step w (action b) = step w other) : Actions step where
  size := listing.size
  passes w position test := test (step w (action (listing.get position)))
  complete w other :=
    let ⟨b, same⟩ := alike w other
    let ⟨position, inside, found⟩ := listing.complete b
    ⟨position, inside, fun _ passed => by rwa [found, same] at passed⟩

def Listing.actions (listing : Listing A) (step : W → A → Res (Next W)) : Actions step :=
  listing.standingFor (fun action => action) fun _ action => ⟨action, rfl⟩

/-- Numbered worlds. -/
structure Worlds (W : Type) where
  size : Nat
  get : Nat → W

def Worlds.Has (worlds : Worlds W) (w : W) : Prop := ∃ n, n < worlds.size ∧ worlds.get n = w

noncomputable def Worlds.isAt [Same W] (worlds : Worlds W) (n : Nat) (w : W) : Bool :=
  Bool.rec (same w (worlds.get n)) false (Nat.ble worlds.size n)

theorem Worlds.of_isAt [Same W] {worlds : Worlds W} (found : worlds.isAt n w = true) :
    n < worlds.size ∧ worlds.get n = w := by
  unfold isAt at found
  cases inside : Nat.ble worlds.size n <;> rw [inside] at found
  · exact ⟨Nat.lt_of_not_le (Nat.not_le_of_not_ble_eq_true (by simp [inside])), (same_iff.mp found).symm⟩
  · cases found

/-- Takes one action in one world, both given by `edge`. The step must not fail; it may lose; it may
win if `mayWin`; and a next world must be `fine`, given the number of this one and the hint. -/
noncomputable def stepTest (actions : Actions step) (worlds : Worlds W) (mayWin : Bool)
    (fine : Nat → Nat → W → Bool) (edge hint : Nat) : Bool :=
  forced (Nat.div edge actions.size) fun n => forced (Nat.mod edge actions.size) fun position =>
    actions.passes (worlds.get n) position fun result =>
      Res.rec (fun next => Next.rec (fine n hint) (fun outcome => Outcome.rec mayWin true outcome) next)
        false false result

theorem Passes.steps {actions : Actions step}
    (passes : Passes (stepTest actions worlds mayWin fine) 0 edges)
    (all : Nat.beq edges (Nat.mul worlds.size actions.size) = true) (inside : n < worlds.size)
    (action : A) :
    step (worlds.get n) action = .ok (.ended .LOST) ∨
    (step (worlds.get n) action = .ok (.ended .WON) ∧ mayWin = true) ∨
    ∃ next hint, step (worlds.get n) action = .ok (.world next) ∧ fine n hint next = true := by
  obtain ⟨position, listed, alike⟩ := actions.complete (worlds.get n) action
  obtain ⟨hint, passed⟩ := passes (n * actions.size + position) (Nat.zero_le _)
    (Nat.eq_of_beq_eq_true all ▸ Listing.joined inside listed)
  rw [stepTest, forced_eq, forced_eq, (Listing.split n listed).1, (Listing.split n listed).2] at passed
  have passed := alike _ passed
  match step (worlds.get n) action, passed with
  | .ok (.ended .LOST), _ => exact .inl rfl
  | .ok (.ended .WON), allowed => exact .inr (.inl ⟨rfl, allowed⟩)
  | .ok (.world next), isFine => exact .inr (.inr ⟨next, hint, rfl, isFine⟩)

/-! ## Closed sets -/

/-- The worlds include `first`, and no step from one of them fails or leaves them. -/
structure Closed (step : W → A → Res (Next W)) (first : W) (worlds : Worlds W) (mayWin : Bool) :
    Prop where
  initially : worlds.Has first
  kept : ∀ w action, worlds.Has w → step w action = .ok (.ended .LOST) ∨
    (step w action = .ok (.ended .WON) ∧ mayWin = true) ∨
    ∃ next, step w action = .ok (.world next) ∧ worlds.Has next

noncomputable def closedTest [Same W] (actions : Actions step) (worlds : Worlds W) (mayWin : Bool) :
    Nat → Nat → Bool :=
  stepTest actions worlds mayWin fun _ => worlds.isAt

theorem Closed.checked [Same W] {actions : Actions step} {worlds : Worlds W} (n : Nat)
    (passes : Passes (closedTest actions worlds mayWin) 0 edges)
    (all : Nat.beq edges (Nat.mul worlds.size actions.size) = true)
    (starts : worlds.isAt n first = true) : Closed step first worlds mayWin where
  initially := ⟨n, worlds.of_isAt starts⟩
  kept := by
    rintro _ action ⟨n, inside, rfl⟩
    exact (passes.steps all inside action).imp_right <| .imp_right
      fun ⟨next, hint, stepped, found⟩ => ⟨next, stepped, hint, worlds.of_isAt found⟩

/-- A closed set without a win is what `unsolvable_of_invariant` asks for. -/
theorem Closed.invariant (closed : Closed step first worlds false) (w : W) (action : A)
    (has : worlds.Has w) : step w action = .ok (.ended .LOST) ∨
      ∃ next, step w action = .ok (.world next) ∧ worlds.Has next := by
  simpa using closed.kept w action has

theorem Closed.stays (closed : Closed step first worlds mayWin) (actions : List A) :
    everFails step first actions = false ∧
      ∀ w, play step first actions = .ok (.world w) → worlds.Has w := by
  obtain ⟨has, kept⟩ := closed
  induction actions generalizing first with
  | nil => exact ⟨rfl, fun _ played => by cases played; exact has⟩
  | cons action rest ih =>
    unfold everFails
    rcases kept first action has with ended | ⟨ended, _⟩ | ⟨next, stepped, has⟩
    · rw [play_ended ended]; exact ⟨rfl, nofun⟩
    · rw [play_ended ended]; exact ⟨rfl, nofun⟩
    · rw [play_cons stepped]; exact ih has

noncomputable def valueTest (worlds : Worlds W) (condition : W → Res Bool) (value : Bool)
    (n _hint : Nat) : Bool :=
  same (condition (worlds.get n)) (.ok value)

theorem Closed.always (closed : Closed step first worlds mayWin)
    (passes : Passes (valueTest worlds condition value) 0 count)
    (all : Nat.beq count worlds.size = true) (actions : List A) :
    everFails step first actions = false ∧
      ∀ w, play step first actions = .ok (.world w) → condition w = .ok value := by
  refine ⟨(closed.stays actions).1, fun w played => ?_⟩
  obtain ⟨n, inside, rfl⟩ := (closed.stays actions).2 w played
  obtain ⟨_, passed⟩ := passes n (Nat.zero_le _) (Nat.eq_of_beq_eq_true all ▸ inside)
  exact same_iff.mp passed

/-- A `step` in which nothing can raise needs no certificate. -/
theorem never_fails (total : ∀ w action, ∃ next, step w action = .ok next) (actions : List A) :
    everFails step first actions = false := by
  induction actions generalizing first with
  | nil => rfl
  | cons action rest ih =>
    unfold everFails
    match total first action with
    | ⟨.ended _, ended⟩ => rw [play_ended ended]
    | ⟨.world _, stepped⟩ => rw [play_cons stepped]; exact ih

/-! ## Lower bounds -/

/-- From world `n`, the next action and `spare n` more can neither win nor fail. -/
noncomputable def boundTest [Same W] (actions : Actions step) (worlds : Worlds W)
    (spare : Nat → Nat) : Nat → Nat → Bool :=
  stepTest actions worlds false fun n hint next =>
    Nat.rec true (fun fewer _ => Py.and (Nat.ble fewer (spare hint)) (worlds.isAt hint next)) (spare n)

theorem needs [Same W] {actions : Actions step} {worlds : Worlds W} (n : Nat)
    (passes : Passes (boundTest actions worlds spare) 0 edges)
    (all : Nat.beq edges (Nat.mul worlds.size actions.size) = true)
    (starts : worlds.isAt n first = true) (enough : Nat.ble least (spare n + 2) = true)
    (run : List A) (short : run.length < least) :
    everWon step first run = false ∧ everFails step first run = false := by
  obtain ⟨inside, rfl⟩ := worlds.of_isAt starts
  have short : run.length ≤ spare n + 1 := by have := Nat.le_of_ble_eq_true enough; omega
  clear enough starts ‹run.length < least›
  induction run generalizing n with
  | nil => exact ⟨rfl, rfl⟩
  | cons action rest ih =>
    unfold everWon everFails
    rcases Passes.steps passes all inside action with lost | ⟨_, ⟨⟩⟩ | ⟨next, hint, stepped, fine⟩
    · rw [play_ended lost]; exact ⟨rfl, rfl⟩
    · rw [play_cons stepped]
      cases left : spare n <;> rw [left] at fine short
      · cases List.eq_nil_of_length_eq_zero (l := rest) (by simpa using short); exact ⟨rfl, rfl⟩
      · simp only [Py.and_eq, Bool.and_eq_true, Nat.ble_eq] at fine
        obtain ⟨inside, rfl⟩ := worlds.of_isAt fine.2
        exact ih hint inside (by simp at short; omega)

/-- It takes an action to win. -/
theorem needs_one (few : least ≤ 1) : ∀ run : List A, run.length < least →
    everWon step first run = false ∧ everFails step first run = false
  | [], _ => ⟨rfl, rfl⟩
  | _ :: _, short => by simp at short; omega

end Extract.Search
