prelude
import Extract.Py.Loops

/-! Lists, which also stand for tuples of any length, ranges and strings. -/

namespace Extract.Py
variable {α β κ : Type}

def length (xs : List α) : Nat := List.rec (nat_lit 0) (fun _ _ n => Nat.succ n) xs
def len (xs : List α) : Int := .ofNat (length xs)
def nonEmpty (xs : List α) : Bool := List.casesOn xs false fun _ _ => true
def contains [Same α] (xs : List α) (x : α) : Bool := any xs (same x)
def push (xs : List α) (x : α) : List α := append xs [x]
def reverse (xs : List α) : List α := fold xs [] fun reversed x => x :: reversed
def sum (xs : List Int) : Int := List.rec (.ofNat (nat_lit 0)) (fun x _ rest => add x rest) xs
def times (xs : List α) (n : Int) : List α := Nat.rec [] (fun _ => append xs) (toNat n)

/-- Each tail is that of the one before. The kernel remembers them, so it walks a list only once,
however often it is indexed. -/
noncomputable def nthTail (xs : List α) (n : Nat) : List α :=
  Nat.rec xs (fun _ earlier => List.rec [] (fun _ rest _ => rest) earlier) n

/-- `nthTail` goes on past the end, so a far position is first held against the length. -/
noncomputable def farTail (xs : List α) (n : Nat) : List α :=
  ite (or (and (Nat.ble n (nat_lit 16384)) (nonEmpty (nthTail xs (nat_lit 256)))) (Nat.ble n (length xs)))
    (nthTail xs n) []

noncomputable def drop (xs : List α) (n : Nat) : List α :=
  Bool.rec (farTail xs n) (nthTail xs n) (Nat.ble n (nat_lit 256))

/-- With another item at a position, if there is one. The items after it are shared. -/
noncomputable def replaced (xs : List α) (n : Nat) (x : α) : List α :=
  Nat.rec (motive := fun _ => List α → List α) (List.rec [] fun _ rest _ => x :: rest)
    (fun _ further => List.rec [] fun y rest _ => y :: further rest) n xs

@[simp] theorem length_eq (xs : List α) : length xs = xs.length := by
  induction xs <;> simp_all [length]

theorem nthTail_eq (xs : List α) (n : Nat) : nthTail xs n = xs.drop n := by
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [← List.tail_drop, ← ih]
    show (List.rec [] (fun _ rest _ => rest) (nthTail xs n) : List α) = _
    cases nthTail xs n <;> rfl

theorem drop_spec (xs : List α) (n : Nat) : drop xs n = xs.drop n := by
  show ite _ (nthTail xs n) (farTail xs n) = _
  simp only [farTail, ite_eq, nthTail_eq, length_eq]
  repeat' split
  all_goals first | rfl | exact (List.drop_of_length_le (by simp_all; omega)).symm

@[simp] theorem replaced_eq (xs : List α) (n : Nat) (x : α) : replaced xs n x = xs.set n x := by
  induction n generalizing xs with
  | zero => cases xs <;> rfl
  | succ n ih =>
    cases xs with
    | nil => rfl
    | cons y ys => exact congrArg (y :: ·) (ih ys)

def Compiled.drop (xs : List α) (n : Nat) : List α := xs.drop n
def Compiled.replaced (xs : List α) (n : Nat) (x : α) : List α := xs.set n x

@[csimp] theorem Compiled.drop_eq : @Py.drop = @drop := by funext _ _ _; exact drop_spec ..
@[csimp] theorem Compiled.replaced_eq : @Py.replaced = @replaced := by
  funext _ _ _ _; exact Py.replaced_eq ..

def take (xs : List α) (n : Nat) : List α :=
  Nat.rec (motive := fun _ => List α → List α) (fun _ => [])
    (fun _ further xs => List.casesOn xs [] fun x rest => x :: further rest) n xs

@[simp] theorem len_eq (xs : List α) : len xs = (xs.length : Int) := by simp [len]
@[simp] theorem nonEmpty_eq (xs : List α) : nonEmpty xs = !xs.isEmpty := by cases xs <;> rfl
@[simp] theorem push_eq (xs : List α) (x : α) : push xs x = xs ++ [x] := append_eq ..
@[simp] theorem reverse_eq (xs : List α) : reverse xs = xs.reverse := by simp [reverse]
@[simp] theorem sum_eq (xs : List Int) : sum xs = xs.sum := by induction xs <;> simp_all [sum]

