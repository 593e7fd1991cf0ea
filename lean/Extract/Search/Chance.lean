import Extract.Py.Dice
import Extract.Search.Certificates

/-! Certificates for a model with chance: the kernel goes through every way in which a call chooses. -/

namespace Extract.Search
open Replay Py
variable {W A B α : Type}

/-- The results below each of the first `count` options, joined. -/
noncomputable def below (results : Nat → Option (List α)) (count : Nat) : Option (List α) :=
  Nat.rec (some []) (fun last earlier => earlier.bind fun found => (results last).map (found ++ ·)) count

theorem of_below {results : Nat → Option (List α)} (h : below results count = some all)
    (inside : n < count) : ∃ some', results n = some some' ∧ ∀ x ∈ some', x ∈ all := by
  induction count generalizing all with
  | zero => omega
  | succ last ih =>
    obtain ⟨found, earlier, joined⟩ := Option.bind_eq_some_iff.mp h
    obtain ⟨more, latest, rfl⟩ := Option.map_eq_some_iff.mp joined
    by_cases isLast : n = last
    · exact ⟨more, isLast ▸ latest, by simp +contextual⟩
    · obtain ⟨own, gives, among⟩ := ih earlier (by omega)
      exact ⟨own, gives, fun x member => List.mem_append_left _ (among x member)⟩

/-- All that the call can give, in the order of its choices; `none` if it can fail. -/
noncomputable def results [Same α] (call : Dice → Res (α × Dice)) (depth : Nat) :
    List Int → Option (List α) :=
  Nat.rec (fun _ => none) (fun _ deeper given =>
    match call ⟨given, 0⟩ with
    | .ok (value, dice) =>
      if dice.wanted ≤ 0 then some [value] else
      (below (fun n => deeper (given ++ [.ofNat n])) dice.wanted.toNat).filter
        fun all => all.head?.any (same · value)
    | _ => none) depth

theorem of_results [Same α] {call : Dice → Res (α × Dice)} (h : results call depth given = some all)
    (choices : List Int) : ∃ value ∈ all, chosen call choices given = .ok value := by
  induction depth generalizing given all choices with
  | zero => cases h
  | succ depth ih =>
    unfold chosen
    simp only [results] at h
    split at h <;> try cases h
    rename_i value dice called
    rw [called]
    split at h
    · cases h; cases choices <;> simp [*]
    · rename_i wants
      obtain ⟨joined, first⟩ := Option.filter_eq_some_iff.mp h
      cases choices with
      | nil =>
        obtain ⟨head, isHead, alike⟩ := (Option.any_eq_true _ _).mp first
        exact ⟨head, List.mem_of_head? isHead, by simp [same_iff.mp alike]⟩
      | cons choice rest =>
        have low := Int.emod_nonneg choice (b := dice.wanted) (by omega)
        have high := Int.emod_lt_of_pos choice (b := dice.wanted) (by omega)
        obtain ⟨own, gives, among⟩ := of_below joined (n := (choice % dice.wanted).toNat) (by omega)
        rw [Int.ofNat_eq_natCast, Int.toNat_of_nonneg low] at gives
        obtain ⟨found, member, is⟩ := ih gives rest
        exact ⟨found, among _ member, by simpa [wants] using is⟩

/-- As many choices as Python allows one call. -/
def deepest : Nat := 10001

/-- Every way to choose passes the test. -/
noncomputable def always [Same α] (call : Dice → Res (α × Dice)) (test : α → Bool) : Bool :=
  (results call deepest []).any (·.all test)

theorem of_always [Same α] {call : Dice → Res (α × Dice)} (h : always call test = true)
    (choices : List Int) : ∃ value, chosen call choices = .ok value ∧ test value = true := by
  obtain ⟨all, found, pass⟩ := (Option.any_eq_true _ _).mp h
  obtain ⟨value, member, is⟩ := of_results found choices
  exact ⟨value, is, List.all_eq_true.mp pass value member⟩

