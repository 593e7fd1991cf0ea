prelude
import Extract.Py.Same

/-! Python's unbounded integers. -/

namespace Extract.Py

/-- `m - n`, which may be negative. -/
def difference (m n : Nat) : Int :=
  Bool.rec (.negSucc (Nat.sub n (Nat.succ m))) (.ofNat (Nat.sub m n)) (Nat.ble n m)

def add (a b : Int) : Int :=
  Int.rec
    (fun m => Int.rec (fun n => .ofNat (Nat.add m n)) (fun n => difference m (Nat.succ n)) b)
    (fun m => Int.rec (fun n => difference n (Nat.succ m))
      (fun n => .negSucc (Nat.succ (Nat.add m n))) b) a

def sub (a b : Int) : Int :=
  Int.rec
    (fun m => Int.rec (difference m) (fun n => .ofNat (Nat.add m (Nat.succ n))) b)
    (fun m => Int.rec (fun n => .negSucc (Nat.add m n)) (fun n => difference n m) b) a

def neg (a : Int) : Int := Int.rec (difference (nat_lit 0)) (fun m => .ofNat (Nat.succ m)) a

def mul (a b : Int) : Int :=
  Int.rec
    (fun m => Int.rec (fun n => .ofNat (Nat.mul m n))
      (fun n => difference (nat_lit 0) (Nat.mul m (Nat.succ n))) b)
    (fun m => Int.rec (fun n => difference (nat_lit 0) (Nat.mul (Nat.succ m) n))
      (fun n => .ofNat (Nat.mul (Nat.succ m) (Nat.succ n))) b) a

/-- Lean's `/`, which is Python's `//` for a positive divisor. -/
def div (a b : Int) : Int :=
  Int.rec (fun m => Int.rec (fun n => .ofNat (Nat.div m n)) (fun _ => a / b) b) (fun _ => a / b) a

/-- Lean's `%`, which is Python's for a positive divisor. -/
def mod (a b : Int) : Int :=
  Int.rec (fun m => Int.rec (fun n => .ofNat (Nat.mod m n)) (fun _ => a % b) b) (fun _ => a % b) a

def le (a b : Int) : Bool :=
  Int.rec (fun m => Int.rec (Nat.ble m) (fun _ => false) b)
    (fun m => Int.rec (fun _ => true) (fun n => Nat.ble n m) b) a

def lt (a b : Int) : Bool :=
  Int.rec (fun m => Int.rec (Nat.ble (Nat.succ m)) (fun _ => false) b)
    (fun m => Int.rec (fun _ => true) (fun n => Nat.ble (Nat.succ n) m) b) a

def min (a b : Int) : Int := Bool.rec b a (le a b)
def max (a b : Int) : Int := Bool.rec a b (le a b)
def abs (a : Int) : Int := Int.rec .ofNat (fun m => .ofNat (Nat.succ m)) a
def toNat (a : Int) : Nat := Int.rec (fun m => m) (fun _ => nat_lit 0) a
def ofBool (b : Bool) : Int := Bool.rec (.ofNat (nat_lit 0)) (.ofNat (nat_lit 1)) b

theorem difference_eq (m n : Nat) : difference m n = (m : Int) - n := by
  unfold difference
  cases h : Nat.ble n m
  · have : ¬ n ≤ m := Nat.not_le_of_not_ble_eq_true (by simp [h])
    show Int.negSucc (n - (m + 1)) = _
    omega
  · have := Nat.le_of_ble_eq_true h
    show ((m - n : Nat) : Int) = _
    omega

@[simp] theorem add_eq (a b : Int) : add a b = a + b := by
  cases a <;> cases b <;> simp only [add, difference_eq, Int.ofNat_eq_natCast, Nat.add_eq] <;> omega

@[simp] theorem sub_eq (a b : Int) : sub a b = a - b := by
  cases a <;> cases b <;> simp only [sub, difference_eq, Int.ofNat_eq_natCast, Nat.add_eq] <;> omega

@[simp] theorem neg_eq (a : Int) : neg a = -a := by
  cases a <;> simp only [neg, difference_eq, Int.ofNat_eq_natCast] <;> omega

@[simp] theorem mul_eq (a b : Int) : mul a b = a * b := by
  cases a <;> cases b <;> simp [mul, difference_eq, Int.negSucc_eq] <;> grind

@[simp] theorem div_eq (a b : Int) : div a b = a / b := by cases a <;> cases b <;> rfl
@[simp] theorem mod_eq (a b : Int) : mod a b = a % b := by cases a <;> cases b <;> rfl

@[simp] theorem le_eq (a b : Int) : le a b = decide (a ≤ b) := by
  rw [Bool.eq_iff_iff]
  cases a <;> cases b <;> simp [le] <;> omega

@[simp] theorem lt_eq (a b : Int) : lt a b = decide (a < b) := by
  rw [Bool.eq_iff_iff]
  cases a <;> cases b <;> simp [lt] <;> omega

@[simp] theorem min_eq (a b : Int) : min a b = Min.min a b := by
  show ite (le a b) a b = _
  simp [Int.min_def]

@[simp] theorem max_eq (a b : Int) : max a b = Max.max a b := by
  show ite (le a b) b a = _
  simp [Int.max_def]

