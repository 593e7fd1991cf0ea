import Extract.Lemmas.Arrays.Lanes

/-! Lanes as the integers that they hold in two's complement. -/

namespace Extract.Np.Lanes
variable {L h w a b c y x n : Nat} {v : Int} {f g : Nat → Nat → Int} {p : Nat → Nat → Prop} [∀ y x, Decidable (p y x)]

/-- The lanes from one row to the next. -/
def pitch (w : Nat) : Nat := w - 64 + 64
def half (L : Nat) : Nat := 2 ^ (L - 1)
def IsLane (L : Nat) : Prop := L = 8 ∨ L = 72
abbrev Fits (L : Nat) (v : Int) : Prop := -half L ≤ v ∧ v < half L

theorem stride_eq (L w : Nat) : stride L w = pitch w * L := rfl
theorem half_byte : half 8 = 128 := rfl
theorem half_wide : half 72 = 2 ^ 71 := rfl
theorem IsLane.byte : IsLane 8 := .inl rfl
theorem IsLane.wide : IsLane 72 := .inr rfl

theorem IsLane.spec (lane : IsLane L) : 2 ^ L = 2 * half L ∧ 128 ≤ half L ∧ half L ≤ half 72 := by
  rcases lane with rfl | rfl <;> decide

theorem IsLane.room (lane : IsLane L) (w : Nat) : 0 < L ∧ 0 < pitch w ∧ w ≤ pitch w := by
  unfold IsLane pitch at *; omega

theorem IsLane.units (lane : IsLane L) (h w : Nat) : Laid L (pitch w) h w (units L h w) fun _ _ => 1 := by
  have A := Laid.area (h := h) (lane.room w)
  refine ⟨A.room, fun y x near => ?_⟩
  have := get_div_ones (a := area L (pitch w * L) h w) (p := fun i => i / pitch w < h ∧ i % pitch w < w) A.room.1
    (by_rows A.room.2.1 fun y x near => by simp only [A.digit y x near, row_of near, column_of near]) (y * pitch w + x)
  simp only [row_of near, column_of near] at this
  exact this

theorem isSmall_iff : isSmall v = true ↔ Fits 8 v := by
  cases v <;> spell [isSmall, Fits, half_byte] <;> omega

theorem IsLane.encode (lane : IsLane L) (fits : Fits L v) :
    (v < 0 → encode L v = v + 2 * half L) ∧ (0 ≤ v → encode L v = v) := by
  have := lane.spec.1
  cases v <;> spell [Lanes.encode, ones_eq, this] at fits ⊢ <;> simp only [Fits, implies_true, and_true] at * <;> omega

theorem decode_eq (small : n < 2 * half L) (twice : 2 ^ L = 2 * half L) :
    decode L n = if n < half L then (n : Int) else n - 2 * half L := by
  spell [decode, Nat.shiftRight_eq_div_pow, Nat.div_eq_zero_iff_lt (Nat.two_pow_pos _), ones_eq, twice]
  show (if n < half L then _ else _) = _
  split <;> omega

theorem IsLane.encode_lt (lane : IsLane L) (fits : Fits L v) : Lanes.encode L v < 2 ^ L := by
  have := lane.encode fits; rw [lane.spec.1]; omega

theorem IsLane.decode (lane : IsLane L) (fits : Fits L v) : decode L (Lanes.encode L v) = v := by
  have := lane.encode fits
  rw [decode_eq (by omega) lane.spec.1]; omega

theorem IsLane.encode_inj {other : Int} (lane : IsLane L) (left : Fits L v) (right : Fits L other) :
    Lanes.encode L v = Lanes.encode L other ↔ v = other :=
  ⟨fun same => by rw [← lane.decode left, same, lane.decode right], congrArg _⟩

/-- The bits of a matrix of integers. -/
structure Holds (L h w bits : Nat) (f : Nat → Nat → Int) : Prop where
  lane : IsLane L
  laid : Laid L (pitch w) h w bits fun y x => encode L (f y x)
  fits : ∀ y x, y < h → x < w → Fits L (f y x)

/-- A sum or a difference, as one lane holds it. -/
def wrapped (L : Nat) (v : Int) : Int := if v < -half L then v + 2 * half L else if half L ≤ v then v - 2 * half L
    else v

