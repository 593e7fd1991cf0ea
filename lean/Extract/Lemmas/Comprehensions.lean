import Extract.Lemmas.Lists

/-! The loops that the compiler writes, where the body can fail. They need no invariant. -/

namespace Extract.Py
variable {α β : Type}

/-- Stands for itself, in a lemma that says what follows from it, and that `simp` must not apply again. -/
def Itself (r : Res α) (a : α) : Prop := r = .ok a

/-! ## Searches -/

theorem firstM_cons (x : α) (xs : List α) (f : α → Res (Option β)) : firstM (x :: xs) f =
    bind (f x) fun found => if found.isSome then .ok found else firstM xs f := by
  refine congrArg (bind (f x)) (funext fun found => ?_)
  cases found <;> rfl

@[simp] theorem firstM_is_none (xs : List α) (f : α → Res (Option β)) :
    firstM xs f = .ok none ↔ ∀ x ∈ xs, f x = .ok none := by
  induction xs with
  | nil => simp [firstM]
  | cons x xs ih => rw [firstM_cons]; rcases h : f x with (_ | _) | _ | _ <;> simp [*]

theorem of_firstM {xs : List α} {f : α → Res (Option β)} {b : β} (h : firstM xs f = .ok (some b)) :
    ∃ x ∈ xs, f x = .ok (some b) := by
  induction xs with
  | nil => cases h
  | cons x xs ih => rw [firstM_cons] at h; rcases got : f x with (_ | _) | _ | _ <;> simp_all

theorem firstM_ends {xs : List α} {f : α → Res (Option β)} (h : ∀ x ∈ xs, Yields (f x) fun _ => True) :
    ∃ found, firstM xs f = .ok found := by
  induction xs with
  | nil => exact ⟨_, rfl⟩
  | cons x xs ih =>
    obtain ⟨found, got, _⟩ := h x (.head _)
    rw [firstM_cons, got]
    cases found
    · exact ih fun y later => h y (.tail _ later)
    · exact ⟨_, rfl⟩

@[simp] theorem yields_firstM (xs : List α) (f : α → Res (Option β)) (p : Option β → Prop) :
    Yields (firstM xs f) p ↔
      ((∀ x ∈ xs, Yields (f x) fun _ => True) ∨ ∃ found, Itself (firstM xs f) found) ∧
      ((∀ x ∈ xs, f x = .ok none) → p none) ∧
      ∀ b, Itself (firstM xs f) (some b) → (∃ x ∈ xs, f x = .ok (some b)) → p (some b) := by
  rw [← firstM_is_none]
  constructor
  · rintro ⟨found, got, holds⟩
    exact ⟨.inr ⟨_, got⟩, fun h => Res.ok.inj (got.symm.trans h) ▸ holds,
      fun _ h _ => Res.ok.inj (got.symm.trans h) ▸ holds⟩
  · rintro ⟨ends, absent, present⟩
    obtain ⟨_ | b, got⟩ := ends.elim firstM_ends id
    · exact ⟨_, got, absent got⟩
    · exact ⟨_, got, present b got (of_firstM got)⟩

theorem anyM_cons (x : α) (xs : List α) (f : α → Res Bool) :
    anyM (x :: xs) f = bind (f x) fun b => if b then .ok true else anyM xs f := by
  refine congrArg (bind (f x)) (funext fun b => ?_)
  cases b <;> rfl

@[simp] theorem anyM_is_false (xs : List α) (f : α → Res Bool) :
    anyM xs f = .ok false ↔ ∀ x ∈ xs, f x = .ok false := by
  induction xs with
  | nil => simp [anyM]
  | cons x xs ih => rw [anyM_cons]; rcases h : f x with (_ | _) | _ | _ <;> simp [*]

/-- Items after the first that is found may fail. -/
@[simp] theorem anyM_is_true (xs : List α) (f : α → Res Bool) : anyM xs f = .ok true ↔
    (∃ x ∈ xs, f x = .ok true) ∧ ((∀ x ∈ xs, Yields (f x) fun _ => True) ∨ Itself (anyM xs f) true) := by
  unfold Itself
  induction xs with
  | nil => simp [anyM]
  | cons x xs ih =>
    rw [anyM_cons]
    rcases h : f x with (_ | _) | _ | _ <;> simp [h]
    exact ih

