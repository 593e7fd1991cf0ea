import Extract.Lemmas.Arrays.Digits

/-! Digits in rows, and what the operations of `Arrays/Lanes.lean` do to each of them. -/

namespace Extract.Np.Lanes
variable {L S T h w a b u c y x : Nat} {f g : Nat → Nat → Nat}

/-- `h` rows of `w` digits, `S` digits apart, with zeros elsewhere. -/
structure Laid (L S h w bits : Nat) (f : Nat → Nat → Nat) : Prop where
  room : 0 < L ∧ 0 < S ∧ w ≤ S
  digit : ∀ y x, x < S → get L bits (y * S + x) = if y < h ∧ x < w then f y x else 0

theorem by_rows {p : Nat → Prop} (pos : 0 < S) (each : ∀ y x, x < S → p (y * S + x)) (i : Nat) : p i :=
  Nat.div_add_mod' i S ▸ each _ _ (Nat.mod_lt i pos)

theorem row_of (inside : x < S) : (y * S + x) / S = y := by
  rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.div_eq_of_lt inside]; rfl

theorem column_of (inside : x < S) : (y * S + x) % S = x := Nat.mul_add_mod_of_lt inside

theorem restride_zero (h source target : Nat) : restride 0 h source target = 0 := by
  have (n : Nat) : union n (fun _ => 0) = 0 := by induction n; rfl; exact (Nat.zero_or _).trans ‹_›
  spell [restride]; simp [this]

namespace Laid

theorem inside (A : Laid L S h w a f) (row : y < h) (column : x < w) : get L a (y * S + x) = f y x := by
  rw [A.digit y x (Nat.lt_of_lt_of_le column A.room.2.2), if_pos ⟨row, column⟩]

theorem lt (A : Laid L S h w a f) (row : y < h) (column : x < w) : f y x < 2 ^ L := A.inside row column ▸ get_lt ..

theorem congr (A : Laid L S h w a f) (same : ∀ y x, y < h → x < w → f y x = g y x) : Laid L S h w a g :=
  ⟨A.room, fun y x near => (A.digit y x near).trans (ite_congr rfl (fun both => same y x both.1 both.2) fun _ => rfl)⟩

theorem eq_iff (A : Laid L S h w a f) (B : Laid L S h w b g) : a = b ↔ ∀ y x, y < h → x < w → f y x = g y x :=
  ⟨fun same _ _ row column => by rw [← A.inside row column, ← B.inside row column, same], fun same =>
    get_ext A.room.1 <| by_rows A.room.2.1 fun y x near => by rw [(A.congr same).digit y x near, B.digit y x near]⟩

theorem zero (room : 0 < L ∧ 0 < S ∧ w ≤ S) : Laid L S h w 0 fun _ _ => 0 := ⟨room, by simp⟩

theorem beyond (A : Laid L S h w a f) : ∀ i, h * S ≤ i → get L a i = 0 :=
  by_rows A.room.2.1 fun y x near far => by
    rw [A.digit y x near, if_neg]; have := @place_lt S y x h near; omega

/-- What holds of two zeros, and of the digits of each cell, holds of all digits. -/
theorem each (A : Laid L S h w a f) (B : Laid L S h w b g) (p : Nat → Nat → Prop) (outside : p 0 0)
    (inside : ∀ y x, y < h → x < w → p (f y x) (g y x)) : ∀ i, p (get L a i) (get L b i) :=
  by_rows A.room.2.1 fun y x near => by
    rw [A.digit y x near, B.digit y x near]; split
    · exact inside y x ‹_ ∧ _›.1 ‹_ ∧ _›.2
    · exact outside

theorem zip (A : Laid L S h w a f) (B : Laid L S h w b g) (op : Nat → Nat → Nat) (outside : op 0 0 = 0)
    (digits : ∀ i, get L c i = op (get L a i) (get L b i)) : Laid L S h w c fun y x => op (f y x) (g y x) :=
  ⟨A.room, fun y x near => by rw [digits, A.digit y x near, B.digit y x near]; split <;> first | rfl | exact outside⟩