@[simp] theorem contains_iff [Same α] (xs : List α) (x : α) : contains xs x = true ↔ x ∈ xs := by
  simp [contains]

@[simp] theorem contains_eq_false [Same α] (xs : List α) (x : α) :
    contains xs x = false ↔ x ∉ xs := by
  rw [← Bool.not_eq_true, contains_iff]

/-- The item at a position that counts from 0. The list is opened first, so that the kernel knows it
again under another name. -/
noncomputable def item (xs : List α) (n : Nat) : Res α :=
  List.rec .raised (fun first rest _ => List.rec .raised (fun x _ _ => .ok x) (drop (first :: rest) n)) xs

def Compiled.item (xs : List α) (n : Nat) : Res α := unwrap xs[n]?

@[csimp] theorem Compiled.item_eq : @Py.item = @item := by
  funext _ xs n
  rw [item, ← List.head?_drop, ← drop_spec]
  cases xs with
  | nil => rw [drop_spec, List.drop_nil]; rfl
  | cons x xs => simp only [Py.item]; cases Py.drop (x :: xs) n <;> rfl

/-- `xs[i]` -/
def get (xs : List α) (i : Int) : Res α := Int.rec (item xs) (fun n => item (reverse xs) n) i

/-- Where `xs[i]` stands, counted from 0. -/
def position (xs : List α) (i : Int) : Res Nat :=
  let i := ite (lt i 0) (add i (len xs)) i
  ite (and (le 0 i) (lt i (len xs))) (.ok (toNat i)) .raised

/-- Stores an item that was changed in place. -/
def put (xs : List α) (i : Int) (x : α) : List α :=
  Int.rec (replaced xs · x) (fun _ => Res.rec (replaced xs · x) xs xs (position xs i)) i

/-- `xs[i] = x` -/
def set (xs : List α) (i : Int) (x : α) : Res (List α) :=
  Res.rec (fun _ => .ok (put xs i x)) .raised .raised (get xs i)

/-- Reads an item again, after it may have been changed in place. -/
def getOr (xs : List α) (i : Int) (x : α) : α := Res.rec (fun y => y) x x (get xs i)

@[simp] def pushLeft (xs : List α) (x : α) : List α := x :: xs
@[simp] def cleared (_ : List α) : List α := []

/-- `del xs[i]` -/
def delete (xs : List α) (i : Int) : Res (List α) :=
  bind (position xs i) fun n => .ok (append (take xs n) (drop xs (Nat.succ n)))

/-- A slice's bound as a position: from the end if negative, and never outside the list. -/
def bound (xs : List α) (i : Int) : Nat :=
  Int.rec (fun _ => toNat (min i (len xs))) (fun _ => toNat (add i (len xs))) i

def lowerBound (xs : List α) (i : Option Int) : Nat := Option.rec (nat_lit 0) (bound xs) i
def upperBound (xs : List α) (i : Option Int) : Nat := Option.rec (length xs) (bound xs) i

/-- `xs[start:stop]` -/
def slice (xs : List α) (start stop : Option Int) : List α :=
  drop (Option.rec xs (fun i => take xs (bound xs i)) stop) (lowerBound xs start)

/-- What a deque with a `maxlen` keeps. -/
def firstFew (xs : List α) (n : Int) : List α := take xs (toNat n)
def lastFew (xs : List α) (n : Int) : List α := drop xs (toNat (sub (len xs) n))

/-- `xs[start:stop] = ys` -/
def setSlice (xs : List α) (start stop : Option Int) (ys : List α) : List α :=
  let low := lowerBound xs start
  append (take xs low) (append ys (drop xs (Nat.max low (upperBound xs stop))))

def insertAt (xs : List α) (i : Int) (x : α) : List α := setSlice xs (some i) (some i) [x]

def everyNth (xs : List α) (step : Int) : List α :=
  List.rec (motive := fun _ => Int → List α) (fun _ => [])
    (fun x _ rest skip => bif same skip 0 then x :: rest (sub step 1) else rest (sub skip 1)) xs 0

