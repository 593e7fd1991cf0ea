import Extract.Arrays.Reductions
import Extract.Lemmas.Arrays.Tables
import Extract.Lemmas.Lists

/-! The tables of operations cell by cell, between arrays of one shape and scalars. -/

namespace Extract.Np
open Lanes Table
open Py (Yields)
variable {d e m : Nat} {shape other : List Nat} {L h w y x : Nat} {v : Int} {f g k : Nat → Nat → Int} {a b c : NDArray}

/-- An operand: a table of this shape, or a scalar that stands for all its cells. -/
inductive Spreads (d : DType) (shape : List Nat) (h w : Nat) (f : Nat → Nat → Int) (a : NDArray) : Prop
  | whole (table : Table d shape h w f a) (axes : shape ≠ [])
  | scalar (table : Table d [] 1 1 f a) (framed : height shape = h ∧ width shape = w)
    (level : ∀ y x, y < h → x < w → f y x = f 0 0)

theorem Table.spreads (A : Table d shape h w f a) : Spreads d shape h w f a := by
  by_cases axes : shape = []
  · subst axes
    obtain ⟨rfl, rfl⟩ : 1 = h ∧ 1 = w := A.framed
    exact .scalar A A.framed (by simp +contextual)
  · exact .whole A axes

theorem Table.level (A : Table d shape 1 1 f a) : Table d shape 1 1 (fun _ _ => f 0 0) a :=
  A.congr (by simp +contextual)

namespace Spreads

theorem dtype (A : Spreads d shape h w f a) : a.dtype = d := by rcases A with ⟨A⟩ | ⟨A⟩ <;> exact A.fields.1
theorem lane (A : Spreads d shape h w f a) : IsLane a.lane := by rcases A with ⟨A⟩ | ⟨A⟩ <;> exact A.holds.lane
theorem framed (A : Spreads d shape h w f a) : height shape = h ∧ width shape = w := by
  cases A; exact Table.framed ‹_›; assumption

theorem shapes (A : Spreads d shape h w f a) : a.shape = shape ∨ a.shape = [] := by
  rcases A with ⟨A⟩ | ⟨A⟩ <;> simp [A.fields]

theorem table (A : Spreads d shape h w f a) (same : a.shape = shape) : Table d shape h w f a := by
  rcases A with ⟨A⟩ | ⟨A, framed⟩
  · exact A
  · cases A.fields.2.1.symm.trans same
    obtain ⟨rfl, rfl⟩ : 1 = h ∧ 1 = w := framed
    exact A

theorem single (A : Spreads d shape h w f a) (one : a.count = 1) (row : y < h) (column : x < w) : a.nth 0 = f y x := by
  rcases A with ⟨A⟩ | ⟨A, _, level⟩
  · simp only [NDArray.count, A.fields, Nat.mul_eq] at one
    cases Nat.eq_one_of_mul_eq_one_left one; cases Nat.eq_one_of_mul_eq_one_right one
    simp_all [A.first]
  · rw [A.first Nat.one_pos Nat.one_pos, level y x row column]

theorem stretch (A : Spreads d shape h w f a) : Table d shape h w f (stretch a shape) := by
  spell [Np.stretch, A.dtype]; split
  · have fits : Fits 72 (a.nth 0) := by
      rcases A with ⟨T⟩ | ⟨T⟩
      · have one : h * w = 1 := by simpa [NDArray.count, T.fields] using ‹a.count = 1›
        have := unnumbered (one ▸ Nat.one_pos : 0 < h * w)
        simp only [Nat.zero_div, Nat.zero_mod] at this
        exact T.first this.1 this.2 ▸ T.fits this.1 this.2
      · exact T.first Nat.one_pos Nat.one_pos ▸ T.fits Nat.one_pos Nat.one_pos
    exact (Table.filled fits A.framed).congr fun _ _ => A.single ‹_›
  · rcases A with ⟨A⟩ | ⟨A⟩
    · rwa [if_pos A.fields.2.1]
    · simp_all [NDArray.count, A.fields]