theorem wrapped_cases (L : Nat) (v : Int) : v < -half L ∧ wrapped L v = v + 2 * half L ∨
    half L ≤ v ∧ wrapped L v = v - 2 * half L ∨ Fits L v ∧ wrapped L v = v := by
  unfold wrapped; split
  · exact .inl ⟨‹_›, rfl⟩
  split
  · exact .inr (.inl ⟨‹_›, rfl⟩)
  · exact .inr (.inr ⟨⟨Int.not_lt.mp ‹_›, Int.not_le.mp ‹_›⟩, rfl⟩)

theorem Fits.residue (fits : Fits L v) : v % (2 * half L) = if v < 0 then v + 2 * half L else v := by
  split
  · rw [← Int.add_emod_right]; exact Int.emod_eq_of_lt (by omega) (by omega)
  · exact Int.emod_eq_of_lt (Int.not_lt.mp ‹_›) (by omega)

/-- The digit of a sum or a difference is known by its residue. -/
theorem wrapped_digit (near : -(2 * half L) ≤ v ∧ v < 2 * half L) (small : n < 2 * half L)
    (same : (n : Int) % (2 * half L) = v % (2 * half L)) :
    Fits L (wrapped L v) ∧ (n : Int) = if wrapped L v < 0 then wrapped L v + 2 * half L else wrapped L v := by
  rw [Int.emod_eq_of_lt (b := 2 * half L) (Int.natCast_nonneg n) (by omega)] at same
  suffices both : Fits L (wrapped L v) ∧ wrapped L v % (2 * half L) = v % (2 * half L) from
    ⟨both.1, (same.trans both.2.symm).trans both.1.residue⟩
  clear same small
  rcases wrapped_cases L v with ⟨_, own⟩ | ⟨_, own⟩ | ⟨fits, own⟩ <;> rw [own] <;> clear own
  · exact ⟨by unfold Fits; omega, Int.add_emod_right ..⟩
  · exact ⟨by unfold Fits; omega, Int.sub_emod_right ..⟩
  · exact ⟨fits, rfl⟩

namespace Holds

theorem spec (A : Holds L h w a f) (row : y < h) (column : x < w) : Fits L (f y x) ∧
    (f y x < 0 → encode L (f y x) = f y x + 2 * half L) ∧ (0 ≤ f y x → encode L (f y x) = f y x) :=
  ⟨A.fits y x row column, A.lane.encode (A.fits y x row column)⟩

theorem of {digits : Nat → Nat → Nat} (lane : IsLane L) (A : Laid L (pitch w) h w a digits)
    (each : ∀ y x, y < h → x < w →
      Fits L (f y x) ∧ (digits y x : Int) = if f y x < 0 then f y x + 2 * half L else f y x) : Holds L h w a f :=
  ⟨lane, A.congr fun y x row column => by have := each y x row column; have := lane.encode this.1; omega,
    fun y x row column => (each y x row column).1⟩

theorem congr (A : Holds L h w a f) (same : ∀ y x, y < h → x < w → f y x = g y x) : Holds L h w a g :=
  ⟨A.lane, A.laid.congr fun y x row column => by rw [same y x row column],
    fun y x row column => same y x row column ▸ A.fits y x row column⟩

theorem eq_iff (A : Holds L h w a f) (B : Holds L h w b g) : a = b ↔ ∀ y x, y < h → x < w → f y x = g y x :=
  (A.laid.eq_iff B.laid).trans <| forall_congr' fun _ => forall_congr' fun _ => forall_congr' fun row =>
    forall_congr' fun column => A.lane.encode_inj (A.fits _ _ row column) (B.fits _ _ row column)

theorem filled (lane : IsLane L) (fits : Fits L v) : Holds L h w (units L h w * encode L v) fun _ _ => v :=
  ⟨lane, (lane.units h w).all (lane.encode_lt fits), fun _ _ _ _ => fits⟩

theorem ofMask (lane : IsLane L) (A : Laid L (pitch w) h w a fun y x => if p y x then 1 else 0) :
    Holds L h w a fun y x => if p y x then 1 else 0 :=
  of lane A fun y x _ _ => by have := lane.spec.2.1; by_cases met : p y x <;> simp [met, Fits] <;> omega

theorem mask (A : Holds L h w a fun y x => if p y x then 1 else 0) :
    Laid L (pitch w) h w a fun y x => if p y x then 1 else 0 :=
  A.laid.congr fun _ _ _ _ => by split <;> rfl

theorem zero_iff (A : Holds L h w a f) : a = 0 ↔ ∀ y x, y < h → x < w → f y x = 0 :=
  A.eq_iff (ofMask (p := fun _ _ => False) A.lane (.zero A.laid.room))