/-- `xs[start:stop:step]` for a step other than 0. -/
def stride (xs : List α) (start stop : Option Int) (step : Int) : List α :=
  ite (lt 0 step) (everyNth (slice xs start stop) step) <|
    let mirrored := fun i : Option Int => i.map bitNot
    everyNth (slice (reverse xs) (mirrored start) (mirrored stop)) (neg step)

/-- `n` numbers, `step` apart. -/
def progression (start step : Int) (n : Nat) : List Int :=
  Nat.rec [] (fun left rest =>
    add start (mul step (.ofNat (Nat.sub n (Nat.succ left)))) :: rest) n

/-- The `n` numbers before `stop`. -/
def leadingTo (stop : Int) (n : Nat) : List Int :=
  Nat.rec [] (fun left rest => sub stop (.ofNat (Nat.succ left)) :: rest) n

def range (start stop : Int) : List Int :=
  Int.rec (fun low => Int.rec (fun high =>
      Nat.rec [] (fun left rest => .ofNat (Nat.sub high (Nat.succ left)) :: rest) (Nat.sub high low))
      (fun _ => []) stop)
    (fun _ => leadingTo stop (toNat (sub stop start))) start

theorem range_spec (start stop : Int) : range start stop = leadingTo stop (toNat (sub stop start)) := by
  match start, stop with
  | .negSucc _, _ => rfl
  | .ofNat low, .negSucc high => rw [show toNat (sub (.negSucc high) (.ofNat low)) = 0 from rfl]; rfl
  | .ofNat low, .ofNat high =>
    suffices ∀ n ≤ high, (Nat.rec [] (fun left rest => .ofNat (Nat.sub high (Nat.succ left)) :: rest) n : List Int)
        = leadingTo (.ofNat high) n by
      rw [show toNat (sub (.ofNat high) (.ofNat low)) = high - low by simp]
      exact this _ (Nat.sub_le ..)
    intro n inside
    induction n with
    | zero => rfl
    | succ n ih =>
      have first : Int.ofNat (high.sub n.succ) = sub (.ofNat high) (.ofNat n.succ) := by simp; omega
      exact List.cons_eq_cons.mpr ⟨first, ih (by omega)⟩

/-- `range(start, stop, step)` for a step other than 0. -/
def rangeBy (start stop step : Int) : List Int :=
  let span := ite (lt 0 step) (sub stop start) (sub start stop)
  progression start step (toNat (div (add span (sub (abs step) 1)) (abs step)))

@[simp] theorem mem_range (start stop i : Int) : i ∈ range start stop ↔ start ≤ i ∧ i < stop := by
  have counted : ∀ n : Nat, i ∈ (Nat.rec [] (fun left rest =>
      sub stop (.ofNat (Nat.succ left)) :: rest) n : List Int) ↔ stop - n ≤ i ∧ i < stop := by
    intro n
    induction n with
    | zero => show i ∈ [] ↔ _; simp
    | succ n ih => rw [List.mem_cons, ih]; simp; omega
  rw [range_spec, leadingTo, counted]; simp; omega

def enumerate (xs : List α) (start : Int) : List (Int × α) :=
  List.rec (motive := fun _ => Int → List (Int × α)) (fun _ => [])
    (fun x _ rest i => (i, x) :: rest (add i 1)) xs start

def zipWith (xs : List α) (ys : List β) (f : α → β → κ) : List κ :=
  List.rec (motive := fun _ => List β → List κ) (fun _ => [])
    (fun x _ rest ys => List.casesOn ys [] fun y ys => f x y :: rest ys) xs ys

def zip (xs : List α) (ys : List β) : List (α × β) := zipWith xs ys Prod.mk
def product (xs : List α) (ys : List β) : List (α × β) := flatMap xs fun x => map ys (x, ·)

/-- `zip(*rows)` -/
def transpose (rows : List (List α)) : List (List α) :=
  List.rec [] (fun row others columns =>
    ite (nonEmpty others) (zipWith row columns List.cons) (map row ([·]))) rows

def rectangular (rows : List (List α)) : Bool :=
  List.casesOn rows true fun row others => all others fun other => same (len row) (len other)

def indexWhere (xs : List α) (test : α → Bool) : Option Int :=
  first (enumerate xs 0) fun pair => ite (test pair.2) (some pair.1) none

def indexWhereM (xs : List α) (test : α → Res Bool) : Res (Option Int) :=
  firstM (enumerate xs 0) fun pair => bind (test pair.2) fun b => .ok (ite b (some pair.1) none)