theorem everywhere {bits : Nat} (A : Holds L 1 1 bits f) (level : ∀ y x, y < h → x < w → f y x = f 0 0) :
    Holds L h w (units L h w * bits) f := by
  have fits := A.fits 0 0 Nat.one_pos Nat.one_pos
  cases (A.eq_iff (Table.scalar A.lane fits)).mpr (by simp +contextual)
  exact (Holds.filled A.lane fits).congr fun y x row column => (level y x row column).symm

theorem bitsIn (A : Spreads d shape h w f a) (lane : IsLane L) (le : a.lane ≤ L) :
    Holds L h w (if Py.nonEmpty a.shape = true then (Np.stretch a shape).bitsIn L else units L h w * a.bitsIn L) f := by
  have same := A.stretch
  rcases A with ⟨A, axes⟩ | ⟨A, _, level⟩
  · simpa [A.fields, axes, same.unique A] using A.bitsIn lane le
  · simpa [A.fields] using everywhere (A.bitsIn lane le) level

theorem bytes (A : Spreads d shape h w f a) (byte : a.lane = 8) : Holds 8 h w (factor a.shape h w * a.bits) f := by
  spell [factor]
  rcases A with ⟨A, axes⟩ | ⟨A, _, level⟩
  · simpa [A.fields, axes, byte] using A.holds
  · simpa [A.fields] using everywhere (byte ▸ A.holds) level

end Spreads

theorem broadcast_with (some : other = shape ∨ other = []) : broadcastShapes shape other = .ok shape := by
  spell [broadcastShapes]; rcases some with some | some <;> simp [some]

/-- What an operation needs of an operand that is broadcast to this shape, where it holds `f`. -/
structure Operand (d : DType) (shape : List Nat) (h w : Nat) (f : Nat → Nat → Int) (a : NDArray) : Prop where
  dtype : a.dtype = d
  lane : IsLane a.lane
  framed : height shape = h ∧ width shape = w
  covered : broadcastShapes shape a.shape = .ok shape
  single : a.count = 1 → ∀ {y x}, y < h → x < w → a.nth 0 = f y x
  bitsIn : ∀ {L}, IsLane L → a.lane ≤ L →
    Holds L h w (if Py.nonEmpty a.shape = true then (stretch a shape).bitsIn L else units L h w * a.bitsIn L) f
  plain : a.shape = shape ∨ a.shape = [] → Spreads d shape h w f a

theorem Spreads.operand (A : Spreads d shape h w f a) : Operand d shape h w f a :=
  ⟨A.dtype, A.lane, A.framed, broadcast_with A.shapes, (A.single ·), A.bitsIn, fun _ => A⟩

theorem Operand.bytes (A : Operand d shape h w f a) (byte : a.lane = 8)
    (like : ¬Py.nonEmpty a.shape = true ∨ shape = a.shape) : Holds 8 h w (factor a.shape h w * a.bits) f :=
  (A.plain (like.symm.imp Eq.symm (by simp))).bytes byte

/-- The second operand brings nothing to the common shape. -/
theorem shape_of_first (joint : broadcastShapes a.shape b.shape = .ok shape)
    (like : ¬Py.nonEmpty b.shape = true ∨ a.shape = b.shape) : a.shape = shape := by
  spell [broadcastShapes, like] at joint; exact Res.ok.inj joint

theorem aligned_eq (A : Operand d shape h w f a) (B : Operand e shape h w g b)
    (joint : broadcastShapes a.shape b.shape = .ok shape) :
    ∃ frame m k L left right, Table m shape h w k frame ∧ Holds L h w left f ∧ Holds L h w right g ∧
      ∀ next, aligned a b next = .ok (next frame L (units L h w) left right) := by
  have lane := A.lane.max B.lane
  obtain ⟨frame, m, k, F, chosen⟩ : ∃ frame m k, Table m shape h w k frame ∧ ∀ within : NDArray → Res NDArray,
      (if ¬Py.nonEmpty b.shape = true ∨ a.shape = b.shape then within a
        else Py.bind (broadcastShapes a.shape b.shape) fun shape => within (Np.filled bool shape zero)) =
          within frame := by
    by_cases like : ¬Py.nonEmpty b.shape = true ∨ a.shape = b.shape
    · have own := shape_of_first joint like
      exact ⟨a, _, _, (A.plain (.inl own)).table own, fun _ => if_pos like⟩
    · exact ⟨_, _, _, Table.filled (d := bool) (v := zero) (by decide) A.framed, fun _ => by rw [if_neg like, joint]; rfl⟩
  refine ⟨frame, m, k, _, _, _, F, A.bitsIn lane (Nat.le_max_left ..), B.bitsIn lane (Nat.le_max_right ..), fun next =>
    ?_⟩
  spell [aligned, larger_eq]
  refine Eq.trans (chosen fun frame => .ok (next frame _ (units _ frame.h frame.w)
    (if Py.nonEmpty a.shape then (stretch a frame.shape).bitsIn _ else units _ frame.h frame.w * a.bitsIn _)
    (if Py.nonEmpty b.shape then (stretch b frame.shape).bitsIn _ else units _ frame.h frame.w * b.bitsIn _))) ?_
  simp only [F.fields]