/-- Each listed action has `width` positions, one for each of its results. `around` says what the
searched game makes of the model's own step, as where it bans some actions. -/
noncomputable def withChance [Same W] {step : W → A × List Int → Res (Next W)} (listing : Listing B)
    (action : B → A) (call : W → A → Dice → Res (Next W × Dice))
    (around : W → A → Res (Next W) → Res (Next W))
    (alike : ∀ w other, ∃ b, (call w (action b), around w (action b)) = (call w other, around w other))
    (width : Nat) (some' : 0 < width)
    (is : ∀ w move, step w move = around w move.1 (chosen (call w move.1) move.2)) :
    Actions step where
  size := Nat.mul listing.size width
  passes w position test :=
    forced (Nat.div position width) fun at' => forced (Nat.mod position width) fun n =>
      (results (call w (action (listing.get at'))) deepest []).any fun all =>
        Nat.ble all.length width && all[n]?.all fun result =>
          test (around w (action (listing.get at')) (.ok result))
  complete w move := by
    obtain ⟨b, both⟩ := alike w move.1
    obtain ⟨calls, arounds⟩ := Prod.mk.inj both
    obtain ⟨at', listed, rfl⟩ := listing.complete b
    by_cases fits : ∃ all, results (call w move.1) deepest [] = some all ∧ all.length ≤ width
    · obtain ⟨all, found, short⟩ := fits
      obtain ⟨value, member, gives⟩ := of_results found move.2
      obtain ⟨n, inside, rfl⟩ := List.getElem_of_mem member
      have inWidth : n < width := by omega
      refine ⟨at' * width + n, Listing.joined listed inWidth, fun test passed => ?_⟩
      simp only [forced_eq, (Listing.split at' inWidth).1, (Listing.split at' inWidth).2, calls,
        arounds, found] at passed
      rw [is, gives]
      simp_all
    · refine ⟨at' * width + 0, Listing.joined listed some', fun test passed => ?_⟩
      simp only [forced_eq, (Listing.split at' some').1, calls] at passed
      obtain ⟨all, found, short⟩ := (Option.any_eq_true _ _).mp passed
      exact absurd ⟨all, found, Nat.le_of_ble_eq_true (Bool.and_eq_true .. ▸ short).1⟩ fits

/-! ## Several first worlds -/

/-- It is one of the first `count` worlds, and its number passes the test. -/
noncomputable def Worlds.among [Same W] (worlds : Worlds W) (count : Nat) (test : Nat → Bool) (w : W) :
    Bool :=
  (List.range count).any fun n => worlds.isAt n w && test n

/-- What follows for each of some numbered worlds, follows for whatever `start` chooses. -/
theorem from_each_start [Same W] {call : Dice → Res (W × Dice)} {worlds : Worlds W} {P : W → Prop}
    (count : Nat) (test : Nat → Bool)
    (follows : ∀ n first, worlds.isAt n first = true → test n = true → P first)
    (all : always call (worlds.among count test) = true) (choices : List Int) :
    ∃ first, chosen call choices = .ok first ∧ P first := by
  obtain ⟨first, started, listed⟩ := of_always all choices
  obtain ⟨n, _, passes⟩ := List.any_eq_true.mp listed
  rw [Bool.and_eq_true] at passes
  exact ⟨first, started, follows n first passes.1 passes.2⟩

theorem starts [Same W] {call : Dice → Res (W × Dice)} (all : always call (fun _ => true) = true)
    (choices : List Int) : ∃ first, chosen call choices = .ok first ∧ True :=
  (of_always all choices).imp fun _ holds => ⟨holds.1, trivial⟩

theorem each_start {start : List Int → Res W} {P Q : W → Prop}
    (h : ∀ choices, ∃ first, start choices = .ok first ∧ P first) (then' : ∀ first, P first → Q first)
    (choices : List Int) : ∃ first, start choices = .ok first ∧ Q first :=
  (h choices).imp fun first holds => ⟨holds.1, then' first holds.2⟩

theorem both_starts {start : List Int → Res W} {P Q : W → Prop}
    (one : ∀ choices, ∃ first, start choices = .ok first ∧ P first)
    (other : ∀ choices, ∃ first, start choices = .ok first ∧ Q first) (choices : List Int) :
    ∃ first, start choices = .ok first ∧ P first ∧ Q first := by
  obtain ⟨first, started, p⟩ := one choices
  obtain ⟨_, again, q⟩ := other choices
  cases started.symm.trans again
  exact ⟨first, started, p, q⟩

end Extract.Search
