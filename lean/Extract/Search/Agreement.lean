import Extract.Search.Regions
import Extract.Search.Statements

/-! Two games as one, which fails where they part. A closed set of that one shows that they agree. -/

namespace Extract.Search
open Replay
variable {W V A B : Type}

noncomputable def joined (left : Res (Next W)) (right : Res (Next V)) : Res (Next (W × V)) :=
  Py.bind left fun left => Py.bind right fun right =>
    Next.rec (fun w => Next.rec (fun v => .ok (.world (w, v))) (fun _ => .raised) right)
      (fun outcome => Next.rec (fun _ => .raised)
        (fun other => Bool.rec .raised (.ok (.ended outcome)) (same outcome other)) right) left

noncomputable def paired (model : W → A → Res (Next W)) (game : V → B → Res (Next V))
    (sent : A → B) (pair : W × V) (action : A) : Res (Next (W × V)) :=
  pair.casesOn fun w v => joined (model w action) (game v (sent action))

/-- The screens of a pair of worlds, compared. -/
noncomputable def looksSame (undrawn : List Region) (left : W → Res Screen) (right : V → Res Screen)
    (pair : W × V) : Res Bool :=
  pair.casesOn fun w v => Py.bind (left w) fun one => Py.bind (right v) fun other =>
    .ok (same (hide undrawn one) (hide undrawn other))

noncomputable def Regions.Asking.paired {model : W → A → Res (Next W)} {game : V → B → Res (Next V)}
    (left : Regions.Asking model) (right : Regions.Asking game) (sent : A → B)
    (clicks : ∀ x y, sent (left.click x y) = right.click x y) :
    Regions.Asking (paired model game sent) where
  others := left.others
  click := left.click
  onto := left.onto
  run asker pair := pair.casesOn fun w v => joined (left.run asker w) (right.run asker v)
  agrees := fun (w, v) x y => by
    show joined _ _ = joined _ _
    rw [left.agrees, right.agrees, clicks]

theorem joined_ok {left : Res (Next W)} {right : Res (Next V)} (ok : joined left right = .ok next) :
    (∃ outcome, left = .ok (.ended outcome) ∧ right = .ok (.ended outcome)) ∨
    ∃ w v, left = .ok (.world w) ∧ right = .ok (.world v) ∧ next = .world (w, v) := by
  obtain ⟨one, rfl, later⟩ := Py.bind_eq_ok.mp ok
  obtain ⟨other, rfl, last⟩ := Py.bind_eq_ok.mp later
  clear ok later
  match one, other, last with
  | .world w, .world v, ok => cases ok; exact .inr ⟨w, v, rfl, rfl, rfl⟩
  | .ended .WON, .ended .WON, _ | .ended .LOST, .ended .LOST, _ => exact .inl ⟨_, rfl, rfl⟩
  | .ended .WON, .ended .LOST, ok | .ended .LOST, .ended .WON, ok => cases ok
  | .world _, .ended _, ok | .ended _, .world _, ok => cases ok

theorem agree {model : W → A → Res (Next W)} {game : V → B → Res (Next V)}
    (always : ∀ actions : List A, everFails (paired model game sent) (w, v) actions = false ∧
      ∀ pair, play (paired model game sent) (w, v) actions = .ok (.world pair) →
        looksSame undrawn left right pair = .ok true)
    (actions : List A) :
    Agree undrawn (shown left (play model w actions)) (shown right (play game v (actions.map sent))) := by
  have ⟨safe, looks⟩ := always actions
  clear always
  induction actions generalizing w v with
  | nil =>
    obtain ⟨one, drawn, later⟩ := Py.bind_eq_ok.mp (looks (w, v) rfl)
    obtain ⟨other, alsoDrawn, last⟩ := Py.bind_eq_ok.mp later
    simpa [play, shown, drawn, alsoDrawn, Agree] using last
  | cons action rest ih =>
    cases stepped : paired model game sent (w, v) action with
    | raised | unknown => simp [everFails, play, stepped] at safe
    | ok next =>
      rcases joined_ok stepped with ⟨outcome, one, other⟩ | ⟨w', v', one, other, rfl⟩
      · rw [List.map_cons, play_ended one, play_ended other]; exact rfl
      · rw [List.map_cons, play_cons one, play_cons other]
        rw [everFails, play_cons stepped] at safe
        rw [play_cons stepped] at looks
        exact ih safe looks

end Extract.Search