theorem sign (A : Holds L h w a f) (row : y < h) (column : x < w) :
    (encode L (f y x)).testBit (L - 1) = decide (f y x < 0) := by
  have := A.spec row column
  rw [Laid.testBit_top (by rw [Nat.sub_add_cancel A.laid.room.1]; exact A.laid.lt row column)]
  show decide (half L ≤ _) = _
  simp only [decide_eq_decide]; omega

theorem signs {digits : Nat → Nat → Nat} (lane : IsLane L) (A : Laid L (pitch w) h w a digits)
    (same : ∀ y x, y < h → x < w → ((digits y x).testBit (L - 1) = true ↔ p y x)) :
    Holds L h w (negative L (units L h w) a) fun y x => if p y x then 1 else 0 :=
  ofMask lane <| (A.negative (lane.units h w) (Nat.sub_one_lt_of_lt A.room.1)).congr fun y x row column => by
    simp only [same y x row column]

theorem negative (A : Holds L h w a f) :
    Holds L h w (negative L (units L h w) a) fun y x => if f y x < 0 then 1 else 0 :=
  signs A.lane A.laid fun _ _ row column => by rw [A.sign row column, decide_eq_true_eq]

theorem not (A : Holds L h w a fun y x => if p y x then 1 else 0) :
    Holds L h w (units L h w ^^^ a) fun y x => if ¬p y x then 1 else 0 :=
  ofMask A.lane <| ((A.lane.units h w).xor A.mask).congr fun y x _ _ => by by_cases met : p y x <;> simp [met]

theorem differ (A : Holds L h w a f) (B : Holds L h w b g) :
    Holds L h w (nonzero L (units L h w) (a ^^^ b)) fun y x => if f y x ≠ g y x then 1 else 0 := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_one.mpr A.laid.room.1
  refine ofMask A.lane (((A.laid.xor B.laid).nonzero (A.lane.units h w)).congr fun y x row column => ?_)
  simp only [ne_eq, Laid.xor_eq_zero, A.lane.encode_inj (A.fits y x row column) (B.fits y x row column)]

theorem nonzero (A : Holds L h w a f) :
    Holds L h w (nonzero L (units L h w) a) fun y x => if f y x ≠ 0 then 1 else 0 :=
  Nat.xor_zero a ▸ A.differ (ofMask (p := fun _ _ => False) A.lane (.zero A.laid.room))

theorem residue (A : Holds L h w a f) (row : y < h) (column : x < w) :
    (encode L (f y x) : Int) = f y x % (2 * half L) := by
  have ⟨fits, minus, plus⟩ := A.spec row column
  rw [fits.residue]; split
  · exact minus ‹_›
  · exact plus (Int.not_lt.mp ‹_›)

theorem add (A : Holds L h w a f) (B : Holds L h w b g) :
    Holds L h w (add L (units L h w) a b) fun y x => wrapped L (f y x + g y x) := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_one.mpr A.laid.room.1
  have S := A.laid.sum B.laid (A.lane.units h w)
  refine of A.lane S fun y x row column => wrapped_digit ?_ (A.lane.spec.1 ▸ S.lt row column) ?_
  · have := A.fits y x row column; have := B.fits y x row column; omega
  rw [Int.add_emod, ← A.residue row column, ← B.residue row column, A.lane.spec.1]; split
  · rfl
  · rw [Int.natCast_sub (Nat.le_of_not_lt ‹_›)]; exact Int.sub_emod_right ..

theorem sub (A : Holds L h w a f) (B : Holds L h w b g) :
    Holds L h w (sub L (units L h w) a b) fun y x => wrapped L (f y x - g y x) := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_one.mpr A.laid.room.1
  have D := A.laid.difference B.laid (A.lane.units h w)
  refine of A.lane D fun y x row column => wrapped_digit ?_ (A.lane.spec.1 ▸ D.lt row column) ?_
  · have := A.fits y x row column; have := B.fits y x row column; omega
  rw [Int.sub_emod, ← A.residue row column, ← B.residue row column]; split
  · rw [Int.natCast_sub ‹_›]
  · rw [Int.natCast_sub (Nat.le_add_left_of_le (Nat.le_of_lt (B.laid.lt row column))), A.lane.spec.1, Int.natCast_add,
      Int.add_comm, Int.add_sub_assoc]
    exact Int.add_emod_left ..

