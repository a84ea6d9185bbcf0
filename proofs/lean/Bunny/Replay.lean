import Bunny.Masks

/-!
# Replaying an escape

A finite replay shows that a walk outlasts a number of rounds, a finite sequence, or, when both
repeat in step, a sequence that never ends.
-/

namespace Bunny

/-- From hole `a`, each round misses the bunny and it steps to the next of `holes`. -/
def dodges (step : Nat → Nat) : (rounds : List (List Nat)) → (a : Nat) → (holes : List Nat) → Bool
  | round :: rounds, a, b :: holes =>
    bif !round.any a.beq && (step (bit a)).testBit b then dodges step rounds b holes else false
  | rounds, _, _ => rounds.isEmpty

theorem dodges_sound {step : Nat → Nat} {n : Nat} {checks : Sequence Nat} {walk : Nat → Nat}
    (h : dodges step ((List.range n).map checks) (walk 0) ((List.range n).map (walk ·.succ)))
    (t : Nat) (early : t < n) :
    walk t ∉ checks t ∧ (step (bit (walk t))).testBit (walk (t + 1)) := by
  induction n generalizing checks walk t with
  | zero => cases early
  | succ n ih =>
    simp only [List.range_succ_eq_map, List.map_cons, List.map_map, dodges, Bool.cond_false_right,
      Bool.and_eq_true, Bool.not_eq_true', List.any_eq_false] at h
    cases t with
    | zero => exact ⟨fun checked => h.1.1 _ checked (Nat.beq_refl _), h.1.2⟩
    | succ t => exact ih (checks := (checks ·.succ)) (walk := (walk ·.succ)) h.2 t (by omega)

/-- The walk `repeating lead loop` is legal and unmet by `repeating first cycle` for `n` rounds. -/
noncomputable def replay (arcs : List (Nat × Nat)) (start : List Nat) (mayStay : Bool)
    (first cycle : List (List Nat)) (lead loop : List Nat) (n : Nat) : Bool :=
  match unroll loop (n + 1) lead with
  | [] => false
  | a :: holes => start.any a.beq && dodges (stepMask arcs mayStay) (unroll cycle n first) a holes

variable {arcs : List (Nat × Nat)} {start lead loop : List Nat} {mayStay : Bool}
  {first cycle : List (List Nat)}

theorem replay_sound {n : Nat} (h : replay arcs start mayStay first cycle lead loop n) :
    repeating lead loop 0 ∈ start ∧ ∀ t, t < n → repeating lead loop t ∉ repeating first cycle t ∧
      (Game.ofArcs arcs start mayStay).Step
        (repeating lead loop t) (repeating lead loop (t + 1)) := by
  simp only [replay, unroll_eq, List.range_succ_eq_map, List.map_cons, List.map_map,
    Bool.and_eq_true] at h
  refine ⟨by simpa using h.1, fun t early => ?_⟩
  simpa [testBit_stepMask start] using dodges_sound h.2 t early

/-- Some walk starts with the first `n` of `holes`, and no check meets it in those rounds. -/
theorem survives_of_replay {holes : List Nat} {n : Nat}
    (h : replay arcs start mayStay first cycle holes [] (n - 1) ∧
      (n = 0 ∨ repeating holes [] (n - 1) ∉ repeating first cycle (n - 1))) :
    ∃ walk, (Game.ofArcs arcs start mayStay).Walk walk ∧
      ∀ t, t < n → walk t = repeating holes [] t ∧ walk t ∉ repeating first cycle t := by
  obtain ⟨starts, rounds⟩ := replay_sound h.1
  obtain ⟨walk, legal, agree⟩ := Game.extend_walk (game := .ofArcs arcs start mayStay) (n - 1)
    starts fun t early => (rounds t early).2
  refine ⟨walk, legal, fun t early => ?_⟩
  rw [agree t (by omega)]
  by_cases last : t = n - 1
  · exact ⟨rfl, last ▸ h.2.resolve_left (by omega)⟩
  · exact ⟨rfl, (rounds t (by omega)).1⟩

/-- A walk that outlasts a finite sequence escapes it. -/
theorem escape_of_survives {game : Game Nat} {rounds : List (List Nat)} {walk : Nat → Nat} {n : Nat}
    (legal : game.Walk walk) (missed : ∀ t, t < n → walk t ∉ once rounds t)
    (over : rounds.length ≤ n) : game.Escape (once rounds) walk := by
  refine ⟨legal, fun t => if early : t < n then missed t early else ?_⟩
  rw [once, repeating, if_neg (by omega)]
  exact List.not_mem_nil

/-- A walk that repeats in step with the sequence, and gets once round its loop, escapes. -/
theorem escape_of_replay
    (h : first.length ≤ lead.length ∧ cycle.length ∣ loop.length ∧ 0 < loop.length ∧
      replay arcs start mayStay first cycle lead loop (lead.length + loop.length)) :
    (Game.ofArcs arcs start mayStay).Escape (repeating first cycle) (repeating lead loop) := by
  obtain ⟨late, whole, _, h⟩ := h
  obtain ⟨starts, rounds⟩ := replay_sound h
  suffices always : ∀ t, _ from ⟨⟨starts, fun t => And.right (always t)⟩, fun t => (always t).1⟩
  intro t
  induction t using Nat.strongRecOn with
  | ind t ih =>
    by_cases early : t < lead.length + loop.length
    · exact rounds t early
    obtain ⟨s, rfl⟩ : ∃ s, t = s + loop.length := ⟨t - loop.length, by omega⟩
    rw [Nat.add_right_comm, repeating_periodic first cycle whole (by omega),
      repeating_periodic lead loop (Nat.dvd_refl _) (by omega),
      repeating_periodic lead loop (Nat.dvd_refl _) (by omega)]
    exact ih s (by omega)

end Bunny
