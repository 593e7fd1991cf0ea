import Extract.Arrays
import Extract.Arrays.Pictures
import Extract.Lemmas.Lists

/-!
The shapes of arrays, and when an index is inside one. Nothing here says what a cell holds, since
that depends on how the bits are packed.
-/

namespace Extract.Np
open Py

attribute [simp] dtype shape ndim size extent cells scalars first item NDArray.rank zeros empty extents bounded

@[simp] theorem force_eq {α : Type} (n : Nat) (k : Nat → α) : Plane.force n k = k n := rfl

@[simp] theorem product_nil : product [] = 1 := rfl
@[simp] theorem product_cons (n : Nat) (ns : List Nat) : product (n :: ns) = n * product ns := rfl
@[simp] theorem height_nil : height [] = 1 := rfl
@[simp] theorem height_single (n : Nat) : height [n] = 1 := rfl
@[simp] theorem height_cons (m n : Nat) (ns : List Nat) : height (m :: n :: ns) = m * height (n :: ns) := rfl

theorem either {α : Type} {p : α → Prop} {c : Bool} {no yes : α} (left : p no) (right : p yes) :
    p (Bool.rec no yes c) := by
  cases c <;> assumption

/-- It has this shape and this dtype. -/
@[simp] def Is (a : NDArray) (d : DType) (shape : List Nat) : Prop := a.shape = shape ∧ a.dtype = d

theorem make_is (d shape h w lane bits) : Is (make d shape h w lane bits) d shape :=
  either (p := (Is · d shape)) (either (p := (Is · d shape)) ⟨rfl, rfl⟩ ⟨rfl, rfl⟩) ⟨rfl, rfl⟩

theorem withBits_is (a : NDArray) (d lane bits) : Is (a.withBits d lane bits) d a.shape :=
  either (p := (Is · d a.shape)) (make_is ..) ⟨rfl, rfl⟩

@[simp] theorem shape_filled (d shape value) : (filled d shape value).shape = shape := (make_is ..).1
@[simp] theorem dtype_filled (d shape value) : (filled d shape value).dtype = d := (make_is ..).2
grind_pattern shape_filled => filled d shape value

@[simp] theorem shape_literal (d shape lane dense) : (literal d shape lane dense).shape = shape.map Int.toNat :=
  (make_is ..).1.trans (by simp)

@[simp] theorem shape_lift (d value) : (lift d value).shape = [] := by
  have any {c x y} : (Bool.rec ⟨d, [], 1, 1, 72, x⟩ ⟨d, [], 1, 1, 8, y⟩ c : NDArray).shape = [] := by cases c <;> rfl
  cases value
  · exact either (p := fun a : NDArray => a.shape = []) any rfl
  · exact any

@[simp] theorem shape_cast (a : NDArray) (d : DType) : (cast a d).shape = a.shape := by
  let p (b : NDArray) := b.shape = a.shape
  exact either (p := p) (either (p := p) (withBits_is ..).1 rfl) (either (p := p) (withBits_is ..).1 rfl)

theorem equal_shapes {a b : NDArray} (h : equal a b = true) : a.shape = b.shape := by
  simp [equal] at h; simp [h]

grind_pattern equal_shapes => equal a b

@[simp] theorem position_eq (n : Nat) (i : Int) :
    position n i = if -n ≤ i ∧ i < n then .ok (offset n i) else .raised := by
  have := offset_spec n i
  cases i <;> simp only [position, ite_eq, Nat.ble_eq, Int.ofNat_eq_natCast, Nat.sub_eq] at * <;>
    split <;> split <;> first | rfl | omega | (congr 1; omega)

@[simp] theorem line_eq (a : NDArray) (axis i : Int) :
    line a axis i = bind (position (getOr a.shape axis 0) i) fun n => .ok (n : Int) := rfl

@[simp] theorem locate_nil (found : Nat) : locate [] [] found = .ok found := rfl

@[simp] theorem locate_cons (i : Int) (indices : List Int) (n : Nat) (shape : List Nat) (found : Nat) :
    locate (i :: indices) (n :: shape) found =
      bind (position n i) fun k => locate indices shape (found * n + k) := rfl

