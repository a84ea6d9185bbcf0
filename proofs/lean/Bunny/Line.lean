import Bunny.Walks

/-!
# The line

Parity, and why a bunny of the hunter's parity cannot cross a sweep.
-/

namespace Bunny

/-- `x` goes one up or one down at each time. -/
def UnitSteps (x : Nat → Int) : Prop := ∀ t, x (t + 1) = x t + 1 ∨ x (t + 1) = x t - 1

variable {N : Nat} {base : Int} {walk x : Nat → Int}

theorem line_inside (legal : (line N base).Walk walk) : ∀ t, base ≤ walk t ∧ walk t < base + N
  | 0 => legal.1
  | t + 1 => (legal.2 t).elim (·.2.1) fun stays => stays.1 ▸ line_inside legal t

/-- On two holes or more every hole has a way out, so the bunny moves in every round. -/
theorem line_unitSteps (two : 2 ≤ N) (legal : (line N base).Walk walk) : UnitSteps walk := by
  intro t
  rcases legal.2 t with edge | ⟨_, mayStay | stuck⟩
  · exact edge.2.2
  · cases mayStay
  · have inside := line_inside legal t
    by_cases lowest : walk t = base
    · exact (stuck (walk t + 1) ⟨inside, by omega, .inl rfl⟩).elim
    · exact (stuck (walk t - 1) ⟨inside, by omega, .inr rfl⟩).elim

/-- In `n` rounds the bunny goes at most `n` holes, and its parity changes `n` times. -/
theorem UnitSteps.drift (steps : UnitSteps x) (t n : Nat) :
    x t - n ≤ x (t + n) ∧ x (t + n) ≤ x t + n ∧ (x (t + n) - x t - n) % 2 = 0 := by
  induction n with
  | zero => simp
  | succ n ih =>
    have := steps (t + n)
    rw [← Nat.add_assoc]
    omega

/-- **Parity.** The bunny's hole plus the time is always even or always odd. -/
theorem parity (two : 2 ≤ N) (legal : (line N base).Walk walk) (t : Nat) :
    (walk t + t) % 2 = walk 0 % 2 := by
  have := (line_unitSteps two legal).drift 0 t
  rw [Nat.zero_add] at this
  omega

/-- An uncaught bunny ahead of an upward sweep from `a`, and of its parity, stays ahead. -/
theorem UnitSteps.cannot_cross (steps : UnitSteps x) {t : Nat} {a : Int}
    (same : (x t - a) % 2 = 0) (ahead : a ≤ x t) (n : Nat)
    (missed : ∀ i, i ≤ n → x (t + i) ≠ a + i) : a + n + 2 ≤ x (t + n) := by
  induction n with
  | zero =>
    have := missed 0 (Nat.le_refl 0)
    rw [Nat.add_zero] at *
    omega
  | succ n ih =>
    have := ih fun i early => missed i (by omega)
    have := missed (n + 1) (Nat.le_refl _)
    have := steps (t + n)
    have := (steps.drift t n).2.2
    rw [← Nat.add_assoc] at *
    omega

theorem UnitSteps.neg (steps : UnitSteps x) : UnitSteps fun t => -x t :=
  fun t => by have := steps t; simp only; omega

theorem length_sweep (a b : Int) : (sweep a b).length = (b - a).natAbs + 1 := by
  simp [sweep]

theorem repeating_sweep {a b : Int} {i : Nat} (early : i ≤ (b - a).natAbs)
    (rest cycle : List (List Int)) :
    repeating (sweep a b ++ rest) cycle i = [if a ≤ b then a + i else a - i] := by
  have inside := Nat.lt_succ_of_le early
  rw [repeating, if_pos (by simp [length_sweep]; omega)]
  simp [sweep, List.getElem?_append, inside]

end Bunny
