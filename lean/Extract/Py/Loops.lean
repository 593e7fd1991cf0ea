prelude
import Extract.Py.Int

/-! Loops. A name that ends in `M` takes a body that can fail. -/

namespace Extract.Py
variable {α β σ ρ : Type}

/-- How one round of a loop ends, with the loop's variables or the function's result. -/
inductive Flow (σ ρ : Type) where
  | next (state : σ)
  | stop (state : σ)
  | done (result : ρ)

/-- How a whole loop ends. -/
inductive Exit (σ ρ : Type) where
  | after (state : σ)
  | returned (result : ρ)

@[simp] def Exit.state : Exit σ Empty → σ
  | .after state => state

class Kept (α : Type) where
  copy : α → α
  copy_eq : ∀ a, copy a = a

/-- The same value. To copy it the kernel looks it up in its cache, so a variable that a loop hands
on unchanged is not followed back through every round. -/
def kept [Kept α] : α → α := Kept.copy

@[simp, grind =] theorem kept_eq [Kept α] (a : α) : kept a = a := Kept.copy_eq a

instance : Kept Int := ⟨Int.rec .ofNat .negSucc, fun a => by cases a <;> rfl⟩
instance : Kept (List α) := ⟨fun xs => List.casesOn xs [] .cons, fun a => by cases a <;> rfl⟩

def fold (xs : List α) (start : σ) (body : σ → α → σ) : σ :=
  List.rec (motive := fun _ => σ → σ) (fun s => s) (fun x _ rest s => rest (body s x)) xs start

def foldM (xs : List α) (start : σ) (body : σ → α → Res σ) : Res σ :=
  List.rec (motive := fun _ => σ → Res σ) .ok (fun x _ rest s => bind (body s x) rest) xs start

def loop (xs : List α) (start : σ) (body : σ → α → Flow σ ρ) : Exit σ ρ :=
  List.rec (motive := fun _ => σ → Exit σ ρ) .after
    (fun x _ rest s => Flow.casesOn (body s x) rest .after .returned) xs start

def loopM (xs : List α) (start : σ) (body : σ → α → Res (Flow σ ρ)) : Res (Exit σ ρ) :=
  List.rec (motive := fun _ => σ → Res (Exit σ ρ)) (fun s => .ok (.after s))
    (fun x _ rest s => bind (body s x) fun flow =>
      Flow.casesOn flow rest (fun s => .ok (.after s)) (fun r => .ok (.returned r))) xs start

def rounds (body : σ → Res (Flow σ ρ)) : Nat → σ → Res (Exit σ ρ)
  | 0, _ => .unknown
  | fuel + 1, s =>
    match body s with
    | .ok (.next s) => rounds body fuel s
    | .ok (.stop s) => .ok (.after s)
    | .ok (.done r) => .ok (.returned r)
    | .raised => .raised
    | .unknown => .unknown

/-- A `while` loop. After 100,000 rounds its result is unknown. -/
def whileM (start : σ) (body : σ → Res (Flow σ ρ)) : Res (Exit σ ρ) := rounds body 100000 start

/-- How deep recursion may go. CPython raises at 1,000 frames, and a call can take three. -/
def depth : Nat := 300

def map (xs : List α) (f : α → β) : List β := List.rec [] (fun x _ rest => f x :: rest) xs

def mapM (xs : List α) (f : α → Res β) : Res (List β) :=
  List.rec (.ok []) (fun x _ rest => bind (f x) fun y => bind rest fun ys => .ok (y :: ys)) xs

def filter (xs : List α) (keep : α → Bool) : List α :=
  List.rec [] (fun x _ rest => Bool.rec rest (x :: rest) (keep x)) xs

def append (xs ys : List α) : List α := List.rec ys (fun x _ rest => x :: rest) xs

def flatMap (xs : List α) (f : α → List β) : List β :=
  List.rec [] (fun x _ rest => append (f x) rest) xs

def flatMapM (xs : List α) (f : α → Res (List β)) : Res (List β) :=
  List.rec (.ok [])
    (fun x _ rest => bind (f x) fun ys => bind rest fun zs => .ok (append ys zs)) xs

def any (xs : List α) (test : α → Bool) : Bool :=
  List.rec false (fun x _ rest => Bool.rec rest true (test x)) xs

def all (xs : List α) (test : α → Bool) : Bool :=
  List.rec true (fun x _ rest => Bool.rec false rest (test x)) xs

def anyM (xs : List α) (test : α → Res Bool) : Res Bool :=
  List.rec (.ok false) (fun x _ rest => bind (test x) fun b => Bool.rec rest (.ok true) b) xs

def allM (xs : List α) (test : α → Res Bool) : Res Bool :=
  List.rec (.ok true) (fun x _ rest => bind (test x) fun b => Bool.rec (.ok false) rest b) xs

def first (xs : List α) (f : α → Option β) : Option β :=
  List.rec none (fun x _ rest => Option.rec rest some (f x)) xs

def firstM (xs : List α) (f : α → Res (Option β)) : Res (Option β) :=
  List.rec (.ok none)
    (fun x _ rest => bind (f x) fun o => Option.rec rest (fun y => .ok (some y)) o) xs

/-- `any` over a set. If one item is true and another fails, the order decides: unknown. -/
def anyUnorderedM (xs : List α) (test : α → Res Bool) : Res Bool :=
  let found := any xs fun x => same (test x) (.ok true)
  let results := mapM xs test
  bind (ite found (orUnknown results) results) fun _ => .ok found

def allUnorderedM (xs : List α) (test : α → Res Bool) : Res Bool :=
  bind (anyUnorderedM xs fun x => bind (test x) fun b => .ok (not b)) fun b => .ok (not b)

@[simp] theorem fold_eq (xs : List α) (s : σ) (f : σ → α → σ) : fold xs s f = xs.foldl f s := by
  induction xs generalizing s with
  | nil => rfl
  | cons x xs ih => exact ih _

@[simp] theorem map_eq (xs : List α) (f : α → β) : map xs f = xs.map f := by
  induction xs <;> simp_all [map]

@[simp] theorem filter_eq (xs : List α) (f : α → Bool) : filter xs f = xs.filter f := by
  induction xs with
  | nil => rfl
  | cons x xs ih => cases h : f x <;> simp_all [filter]

@[simp] theorem append_eq (xs ys : List α) : append xs ys = xs ++ ys := by
  induction xs <;> simp_all [append]

@[simp] theorem flatMap_eq (xs : List α) (f : α → List β) : flatMap xs f = xs.flatMap f := by
  induction xs <;> simp_all [flatMap]

@[simp] theorem any_eq (xs : List α) (f : α → Bool) : any xs f = xs.any f := by
  induction xs with
  | nil => rfl
  | cons x xs ih => exact (or_eq (f x) (any xs f)).trans (by rw [ih]; rfl)

@[simp] theorem all_eq (xs : List α) (f : α → Bool) : all xs f = xs.all f := by
  induction xs with
  | nil => rfl
  | cons x xs ih => exact (and_eq (f x) (all xs f)).trans (by rw [ih]; rfl)

@[simp] theorem first_eq (xs : List α) (f : α → Option β) : first xs f = xs.findSome? f := by
  induction xs with
  | nil => rfl
  | cons x xs ih => cases h : f x <;> simp_all [first]

end Extract.Py
