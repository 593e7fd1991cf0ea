import Extract.Search.Certificates

/-!
One step for all the clicks in a region of the screen.

`step` is rewritten so that it learns of a click only by asking questions, such as `x / 8` or
`x < left`. The kernel runs that on a click of the region about which it knows nothing else: the
worst one. Where all the region's columns, or rows, give the same answer, it goes on with that
answer. Where they do not, it is stuck, and nothing is proved.
-/

namespace Extract.Search
variable {W A V : Type} {step : W → A → Res (Next W)}

abbrev Coordinate := Between 0 63

/-- Answers questions about a click. `known` only lets the kernel recognise a question again. -/
structure Asker where
  x : {V : Type} → [Same V] → (Coordinate → V) → V
  y : {V : Type} → [Same V] → (Coordinate → V) → V
  known : {V : Type} → Int → (Int → V) → V

def Asker.plain (x y : Coordinate) : Asker :=
  ⟨fun question => question x, fun question => question y, fun n use => use n⟩

/-! ## Sets of coordinates, as the bits of a number -/

def coordinate (n : Nat) : Coordinate := ⟨Py.min (.ofNat n) 63, by simp; omega⟩

def Coordinate.index (c : Coordinate) : Nat := c.val.toNat

theorem Coordinate.index_lt (c : Coordinate) : c.index < 64 := by
  have := c.bounds; unfold index; omega

theorem coordinate_index (c : Coordinate) : coordinate c.index = c := by
  have := c.bounds
  exact Between.ext_iff.mpr (by simp [coordinate, Coordinate.index]; omega)

def hasBit (bits n : Nat) : Bool := Nat.beq (Nat.mod (Nat.shiftRight bits n) (nat_lit 2)) (nat_lit 1)

theorem hasBit_eq (bits n : Nat) : hasBit bits n = bits.testBit n := by
  rw [Bool.eq_iff_iff, Nat.testBit_eq_decide_div_mod_eq, ← Nat.shiftRight_eq_div_pow]
  exact ⟨fun h => decide_eq_true (Nat.eq_of_beq_eq_true h),
    fun h => Nat.beq_eq ▸ of_decide_eq_true h⟩

noncomputable def members (bits count : Nat) : List Nat :=
  Nat.rec [] (fun n rest => Bool.rec rest (n :: rest) (hasBit bits n)) count

theorem mem_members (has : hasBit bits n = true) : n < count → n ∈ members bits count := by
  induction count with
  | zero => nofun
  | succ last ih =>
    intro below
    show n ∈ Py.ite (hasBit bits last) (last :: members bits last) (members bits last)
    by_cases same : n = last
    · simp [← same, has]
    · have := ih (by omega); rw [Py.ite_eq]; split <;> simp [this]

noncomputable def allGive [Same V] (question : Coordinate → V) (given : V) : List Nat → Bool :=
  List.rec true fun n _ rest => Bool.rec false rest (same (question (coordinate n)) given)

theorem of_allGive [Same V] {question : Coordinate → V}
    (all : allGive question given listed = true) (mem : n ∈ listed) :
    question (coordinate n) = given := by
  induction listed with
  | nil => cases mem
  | cons first rest ih =>
    have both : Py.and (same (question (coordinate first)) given) (allGive question given rest) = true := all
    rw [Py.and_eq, Bool.and_eq_true] at both
    cases mem with
    | head => exact same_iff.mp both.1
    | tail _ later => exact ih both.2 later

/-- `question any`, without a look at `any` if all the coordinates in `bits` agree. -/
noncomputable def answer [Same V] (bits : Nat) (any : Coordinate) (question : Coordinate → V) : V :=
  forced bits fun bits => forced (Nat.log2 bits) fun last =>
    Bool.rec (question any) (question (coordinate last))
      (allGive question (question (coordinate last)) (members bits (nat_lit 64)))

theorem answer_eq [Same V] (has : hasBit bits any.index = true) (question : Coordinate → V) :
    answer bits any question = question any := by
  rw [answer, forced_eq, forced_eq]
  cases all : allGive question (question (coordinate bits.log2)) (members bits (nat_lit 64))
  · rfl
  · exact (coordinate_index any ▸ of_allGive all (mem_members has any.index_lt)).symm

noncomputable def known (n : Int) (use : Int → V) : V :=
  Int.rec (fun m => forced m fun m => use (.ofNat m)) (fun m => forced m fun m => use (.negSucc m)) n

/-! ## Regions -/

/-- Numbered regions. Each is the clicks in some columns and some rows. -/
structure Regions where
  size : Nat
  columns : Nat → Nat
  rows : Nat → Nat

namespace Regions

def Has (regions : Regions) (n : Nat) (x y : Coordinate) : Prop :=
  hasBit (regions.columns n) x.index = true ∧ hasBit (regions.rows n) y.index = true