attribute [simp] cell

theorem writeNth_is (a : NDArray) (n : Nat) (value : Int) : Yields (writeNth a n value) (Is · a.dtype a.shape) :=
  ⟨_, rfl, withBits_is ..⟩

/-- `a[y, x]` is inside the array. -/
@[simp] def Has (shape : List Nat) (y x : Int) : Prop :=
  ∃ h w : Nat, shape = [h, w] ∧ -h ≤ y ∧ y < h ∧ -w ≤ x ∧ x < w

theorem Has.located {shape y x} (h : Has shape y x) : ∃ n, locate [y, x] shape 0 = .ok n := by
  obtain ⟨_, _, rfl, _, _, _, _⟩ := h
  simp [*]

theorem setCell_is {a : NDArray} {indices : List Int} {n : Nat} (value : Int)
    (inside : locate indices a.shape 0 = .ok n) : Yields (setCell a indices value) (Is · a.dtype a.shape) := by
  rw [setCell, inside]; exact writeNth_is ..

theorem cellAt_ends {a : NDArray} {y x : Int} (inside : Has a.shape y x) : ∃ value, cellAt a y x = .ok value := by
  obtain ⟨n, located⟩ := inside.located
  have long : ∃ value, cell a [y, x] = .ok value := by rw [cell, located]; exact ⟨_, rfl⟩
  cases y <;> cases x <;> try exact long
  exact either (p := fun r : Res Int => ∃ value, r = .ok value) long ⟨_, rfl⟩

theorem setCellAt_is {a : NDArray} {y x : Int} (value : Int) (inside : Has a.shape y x) :
    Yields (setCellAt a y x value) (Is · a.dtype a.shape) := by
  obtain ⟨n, located⟩ := inside.located
  have long := setCell_is value located
  cases y <;> cases x <;> cases value <;> try exact long
  exact either (p := fun r : Res NDArray => Yields r (Is · a.dtype a.shape)) long ⟨_, rfl, rfl, rfl⟩

theorem cellAt_spec {a : NDArray} {y x : Int} {h w : Nat} (shape : a.shape = [h, w]) :
    -h ≤ y → y < h → -w ≤ x → x < w → ∃ value, cellAt a y x = .ok value :=
  fun p q r s => cellAt_ends ⟨h, w, shape, p, q, r, s⟩

theorem setCellAt_spec {a : NDArray} {y x value : Int} {h w : Nat} (shape : a.shape = [h, w]) :
    -h ≤ y → y < h → -w ≤ x → x < w → ∃ b, setCellAt a y x value = .ok b ∧ b.shape = a.shape ∧ b.dtype = a.dtype :=
  fun p q r s => setCellAt_is value ⟨h, w, shape, p, q, r, s⟩

theorem setCell_spec {a : NDArray} {i value : Int} {n : Nat} (shape : a.shape = [n]) (low : -n ≤ i) (high : i < n) :
    ∃ b, setCell a [i] value = .ok b ∧ b.shape = a.shape ∧ b.dtype = a.dtype :=
  setCell_is (n := offset n i) value (by simp [*])

grind_pattern cellAt_spec => cellAt a y x, [h, w]
grind_pattern setCellAt_spec => setCellAt a y x value, [h, w]
grind_pattern setCell_spec => setCell a [i] value, [n]

/-- `Yields`, with the computation outside every quantifier, where `grind` sees it. -/
@[simp] def Returns {α : Type} (r : Res α) (p : α → Prop) : Prop :=
  r ≠ .raised ∧ r ≠ .unknown ∧ ∀ a, r = .ok a → p a

theorem yields_returns {α : Type} {r : Res α} {p : α → Prop} : Yields r p ↔ Returns r p := by cases r <;> simp

@[simp] theorem yields_cellAt (a y x p) : Yields (cellAt a y x) p ↔ Returns (cellAt a y x) p := yields_returns

@[simp] theorem yields_setCellAt (a y x value p) :
    Yields (setCellAt a y x value) p ↔ Returns (setCellAt a y x value) p := yields_returns

@[simp] theorem yields_setCell (a indices value p) :
    Yields (setCell a indices value) p ↔ Returns (setCell a indices value) p := yields_returns

