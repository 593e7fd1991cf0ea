import Extract.Arrays.Lanes

/-! A big number as its digits of `L` bits, and what the operations on the whole do to each digit. -/

namespace Extract.Np.Lanes
variable {L a b c i n : Nat}

-- In brackets, so that `simp` records the step. The kernel would be slow to find it again.
@[simp] theorem force_eq {α : Type} (n : Nat) (k : Nat → α) : Plane.force n k = k n := (rfl)
theorem div_eq (a b : Nat) : Nat.div a b = a / b := rfl
theorem mod_eq (a b : Nat) : Nat.mod a b = a % b := rfl
theorem ones_eq (n : Nat) : ones n = 2 ^ n - 1 := congrArg (· - 1) (Nat.one_shiftLeft n)
theorem rec_eq {α : Type} (c : Bool) (no yes : α) : (Bool.rec no yes c : α) = if c = true then yes else no := by
  cases c <;> rfl

open Lean.Parser.Tactic in
/-- Opens definitions of the runtime, and spells their arithmetic in the usual way. -/
macro "spell " "[" names:simpLemma,* "]" place:(location)? : tactic =>
  `(tactic| simp only [$names,*, force_eq, div_eq, mod_eq, rec_eq, Nat.add_eq, Nat.sub_eq, Nat.mul_eq, Nat.land_eq,
    Nat.lor_eq, Nat.xor_eq, Nat.shiftLeft_eq', Nat.shiftRight_eq', Nat.one_shiftLeft, Nat.succ_eq_add_one, Nat.beq_eq,
    Nat.ble_eq, Py.ite_eq, Py.and_eq, Py.or_eq, Py.not_eq, Py.bind_ok, Bool.and_eq_true, Bool.or_eq_true,
    Bool.not_eq_true', ← Bool.not_eq_true, same_iff, Int.ofNat_eq_natCast, if_true, if_false] $[$place]?)

def get (L bits i : Nat) : Nat := bits >>> (i * L) % 2 ^ L

theorem get_lt (L a i : Nat) : get L a i < 2 ^ L := Nat.mod_lt _ (Nat.two_pow_pos L)

theorem testBit_get (L a i j : Nat) : (get L a i).testBit j = (decide (j < L) && a.testBit (i * L + j)) := by
  simp [get]

theorem get_ext (pos : 0 < L) (h : ∀ i, get L a i = get L b i) : a = b :=
  Nat.eq_of_testBit_eq fun j => by
    simpa [testBit_get, Nat.mod_lt _ pos, Nat.div_add_mod'] using congrArg (·.testBit (j % L)) (h (j / L))

@[simp] theorem get_zero : get L 0 i = 0 := by simp [get]
theorem get_and : get L (a &&& b) i = get L a i &&& get L b i := by
  simp only [get, Nat.shiftRight_and_distrib, Nat.and_mod_two_pow]
theorem get_or : get L (a ||| b) i = get L a i ||| get L b i := by
  simp only [get, Nat.shiftRight_or_distrib, Nat.or_mod_two_pow]
theorem get_xor : get L (a ^^^ b) i = get L a i ^^^ get L b i := by
  simp only [get, Nat.shiftRight_xor_distrib, Nat.xor_mod_two_pow]

theorem get_eq (L a i : Nat) : a >>> (i * L) &&& ones L = get L a i := by
  rw [ones_eq, Nat.and_two_pow_sub_one_eq_mod, get]

theorem get_shiftRight (k : Nat) : get L (a >>> (k * L)) i = get L a (k + i) := by
  rw [get, get, ← Nat.shiftRight_add, Nat.add_mul]

theorem get_first : get L a 0 = a % 2 ^ L := by simp [get]

theorem get_succ : get L a (i + 1) = get L (a / 2 ^ L) i := by
  rw [Nat.add_comm, ← get_shiftRight, Nat.one_mul, Nat.shiftRight_eq_div_pow]

theorem place_lt {j k : Nat} (inside : j < L) : i * L + j < k * L ↔ i < k :=
  ⟨fun h => Nat.lt_of_mul_lt_mul_right (Nat.lt_of_le_of_lt (Nat.le_add_right ..) h),
    fun h => by have := Nat.mul_le_mul_right L h; rw [Nat.succ_mul] at this; omega⟩

theorem get_shiftLeft (k : Nat) : get L (a <<< (k * L)) i = if i < k then 0 else get L a (i - k) := by
  refine Nat.eq_of_testBit_eq fun j => ?_
  by_cases inside : j < L
  · have := @place_lt L i j k inside
    split
    · simp [testBit_get]; omega
    · have := Nat.mul_le_mul_right L (Nat.le_of_not_lt ‹_›)
      simp [testBit_get, Nat.sub_mul, Nat.sub_add_comm this, Nat.le_add_right_of_le this]
  · split <;> simp [testBit_get, inside]

theorem get_ones (n : Nat) : get L (ones (n * L)) i = if i < n then 2 ^ L - 1 else 0 := by
  refine Nat.eq_of_testBit_eq fun j => ?_
  by_cases inside : j < L <;> split <;> simp [testBit_get, ones_eq, place_lt, *]

theorem get_beyond (h : a < 2 ^ (n * L)) (far : n ≤ i) : get L a i = 0 := by
  rw [get, Nat.shiftRight_eq_zero _ _
    (Nat.lt_of_lt_of_le h (Nat.pow_le_pow_right (by decide) (Nat.mul_le_mul_right L far)))]
  rfl

theorem get_small (h : a < 2 ^ L) : get L a i = if i = 0 then a else 0 := by
  split
  · rw [‹i = 0›, get_first, Nat.mod_eq_of_lt h]
  · exact get_beyond (n := 1) (by simpa) (by lia)

theorem lt_of_get (pos : 0 < L) (h : ∀ i, n ≤ i → get L a i = 0) : a < 2 ^ (n * L) := by
  have : a >>> (n * L) = 0 := get_ext pos fun i => by rw [get_shiftRight, h _ (by omega), get_zero]
  rwa [Nat.shiftRight_eq_div_pow, Nat.div_eq_zero_iff_lt (Nat.two_pow_pos _)] at this

theorem get_far (pos : 0 < L) (far : a ≤ i) : get L a i = 0 :=
  get_beyond (Nat.lt_of_le_of_lt (Nat.le_mul_of_pos_right a pos) Nat.lt_two_pow_self) far

/-- A row is a long digit. -/
theorem get_get (S y x : Nat) : get L (get (S * L) a y) x = if x < S then get L a (y * S + x) else 0 := by
  rw [← get_eq (S * L), get_and, get_ones, ← Nat.mul_assoc, get_shiftRight]
  split
  · exact Nat.and_two_pow_sub_one_of_lt_two_pow (get_lt ..)
  · exact Nat.and_zero _

theorem get_pair : get (2 * L) a i = get L a (2 * i) + 2 ^ L * get L a (2 * i + 1) := by
  rw [get, get, get, Nat.two_mul L, Nat.pow_add, Nat.mod_mul, ← Nat.shiftRight_eq_div_pow, ← Nat.shiftRight_add]
  congr 3 <;> grind

theorem exists_digits (n : Nat) (f : Nat → Nat) (small : ∀ i, f i < 2 ^ L) (ends : ∀ i, n ≤ i → f i = 0) :
    ∃ z, ∀ i, get L z i = f i := by
  induction n generalizing f with
  | zero => exact ⟨0, fun i => by simp [ends]⟩
  | succ n ih =>
    obtain ⟨z, later⟩ := ih (fun i => f (i + 1)) (fun _ => small _) fun i h => ends _ (by omega)
    refine ⟨f 0 ||| z <<< (1 * L), fun i => ?_⟩
    rw [get_or, get_small (small 0), get_shiftLeft, later]
    cases i <;> simp

theorem get_mul_add (h : ∀ i, get L a i * c + get L b i < 2 ^ L) (i : Nat) :
    get L (a * c + b) i = get L a i * c + get L b i := by
  have parts (a b B : Nat) : a * c + b = a % B * c + b % B + B * (a / B * c + b / B) := by
    conv => lhs; rw [← Nat.mod_add_div a B, ← Nat.mod_add_div b B]
    simp only [Nat.add_mul, Nat.mul_add, Nat.mul_assoc]; omega
  induction i generalizing a b <;> have low := h 0 <;> simp only [get_first] at low
  · simp only [get_first]; rw [parts a b (2 ^ L), Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt low]
  · rename_i i ih
    simp only [get_succ]
    rw [parts a b (2 ^ L), Nat.add_mul_div_left _ _ (Nat.two_pow_pos L), Nat.div_eq_of_lt low, Nat.zero_add]
    exact ih fun i => by simpa only [get_succ] using h (i + 1)

theorem get_add (h : ∀ i, get L a i + get L b i < 2 ^ L) (i : Nat) : get L (a + b) i = get L a i + get L b i := by
  simpa using get_mul_add (c := 1) (by simpa using h) i

theorem get_mul (h : ∀ i, get L a i * c < 2 ^ L) (i : Nat) : get L (a * c) i = get L a i * c := by
  simpa using get_mul_add (b := 0) (by simpa using h) i

theorem get_sub (pos : 0 < L) (h : ∀ i, get L b i ≤ get L a i) (i : Nat) :
    get L (a - b) i = get L a i - get L b i := by
  obtain ⟨z, digits⟩ := exists_digits (L := L) a (fun i => get L a i - get L b i)
    (fun i => Nat.sub_lt_of_lt (get_lt ..)) fun i far => by simp [get_far pos far]
  have each (i) : get L z i + get L b i = get L a i := by rw [digits, Nat.sub_add_cancel (h i)]
  rw [← digits, ← get_ext pos fun i => (get_add (fun i => each i ▸ get_lt ..) i).trans (each i), Nat.add_sub_cancel]

theorem get_div_ones {p : Nat → Prop} [DecidablePred p] (pos : 0 < L)
    (h : ∀ i, get L a i = if p i then 2 ^ L - 1 else 0) (i : Nat) : get L (a / ones L) i = if p i then 1 else 0 := by
  have := Nat.one_lt_two_pow (Nat.ne_of_gt pos)
  obtain ⟨z, digits⟩ := exists_digits (L := L) a (fun i => if p i then 1 else 0) (fun i => by split <;> omega)
    fun i far => by have := h i; rw [get_far pos far] at this; split at this <;> simp [*]; omega
  have each (i) : get L z i * (2 ^ L - 1) = get L a i := by rw [digits, h]; split <;> simp
  rw [← digits, ← get_ext pos fun i => (get_mul (fun i => each i ▸ get_lt ..) i).trans (each i), ones_eq,
    Nat.mul_div_cancel _ (by omega)]

theorem get_repeated (pos : 0 < L) (small : c < 2 ^ L) : get L (repeated c L n) i = if i < n then c else 0 := by
  have unit := get_div_ones pos fun i => @get_ones L i n
  spell [repeated]
  rw [Nat.mul_comm c, Nat.mul_comm L, get_mul fun i => by rw [unit]; split <;> omega, unit]
  split <;> simp

theorem get_union {f : Nat → Nat} {p : Prop} [Decidable p] (only : Nat)
    (h : ∀ k < n, get L (f k) i = if k = only ∧ p then c else 0) :
    get L (union n f) i = if only < n ∧ p then c else 0 := by
  induction n with
  | zero => exact get_zero
  | succ n ih =>
    rw [show union (n + 1) f = f n ||| union n f from rfl, get_or, ih fun k _ => h k (by omega), h n (by omega)]
    by_cases p <;> by_cases n = only <;> simp [*]
    simp only [show only < n + 1 ↔ only < n by omega]

/-! ## Changing the width of all digits -/

/-- Two small numbers in each digit, `s` bits apart, come apart under a mask and go together again. -/
theorem exists_halves {N : Nat} (pos : 0 < L) (narrow : N ≤ L) (low high : Nat → Nat)
    (small : ∀ j, low j < 2 ^ N ∧ high j < 2 ^ N) (ends : ∀ j, n ≤ j → low j = 0 ∧ high j = 0) :
    ∃ A B, ∀ s, N ≤ s → s ≤ L → (∀ j, get (2 * L) (A ||| B <<< s) j = low j + 2 ^ s * high j) ∧
      (A ||| B <<< s) &&& repeated (ones N) (2 * L) n = A ∧ (A ||| B <<< s) ^^^ A = B <<< s := by
  have up {x s t : Nat} (h : x < 2 ^ s) (le : s ≤ t) : x < 2 ^ t :=
    Nat.lt_of_lt_of_le h (Nat.pow_le_pow_right (by decide) le)
  obtain ⟨A, lows⟩ := exists_digits (L := 2 * L) n low (fun j => up (small j).1 (by omega)) (ends · · |>.1)
  obtain ⟨B, highs⟩ := exists_digits (L := 2 * L) n high (fun j => up (small j).2 (by omega)) (ends · · |>.2)
  refine ⟨A, B, fun s _ _ => ?_⟩
  have moved (j) : get (2 * L) (B <<< s) j = high j <<< s := by
    rw [Nat.shiftLeft_eq, Nat.shiftLeft_eq, get_mul, highs]
    exact fun i => highs i ▸ up (s := N + s)
      (Nat.pow_add .. ▸ Nat.mul_lt_mul_of_pos_right (small i).2 (Nat.two_pow_pos s)) (by omega)
  have clear (j k) (h : N ≤ k) : (low j).testBit k = false := Nat.testBit_lt_two_pow (up (small j).1 h)
  refine ⟨fun j => ?_, get_ext (L := 2 * L) (by omega) fun j => ?_, get_ext (L := 2 * L) (by omega) fun j => ?_⟩
  · rw [get_or, lows, moved, Nat.or_comm, ← Nat.shiftLeft_add_eq_or_of_lt (up (small j).1 ‹_›), Nat.shiftLeft_eq]
    ac_rfl
  · rw [get_and, get_or, lows, moved, ones_eq,
      get_repeated (by omega) (up (s := N) (Nat.sub_one_lt (Nat.ne_of_gt (Nat.two_pow_pos N))) (by omega))]
    split
    · refine Nat.eq_of_testBit_eq fun k => ?_
      by_cases h : k < N
      · simp [h, show ¬s ≤ k by omega]
      · simp [h, clear j k (by omega)]
    · simp [ends j (by omega)]
  · rw [get_xor, get_or, lows, moved]
    refine Nat.eq_of_testBit_eq fun k => ?_
    by_cases h : s ≤ k
    · simp [clear j k (by omega)]
    · simp [h]

section
variable {wide narrow count dense : Nat}

/-- Blocks of `2 ^ k` narrow digits of `dense` stand where as many wide ones would. -/
def Blocks (wide narrow dense k bits : Nat) : Prop := ∀ j, get (wide * 2 ^ k) bits j = get (narrow * 2 ^ k) dense j

theorem blocks_step (pos : 0 < narrow) (le : narrow ≤ wide) (short : dense < 2 ^ (count * narrow)) (k : Nat) :
    ∃ apart together, Blocks wide narrow dense k apart ∧ Blocks wide narrow dense (k + 1) together ∧
      let mask := halves wide narrow (2 ^ k) count
      apart &&& mask ||| (apart ^^^ apart &&& mask) >>> ((wide - narrow) * 2 ^ k) = together ∧
      together &&& mask ||| (together ^^^ together &&& mask) <<< ((wide - narrow) * 2 ^ k) = apart := by
  have size := Nat.two_pow_pos k
  have less := Nat.mul_le_mul_right (2 ^ k) le
  have within : dense < 2 ^ (2 * (count / (2 * 2 ^ k) + 1) * (narrow * 2 ^ k)) := by
    refine Nat.lt_of_lt_of_le short (Nat.pow_le_pow_right (by decide) ?_)
    exact Nat.le_trans (Nat.mul_le_mul_right _ (Nat.le_of_lt (Nat.lt_mul_div_succ count (b := 2 * 2 ^ k) (by omega))))
      (Nat.le_of_eq (by ac_rfl))
  obtain ⟨A, B, both⟩ := exists_halves (n := count / (2 * 2 ^ k) + 1) (Nat.mul_pos (by omega) size) less
    (fun j => get (narrow * 2 ^ k) dense (2 * j)) (fun j => get (narrow * 2 ^ k) dense (2 * j + 1))
    (fun _ => ⟨get_lt .., get_lt ..⟩) fun j _ => ⟨get_beyond within (by omega), get_beyond within (by omega)⟩
  obtain ⟨far, first, second⟩ := both _ less (Nat.le_refl _)
  obtain ⟨near, third, fourth⟩ := both _ (Nat.le_refl _) less
  refine ⟨A ||| B <<< (wide * 2 ^ k), A ||| B <<< (narrow * 2 ^ k), fun j => ?_, fun j => ?_, ?_⟩
  · have room := Nat.lt_of_lt_of_le (get_lt (narrow * 2 ^ k) dense (2 * (j / 2)))
      (Nat.pow_le_pow_right (by decide) less)
    have same := get_pair.symm.trans (far (j / 2))
    have low := congrArg (· % 2 ^ (wide * 2 ^ k)) same
    simp only [Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt room, Nat.mod_eq_of_lt (get_lt ..)] at low
    rw [low, Nat.add_left_cancel_iff, Nat.mul_left_cancel_iff (Nat.two_pow_pos _)] at same
    rcases (by omega : 2 * (j / 2) = j ∨ 2 * (j / 2) + 1 = j) with h | h
    · exact h ▸ low
    · exact h ▸ same
  · rw [Nat.pow_succ', Nat.mul_left_comm, Nat.mul_left_comm narrow, near, get_pair]
  · have gap : B <<< (wide * 2 ^ k) = B <<< (narrow * 2 ^ k) <<< ((wide - narrow) * 2 ^ k) := by
      rw [← Nat.shiftLeft_add, Nat.sub_mul, Nat.add_sub_cancel' less]
    spell [halves, Nat.mul_assoc 2]
    rw [first, second, third, fourth, gap, Nat.shiftLeft_shiftRight]
    exact ⟨rfl, rfl⟩

theorem Blocks.unique {k : Nat} (pos : 0 < wide) (left : Blocks wide narrow dense k a)
    (right : Blocks wide narrow dense k b) : a = b :=
  get_ext (Nat.mul_pos pos (Nat.two_pow_pos k)) fun j => (left j).trans (right j).symm

theorem blocks_whole (le : narrow ≤ wide) (short : dense < 2 ^ (count * narrow)) :
    Blocks wide narrow dense (doublings count) dense := by
  have enough : count ≤ 2 ^ doublings count := by
    have : 2 * count - 1 < 2 ^ (doublings count + 1) := Nat.lt_log2_self
    omega
  have small {L} (h : narrow ≤ L) : dense < 2 ^ (L * 2 ^ doublings count) :=
    Nat.lt_of_lt_of_le short (Nat.pow_le_pow_right (by decide) (Nat.mul_comm .. ▸ Nat.mul_le_mul h enough))
  exact fun j => (get_small (small le)).trans (get_small (small (Nat.le_refl _))).symm

theorem get_spread (pos : 0 < narrow) (le : narrow ≤ wide) (short : dense < 2 ^ (count * narrow)) (i : Nat) :
    get wide (spread dense count wide narrow) i = get narrow dense i := by
  suffices Blocks wide narrow dense 0 (spread dense count wide narrow) by simpa using this i
  have start := blocks_whole le short
  spell [spread]
  generalize doublings count = k at start
  generalize same : dense = bits
  conv at start => arg 5; rw [same]
  conv => arg 3; rw [← same]
  clear same
  induction k generalizing bits with
  | zero => exact start
  | succ k ih =>
    obtain ⟨apart, _, spaced, close, _, step⟩ := blocks_step pos le short k
    cases close.unique (by omega) start
    exact ih _ (step.symm ▸ spaced)

theorem get_squeeze (pos : 0 < narrow) (le : narrow ≤ wide) (small : ∀ i, get wide a i < 2 ^ narrow)
    (ends : ∀ i, count ≤ i → get wide a i = 0) (i : Nat) : get narrow (squeeze a count wide narrow) i =
      get wide a i := by
  obtain ⟨dense, digits⟩ := exists_digits count _ small ends
  have short : dense < 2 ^ (count * narrow) := lt_of_get pos fun i far => digits i ▸ ends i far
  suffices Blocks wide narrow dense (doublings count) (squeeze a count wide narrow) by
    rw [this.unique (by omega) (blocks_whole le short), digits]
  spell [squeeze]
  induction doublings count with
  | zero => exact fun j => by simp only [Nat.pow_zero, Nat.mul_one]; exact (digits j).symm
  | succ k ih =>
    obtain ⟨apart, _, spaced, close, step, _⟩ := blocks_step pos le short k
    cases spaced.unique (by omega) ih
    rwa [← step] at close

end

/-! ## Sums of digits -/

def sumTo (n : Nat) (f : Nat → Int) : Int := ((List.range n).map f).sum

@[simp] theorem sumTo_zero (f : Nat → Int) : sumTo 0 f = 0 := rfl
theorem sumTo_succ (f : Nat → Int) : sumTo (n + 1) f = sumTo n f + f n := by
  simp [sumTo, List.range_succ]

theorem sumTo_le {f g : Nat → Int} (h : ∀ i < n, f i ≤ g i) : sumTo n f ≤ sumTo n g := by
  induction n with
  | zero => exact Int.le_refl _
  | succ n ih => rw [sumTo_succ, sumTo_succ]; exact Int.add_le_add (ih fun i _ => h i (by omega)) (h n (by omega))

theorem sumTo_congr {f g : Nat → Int} (h : ∀ i < n, f i = g i) : sumTo n f = sumTo n g :=
  congrArg List.sum (List.map_congr_left fun i inside => h i (List.mem_range.mp inside))

theorem sumTo_const (v : Int) : sumTo n (fun _ => v) = n * v := by
  induction n <;> simp [sumTo_succ, Int.add_mul, *]

theorem sumTo_linear (f g : Nat → Int) (k : Int) : sumTo n (fun i => f i + k * g i) = sumTo n f + k * sumTo n g := by
  induction n <;> simp [sumTo_succ, Int.mul_add, *]; omega

theorem sumTo_add (f : Nat → Int) (m : Nat) : sumTo (n + m) f = sumTo n f + sumTo m fun i => f (n + i) := by
  induction m <;> simp [← Nat.add_assoc, sumTo_succ, Int.add_assoc, *]

theorem sumTo_mul (f : Nat → Int) (S : Nat) : sumTo (n * S) f = sumTo n fun y => sumTo S fun x => f (y * S + x) := by
  induction n <;> simp [Nat.succ_mul, sumTo_succ, sumTo_add, *]

theorem sumTo_cut {f : Nat → Int} {m : Nat} (le : n ≤ m) (h : ∀ i, n ≤ i → i < m → f i = 0) :
    sumTo m f = sumTo n f := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le le
  rw [sumTo_add, sumTo_congr (n := k) (g := fun _ => 0) fun i _ => h _ (by omega) (by omega), sumTo_const]
  simp

theorem sumTo_single (k : Nat) (v : Int) : sumTo n (fun i => if i = k then v else 0) = if k < n then v else 0 := by
  induction n <;> simp [sumTo_succ, *]; lia

theorem total_eq {count : Nat} (ends : ∀ i, count ≤ i → get 8 a i = 0) :
    (total a count : Int) = sumTo count (get 8 a ·) % 4294967295 := by
  have fourth (k j : Nat) : get 32 (a >>> (k * 8) &&& repeated 255 32 (count / 4 + 1)) j = get 8 a (j * 4 + k) := by
    rw [get_and, get_repeated (by decide) (by decide)]
    split
    · exact (Nat.and_two_pow_sub_one_eq_mod _ 8).trans (get_first.symm.trans
        ((get_get (L := 8) 4 j 0).trans (by simp [get_shiftRight, Nat.add_comm])))
    · rw [ends _ (by omega), Nat.and_zero]
  have nines (n z : Nat) : (z : Int) % 4294967295 = (sumTo n (get 32 z ·) + (z >>> (n * 32) : Nat)) % 4294967295 := by
    induction n with
    | zero => simp
    | succ n ih =>
      rw [ih, sumTo_succ, Nat.succ_mul, Nat.shiftRight_add, get, Nat.shiftRight_eq_div_pow _ 32]
      generalize z >>> (n * 32) = rest
      omega
  have plus {x y : Nat} {f g : Nat → Nat} (hx : ∀ j, get 32 x j = f j) (hy : ∀ j, get 32 y j = g j)
      (h : ∀ j, f j + g j < 2 ^ 32) (j) : get 32 (x + y) j = f j + g j := by
    simpa only [hx, hy] using get_add (L := 32) (a := x) (b := y) (by simpa only [hx, hy] using h) j
  have byte (i) : get 8 a i < 256 := get_lt 8 a i
  have digits := plus (plus (plus (fourth 0) (fourth 1) (by grind)) (fourth 2) (by grind)) (fourth 3) (by grind)
  simp only [Nat.zero_mul, Nat.shiftRight_zero, Nat.reduceMul] at digits
  spell [total]
  refine (Int.natCast_emod _ 4294967295).trans ((nines (count / 4 + 1) _).trans (congrArg (· % _) ?_))
  rw [Nat.shiftRight_eq_zero _ _ (lt_of_get (by decide) fun j _ => (digits j).trans (by
      rw [ends _ (by omega), ends _ (by omega), ends _ (by omega), ends _ (by omega)])),
    ← sumTo_cut (n := count) (m := (count / 4 + 1) * 4) (by omega) (fun i far _ => by simp [ends i far]), sumTo_mul]
  exact (Int.add_zero _).trans (sumTo_congr fun j _ => (congrArg Nat.cast (digits j)).trans (by simp [sumTo_succ]))

end Extract.Np.Lanes
