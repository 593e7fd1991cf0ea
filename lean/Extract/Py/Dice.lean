prelude
import Extract.Py.Int

/-! The choices of one call of `start` or `step`, as the translation passes them along. -/

namespace Extract.Py

structure Dice where
  /-- The positions to take at the next choices. After them, the first option is taken. -/
  given : List Int
  /-- How many options the first choice had for which none was given; or 0. -/
  wanted : Int

namespace Dice

/-- One of the positions from 0 to `count - 1`. -/
def pick (dice : Dice) (count : Int) : Int :=
  match dice.given with
  | [] => 0
  | choice :: _ => choice % count

/-- The dice after `pick`. -/
def after (dice : Dice) (count : Int) : Dice :=
  match dice with
  | ⟨[], 0⟩ => ⟨[], count⟩
  | ⟨given, wanted⟩ => ⟨given.tail, wanted⟩

theorem pick_inside (dice : Dice) (count : Int) :
    0 ≤ dice.pick count ∧ dice.pick count < count ∨ count ≤ 0 := by
  unfold pick
  by_cases some : count ≤ 0
  · exact .inr some
  · split
    · omega
    · exact .inl ⟨Int.emod_nonneg _ (by omega), Int.emod_lt_of_pos _ (by omega)⟩

grind_pattern pick_inside => dice.pick count

end Dice

/-- What a call gives with these choices, and with the first option at any further one.

The choices are handed over one at a time, each as a position among the options that the call then
offers. So any list is one way to choose, and a search can tell when it has tried them all. -/
def chosen (call : Dice → Res (α × Dice)) (choices : List Int) (given : List Int := []) : Res α :=
  match choices, call ⟨given, 0⟩ with
  | [], .ok (value, _) => .ok value
  | [], .raised => .raised
  | [], .unknown => .unknown
  | choice :: rest, .ok (value, dice) =>
    if dice.wanted ≤ 0 then .ok value else chosen call rest (given ++ [choice % dice.wanted])
  | choice :: rest, _ => chosen call rest (given ++ [choice])

/-- What holds whatever the dice are, holds for all choices. -/
theorem chosen_cases {call : Dice → Res (α × Dice)} (P : Res α → Prop)
    (any : ∀ dice, P (Py.bind (call dice) fun result => .ok result.1)) (choices given : List Int) :
    P (chosen call choices given) := by
  fun_induction chosen call choices given <;> first
    | assumption
    | (have := any ⟨‹List Int›, 0⟩; simp_all [Py.bind]; done)
    | (rename_i given _ _ _ _ _ _; have := any ⟨given, 0⟩; simp_all [Py.bind]; done)

end Extract.Py