noncomputable def asker (regions : Regions) (n : Nat) (x y : Coordinate) : Asker :=
  ⟨answer (regions.columns n) x, answer (regions.rows n) y, known⟩

theorem asker_eq {regions : Regions} (has : regions.Has n x y) : regions.asker n x y = .plain x y := by
  unfold asker Asker.plain
  congr
  · funext _ _ question; exact answer_eq has.1 question
  · funext _ _ question; exact answer_eq has.2 question
  · funext _ n use; cases n <;> rfl

/-- The rows in which one of the first `count` regions has column `x`. -/
noncomputable def rowsAt (regions : Regions) (x count : Nat) : Nat :=
  Nat.rec (nat_lit 0)
    (fun n rest => Bool.rec rest (Nat.lor (regions.rows n) rest) (hasBit (regions.columns n) x)) count

noncomputable def covers (regions : Regions) : Bool :=
  (List.range 64).all fun x => Nat.beq (regions.rowsAt x regions.size) (2 ^ 64 - 1)

theorem of_covers {regions : Regions} (all : regions.covers = true) (x y : Coordinate) :
    ∃ n, n < regions.size ∧ regions.Has n x y := by
  have full := Nat.eq_of_beq_eq_true (List.all_eq_true.mp all _ (List.mem_range.mpr x.index_lt))
  have has : (regions.rowsAt x.index regions.size).testBit y.index = true := by
    rw [full, Nat.testBit_two_pow_sub_one]; exact decide_eq_true y.index_lt
  generalize regions.size = count at has ⊢
  induction count with
  | zero => exact absurd (Nat.zero_testBit y.index ▸ has : false = true) nofun
  | succ n ih =>
    have has : (Py.ite (hasBit (regions.columns n) x.index)
      (regions.rows n ||| regions.rowsAt x.index n) (regions.rowsAt x.index n)).testBit y.index = true := has
    by_cases here : regions.Has n x y
    · exact ⟨n, by omega, here⟩
    · have ⟨m, below, found⟩ := ih (by
        simp only [Has, hasBit_eq, Py.ite_eq] at here has
        split at has <;> simp_all)
      exact ⟨m, by omega, found⟩

/-- A click of the region that is `bad`, if there is one. So if this one is not, none is. -/
noncomputable def worst (regions : Regions) (n : Nat) (bad : Coordinate → Coordinate → Prop) :
    Coordinate × Coordinate :=
  @Classical.epsilon _ ⟨coordinate 0, coordinate 0⟩ fun c => regions.Has n c.1 c.2 ∧ bad c.1 c.2

/-- `step` on a click, as a function of what it asks. -/
structure Asking (step : W → A → Res (Next W)) where
  others : List A
  click : Coordinate → Coordinate → A
  onto : ∀ action, action ∈ others ∨ ∃ x y, click x y = action
  run : Asker → W → Res (Next W)
  agrees : ∀ w x y, run (.plain x y) w = step w (click x y)

noncomputable def passes (regions : Regions) (asking : Asking step) (w : W) (n : Nat)
    (test : Res (Next W) → Bool) : Bool :=
  let c := regions.worst n fun x y => test (step w (asking.click x y)) = false
  test (asking.run (regions.asker n c.1 c.2) w)

theorem of_passes {regions : Regions} {asking : Asking step}
    (passed : regions.passes asking w n test = true) (has : regions.Has n x y) :
    test (step w (asking.click x y)) = true := by
  cases fails : test (step w (asking.click x y))
  · have ⟨inside, bad⟩ := Classical.epsilon_spec
      (p := fun c : Coordinate × Coordinate =>
        regions.Has n c.1 c.2 ∧ test (step w (asking.click c.1 c.2)) = false) ⟨(x, y), has, fails⟩
    simp only [passes, worst, asker_eq inside, asking.agrees] at passed
    exact bad.symm.trans passed
  · rfl

/-- The regions, and then the other actions. -/
noncomputable def actions (regions : Regions) (asking : Asking step) (all : regions.covers = true) :
    Actions step where
  size := Nat.add regions.size asking.others.length
  passes w position test :=
    Bool.rec (regions.passes asking w position test)
      (Option.rec false (fun action => test (step w action)) asking.others[Nat.sub position regions.size]?)
      (Nat.ble regions.size position)
  complete w action := by
    rcases asking.onto action with listed | ⟨x, y, rfl⟩
    · obtain ⟨n, inside, rfl⟩ := List.getElem_of_mem listed
      have : Nat.ble regions.size (regions.size + n) = true := by simp
      exact ⟨regions.size + n, by simpa, fun test => by simp [this, inside]⟩
    · obtain ⟨n, inside, has⟩ := of_covers all x y
      have : Nat.ble regions.size n = false := by rw [← Bool.not_eq_true]; simpa
      exact ⟨n, by simp; omega, fun test passed => of_passes (by simpa [this] using passed) has⟩

end Regions
end Extract.Search
