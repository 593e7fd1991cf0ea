import Extract.Claims.Time
import Extract.Search.Certificates

/-! Claims over time from a search: each of the numbered worlds has a rank, which is 0 at the goal. -/

namespace Extract.Claim
open Replay Search

variable {W A : Type} [Same W] {step : W → A → Res (Next W)} {goal premise : W → Res Bool}
  {target : Next W → Res Bool} {worlds : Worlds W} {rank : Nat → Nat} {first : W} {count size : Nat}

omit [Same W] in
theorem started {start : Res W} {property : W → Prop} (starts : start = .ok first)
    (holds : Everywhere (.ok first) step property) : Everywhere start step property := starts ▸ holds

/-- The hint gives one of the moves, and the number of the world of a lower rank to which it leads. -/
noncomputable def escapeTest (step : W → A → Res (Next W)) (target : Next W → Res Bool)
    (worlds : Worlds W) (rank : Nat → Nat) (moves : List A) (n hint : Nat) : Bool :=
  match target (.world (worlds.get n)), moves[hint % moves.length]? with
  | .ok true, _ => true
  | .ok false, some a => match step (worlds.get n) a with
    | .ok (.world next) => forced (hint / moves.length) fun m =>
      (rank m).blt (rank n) && worlds.isAt m next
    | .ok (.ended outcome) => same (target (.ended outcome)) (.ok true)
    | _ => false
  | _, _ => false

theorem Escapes.byRanks {moves : List A} {mayWin : Bool} (closed : Closed step first worlds mayWin)
    (passes : Passes (escapeTest step target worlds rank moves) 0 size)
    (all : Nat.beq size worlds.size = true) :
    Everywhere (.ok first) step (Escapes step target) := by
  refine Everywhere.mono ⟨first, rfl, closed.stays⟩ ?_
  rintro _ ⟨n, inside, rfl⟩
  induction n using (measure rank).wf.induction with | _ n ih
  obtain ⟨hint, passed⟩ := passes n (Nat.zero_le _) (Nat.eq_of_beq_eq_true all ▸ inside)
  unfold escapeTest at passed
  split at passed
  · exact .now ‹_›
  · split at passed
    · rw [forced_eq, Bool.and_eq_true, Nat.blt_eq] at passed
      obtain ⟨inside, rfl⟩ := worlds.of_isAt passed.2
      exact .later ‹_› ‹_› (ih _ passed.1 inside)
    · exact .ends ‹_› ‹_› (same_iff.mp passed)
    · cases passed
  · cases passed

/-- Every step from a rank between 1 and `count` leads to a lower one. -/
noncomputable def descentTest (actions : Actions step) (worlds : Worlds W) (rank : Nat → Nat)
    (count : Nat) : Nat → Nat → Bool :=
  stepTest actions worlds true fun n hint next =>
    worlds.isAt hint next && forced (rank n) fun own => own.beq 0 || count.blt own || (rank hint).blt own

noncomputable def waitTest (premise goal : W → Res Bool) (worlds : Worlds W) (rank : Nat → Nat)
    (count n _hint : Nat) : Bool :=
  same (goal (worlds.get n)) (.ok ((rank n).beq 0)) && match premise (worlds.get n) with
    | .ok asked => !asked || (rank n).ble count
    | _ => false

def Descends (step : W → A → Res (Next W)) (worlds : Worlds W) (rank : Nat → Nat) (count : Nat) : Prop :=
  ∀ n a, n < worlds.size → Gives (step (worlds.get n) a) (Lands (fun next => ∃ m, m < worlds.size ∧
    worlds.get m = next ∧ (rank n = 0 ∨ count < rank n ∨ rank m < rank n)) fun _ => True)

theorem Descends.checked {actions : Actions step}
    (passes : Passes (descentTest actions worlds rank count) 0 size)
    (all : Nat.beq size (Nat.mul worlds.size actions.size) = true) : Descends step worlds rank count := by
  intro n a inside
  rcases Passes.steps passes all inside a with ended | ⟨ended, _⟩ | ⟨next, m, stepped, fine⟩
  · exact ⟨_, ended, trivial⟩
  · exact ⟨_, ended, trivial⟩
  · rw [forced_eq, Bool.and_eq_true] at fine
    have ⟨inside, found⟩ := worlds.of_isAt fine.1
    exact ⟨_, stepped, m, inside, found, by simpa [or_assoc] using fine.2⟩

theorem LeadsTo.byRanks (descends : Descends step worlds rank count)
    (passes : Passes (waitTest premise goal worlds rank count) 0 size)
    (all : Nat.beq size worlds.size = true) {at' : Nat} (starts : worlds.isAt at' first = true) :
    LeadsTo (.ok first) step premise goal count := by
  have tested (n : Nat) (inside : n < worlds.size) :
      goal (worlds.get n) = .ok ((rank n).beq 0) ∧
        Gives (premise (worlds.get n)) fun asked => asked = true → rank n ≤ count := by
    obtain ⟨_, passed⟩ := passes n (Nat.zero_le _) (Nat.eq_of_beq_eq_true all ▸ inside)
    rw [waitTest, Bool.and_eq_true] at passed
    refine ⟨same_iff.mp passed.1, ?_⟩
    have passed := passed.2
    split at passed
    · exact ⟨_, ‹_›, fun asked => by simpa [asked] using passed⟩
    · cases passed
  have within (left : Nat) : ∀ n, n < worlds.size → rank n ≤ left → left ≤ count →
      Within step goal left (worlds.get n) := by
    induction left <;> intro n inside low short <;> have judged := (tested n inside).1
    · rwa [Nat.le_zero.mp low] at judged
    · rename_i left ih
      cases own : rank n <;> rw [own] at judged
      · exact .inl judged
      · refine .inr ⟨judged, fun a next stepped => ?_⟩
        obtain ⟨_, again, lands⟩ := descends n a inside
        cases stepped.symm.trans again
        obtain ⟨m, inside, rfl, _⟩ := lands
        exact ih m inside (by omega) (by omega)
  have everywhere : Everywhere (.ok first) step worlds.Has := by
    refine .byInduction ⟨_, rfl, at', worlds.of_isAt starts⟩ ?_
    rintro _ a ⟨n, inside, rfl⟩
    obtain ⟨_ | _, stepped, lands⟩ := descends n a inside
    · exact ⟨_, stepped, lands.imp fun _ found => ⟨found.1, found.2.1⟩⟩
    · exact ⟨_, stepped, trivial⟩
  refine everywhere.mono ?_
  rintro _ ⟨n, inside, rfl⟩
  obtain ⟨judged, _, found, low⟩ := tested n inside
  exact ⟨_, judged, _, found, fun asked => within count n inside (low asked) (Nat.le_refl _)⟩

end Extract.Claim