@[simp] def Test.Holds (test : Test) (x y : Int) : Prop :=
  match test with
  | .eq => x = y | .ne => x ≠ y | .lt => x < y | .le => x ≤ y | .gt => y < x | .ge => y ≤ x

instance (test : Test) (x y : Int) : Decidable (test.Holds x y) := by cases test <;> dsimp <;> infer_instance

theorem Lanes.Holds.tested {left right : Nat} (test : Test) (A : Holds L h w left f) (B : Holds L h w right g) :
    Holds L h w (test.casesOn (units L h w ^^^ Lanes.nonzero L (units L h w) (left ^^^ right))
      (Lanes.nonzero L (units L h w) (left ^^^ right)) (Lanes.less L (units L h w) left right)
      (units L h w ^^^ Lanes.less L (units L h w) right left) (Lanes.less L (units L h w) right left)
      (units L h w ^^^ Lanes.less L (units L h w) left right)) fun y x => if test.Holds (f y x) (g y x) then 1
        else 0 := by
  cases test
  · exact (A.differ B).not.congr fun _ _ _ _ => by simp
  · exact (A.differ B).congr fun _ _ _ _ => by simp
  · exact (A.less B).congr fun _ _ _ _ => by simp
  · exact (B.less A).not.congr fun _ _ _ _ => by simp
  · exact (B.less A).congr fun _ _ _ _ => by simp
  · exact (A.less B).not.congr fun _ _ _ _ => by simp

/-- What the short ways ask of their operands. -/
theorem agreeing (A : Operand d shape h w f a) (B : Operand e shape h w g b)
    (joint : broadcastShapes a.shape b.shape = .ok shape) (short : agree a.shape b.shape a.lane b.lane = true) :
    a = ⟨d, shape, h, w, 8, a.bits⟩ ∧ Holds 8 h w a.bits f ∧ Holds 8 h w (factor b.shape h w * b.bits) g := by
  spell [agree] at short
  have own := shape_of_first joint short.2
  have T := (A.plain (.inl own)).table own
  have bytes := A.lane.both B.lane short.1
  exact ⟨by cases T; cases bytes.1; rfl, bytes.1 ▸ T.holds, B.bytes bytes.2 (own ▸ short.2)⟩

theorem compare_table (test : Test) (A : Operand d shape h w f a) (B : Operand e shape h w g b)
    (joint : broadcastShapes a.shape b.shape = .ok shape) :
    Yields (compare test a b) (Table 2 shape h w fun y x => if test.Holds (f y x) (g y x) then 1 else 0) := by
  show Yields (Bool.rec (compareAny test a b) (.ok ⟨2, a.shape, a.h, a.w, 8, tested test a.h a.w a.bits
    (factor b.shape a.h a.w * b.bits)⟩) (agree a.shape b.shape a.lane b.lane)) _
  cases short : agree a.shape b.shape a.lane b.lane
  · obtain ⟨_, _, _, _, _, _, F, left, right, same⟩ := aligned_eq A B joint
    exact ⟨_, same _, F.withBits (left.tested test right)⟩
  · obtain ⟨same, left, right⟩ := agreeing A B joint short
    rw [same]; exact ⟨_, rfl, bytes (left.tested test right) A.framed⟩

theorem Lanes.Holds.flags {bits : Nat} (A : Holds L h w bits f) (flags : ∀ y x, y < h → x < w → f y x = 0 ∨ f y x = 1) :
    Holds L h w bits fun y x => if f y x ≠ 0 then 1 else 0 :=
  A.congr fun y x row column => by rcases flags y x row column with same | same <;> simp [same]