@[simp] theorem yields_anyM (xs : List α) (f : α → Res Bool) (p : Bool → Prop) :
    Yields (anyM xs f) p ↔ (p false ∧ anyM xs f = .ok false) ∨ (p true ∧ anyM xs f = .ok true) := by
  rcases anyM xs f with (_ | _) | _ | _ <;> simp

/-! The usual cases by themselves, since `simp` would work on each copy of `f` in the general one. -/

@[simp high] theorem yields_anyM_false (xs : List α) (f : α → Res Bool) :
    Yields (anyM xs f) (· = false) ↔ anyM xs f = .ok false := (is_ok_iff ..).symm

@[simp high] theorem yields_anyM_true (xs : List α) (f : α → Res Bool) :
    Yields (anyM xs f) (· = true) ↔ anyM xs f = .ok true := (is_ok_iff ..).symm

@[simp high] theorem yields_anyM_any (xs : List α) (f : α → Res Bool) : Yields (anyM xs f) (fun _ => True) ↔
    (∀ x ∈ xs, Yields (f x) fun _ => True) ∨ Itself (anyM xs f) true := by
  unfold Itself
  induction xs with
  | nil => simp [anyM]
  | cons x xs ih =>
    rw [anyM_cons]
    rcases h : f x with (_ | _) | _ | _ <;> simp [h, ih, -yields_anyM, -anyM_is_true]

@[simp] theorem allM_eq (xs : List α) (f : α → Res Bool) :
    allM xs f = bind (anyM xs fun x => bind (f x) fun b => .ok !b) fun b => .ok !b := by
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    rw [anyM_cons, show allM (x :: xs) f = bind (f x) fun b => Bool.rec (.ok false) (allM xs f) b from rfl, ih]
    rcases f x with (_ | _) | _ | _ <;> rfl

/-- `xs.index(x)`, and any other search for the first position at which something holds. -/
@[simp] theorem findSome_position (xs : List α) (n : Int) (p : α → Prop) [DecidablePred p] :
    (enumerate xs n).findSome? (fun pair => if p pair.2 then some pair.1 else none) =
      if xs.findIdx (decide <| p ·) < xs.length then some (n + xs.findIdx (decide <| p ·)) else none := by
  induction xs generalizing n with
  | nil => rfl
  | cons x xs ih =>
    rw [enumerate_cons, List.findSome?_cons, ih, List.findIdx_cons]
    by_cases h : p x <;> simp [h, Int.add_assoc, Int.add_comm 1, -List.findIdx_lt_length]

theorem nth_findIdx [Nonempty α] (xs : List α) (p : α → Bool) :
    (xs.findIdx p < xs.length → p (nth xs (xs.findIdx p)) = true) ∧
      ∀ i : Int, 0 ≤ i → i < xs.findIdx p → p (nth xs i) = false := by
  have := @List.findIdx_le_length _ p xs
  refine ⟨fun h => ?_, fun i _ _ => ?_⟩
  · rw [nth_eq _ h (.inl rfl)]; exact List.findIdx_getElem
  · rw [nth_eq i.toNat (by omega) (by omega)]; exact List.not_of_lt_findIdx (by omega)

grind_pattern nth_findIdx => xs.findIdx p

/-! ## Collections -/

theorem mapM_cons (x : α) (xs : List α) (f : α → Res β) :
    mapM (x :: xs) f = bind (f x) fun y => bind (mapM xs f) fun ys => .ok (y :: ys) := rfl

theorem mapM_is_ok (xs : List α) (f : α → Res β) (ys : List β) :
    mapM xs f = .ok ys ↔ xs.map f = ys.map .ok := by
  induction xs generalizing ys with
  | nil => cases ys <;> simp [mapM]
  | cons x xs ih =>
    rw [mapM_cons]
    cases ys with
    | nil => simp [Yields]
    | cons y ys => rw [List.map_cons, List.map_cons, List.cons.injEq, ← ih]; cases f x <;> cases mapM xs f <;> simp

