import Bunny.Masks

/-!
# The reachable set

Propagating the reachable set finds exactly the holes where an uncaught walk can be, so capture
is guaranteed exactly when the set becomes empty.
-/

namespace Bunny

section
variable {Hole : Type} {game : Game Hole} {checks : Sequence Hole}

/-- Propagation: take away the checked holes, then step. -/
def Game.Reachable (game : Game Hole) (checks : Sequence Hole) : Nat → Hole → Prop
  | 0, b => game.start b
  | t + 1, b => ∃ a, game.Reachable checks t a ∧ a ∉ checks t ∧ game.Step a b

/-- **Sound**: an uncaught bunny is in the reachable set. -/
theorem reachable_sound {walk : Nat → Hole} (legal : game.Walk walk) :
    ∀ n, (∀ t, t < n → walk t ∉ checks t) → game.Reachable checks n (walk n)
  | 0, _ => legal.1
  | n + 1, missed =>
    ⟨_, reachable_sound legal n fun t _ => missed t (by omega), missed n (by omega), legal.2 n⟩

/-- **Complete**: an uncaught bunny can get to each hole of the reachable set. -/
theorem reachable_complete {n : Nat} {b : Hole} (h : game.Reachable checks n b) :
    ∃ walk, game.Walk walk ∧ (∀ t, t < n → walk t ∉ checks t) ∧ walk n = b := by
  induction n generalizing b with
  | zero => exact (game.exists_walk h).imp fun _ h => ⟨h.1, nofun, h.2⟩
  | succ n ih =>
    obtain ⟨a, before, unchecked, step⟩ := h
    obtain ⟨walk, legal, missed, rfl⟩ := ih before
    obtain ⟨longer, legal, agree⟩ := game.extend_walk
      (walk := fun t => if t ≤ n then walk t else b) (n + 1) legal.1 fun t early => by
        by_cases last : t = n
        · simpa [last, Nat.not_succ_le_self] using step
        · simpa [show t ≤ n by omega, show t + 1 ≤ n by omega] using legal.2 t
    refine ⟨longer, legal, fun t early => ?_, by rw [agree _ (by omega), if_neg (by omega)]⟩
    rw [agree t (by omega), if_pos (by omega)]
    exact if last : t = n then last ▸ unchecked else missed t (by omega)

theorem catchesWithin_iff_empty {n : Nat} :
    game.CatchesWithin checks n ↔ ∀ b, ¬ game.Reachable checks n b := by
  rw [Game.catchesWithin_iff]
  exact ⟨fun catches _ h => (reachable_complete h).elim fun walk h => catches walk h.1 h.2.1,
    fun empty _ legal missed => empty _ (reachable_sound legal n missed)⟩

end

noncomputable def propagate (step : Nat → Nat) : List (List Nat) → Nat → Nat
  | [], set => set
  | round :: rounds, set =>
    force (minus set (addHoles round 0)) fun left => force (step left) (propagate step rounds)

theorem propagate_eq (step : Nat → Nat) (rounds : List (List Nat)) (set : Nat) :
    propagate step rounds set =
      rounds.foldl (fun set round => step (minus set (addHoles round 0))) set := by
  induction rounds generalizing set <;> simp [propagate, *]

/-- The reachable set of a finite board after these rounds, as a bit mask. -/
noncomputable def reachableMask (arcs : List (Nat × Nat)) (start : List Nat) (mayStay : Bool)
    (rounds : List (List Nat)) : Nat :=
  propagate (stepMask arcs mayStay) rounds (addHoles start 0)

variable {arcs : List (Nat × Nat)} {start : List Nat} {mayStay : Bool}

theorem testBit_reachableMask (checks : Sequence Nat) (n b : Nat) :
    (reachableMask arcs start mayStay ((List.range n).map checks)).testBit b ↔
      (Game.ofArcs arcs start mayStay).Reachable checks n b := by
  simp only [reachableMask, propagate_eq]
  induction n generalizing b with
  | zero => simp [Game.Reachable, Game.ofArcs]
  | succ n ih =>
    simp [List.range_succ, testBit_stepMask start, ih, Game.Reachable, and_assoc,
      -Bool.not_eq_true]

/-- **On any finite board**, the computed set is empty exactly when every walk is caught. -/
theorem catchesWithin_iff_mask (checks : Sequence Nat) (n : Nat) :
    (Game.ofArcs arcs start mayStay).CatchesWithin checks n ↔
      reachableMask arcs start mayStay ((List.range n).map checks) = 0 := by
  simp only [catchesWithin_iff_empty, ← testBit_reachableMask]
  exact ⟨fun h => Nat.eq_of_testBit_eq (by simpa using h), fun h => by simp [h]⟩

/-- The set is not empty after `n` rounds, and one more round empties it. -/
theorem worstCase_of_masks {first cycle : List (List Nat)} (n : Nat)
    (h : (force (reachableMask arcs start mayStay (unroll cycle n first)) fun set =>
      set != 0 && propagate (stepMask arcs mayStay) [repeating first cycle n] set == 0 : Bool)) :
    (Game.ofArcs arcs start mayStay).CatchesWithin (repeating first cycle) (n + 1) ∧
      ¬ (Game.ofArcs arcs start mayStay).CatchesWithin (repeating first cycle) n := by
  simpa [catchesWithin_iff_mask, unroll_eq, reachableMask, propagate_eq, List.range_succ,
    and_comm] using h

end Bunny