theorem and (A : Laid L S h w a f) (B : Laid L S h w b g) : Laid L S h w (a &&& b) fun y x => f y x &&& g y x :=
  A.zip B _ rfl fun _ => get_and
theorem or (A : Laid L S h w a f) (B : Laid L S h w b g) : Laid L S h w (a ||| b) fun y x => f y x ||| g y x :=
  A.zip B _ rfl fun _ => get_or
theorem xor (A : Laid L S h w a f) (B : Laid L S h w b g) : Laid L S h w (a ^^^ b) fun y x => f y x ^^^ g y x :=
  A.zip B _ rfl fun _ => get_xor

theorem add (A : Laid L S h w a f) (B : Laid L S h w b g) (small : ∀ y x, y < h → x < w → f y x + g y x < 2 ^ L) :
    Laid L S h w (a + b) fun y x => f y x + g y x :=
  A.zip B _ rfl (get_add (A.each B (· + · < 2 ^ L) (Nat.two_pow_pos L) small))

theorem sub (A : Laid L S h w a f) (B : Laid L S h w b g) (le : ∀ y x, y < h → x < w → g y x ≤ f y x) :
    Laid L S h w (a - b) fun y x => f y x - g y x :=
  A.zip B _ rfl (get_sub A.room.1 (A.each B (fun m n => n ≤ m) (Nat.le_refl 0) le))

/-- A mask times a digit. -/
theorem times {p : Nat → Nat → Prop} [∀ y x, Decidable (p y x)]
    (A : Laid L S h w a fun y x => if p y x then 1 else 0) (small : c < 2 ^ L) :
    Laid L S h w (a * c) fun y x => if p y x then c else 0 :=
  (A.zip A (fun m _ => m * c) (Nat.zero_mul c) (get_mul (A.each A (fun m _ => m * c < 2 ^ L) (by omega)
    fun _ _ _ _ => by split <;> omega))).congr fun _ _ _ _ => by split <;> simp

theorem all (U : Laid L S h w u fun _ _ => 1) (small : c < 2 ^ L) : Laid L S h w (u * c) fun _ _ => c :=
  times (p := fun _ _ => True) U small

theorem row (A : Laid L S h w a f) (y x : Nat) : get L (get (S * L) a y) x = if y < h ∧ x < w then f y x else 0 := by
  rw [get_get]; split
  · exact A.digit y x ‹_›
  · rw [if_neg]; have := A.room; omega

theorem of_rows (room : 0 < L ∧ 0 < S ∧ w ≤ S)
    (rows : ∀ y x, get L (get (S * L) a y) x = if y < h ∧ x < w then f y x else 0) : Laid L S h w a f :=
  ⟨room, fun y x near => by rw [← rows, get_get, if_pos near]⟩

theorem area (room : 0 < L ∧ 0 < S ∧ w ≤ S) : Laid L S h w (area L (S * L) h w) fun _ _ => 2 ^ L - 1 :=
  of_rows room fun y x => by
    have : ones (w * L) < 2 ^ (S * L) := ones_eq _ ▸ Nat.sub_one_lt_of_le (Nat.two_pow_pos _)
      (Nat.pow_le_pow_right (by decide) (Nat.mul_le_mul_right L room.2.2))
    spell [Lanes.area]
    rw [get_repeated (Nat.mul_pos room.2.1 room.1) this]
    split <;> simp [get_ones, *]

theorem line (room : 0 < L ∧ 0 < S ∧ w ≤ S) : Laid L S 1 w (ones (w * L)) fun _ _ => 2 ^ L - 1 :=
  ⟨room, fun y x _ => by
    rw [get_ones]; cases y
    · simp
    · rw [Nat.succ_mul, if_neg (by omega), if_neg (by omega)]⟩

theorem single (room : 0 < L ∧ 0 < S) (small : c < 2 ^ L) : Laid L S 1 1 c fun _ _ => c :=
  ⟨⟨room.1, room.2, room.2⟩, fun y x _ => by
    rw [get_small small]; simp [Nat.mul_eq_zero, Nat.ne_of_gt room.2]⟩

