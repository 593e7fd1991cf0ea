prelude
import Init.Data.Int.OfNat
import Extract.Drawing.Planes
import Extract.Py.Lists

/-!
One line of a set of cells, as a number. A loop along a line of the screen asks this in place of the
set. It is then the same term in every world that agrees on that line, and the kernel runs it once.
-/

namespace Extract.Screen
variable {α : Type}

structure Section where
  has : Int → Bool

/-- A `match` on this has the kernel work the section out first. With only one constructor, `simp`
would turn the `match` into a projection. -/
inductive Cut where
  | mk (line : Section)
  | never (impossible : Empty)

namespace Cut

/-- One more than a coordinate below 128, or zero. -/
private def inside (n : Int) : Nat :=
  Int.rec (fun n => Bool.rec (nat_lit 0) n.succ (n.ble (nat_lit 127))) (fun _ => nat_lit 0) n

private def isFar (x y : Int) : Bool := ((inside x).mul (inside y)).beq (nat_lit 0)

private def bits (cells : List α) (across along : α → Int) : Nat :=
  List.rec (nat_lit 0) (fun c _ rest => Bool.rec
    (rest.lor ((nat_lit 1).shiftLeft (((inside (along c)).mul (nat_lit 128)).add ((inside (across c)).sub (nat_lit 1)))))
    rest (isFar (across c) (along c))) cells

private def among (line : Nat) : Int → Bool :=
  Int.rec (fun n => ((line.shiftRight n).land (nat_lit 1)).beq (nat_lit 1)) fun _ => false

/-- The `across` of the cells whose `along` is `y`. -/
def of (cells : List α) (across along : α → Int) (y : Int) : Cut :=
  Bool.rec (Plane.force (((bits cells across along).shiftRight ((inside y).mul (nat_lit 128))).mod ((nat_lit 2).pow (nat_lit 128)))
      fun line => mk ⟨among line⟩)
    (mk ⟨fun x => Py.any cells fun c => Py.and (same (along c) y) (same (across c) x)⟩)
    (Py.any (Py.filter cells fun c => isFar (across c) (along c)) fun c => same (along c) y)

private theorem inside_eq (n : Int) : (inside n : Int) = if 0 ≤ n ∧ n < 128 then n + 1 else 0 := by
  cases n with
  | ofNat n => rw [show inside (.ofNat n) = Py.ite (n.ble 127) (n + 1) 0 from rfl]; simp; grind
  | negSucc n => rfl

private theorem bits_iff (cells : List α) (across along : α → Int) (i : Nat) : (bits cells across along).testBit i ↔
    ∃ c ∈ cells, isFar (across c) (along c) = false ∧ inside (along c) * 128 + (inside (across c) - 1) = i := by
  induction cells with
  | nil => simp [bits]
  | cons c cells ih =>
    rw [show bits (c :: cells) across along = Py.ite (isFar (across c) (along c)) (bits cells across along)
      (bits cells across along ||| 1 <<< (inside (along c) * 128 + (inside (across c) - 1))) from rfl]
    cases far : isFar (across c) (along c) <;> simp [ih, far, Nat.one_shiftLeft, Nat.testBit_two_pow, or_comm]

theorem of_eq (cells : List α) (across along : α → Int) (y : Int) :
    ∃ line, of cells across along y = mk line ∧ ∀ x, line.has x = true ↔ ∃ c ∈ cells, along c = y ∧ across c = x := by
  have near (x y : Int) : isFar x y = false ↔ inside x ≠ 0 ∧ inside y ≠ 0 := by
    rw [← Bool.not_eq_true, isFar, Nat.beq_eq]; exact Nat.mul_ne_zero_iff
  rw [of]
  cases far : Py.any (Py.filter cells fun c => isFar (across c) (along c)) fun c => same (along c) y
  case true => exact ⟨_, rfl, by simp⟩
  refine ⟨_, rfl, fun x => ?_⟩
  have far : ∀ c ∈ cells, along c = y → isFar (across c) (along c) = false := by simp at far; grind
  show among ((bits cells across along >>> (inside y * 128)) % 2 ^ 128) x = true ↔ _
  have bit (line n : Nat) : among line (.ofNat n) = line.testBit n := by
    show ((line >>> n) &&& 1).beq 1 = _
    rw [Bool.eq_iff_iff, Nat.beq_eq, Nat.testBit, Nat.and_comm 1, Nat.and_one_is_mod]; simp
  simp only [near] at far
  cases x with
  | negSucc n => exact ⟨nofun, fun ⟨c, h, on, at_⟩ => ((far c h on).1 (at_ ▸ rfl)).elim⟩
  | ofNat n =>
    rw [bit, Nat.testBit_mod_two_pow, Nat.testBit_shiftRight, Bool.and_eq_true, bits_iff, decide_eq_true_eq]
    have := inside_eq y
    constructor
    · rintro ⟨_, c, h, is, _⟩
      have := (near ..).mp is; have := inside_eq (along c); have := inside_eq (across c)
      exact ⟨c, h, by simp only [Int.ofNat_eq_natCast]; omega⟩
    · rintro ⟨c, h, rfl, at_⟩
      have is := far c h rfl; have := inside_eq (across c); rw [Int.ofNat_eq_natCast] at at_
      exact ⟨by omega, c, h, (near ..).mpr is, by omega⟩

end Extract.Screen.Cut