/-! ## Scalars, and what only passes its arguments on -/

attribute [simp] int bool uint8 int8 uint16 int16 uint32 int32 uint64 int64 float64 zero one scalar Scalar.classes
  Scalar.value Scalar.index exact slice Slice.start Slice.stop Slice.step summed strong promote larger agreed
  common assigned converted scalarUnary Unary.suits Unary.apply scalarArithmetic operand argument filling
  assignable ofScalars truth flatten expandDims unique counts nonzero argwhere vector ndindex unravelIndex

@[simp] theorem holds_eq (d : DType) (value : Int) : holds d value =
    (d == 1 || decide (value < (2 ^ (d / 2 - d % 2) : Nat) ∧
      if d % 2 = 1 then -(2 ^ (d / 2 - 1) : Nat) ≤ value else 0 ≤ value)) := by
  have small (n k : Nat) : n.shiftRight k = 0 ↔ n < 2 ^ k := by
    show n >>> k = 0 ↔ _
    rw [Nat.shiftRight_eq_div_pow, Nat.div_eq_zero_iff_lt (Nat.two_pow_pos k)]
  rw [Bool.eq_iff_iff]
  cases value <;>
    simp only [holds, or_eq, and_eq, Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq, small, beq_iff_eq,
      decide_eq_true_iff, int, Int.ofNat_eq_natCast] <;>
    refine or_congr .rfl ?_
  · show _ < 2 ^ (d / 2 - d % 2) ↔ _
    generalize 2 ^ (d / 2 - d % 2) = top, 2 ^ (d / 2 - 1) = bottom
    split <;> omega
  · show d % 2 = 1 ∧ _ < 2 ^ (d / 2 - 1) ↔ _
    generalize 2 ^ (d / 2 - d % 2) = top, 2 ^ (d / 2 - 1) = bottom
    split <;> simp only [*, true_and, false_and, false_iff] <;> omega

@[simp] theorem wrap_held {d : DType} {value : Int} (h : holds d value = true) : wrap d value = value := by
  rw [wrap, h]; rfl

theorem stored_held {d : DType} {s : Scalar} (h : holds d s.2 = true) : stored d s = .ok s.2 := by
  have long : assigned d s = .ok s.2 := by rw [assigned, h]; rfl
  obtain ⟨_, _ | _⟩ := s
  · exact either (p := (· = Res.ok _)) long rfl
  · exact long

@[simp] theorem yields_stored (d : DType) (s : Scalar) (p : Int → Prop) : Yields (stored d s) p ↔
    (holds d s.2 = true → p s.2) ∧ (holds d s.2 = false → ∃ value, stored d s = .ok value ∧ p value) := by
  cases held : holds d s.2
  · simp [Yields]
  · simp [stored_held held]

/-! ## The shapes of results -/

/-- If it gives an array, that has this shape. -/
def Shaped (r : Res NDArray) (shape : List Nat) : Prop := ∀ b, r = .ok b → b.shape = shape

namespace Shaped
variable {α : Type} {shape : List Nat}

theorem ok {a : NDArray} (h : a.shape = shape) : Shaped (.ok a) shape := fun _ got => Res.ok.inj got ▸ h

theorem bind {r : Res α} {f : α → Res NDArray} (h : ∀ a, Shaped (f a) shape) : Shaped (bind r f) shape :=
  fun b got => let ⟨a, _, rest⟩ := bind_eq_ok.mp got; h a b rest

theorem either {c : Bool} {no yes : Res NDArray} : Shaped no shape → Shaped yes shape →
    Shaped (Bool.rec no yes c) shape := Np.either (p := (Shaped · shape))

end Shaped

@[simp] theorem shape_ofCells (d shape cells) : (ofCells d shape cells).shape = shape := (make_is ..).1

@[simp] theorem shape_shaped (a : NDArray) (shape : List Nat) : (a.shaped shape).shape = shape :=
  either (p := fun b : NDArray => b.shape = shape) (make_is ..).1 rfl