/-! ## Moving blocks -/

variable {top left rows columns : Nat}

theorem cut (A : Laid L S h w a f) (M : Laid L S rows columns b fun _ _ => 2 ^ L - 1) (low : top + rows ≤ h)
    (right : left + columns ≤ w) :
    Laid L S rows columns (a >>> ((top * S + left) * L) &&& b) fun y x => f (top + y) (left + x) :=
  ⟨M.room, fun y x near => by
    rw [get_and, M.digit y x near, get_shiftRight]; split
    · rw [Nat.and_two_pow_sub_one_of_lt_two_pow (get_lt ..), ← A.inside (by omega) (by omega), Nat.add_mul]
      congr 1; omega
    · exact Nat.and_zero _⟩

theorem cut_rows (A : Laid L S h w a f) (low : top + rows ≤ h) :
    Laid L S rows w (a >>> (top * (S * L)) &&& ones (rows * (S * L))) fun y x => f (top + y) x :=
  of_rows A.room fun y x => by
    rw [get_and, get_ones, get_shiftRight]; split
    · rw [Nat.and_two_pow_sub_one_of_lt_two_pow (get_lt ..), A.row]; simp [*, show top + y < h by omega]
    · simp [*]

theorem place (A : Laid L S rows columns a f) (low : top + rows ≤ h) (right : left + columns ≤ w) (wide : w ≤ S) :
    Laid L S h w (a <<< ((top * S + left) * L)) fun y x =>
      if top ≤ y ∧ y < top + rows ∧ left ≤ x ∧ x < left + columns then f (y - top) (x - left) else 0 :=
  ⟨⟨A.room.1, A.room.2.1, wide⟩, fun y x near => by
    rw [get_shiftLeft]
    by_cases above : y < top
    · have := (@place_lt S y x top near).mpr above
      rw [if_pos (by omega), if_neg (c := top ≤ y ∧ _) (by omega), ite_self]
    obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt above)
    rw [Nat.add_mul, Nat.add_sub_cancel_left]
    by_cases before : x < left
    · rw [if_neg (c := top ≤ _ ∧ _) (by omega), ite_self]
      cases k with
      | zero => rw [if_pos (by omega)]
      | succ k =>
        rw [Nat.succ_mul, if_neg (by lia), show top * S + (k * S + S) + x - (top * S + left) =
            k * S + (S + x - left) by lia,
          A.digit _ _ (by omega), if_neg (by omega)]
    · rw [if_neg (by lia), show top * S + k * S + x - (top * S + left) = k * S + (x - left) by
        omega, A.digit _ _ (by omega)]
      split
      · rw [if_pos (by omega), if_pos (by omega)]
      · rw [if_neg (c := top ≤ _ ∧ _) (by omega), ite_self]⟩

theorem or_all {n : Nat} (small : n < 2 ^ L) : n ||| 2 ^ L - 1 = 2 ^ L - 1 :=
  Nat.le_antisymm (Nat.le_sub_one_of_lt (Nat.or_lt_two_pow small (by omega))) Nat.right_le_or

theorem overlay (A : Laid L S h w a f) (M : Laid L S rows columns c fun _ _ => 2 ^ L - 1)
    (B : Laid L S rows columns b g) (low : top + rows ≤ h) (right : left + columns ≤ w) :
    Laid L S h w ((a ||| c <<< ((top * S + left) * L)) ^^^ (c ^^^ b) <<< ((top * S + left) * L)) fun y x =>
      if top ≤ y ∧ y < top + rows ∧ left ≤ x ∧ x < left + columns then g (y - top) (x - left) else f y x :=
  ((A.or (M.place low right A.room.2.2)).xor ((M.xor B).place low right A.room.2.2)).congr fun y x row column => by
    split
    · rw [or_all (A.lt row column), ← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor]
    · simp