theorem less (A : Holds L h w a f) (B : Holds L h w b g) :
    Holds L h w (less L (units L h w) a b) fun y x => if f y x < g y x then 1 else 0 :=
  have D := A.sub B
  signs A.lane (D.laid.xor ((A.laid.xor B.laid).and (A.laid.xor D.laid))) fun y x row column => by
    have := A.fits y x row column; have := B.fits y x row column
    simp only [Nat.testBit_xor, Nat.testBit_and, A.sign row column, B.sign row column, D.sign row column]
    have := wrapped_cases L (f y x - g y x)
    by_cases p : f y x < 0 <;> by_cases q : g y x < 0 <;> simp [p, q] <;> omega

/-- Where the signs show no overflow, there was none. -/
theorem add_exact (A : Holds L h w a f) (B : Holds L h w b g) (calm : Lanes.negative L (units L h w)
      ((a ^^^ b ^^^ units L h w * ones L) &&& (a ^^^ Lanes.add L (units L h w) a b)) = 0) :
    Holds L h w (Lanes.add L (units L h w) a b) fun y x => f y x + g y x :=
  have S := A.add B
  have whole := (A.lane.units h w).all (c := ones L) (ones_eq L ▸ Nat.sub_one_lt_of_lt (Nat.two_pow_pos L))
  S.congr fun y x row column => by
    have flag := (signs A.lane (((A.laid.xor B.laid).xor whole).and (A.laid.xor S.laid)) fun _ _ _ _ =>
        .rfl).zero_iff.mp
      calm y x row column
    have := A.fits y x row column; have := B.fits y x row column
    simp only [Nat.testBit_xor, Nat.testBit_and, A.sign row column, B.sign row column, S.sign row column, ones_eq,
      Nat.testBit_two_pow_sub_one, Nat.sub_one_lt_of_lt A.laid.room.1] at flag
    have := wrapped_cases L (f y x + g y x)
    by_cases p : f y x < 0 <;> by_cases q : g y x < 0 <;> simp [p, q] at flag <;> lia

theorem sub_exact (A : Holds L h w a f) (B : Holds L h w b g)
    (calm : Lanes.negative L (units L h w) ((a ^^^ b) &&& (a ^^^ Lanes.sub L (units L h w) a b)) = 0) :
    Holds L h w (Lanes.sub L (units L h w) a b) fun y x => f y x - g y x :=
  have D := A.sub B
  D.congr fun y x row column => by
    have flag := (signs A.lane ((A.laid.xor B.laid).and (A.laid.xor D.laid)) fun _ _ _ _ =>
      .rfl).zero_iff.mp calm y x row column
    have := A.fits y x row column; have := B.fits y x row column
    simp only [Nat.testBit_xor, Nat.testBit_and, A.sign row column, B.sign row column, D.sign row column] at flag
    have := wrapped_cases L (f y x - g y x)
    by_cases p : f y x < 0 <;> by_cases q : g y x < 0 <;> simp [p, q] at flag <;> lia

theorem choose (M : Holds L h w c fun y x => if p y x then 1 else 0) (A : Holds L h w a f) (B : Holds L h w b g) :
    Holds L h w (choose L c a b) fun y x => if p y x then f y x else g y x :=
  ⟨A.lane, (M.mask.choose A.laid B.laid).congr fun _ _ _ _ => by split <;> rfl,
    fun y x row column => by split; exact A.fits y x row column; exact B.fits y x row column⟩