theorem mapM_ends (xs : List α) (f : α → Res β) :
    (∃ ys, mapM xs f = .ok ys) ↔ ∀ x ∈ xs, Yields (f x) fun _ => True := by
  induction xs with
  | nil => simp [mapM]
  | cons x xs ih =>
    rw [mapM_cons, List.forall_mem_cons, ← ih]
    cases f x <;> cases mapM xs f <;> simp

/-- What is known of the result of `mapM`, for `simp` to work on. -/
@[simp] def Mapped (xs : List α) (f : α → Res β) (ys : List β) : Prop :=
  Itself (mapM xs f) ys ∧ ys.length = xs.length ∧ ∀ y ∈ ys, ∃ x ∈ xs, f x = .ok y

theorem mapped {xs : List α} {f : α → Res β} {ys : List β} (h : mapM xs f = .ok ys) : Mapped xs f ys := by
  have same := (mapM_is_ok ..).mp h
  exact ⟨h, by simpa using congrArg List.length same.symm,
    fun y inside => List.mem_map.mp (same ▸ List.mem_map_of_mem inside)⟩

theorem yields_iff {r : Res α} {known p : α → Prop} (h : ∀ a, r = .ok a ↔ known a) :
    Yields r p ↔ (∃ a, r = .ok a) ∧ ∀ a, known a → p a := by
  simp only [← h]; cases r <;> simp

@[simp low] theorem yields_mapM (xs : List α) (f : α → Res β) (p : List β → Prop) :
    Yields (mapM xs f) p ↔ (∀ x ∈ xs, Yields (f x) fun _ => True) ∧ ∀ ys, Mapped xs f ys → p ys := by
  rw [← mapM_ends]
  exact yields_iff fun _ => ⟨mapped, (·.1)⟩

@[simp] theorem yields_mapM_nth [Nonempty α] [Nonempty β] (xs : List α) (f : α → Res β) (p : List β → Prop) :
    Yields (mapM xs f) p ↔ (∀ x ∈ xs, Yields (f x) fun _ => True) ∧
      ∀ ys, Mapped xs f ys ∧ (∀ i : Int, 0 ≤ i → i < xs.length → f (nth xs i) = .ok (nth ys i)) → p ys := by
  rw [← mapM_ends]
  refine yields_iff fun ys => ⟨fun h => ⟨mapped h, fun i _ _ => ?_⟩, (·.1.1)⟩
  have := (mapped h).2.1
  have : Nonempty (Res β) := ⟨.raised⟩
  rw [← nth_map (f := f) (by omega) (by omega), (mapM_is_ok ..).mp h, nth_map (by omega) (by omega)]

@[simp] theorem flatMapM_eq (xs : List α) (f : α → Res (List β)) :
    flatMapM xs f = bind (mapM xs f) fun parts => .ok parts.flatten := by
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    rw [mapM_cons, show flatMapM (x :: xs) f =
      bind (f x) fun ys => bind (flatMapM xs f) fun zs => .ok (append ys zs) from rfl, ih]
    cases f x <;> cases mapM xs f <;> simp

@[simp] theorem yields_anyUnorderedM (xs : List α) (f : α → Res Bool) (p : Bool → Prop) :
    Yields (anyUnorderedM xs f) p ↔
      (∀ x ∈ xs, Yields (f x) fun _ => True) ∧ p (xs.any fun x => same (f x) (.ok true)) := by
  rw [← mapM_ends, anyUnorderedM, any_eq]
  cases xs.any _ <;> cases mapM xs f <;> simp [orUnknown]

@[simp] theorem anyUnorderedM_is_ok (xs : List α) (f : α → Res Bool) (b : Bool) :
    anyUnorderedM xs f = .ok b ↔ Yields (anyUnorderedM xs f) (· = b) := is_ok_iff ..

end Extract.Py