theorem restride (A : Laid L S h w a f) (pos : 0 < T) (wide : w ≤ T) :
    Laid L T h w (restride a h (S * L) (T * L)) f := by
  have up {z R : Nat} (le : w ≤ R) (small : ∀ i, w ≤ i → get L z i = 0) : z < 2 ^ (R * L) :=
    lt_of_get A.room.1 fun i _ => small i (by omega)
  refine of_rows ⟨A.room.1, pos, wide⟩ fun y x => ?_
  spell [Lanes.restride]
  split
  · rw [← A.row]
    rcases ‹_ ∨ _› with same | one
    · rw [same]
    have short : ∀ i, w ≤ i → get L a i = 0 := by_rows A.room.2.1 fun y x near far => by
      rw [A.digit y x near, if_neg]; cases y <;> omega
    rw [get_small (up wide short), get_small (up A.room.2.2 short)]
  · rw [get_union (p := True) (c := get (S * L) a y) y fun k _ => by
      rw [get_shiftLeft, get_eq, get_small (up wide fun i _ => by rw [A.row, if_neg (by omega)])]
      by_cases k = y <;> simp [*]; omega]
    split
    · exact A.row y x
    · simp_all [Nat.not_lt.mpr]

/-! ## Arithmetic, by the top bit of each digit -/

/-- A digit as its top bit and the rest. With this, `omega` has no subtraction to split. -/
theorem halved {k n : Nat} (small : n < 2 ^ (k + 1)) : ∃ r, r < 2 ^ k ∧ (n = r ∨ n = r + 2 ^ k) :=
  (Nat.lt_or_ge n (2 ^ k)).elim (⟨n, ·, .inl rfl⟩) fun high =>
    ⟨n - 2 ^ k, Nat.sub_lt_left_of_lt_add high (Nat.two_pow_succ k ▸ small), .inr (Nat.sub_add_cancel high).symm⟩

theorem low_lt {k n : Nat} (small : n < 2 ^ (k + 1)) : (if 2 ^ k ≤ n then n - 2 ^ k else n) < 2 ^ k := by
  split
  · exact Nat.sub_lt_left_of_lt_add ‹_› (Nat.two_pow_succ k ▸ small)
  · exact Nat.lt_of_not_le ‹_›

theorem testBit_top {k n : Nat} (small : n < 2 ^ (k + 1)) : n.testBit k = decide (2 ^ k ≤ n) := by
  by_cases h : 2 ^ k ≤ n
  · simp [h, Nat.testBit_of_two_pow_le_and_two_pow_add_one_gt h small]
  · simp [h, Nat.testBit_lt_two_pow (Nat.lt_of_not_le h)]

theorem negative {k : Nat} (A : Laid L S h w a f) (U : Laid L S h w u fun _ _ => 1) (within : k < L) :
    Laid L S h w (negative (k + 1) u a) fun y x => if (f y x).testBit k then 1 else 0 := by
  refine ⟨A.room, fun y x near => ?_⟩
  show get L (a >>> k &&& u) _ = _
  rw [get_and, U.digit y x near]; split
  · have : (get L (a >>> k) (y * S + x)).testBit 0 = (f y x).testBit k := by
      rw [← A.inside ‹_ ∧ _›.1 ‹_ ∧ _›.2, testBit_get, testBit_get, Nat.testBit_shiftRight]
      simp [within, A.room.1, Nat.add_comm k]
    rw [← this, Nat.and_one_is_mod, Nat.testBit_zero]; simp; split <;> omega
  · exact Nat.and_zero _