theorem shape_mapCells (a : NDArray) (d f) : (mapCells a d f).shape = a.shape :=
  either (p := fun b : NDArray => b.shape = a.shape) (shape_ofCells ..) (withBits_is ..).1

@[simp] theorem shape_isin (a : NDArray) (values) : (isin a values).shape = a.shape := shape_mapCells ..
@[simp] theorem shape_ofScreen (s : Screen) : (ofScreen s).shape = [s.2, s.1] := (make_is ..).1
@[simp] theorem shape_ofSprite (s : Sprite) : (ofSprite s).shape = [s.2, s.1] := (make_is ..).1

theorem length_items (a : NDArray) : (items a).length = a.shape.headD 0 := by
  have counted (n : Nat) : (upTo n).length = n := by
    suffices ∀ k, (Nat.rec [] (fun left rest => (n.sub left.succ) :: rest) k : List Nat).length = k from this n
    intro k; induction k; rfl; exact congrArg (· + 1) ‹_›
  obtain ⟨_, _ | ⟨n, _⟩, _⟩ := a
  · rfl
  · exact either (p := fun parts : List NDArray => parts.length = n) (by simp [counted]) (by simp [counted])

grind_pattern length_items => items a

theorem store_shaped (a key value) : Shaped (store a key value) a.shape :=
  .bind fun _ => .bind fun _ => .ok (withBits_is ..).1

theorem storeBox_shaped (a top bottom left right value) : Shaped (storeBox a top bottom left right value) a.shape :=
  .either (store_shaped _ _ _) (.either (store_shaped _ _ _) (.ok rfl))

theorem fillBox_shaped (a top bottom left right value) : Shaped (fillBox a top bottom left right value) a.shape := by
  cases value
  · exact .either (store_shaped _ _ _) (.ok rfl)
  · exact store_shaped _ _ _

theorem unary_shaped (op a) : Shaped (unary op a) a.shape :=
  .either (.either (.ok (shape_mapCells ..)) (.ok (by cases op <;> first | rfl | exact (withBits_is ..).1))) nofun

theorem inPlace_shaped (a op other) : Shaped (inPlace a op other) a.shape :=
  .bind fun result b got => by
    simp only [ite_eq, unless_raised_is_ok, and_eq, Bool.and_eq_true, same_iff] at got
    exact Res.ok.inj got.2 ▸ (shape_cast result a.dtype).trans got.1.1

theorem compare_shaped (test a other) (fits : other.shape = [] ∨ a.shape = other.shape) :
    Shaped (compare test a other) a.shape := by
  refine .either ?_ (.ok rfl)
  have : Py.or (Py.not (nonEmpty other.shape)) (same a.shape other.shape) = true := by simpa using fits
  show Shaped (Py.ite _ _ _) _
  rw [this]; exact .ok (withBits_is ..).1

theorem weak_shaped (value others isOperator) : Shaped (weak value others isOperator) [] := by
  have plain : Shaped (operand ([int], value) others) [] := .bind fun _ => .either nofun (.ok (shape_lift ..))
  have long : Shaped (Bool.rec (motive := fun _ => Scalar → List DType → Res NDArray) argument operand isOperator
      ([int], value) others) [] := by
    cases isOperator
    · exact fun b got => plain b ((is_ok_iff ..).mpr ((yields_orUnknown _).mp ((is_ok_iff ..).mp got)))
    · exact plain
  cases value
  · exact .either long (.ok rfl)
  · exact long

theorem of_shaped {r : Res NDArray} {shape : List Nat} (h : Shaped r shape) :
    r = .raised ∨ r = .unknown ∨ ∃ b, r = .ok b ∧ b.shape = shape := by
  cases r
  · exact .inr (.inr ⟨_, rfl, h _ rfl⟩)
  all_goals simp

grind_pattern of_shaped => Shaped r shape
grind_pattern store_shaped => store a key value
grind_pattern storeBox_shaped => storeBox a top bottom left right value
grind_pattern fillBox_shaped => fillBox a top bottom left right value
grind_pattern unary_shaped => unary op a
grind_pattern inPlace_shaped => inPlace a op other
grind_pattern compare_shaped => compare test a other
grind_pattern weak_shaped => weak value others isOperator

end Extract.Np