def Op.IsBitwise (op : Op) : Prop := op = .and ∨ op = .or ∨ op = .xor

theorem Lanes.Holds.combined {op : Op} {left right : Nat} (bitwise : op.IsBitwise) (A : Holds L h w left f)
    (B : Holds L h w right g) (first : Flags 2 h w f) (second : Flags 2 h w g) (real : IsDType d) :
    Holds L h w (combined op left right) fun y x => wrap d (op.apply (f y x) (g y x)) := by
  have P := (A.flags (first rfl)).mask; have Q := (B.flags (second rfl)).mask
  have held : wrap d 0 = 0 ∧ wrap d 1 = 1 := by
    have := real.range; constructor <;> exact wrap_held (holds_iff.mpr (by omega))
  refine (Holds.ofMask (p := fun y x => op.apply (f y x) (g y x) = 1) A.lane ?_).congr fun y x row column => ?_
  · rcases bitwise with rfl | rfl | rfl
    all_goals first | refine (P.and Q).congr ?_ | refine (P.or Q).congr ?_ | refine (P.xor Q).congr ?_
    all_goals
      intro y x row column
      rcases first rfl y x row column with p | p <;> rcases second rfl y x row column with q | q <;> rw [p, q] <;> rfl
  · rcases first rfl y x row column with p | p <;> rcases second rfl y x row column with q | q <;> rw [p, q] <;>
      rcases bitwise with rfl | rfl | rfl <;> first | exact held.1.symm | exact held.2.symm

/-- A product with what is 0 or 1. -/
theorem Lanes.Holds.masked {left right : Nat} (A : Holds L h w left f) (B : Holds L h w right g)
    (flags : right &&& units L h w = right) :
    Flags 2 h w g ∧ Holds L h w (left &&& right * ones L) fun y x => f y x * g y x := by
  have each : Flags 2 h w g := fun _ y x row column => by
    have low := ((B.laid.and (B.lane.units h w)).eq_iff B.laid).mp flags y x row column
    have spec := B.spec row column; have := B.lane.spec
    simp only [Nat.and_one_is_mod, Fits] at low spec; lia
  have := (B.flags (each rfl)).choose A (Holds.ofMask (p := fun _ _ => False) A.lane (.zero A.laid.room))
  spell [Lanes.choose, Nat.zero_xor, Nat.xor_zero] at this
  exact ⟨each, this.congr fun y x row column => by rcases each rfl y x row column with same | same <;> simp [same]⟩