theorem top_bit {k n : Nat} (small : n < 2 ^ (k + 1)) :
    n &&& 2 ^ k = (if n.testBit k then 2 ^ k else 0) ∧ n &&& 2 ^ k - 1 = (if n.testBit k then n - 2 ^ k else n) ∧
      n ||| 2 ^ k = (if n.testBit k then n else n + 2 ^ k) ∧
        n ^^^ 2 ^ k = (if n.testBit k then n - 2 ^ k else n + 2 ^ k) := by
  have low {r : Nat} (h : r < 2 ^ k) : r &&& 2 ^ k = 0 ∧ r ^^^ 2 ^ k = r ||| 2 ^ k := by
    constructor <;> refine Nat.eq_of_testBit_eq fun j => ?_ <;> by_cases same : k = j <;>
      simp [same] <;> exact same ▸ Nat.testBit_lt_two_pow h
  rw [testBit_top small, Nat.and_two_pow_sub_one_eq_mod]
  by_cases h : n < 2 ^ k
  · simp [Nat.not_le.mpr h, low h, Nat.or_two_pow_eq_add_of_lt h, Nat.mod_eq_of_lt h]
  · obtain ⟨r, rfl⟩ := Nat.exists_eq_add_of_le' (Nat.le_of_not_lt h)
    have h : r < 2 ^ k := by omega
    simp [Nat.mod_eq_of_lt h]
    rw [← Nat.or_two_pow_eq_add_of_lt h, Nat.and_or_distrib_right, Nat.or_assoc, (low h).1, ← (low h).2]
    simp [Nat.xor_assoc, (low h).2.symm]

/-- Flips the top bit of `n` where `m` has it. -/
theorem flipped {k n m : Nat} (small : n < 2 ^ (k + 1)) (other : m < 2 ^ (k + 1)) :
    n ^^^ m &&& 2 ^ k = if m.testBit k then (if 2 ^ k ≤ n then n - 2 ^ k else n + 2 ^ k) else n := by
  rw [(top_bit other).1]; split
  · simp [(top_bit small).2.2.2, testBit_top small]
  · exact Nat.xor_zero n

variable {k : Nat}

theorem lows (A : Laid (k + 1) S h w a f) (U : Laid (k + 1) S h w u fun _ _ => 1) :
    Laid (k + 1) S h w (a &&& u * ones k) fun y x => if 2 ^ k ≤ f y x then f y x - 2 ^ k else f y x :=
  (A.and (U.all (c := ones k) (by have := Nat.two_pow_pos k; rw [ones_eq]; omega))).congr fun _ _ row column => by
    rw [ones_eq, (top_bit (A.lt row column)).2.1, testBit_top (A.lt row column)]; simp

theorem tops (U : Laid (k + 1) S h w u fun _ _ => 1) : Laid (k + 1) S h w (u <<< k) fun _ _ => 2 ^ k :=
  Nat.shiftLeft_eq .. ▸ U.all (Nat.pow_lt_pow_succ (by decide))

theorem nonzero (A : Laid (k + 1) S h w a f) (U : Laid (k + 1) S h w u fun _ _ => 1) :
    Laid (k + 1) S h w (nonzero (k + 1) u a) fun y x => if f y x ≠ 0 then 1 else 0 := by
  have pos := Nat.two_pow_pos k
  have raised := (A.lows U).add (U.all (c := ones k) (by rw [ones_eq]; omega)) fun _ _ row column => by
    rw [Nat.two_pow_succ, ones_eq]; exact Nat.add_lt_add (low_lt (A.lt row column)) (Nat.sub_one_lt_of_lt pos)
  refine ((raised.or A).negative U k.lt_succ_self).congr fun y x row column => ?_
  rw [Nat.testBit_or, testBit_top (raised.lt row column), testBit_top (A.lt row column), ones_eq]
  refine ite_congr (propext ?_) (fun _ => rfl) fun _ => rfl
  simp only [Bool.or_eq_true, decide_eq_true_eq]
  generalize 2 ^ k = top at pos; split <;> omega