@[simp] theorem abs_eq (a : Int) : abs a = (a.natAbs : Int) := by cases a <;> rfl
@[simp] theorem toNat_eq (a : Int) : toNat a = a.toNat := by cases a <;> rfl
@[simp] theorem ofBool_eq (b : Bool) : ofBool b = if b = true then 1 else 0 := by cases b <;> rfl

@[simp] def floorDiv (a b : Int) : Res Int :=
  ite (lt 0 b) (.ok (div a b)) (ite (same b 0) .raised (.ok (a.fdiv b)))

@[simp] def floorMod (a b : Int) : Res Int :=
  ite (lt 0 b) (.ok (mod a b)) (ite (same b 0) .raised (.ok (a.fmod b)))

/-- `a ** b` for `0 ≤ b`. -/
@[simp] def power (a b : Int) : Int := a ^ toNat b

/-- A negative exponent gives a float, from the platform's `pow`. -/
@[simp] def checkedPower (a b : Int) : Res Int :=
  ite (le 0 b) (.ok (power a b)) (ite (same a 0) .raised .unknown)

def powerMod (a b m : Int) : Res Int :=
  ite (same m 0) .raised (ite (le 0 b) (floorMod (power a b) m) .unknown)

/-- The bits of `m` that `n` lacks. -/
def without (m n : Nat) : Nat := Nat.xor m (Nat.land m n)

def bitNot (a : Int) : Int := Int.rec .negSucc .ofNat a

def bitAnd (a b : Int) : Int :=
  Int.rec (fun m => Int.rec (fun n => .ofNat (Nat.land m n)) (fun n => .ofNat (without m n)) b)
    (fun m => Int.rec (fun n => .ofNat (without n m)) (fun n => .negSucc (Nat.lor m n)) b) a

def bitOr (a b : Int) : Int :=
  Int.rec (fun m => Int.rec (fun n => .ofNat (Nat.lor m n)) (fun n => .negSucc (without n m)) b)
    (fun m => Int.rec (fun n => .negSucc (without m n)) (fun n => .negSucc (Nat.land m n)) b) a

def bitXor (a b : Int) : Int :=
  Int.rec (fun m => Int.rec (fun n => .ofNat (Nat.xor m n)) (fun n => .negSucc (Nat.xor m n)) b)
    (fun m => Int.rec (fun n => .negSucc (Nat.xor m n)) (fun n => .ofNat (Nat.xor m n)) b) a

/-- `a << b` for `0 ≤ b`. -/
def shiftLeft (a b : Int) : Int := mul a (.ofNat (Nat.pow (nat_lit 2) (toNat b)))

/-- `a >> b` for `0 ≤ b`. -/
def shiftRight (a b : Int) : Int :=
  Int.rec (fun m => .ofNat (Nat.shiftRight m (toNat b)))
    (fun m => .negSucc (Nat.shiftRight m (toNat b))) a

def bitLength (a : Int) : Int := ite (same a 0) 0 (.ofNat (a.natAbs.log2 + 1))

def bitCount (a : Int) : Int :=
  .ofNat (Nat.rec 0 (fun i total => total + (a.natAbs >>> i) % 2) (bitLength a).toNat)

@[simp] def isColour (n : Int) : Bool := and (le 0 n) (le n 15)

def gcd (a b : Int) : Int := .ofNat (Nat.gcd a.natAbs b.natAbs)
def lcm (a b : Int) : Int := div (abs (mul a b)) (gcd a b)

def factorial (a : Int) : Res Int :=
  ite (lt a 0) .raised (.ok (.ofNat (Nat.rec 1 (fun n product => (n + 1) * product) a.toNat)))

def comb (n k : Int) : Res Int :=
  ite (or (lt n 0) (lt k 0)) .raised <| ite (lt n k) (.ok 0) <|
    .ok (.ofNat (Nat.rec 1 (fun i ways => ways * (n.toNat - i) / (i + 1)) k.toNat))

/-- The integer square root, found bit by bit from the top. -/
def isqrt (a : Int) : Res Int :=
  ite (lt a 0) .raised <| .ok <| .ofNat <|
    Nat.rec (motive := fun _ => Nat → Nat) (fun root => root)
      (fun bit lower root =>
        let more := root + 2 ^ bit
        lower (ite (Nat.ble (more * more) a.toNat) more root))
      (a.toNat.log2 / 2 + 1) 0

end Py

/-- An integer from `low` to `high`, both included. -/
structure Between (low high : Int) where
  val : Int
  inside : Py.and (Py.le low val) (Py.le val high) = true

namespace Between
variable {low high : Int}

theorem bounds (n : Between low high) : low ≤ n.val ∧ n.val ≤ high := by
  simpa using n.inside

theorem ext_iff {a b : Between low high} : a = b ↔ a.val = b.val := by
  cases a; cases b; simp only [mk.injEq]

/-- Python does not enforce the range, so a number outside it has no Lean form. -/
def check (low high n : Int) : Res (Between low high) :=
  if h : Py.and (Py.le low n) (Py.le n high) = true then .ok ⟨n, h⟩ else .unknown

instance : Same (Between low high) := ⟨fun a b => same a.val b.val, same_iff.trans ext_iff.symm⟩
instance : Ordered (Between low high) := ⟨fun a b => cmp a.val b.val⟩
instance : Repr (Between low high) := ⟨fun n => reprPrec n.val⟩

end Extract.Between