/-- The operands must be values of the result's dtype. Bits are combined only in masks. -/
theorem binaryAny_table {op : Op} {result : Nat} (A : Operand d shape h w f a) (B : Operand e shape h w g b)
    (joint : broadcastShapes a.shape b.shape = .ok shape) (typed : op.dtype d e = .ok result) (real : IsDType result)
    (plain : op ≠ .pow) (flags : op.IsBitwise → Flags 2 h w f ∧ Flags 2 h w g)
    (held : ∀ y x, y < h → x < w →
      (lowest result ≤ f y x ∧ f y x ≤ highest result) ∧ lowest result ≤ g y x ∧ g y x ≤ highest result) :
    Yields (binaryAny op a b) (Table result shape h w fun y x => wrap result (op.apply (f y x) (g y x))) := by
  obtain ⟨frame, _, _, L, left, right, F, P, Q, same⟩ := aligned_eq A B joint
  have power : op.isPower = false := by cases op <;> first | rfl | contradiction
  have X := F.withBits (d := result) P; have Y := F.withBits (d := result) Q
  have kept {v} (h : lowest result ≤ v ∧ v ≤ highest result) := (wrap_held (holds_iff.mpr (.inr h))).symm
  have fits (v) := real.fits (real.wrap v)
  have range : -9223372036854775808 ≤ lowest result ∧ lowest result ≤ 0 ∧ highest result ≤ 18446744073709551615 :=
    have all := real.range; ⟨all.2.2.1, all.2.2.2.1, all.2.2.2.2.2.1⟩
  have slowly : Table result shape h w (fun y x => wrap result (op.apply (f y x) (g y x)))
      (if b.count = 1 then mapCells (frame.withBits result L left) result fun v => wrap result (op.apply v (first b))
      else if a.count = 1 then mapCells (frame.withBits result L right) result fun v =>
        wrap result (op.apply (first a) v)
      else ofCells result frame.shape
          (Py.zipWith (frame.withBits result L left).cells (frame.withBits result L right).cells
        fun v w => wrap result (op.apply v w))) := by
    split
    · exact (X.mapCells fun _ => fits _).congr fun _ _ row column => by rw [← B.single ‹_› row column]; rfl
    split
    · exact (Y.mapCells fun _ => fits _).congr fun _ _ row column => by rw [← A.single ‹_› row column]; rfl
    · simpa [X.cells, Y.cells, F.fields, Np.inOrder] using Table.inOrder (d := result) F.framed
        (f := fun y x => wrap result (op.apply (f y x) (g y x))) fun _ _ _ _ => fits _
  spell [binaryAny, A.dtype, B.dtype, typed, same, power, Bool.false_eq_true, not_false_eq_true, Py.yields_ok,
    F.fields.2.2]
  cases op <;> try exact slowly
  case add =>
    refine Table.cast (e := int) (f := fun y x => Op.add.apply (f y x) (g y x)) ?_ real nofun
    simp only [Op.apply, Py.add_eq]; split
    · exact F.withBits (P.add_exact Q ‹_›)
    · exact F.withBits <| (X.wide.add Y.wide).congr fun y x row column => by
        have := held y x row column; rw [wrapped, half_wide, if_neg (by omega), if_neg (by omega)]
  case sub =>
    refine Table.cast (e := int) (f := fun y x => Op.sub.apply (f y x) (g y x)) ?_ real nofun
    simp only [Op.apply, Py.sub_eq]; split
    · exact F.withBits (P.sub_exact Q ‹_›)
    · exact F.withBits <| (X.wide.sub Y.wide).congr fun y x row column => by
        have := held y x row column; rw [wrapped, half_wide, if_neg (by omega), if_neg (by omega)]
  case mul =>
    dsimp only; split
    · exact F.withBits <| (P.masked Q ‹_›).2.congr fun y x row column => by
        have := held y x row column
        simp only [Op.apply, Py.mul_eq]
        exact kept (by rcases (P.masked Q ‹_›).1 rfl y x row column with one | one <;> rw [one] <;> omega)
    split
    · exact F.withBits <| (Q.masked P ‹_›).2.congr fun y x row column => by
        have := held y x row column
        simp only [Op.apply, Py.mul_eq, Int.mul_comm (f y x)]
        exact kept (by rcases (Q.masked P ‹_›).1 rfl y x row column with one | one <;> rw [one] <;> omega)
    · simpa only [F.fields] using slowly
  case min =>
    exact F.withBits <| ((P.less Q).choose P Q).congr fun y x row column => by
      simp only [Op.apply, Py.min_eq]; split
      · rw [Int.min_eq_left (Int.le_of_lt ‹_›)]; exact kept (held y x row column).1
      · rw [Int.min_eq_right (Int.not_lt.mp ‹_›)]; exact kept (held y x row column).2
  case max =>
    exact F.withBits <| ((P.less Q).choose Q P).congr fun y x row column => by
      simp only [Op.apply, Py.max_eq]; split
      · rw [Int.max_eq_right (Int.le_of_lt ‹_›)]; exact kept (held y x row column).2
      · rw [Int.max_eq_left (Int.not_lt.mp ‹_›)]; exact kept (held y x row column).1
  case and => exact F.withBits (P.combined (.inl rfl) Q (flags (.inl rfl)).1 (flags (.inl rfl)).2 real)
  case or => exact F.withBits (P.combined (.inr (.inl rfl)) Q (flags (.inr (.inl rfl))).1 (flags (.inr (.inl rfl))).2 real)
  case xor => exact F.withBits (P.combined (.inr (.inr rfl)) Q (flags (.inr (.inr rfl))).1 (flags (.inr (.inr rfl))).2 real)