local macro "by_halves " first:ident second:ident k:ident : tactic => `(tactic| (
  obtain ⟨r, left, one⟩ := halved $first
  obtain ⟨s, right, other⟩ := halved $second
  rw [Nat.two_pow_succ]
  clear $first $second
  generalize 2 ^ $k = top at left right one other ⊢
  rcases one with one | one <;> rcases other with other | other <;>
    simp [one, other, Nat.not_le.mpr left, Nat.not_le.mpr right] <;> clear one other <;> (repeat' split) <;> omega))

theorem sum (A : Laid (k + 1) S h w a f) (B : Laid (k + 1) S h w b g) (U : Laid (k + 1) S h w u fun _ _ => 1) :
    Laid (k + 1) S h w (Lanes.add (k + 1) u a b) fun y x =>
      if f y x + g y x < 2 ^ (k + 1) then f y x + g y x else f y x + g y x - 2 ^ (k + 1) := by
  have low := (A.lows U).add (B.lows U) fun _ _ row column => by
    rw [Nat.two_pow_succ]; exact Nat.add_lt_add (low_lt (A.lt row column)) (low_lt (B.lt row column))
  refine (low.xor ((A.xor B).and U.tops)).congr fun y x row column => ?_
  have first := A.lt row column; have second := B.lt row column
  rw [flipped (low.lt row column) ((A.xor B).lt row column), Nat.testBit_xor, testBit_top first, testBit_top second]
  by_halves first second k

theorem difference (A : Laid (k + 1) S h w a f) (B : Laid (k + 1) S h w b g) (U : Laid (k + 1) S h w u fun _ _ => 1) :
    Laid (k + 1) S h w (Lanes.sub (k + 1) u a b) fun y x =>
      if g y x ≤ f y x then f y x - g y x else f y x + 2 ^ (k + 1) - g y x := by
  have pos := Nat.two_pow_pos k
  have low := (A.or U.tops).sub (B.and (U.tops.sub U fun _ _ _ _ => pos)) fun _ _ _ _ =>
    Nat.le_trans Nat.and_le_right (Nat.le_trans (Nat.sub_le ..) Nat.right_le_or)
  have signs := (A.xor B).xor U.tops
  refine (low.xor (signs.and U.tops)).congr fun y x row column => ?_
  have first := A.lt row column; have second := B.lt row column
  rw [flipped (low.lt row column) (signs.lt row column), (top_bit first).2.2.1, (top_bit second).2.1, Nat.testBit_xor,
    Nat.testBit_xor, testBit_top first, testBit_top second, Nat.testBit_two_pow_self]
  by_halves first second k

theorem choose {p : Nat → Nat → Prop} [∀ y x, Decidable (p y x)] (M : Laid L S h w c fun y x => if p y x then 1 else 0)
    (A : Laid L S h w a f) (B : Laid L S h w b g) :
    Laid L S h w (choose L c a b) fun y x => if p y x then f y x else g y x :=
  (B.xor ((A.xor B).and (M.times (c := ones L) (by have := Nat.two_pow_pos L; rw [ones_eq]; omega)))).congr
    fun y x row column => by
      split
      · rw [ones_eq, Nat.and_two_pow_sub_one_of_lt_two_pow ((A.xor B).lt row column), Nat.xor_comm (f y x),
          ← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor]
      · simp

theorem extended (A : Laid 72 S h w a f) (U : Laid 72 S h w u fun _ _ => 1) (within : k < 72)
    (small : ∀ y x, y < h → x < w → f y x < 2 ^ (k + 1)) :
    Laid 72 S h w (extended u (k + 1) a) fun y x => if 2 ^ k ≤ f y x then f y x + (2 ^ 72 - 2 ^ (k + 1))
      else f y x := by
  spell [Lanes.extended, above]
  refine (A.or ((A.negative U within).times (Nat.sub_lt (by decide) (Nat.two_pow_pos _)))).congr fun y x row column =>
    ?_
  have factor : 2 ^ 72 - 2 ^ (k + 1) = 2 ^ (k + 1) * (2 ^ (71 - k) - 1) := by
    rw [Nat.mul_sub_one, ← Nat.pow_add]; congr 2; omega
  simp only [testBit_top (small y x row column), decide_eq_true_eq]
  split
  · rw [factor, Nat.or_comm, ← Nat.two_pow_add_eq_or_of_lt (small y x row column), Nat.add_comm]
  · exact Nat.or_zero _

theorem spread (A : Laid 8 S h w a f) : Laid 72 S h w (spread a (h * S) 72 8) f :=
  ⟨⟨by decide, A.room.2⟩, fun y x near =>
    (get_spread (by decide) (by decide) (lt_of_get (by decide) A.beyond) _).trans (A.digit y x near)⟩

theorem squeeze {N : Nat} (A : Laid L S h w a f) (pos : 0 < N) (le : N ≤ L) (small : ∀ y x, y < h → x < w →
    f y x < 2 ^ N) :
    Laid N S h w (squeeze a (h * S) L N) f :=
  ⟨⟨pos, A.room.2⟩, fun y x near =>
    (get_squeeze pos le (A.each A (fun m _ => m < 2 ^ N) (Nat.two_pow_pos N) small) A.beyond _).trans
      (A.digit y x near)⟩

theorem sum_digits (A : Laid L S h w a f) : sumTo (h * S) (get L a ·) = sumTo h fun y => sumTo w fun x => f y x :=
  (sumTo_mul ..).trans <| sumTo_congr fun y row =>
    (sumTo_cut A.room.2.2 fun x _ near => by rw [A.digit y x near, if_neg (by omega)]; rfl).trans
      (sumTo_congr fun x column => by rw [A.inside row column])

theorem total (A : Laid 8 S h w a f) (few : h * w ≤ 1048576) :
    (total a (h * S) : Int) = sumTo h fun y => sumTo w fun x => f y x := by
  have cells := A.sum_digits
  have low := sumTo_le (n := h * S) (f := fun _ => 0) (g := (get 8 a ·)) fun _ _ => Int.natCast_nonneg _
  have high := sumTo_le (n := h) (f := fun y => sumTo w fun x => f y x) (g := fun _ => sumTo w fun _ => 255)
    fun y row => sumTo_le fun x column => by have := A.lt row column; omega
  simp only [sumTo_const, ← Int.mul_assoc, ← Int.natCast_mul] at low high
  rw [total_eq A.beyond]; omega

theorem xor_eq_zero : a ^^^ b = 0 ↔ a = b :=
  ⟨fun h => by simpa [Nat.xor_assoc] using congrArg (· ^^^ b) h, fun h => h ▸ Nat.xor_self _⟩

/-- The lowest bit of a number, by itself. -/
theorem lowest_bit {n : Nat} (some : n ≠ 0) : ∃ k, n ^^^ n &&& n - 1 = 2 ^ k ∧ n.testBit k := by
  induction n using Nat.strongRecOn with | _ n ih =>
  have half := Nat.div_add_mod (n ^^^ n &&& n - 1) 2
  rw [Nat.xor_div_two, Nat.and_div_two] at half
  have last : (n ^^^ n &&& n - 1) % 2 = 1 ↔ n % 2 = 1 := by
    rw [Nat.xor_mod_two_eq_one, Nat.and_mod_two_eq_one]; omega
  by_cases odd : n % 2 = 1
  · rw [show (n - 1) / 2 = n / 2 by omega, Nat.and_self, Nat.xor_self] at half
    exact ⟨0, by omega, by simpa using odd⟩
  · obtain ⟨k, alone, set⟩ := ih (n / 2) (by lia) (by lia)
    rw [show (n - 1) / 2 = n / 2 - 1 by omega, alone] at half
    exact ⟨k + 1, by omega, by rwa [Nat.testBit_succ]⟩

/-- Each group is the cells of one byte, and each cell's byte has one group. -/
theorem groups (A : Laid 8 S h w a f) (U : Laid 8 S h w u fun _ _ => 1) :
    (∀ group ∈ groups u a, ∃ i j, i < h ∧ j < w ∧ group.1 = decode 8 (f i j) ∧
      Laid 8 S h w group.2 fun y x => if f y x = f i j then 1 else 0) ∧
    (∀ y x, y < h → x < w → ∃ group ∈ groups u a, group.1 = decode 8 (f y x)) ∧
    (groups u a).Pairwise (·.2 ≠ ·.2) := by
  suffices ∀ fuel left (due : List Nat), due.Nodup → due.length ≤ fuel →
      Laid 8 S h w left (fun y x => if f y x ∈ due then 1 else 0) →
      (∀ group ∈ groupsAmong u a fuel left, ∃ i j, i < h ∧ j < w ∧ f i j ∈ due ∧ group.1 = decode 8 (f i j) ∧
        Laid 8 S h w group.2 fun y x => if f y x = f i j then 1 else 0) ∧
      (∀ y x, y < h → x < w → f y x ∈ due → ∃ group ∈ groupsAmong u a fuel left, group.1 = decode 8 (f y x)) ∧
      (groupsAmong u a fuel left).Pairwise (·.2 ≠ ·.2) by
    have among {y x} (row : y < h) (column : x < w) := List.mem_range.mpr (A.lt row column)
    have all := this 256 u (List.range (2 ^ 8)) List.nodup_range (Nat.le_of_eq List.length_range)
        (U.congr fun _ _ row column => by
      rw [if_pos (among row column)])
    rw [Lanes.groups]
    exact ⟨fun group listed => let ⟨i, j, row, column, _, own⟩ := all.1 group listed; ⟨i, j, row, column, own⟩,
      fun y x row column => all.2.1 y x row column (among row column), all.2.2⟩
  intro fuel
  induction fuel with
  | zero => exact fun _ due _ none _ => ⟨nofun, fun _ _ _ _ inside => by simp_all, .nil⟩
  | succ fuel ih =>
    intro left due distinct few M
    by_cases over : left = 0
    · subst over
      exact ⟨nofun, fun y x row column inside => by simpa [inside] using M.inside row column, .nil⟩
    obtain ⟨k, alone, set⟩ := lowest_bit over
    have found := testBit_get 8 left (k / 8) (k % 8)
    rw [Nat.div_add_mod', set, ← Nat.div_add_mod' (k / 8) S, M.digit _ _ (Nat.mod_lt _ A.room.2.1)] at found
    obtain ⟨⟨row, column⟩, inside, whole⟩ : (k / 8 / S < h ∧ k / 8 % S < w) ∧ f (k / 8 / S) (k / 8 % S) ∈ due ∧
        k % 8 = 0 := by
      split at found
      · split at found <;> simp_all [Nat.mod_lt, Nat.testBit_one_eq_true_iff_self_eq_zero]
      · simp [Nat.mod_lt] at found
    have byte : a / 2 ^ k &&& 255 = f (k / 8 / S) (k / 8 % S) := by
      rw [← A.inside row column, Nat.div_add_mod', ← get_eq, ← Nat.shiftRight_eq_div_pow]; congr 2; omega
    generalize k / 8 / S = i, k / 8 % S = j at row column inside byte
    have G : Laid 8 S h w (u ^^^ Lanes.nonzero 8 u (a ^^^ u * f i j)) fun y x => if f y x = f i j then 1 else 0 :=
      (U.xor ((A.xor (U.all (A.lt row column))).nonzero (k := 7) U)).congr fun y x _ _ => by
        by_cases same : f y x = f i j <;> simp [same, xor_eq_zero]
    obtain ⟨sound, whole, apart⟩ := ih _ (due.erase (f i j)) (distinct.erase _)
        (by rw [List.length_erase_of_mem inside]; omega)
      ((M.xor G).congr fun y x _ _ => by by_cases same : f y x = f i j <;> simp [distinct.mem_erase_iff, same, inside])
    rw [show groupsAmong u a (fuel + 1) left = Py.ite _ _ (_ :: groupsAmong u a fuel _) from rfl]
    spell [over, alone, byte]
    refine ⟨List.forall_mem_cons.mpr ⟨⟨i, j, row, column, inside, rfl, G⟩, fun group listed =>
      let ⟨m, n, low, right, left, own⟩ := sound group listed; ⟨m, n, low, right, List.mem_of_mem_erase left, own⟩⟩,
      fun y x _ _ due => ?_, .cons (fun group listed same => ?_) apart⟩
    rotate_left
    · obtain ⟨m, n, low, right, left, _, H⟩ := sound group listed
      simpa [(distinct.mem_erase_iff.mp left).1] using (G.eq_iff H).mp same m n low right
    by_cases same : f y x = f i j
    · exact ⟨_, .head _, same ▸ rfl⟩
    · exact (whole y x ‹_› ‹_› ((List.mem_erase_of_ne same).mpr due)).imp fun _ h => ⟨.tail _ h.1, h.2⟩

end Extract.Np.Lanes.Laid