/-- Puts `x` before the first item that need not precede it, which keeps a sort stable. -/
def insertSorted (precedes : α → α → Bool) (x : α) (xs : List α) : List α :=
  List.rec [x] (fun y ys rest => Bool.rec (x :: y :: ys) (y :: rest) (precedes y x)) xs

/-- Of two items that tie, the one from `xs` comes first. -/
noncomputable def merged (precedes : α → α → Bool) (xs : List α) : List α → List α :=
  List.rec (fun ys => ys) (fun x xs rest => List.rec (x :: xs)
    fun y ys more => Bool.rec (x :: rest (y :: ys)) (y :: more) (precedes y x)) xs

def Compiled.merged (precedes : α → α → Bool) (xs ys : List α) : List α :=
  xs.merge ys fun x y => !precedes y x

@[csimp] theorem Compiled.merged_eq : @Py.merged = @merged := by
  funext _ precedes xs ys
  induction xs generalizing ys with
  | nil => simp [merged, Py.merged]
  | cons x xs ih =>
    induction ys with
    | nil => simp [merged, Py.merged]
    | cons y ys more =>
      show ite (precedes y x) (y :: Py.merged precedes (x :: xs) ys) (x :: Py.merged precedes xs (y :: ys)) = _
      cases h : precedes y x <;> simp [more, ih, merged, h]

/-- A stable sort. It halves the list `depth` times, and sorts what is left by insertion. -/
def mergeSort (precedes : α → α → Bool) (depth : Nat) : List α → List α :=
  Nat.rec (fun xs => List.rec [] (fun x _ rest => insertSorted precedes x rest) xs)
    (fun lower half xs => merged precedes (half (take xs (Nat.shiftLeft (nat_lit 4) lower)))
      (half (drop xs (Nat.shiftLeft (nat_lit 4) lower)))) depth

/-- The halvings that leave at most four items. -/
def halvings (xs : List α) : Nat :=
  Nat.rec (fun _ => nat_lit 0) (motive := fun _ => Nat → Nat)
    (fun _ more n => Bool.rec (Nat.succ (more (Nat.shiftRight n (nat_lit 1)))) (nat_lit 0) (Nat.ble n (nat_lit 3)))
    (nat_lit 32) (Nat.sub (length xs) (nat_lit 1))

def sorted [Ordered α] (xs : List α) : List α := mergeSort before (halvings xs) xs

/-- Sorts pairs of a key and an item by the key, and gives the items. Ties keep their order. -/
def sortedByKey [Ordered κ] (keyed : List (κ × α)) (descending : Bool) : List α :=
  let precedes := fun a b : κ × α => ite descending (before b.1 a.1) (before a.1 b.1)
  map (mergeSort precedes (halvings keyed) keyed) Prod.snd

/-- The first item that no later one beats: `min` and `max`. -/
def best (xs : List α) (beats : α → α → Bool) : Option α :=
  List.casesOn xs none fun x rest => some (fold rest x fun top y => ite (beats y top) y top)

@[simp] def least (less : α → α → Bool) (xs : List α) : Option α := best xs less
@[simp] def greatest (less : α → α → Bool) (xs : List α) : Option α := best xs fun a b => less b a

@[simp] def leastBy (less : κ → κ → Bool) (keyed : List (κ × α)) : Option (κ × α) :=
  best keyed fun a b => less a.1 b.1

@[simp] def greatestBy (less : κ → κ → Bool) (keyed : List (κ × α)) : Option (κ × α) :=
  best keyed fun a b => less b.1 a.1

def combinations (xs : List α) (n : Nat) : List (List α) :=
  List.rec (motive := fun _ => Nat → List (List α)) (fun n => Nat.casesOn n [[]] fun _ => [])
    (fun x _ rest n => Nat.casesOn n [[]] fun fewer => append (map (rest fewer) (x :: ·)) (rest n))
    xs n

def choose (xs : List α) (n : Int) : List (List α) := combinations xs (toNat n)

def pairs (xs : List α) : List (α × α) :=
  List.rec [] (fun x later rest => append (map later (x, ·)) rest) xs

def accumulate (xs : List Int) : List Int :=
  List.rec (motive := fun _ => Int → List Int) (fun _ => [])
    (fun x _ rest total => add total x :: rest (add total x)) xs 0

end Extract.Py