theorem binary_table {op : Op} {result : Nat} (A : Operand d shape h w f a) (B : Operand e shape h w g b)
    (joint : broadcastShapes a.shape b.shape = .ok shape) (typed : op.dtype d e = .ok result) (real : IsDType result)
    (flags : op.IsBitwise → Flags 2 h w f ∧ Flags 2 h w g)
    (long : Yields (binaryAny op a b) (Table result shape h w fun y x => wrap result (op.apply (f y x) (g y x)))) :
    Yields (binary op a b) (Table result shape h w fun y x => wrap result (op.apply (f y x) (g y x))) := by
  show Yields (Nat.casesOn (bitwise op a.dtype b.dtype a.shape b.shape a.lane b.lane) (binaryAny op a b) fun d =>
    .ok ⟨d, a.shape, a.h, a.w, 8, combined op a.bits (factor b.shape a.h a.w * b.bits)⟩) _
  have ways : bitwise op d e a.shape b.shape a.lane b.lane = 0 ∨ op.IsBitwise ∧ agree a.shape b.shape a.lane b.lane =
      true ∧
      bitwise op d e a.shape b.shape a.lane b.lane = result + 1 := by
    rw [bitwise.eq_def, typed]; cases agree a.shape b.shape a.lane b.lane <;> cases op <;> simp [Op.IsBitwise]
  rw [A.dtype, B.dtype]
  rcases ways with way | ⟨bitwise, short, way⟩ <;> rw [way]
  · exact long
  · obtain ⟨same, left, right⟩ := agreeing A B joint short
    rw [same]; exact ⟨_, rfl, bytes (left.combined bitwise right (flags bitwise).1 (flags bitwise).2 real) A.framed⟩

theorem chooseAny_table (M : Table m shape h w k c) (flags : Flags m h w k) (A : Operand d shape h w f a)
    (B : Operand e shape h w g b) (typed : promote d e ≠ 0) :
    Yields (chooseAny c a b) (Table (promote d e) shape h w fun y x => if k y x ≠ 0 then f y x else g y x) := by
  have lane := A.lane.max B.lane
  spell [chooseAny, A.dtype, B.dtype, float64, typed, M.fields, A.covered, B.covered, larger_eq]
  have T := M.truths flags
  generalize Np.truths c = mask at T
  have byte : mask.lane = 8 := by
    obtain ⟨_, tight, _⟩ := T; exact tight fun _ _ _ _ => by split <;> decide
  have := T.withBits (d := promote d e) <| (T.bitsIn lane (by unfold IsLane at lane; omega)).choose
    (A.bitsIn lane (Nat.le_max_left ..)) (B.bitsIn lane (Nat.le_max_right ..))
  cases T; exact ⟨_, rfl, this⟩

theorem Table.mask (M : Table 2 shape h w k c) (flags : Flags 2 h w k) :
    Holds 8 h w c.bits fun y x => if k y x ≠ 0 then 1 else 0 := by
  obtain ⟨holds, tight, _⟩ := M
  cases tight fun y x row column => by rcases flags rfl y x row column with same | same <;> rw [same] <;> decide
  exact holds.flags (flags rfl)

theorem choose_table (M : Table m shape h w k c) (flags : Flags m h w k) (A : Operand d shape h w f a)
    (B : Operand e shape h w g b) (typed : promote d e ≠ 0) :
    Yields (choose c a b) (Table (promote d e) shape h w fun y x => if k y x ≠ 0 then f y x else g y x) := by
  show Yields (Nat.casesOn (blended c.dtype a.dtype b.dtype c.shape a.shape b.shape a.lane b.lane) (chooseAny c a b)
      fun d =>
    .ok ⟨d, c.shape, c.h, c.w, 8, blend c.bits (factor a.shape c.h c.w * a.bits) (factor b.shape c.h c.w * b.bits)⟩) _
  spell [blended, agree, M.fields, A.dtype, B.dtype]; split
  · obtain ⟨⟨⟨rfl, left⟩, right⟩, _⟩ := ‹_ ∧ _›
    exact ⟨_, rfl, bytes ((M.mask flags).choose (A.bytes (Nat.add_left_cancel (n := 8) left.1) left.2)
      (B.bytes (Nat.add_left_cancel (n := 8) right.1) right.2)) M.framed⟩
  · exact chooseAny_table M flags A B typed

