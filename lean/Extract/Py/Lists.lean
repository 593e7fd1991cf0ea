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

def drop (xs : List α) (n : Nat) : List α :=
  Nat.rec (motive := fun _ => List α → List α) (fun xs => xs)
    (fun _ further xs => List.casesOn xs [] fun _ rest => further rest) n xs

def take (xs : List α) (n : Nat) : List α :=
  Nat.rec (motive := fun _ => List α → List α) (fun _ => [])
    (fun _ further xs => List.casesOn xs [] fun x rest => x :: further rest) n xs

@[simp] theorem length_eq (xs : List α) : length xs = xs.length := by
  induction xs <;> simp_all [length]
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

/-- The item at a position that counts from 0. -/
def item (xs : List α) (n : Nat) : Res α :=
  List.rec (motive := fun _ => Nat → Res α) (fun _ => .raised)
    (fun x _ rest n => Nat.casesOn n (.ok x) rest) xs n

/-- `xs[i]` -/
def get (xs : List α) (i : Int) : Res α := Int.rec (item xs) (fun n => item (reverse xs) n) i

/-- Where `xs[i]` stands, counted from 0. -/
def position (xs : List α) (i : Int) : Res Nat :=
  let i := ite (lt i 0) (add i (len xs)) i
  ite (and (le 0 i) (lt i (len xs))) (.ok (toNat i)) .raised

/-- `xs[i] = x` -/
def set (xs : List α) (i : Int) (x : α) : Res (List α) :=
  bind (position xs i) fun n => .ok (append (take xs n) (x :: drop xs (Nat.succ n)))

/-- Stores an item that was changed in place. -/
def put (xs : List α) (i : Int) (x : α) : List α := Res.rec (fun ys => ys) xs xs (set xs i x)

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

def range (start stop : Int) : List Int :=
  Nat.rec [] (fun left rest => sub stop (.ofNat (Nat.succ left)) :: rest) (toNat (sub stop start))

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
  rw [range, counted]; simp; omega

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

def sorted [Ordered α] (xs : List α) : List α :=
  List.rec [] (fun x _ rest => insertSorted before x rest) xs

/-- Sorts pairs of a key and an item by the key, and gives the items. Ties keep their order. -/
def sortedByKey [Ordered κ] (keyed : List (κ × α)) (descending : Bool) : List α :=
  let precedes := fun a b : κ × α => ite descending (before b.1 a.1) (before a.1 b.1)
  map (List.rec [] (fun x _ rest => insertSorted precedes x rest) keyed) Prod.snd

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