/-- The low bits of each wide lane. -/
theorem low (A : Holds 72 h w a f) {size : Nat} (within : size ≤ 72) :
    Laid 72 (pitch w) h w (a &&& units 72 h w * ones size) fun y x => (f y x % (2 ^ size : Nat)).toNat :=
  (A.laid.and ((IsLane.wide.units h w).all (c := ones size)
    (ones_eq _ ▸ Nat.sub_one_lt_of_le (Nat.two_pow_pos _) (Nat.pow_le_pow_right (by decide) within)))).congr
    fun y x row column => by
      have spec := A.spec row column
      have factor : (2 * half 72 : Int) = (2 ^ size : Nat) * (2 ^ (72 - size) : Nat) := by
        rw [← Int.natCast_mul, ← Nat.pow_add, Nat.add_sub_cancel' within]; rfl
      rw [ones_eq, Nat.and_two_pow_sub_one_eq_mod, ← Int.toNat_natCast (_ % _), Int.natCast_emod]
      by_cases minus : f y x < 0
      · rw [spec.2.1 minus, factor, Int.add_mul_emod_self_left]
      · rw [spec.2.2 (by omega)]

theorem extended {digits : Nat → Nat → Nat} {size : Nat} (A : Laid 72 (pitch w) h w a digits) (within :
    0 < size ∧ size ≤ 72)
    (small : ∀ y x, y < h → x < w → digits y x < 2 ^ size) :
    Holds 72 h w (extended (units 72 h w) size a) fun y x => decode size (digits y x) := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_one.mpr within.1
  refine of .wide (A.extended (IsLane.wide.units h w) within.2 small) fun y x row column => ?_
  have twice : 2 ^ (k + 1) = 2 * half (k + 1) := Nat.pow_succ'
  have le : half (k + 1) ≤ half 72 := Nat.pow_le_pow_right (by decide) (by omega)
  have := twice ▸ small y x row column
  rw [decode_eq this twice, twice, IsLane.wide.spec.1, show 2 ^ k = half (k + 1) from rfl]
  grind

theorem widen (A : Holds 8 h w a f) :
    Holds 72 h w (Lanes.extended (units 72 h w) 8 (spread a (h * pitch w) 72 8)) f :=
  (extended A.laid.spread (by decide) fun _ _ => A.laid.lt).congr fun y x row column =>
    A.lane.decode (A.fits y x row column)

theorem byte_lt (v : Int) : (v % (2 ^ 8 : Nat)).toNat < 2 ^ 8 := by omega

theorem narrow_iff (A : Holds 72 h w a f) :
    Lanes.extended (units 72 h w) 8 (a &&& units 72 h w * 255) = a ↔ ∀ y x, y < h → x < w → Fits 8 (f y x) :=
  ((extended (A.low (size := 8) (by decide)) (by decide) fun _ _ _ _ => byte_lt _).eq_iff A).trans <| by
    have (v : Int) : decode 8 (v % (2 ^ 8 : Nat)).toNat = v ↔ Fits 8 v := by
      rw [decode_eq (byte_lt v) rfl, Fits, half_byte]; omega
    simp only [this]

theorem narrow (A : Holds 72 h w a f) (small : ∀ y x, y < h → x < w → Fits 8 (f y x)) :
    Holds 8 h w (squeeze (a &&& units 72 h w * 255) (h * pitch w) 72 8) f :=
  of .byte ((A.low (size := 8) (by decide)).squeeze (by decide) (by decide) fun _ _ _ _ => byte_lt _)
    fun y x row column => by have := small y x row column; simp only [Fits, half_byte] at this ⊢; omega

theorem groups (A : Holds 8 h w a f) :
    (∀ group ∈ groups (units 8 h w) a, (∃ y x, y < h ∧ x < w ∧ f y x = group.1) ∧
      Holds 8 h w group.2 fun y x => if f y x = group.1 then 1 else 0) ∧
    ∀ y x, y < h → x < w → ∃ group ∈ groups (units 8 h w) a, group.1 = f y x := by
  obtain ⟨sound, whole, _⟩ := A.laid.groups (A.lane.units h w)
  refine ⟨fun group listed => ?_, fun y x row column => A.lane.decode (A.fits y x row column) ▸ whole y x row column⟩
  obtain ⟨i, j, inside, within, value, mask⟩ := sound group listed
  rw [value, A.lane.decode (A.fits i j inside within)]
  refine ⟨⟨i, j, inside, within, rfl⟩, ofMask A.lane (mask.congr fun y x row column => ?_)⟩
  simp only [A.lane.encode_inj (A.fits y x row column) (A.fits i j inside within)]

theorem overlay {top left rows columns : Nat} (A : Holds L h w a f)
    (M : Laid L (pitch w) rows columns c fun _ _ => 2 ^ L - 1) (B :
      Laid L (pitch w) rows columns b fun y x => encode L (g y x))
    (fits : ∀ y x, y < rows → x < columns → Fits L (g y x)) (low : top + rows ≤ h) (right : left + columns ≤ w) :
    Holds L h w ((a ||| c <<< ((top * pitch w + left) * L)) ^^^ (c ^^^ b) <<< ((top * pitch w + left) * L)) fun y x =>
      if top ≤ y ∧ y < top + rows ∧ left ≤ x ∧ x < left + columns then g (y - top) (x - left) else f y x :=
  ⟨A.lane, (A.laid.overlay M B low right).congr fun _ _ _ _ => by split <;> rfl, fun y x row column => by
    split; exact fits _ _ (by omega) (by omega); exact A.fits y x row column⟩

end Extract.Np.Lanes.Holds