theorem unary_table {op : Unary} (A : Table d shape h w f a) (real : IsDType d) (flags : Flags d h w f) (suits :
    op.suits d = true) :
    Yields (unary op a) (Table d shape h w fun y x => op.apply d (f y x)) := by
  spell [unary, A.fields, suits, bool, not_true]; split
  · subst d
    have holds := A.mask flags
    have byte : a.lane = 8 := by
      obtain ⟨_, tight, _⟩ := A
      exact tight fun y x row column => by rcases flags rfl y x row column with same | same <;> rw [same] <;> decide
    cases op <;> try contradiction
    · refine ⟨_, rfl, A.withBits ?_⟩
      rw [A.units, byte, Nat.xor_comm]
      exact holds.not.congr fun y x row column => by
        rcases flags rfl y x row column with same | same <;> rw [same] <;> rfl
    · exact ⟨_, rfl, A.congr fun y x row column => by
        rcases flags rfl y x row column with same | same <;> rw [same] <;> rfl⟩
  · exact ⟨_, rfl, A.mapCells fun _ => real.fits (real.wrap _)⟩

theorem byte_held {n : Nat} (real : IsDType d) (small : n ≤ most d) : Fits 8 n ∧ wrap d n = n := by
  have := real.range
  spell [most, bool] at small
  refine ⟨?_, wrap_held (holds_iff.mpr ?_)⟩ <;> have := half_byte <;> lia

theorem lift_held (real : IsDType d) (held : lowest d ≤ v ∧ v ≤ highest d) (e : DType) :
    Table e [] 1 1 (fun _ _ => v) (lift e v) :=
  (Table.lift e v).congr fun _ _ _ _ => by have := real.range; omega

theorem scatter_table (A : Table d shape h w f a) (real : IsDType d) (M : Table 2 shape h w k c) (flags : Flags 2 h w k)
    (B : Table e [] 1 1 (fun _ _ => v) b) (own : Flags e 1 1 fun _ _ => v) :
    Yields (scatter a [.array c] b) (Table d shape h w fun y x => if k y x ≠ 0 then wrap d v else f y x) := by
  have same : promote d d = d := by spell [promote]
  have := chooseAny_table M flags (Spreads.scalar (B.cast real own) A.framed fun _ _ _ _ => rfl).operand
    A.spreads.operand (by have := real.range; rw [same]; lia)
  simpa [scatter, wholeMask, M.fields, A.fields, B.fields, same] using this

theorem fillBy_table (A : Table d shape h w f a) (real : IsDType d) (M : Table 2 shape h w k c) (flags : Flags 2 h w k)
    (held : lowest d ≤ v ∧ v ≤ highest d) :
    Yields (fillBy a c v) (Table d shape h w fun y x => if k y x ≠ 0 then v else f y x) := by
  have long := scatter_table A real M flags (lift_held real held int) nofun
  rw [wrap_held (holds_iff.mpr (.inr held))] at long
  obtain @⟨L, bits, holds, _, framed⟩ := A
  cases v with
  | negSucc => exact long
  | ofNat n =>
    show Yields (Bool.rec (motive := fun _ => Res NDArray) _
        (.ok ⟨d, shape, h, w, 8, (bits ||| c.bits * 255) ^^^ c.bits * (255 - n)⟩)
      (Bool.rec false (n.ble (most d)) (masks c.dtype shape c.shape L) : Bool)) _
    cases short : masks c.dtype shape c.shape L; exact long
    cases small : n.ble (most d); exact long
    spell [masks] at short small
    obtain ⟨⟨_, rfl⟩, _⟩ := short
    have fits := (byte_held real small).1
    have mask := (M.mask flags).mask
    refine ⟨_, rfl, bytes ⟨.byte, ((holds.laid.or (mask.times (by decide))).xor (mask.times (by omega))).congr
      fun y x row column => ?_, fun y x row column => by split; exact fits; exact holds.fits y x row column⟩ framed⟩
    split
    · rw [Laid.or_all (holds.laid.lt row column), all_xor (L := 8) (n := n) (IsLane.byte.encode_lt fits),
          ← Nat.xor_assoc,
        Nat.xor_self, Nat.zero_xor]; rfl
    · simp

end Extract.Np
