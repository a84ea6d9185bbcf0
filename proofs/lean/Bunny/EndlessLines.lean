import Bunny.Game

/-!
# Endless lines

The bunny starts anywhere and must move. There is no deadline: `Catches` asks only that every walk
meets a check sooner or later. The last three theorems are the results, and `proofs/endless.md` has
their proofs in words.
-/

namespace Bunny

/-- The holes …, -2, -1, 0, 1, 2, … in a line. -/
def endlessLine : Game Int where
  start _ := True
  edge a b := b = a + 1 ∨ a = b + 1

/-- The holes 0, 1, 2, … in a line. -/
def lineWithOneEnd : Game Nat where
  start _ := True
  edge a b := b = a + 1 ∨ a = b + 1

/-- Count down to 0, again and again. A countdown that begins at time `t` begins with `2 * t`, which
gives 0; 2, 1, 0; 8, 7, …, 0; 26, 25, …, 0; and so on. -/
def countdown : Nat → Nat
  | 0 => 0
  | t + 1 => if countdown t = 0 then 2 * (t + 1) else countdown t - 1

/-! ## The countdowns catch every bunny on the line with one end -/

theorem countdown_add {t : Nat} : ∀ i, i ≤ countdown t → countdown (t + i) = countdown t - i
  | 0, _ => rfl
  | i + 1, early => by
    have before := countdown_add (t := t) i (by omega)
    rw [← Nat.add_assoc, countdown, if_neg (by omega)]
    omega

theorem next_countdown {t : Nat} (begins : countdown t = 2 * t) :
    countdown (3 * t + 1) = 2 * (3 * t + 1) := by
  have ends : countdown (3 * t) = 0 := by
    rw [show 3 * t = t + 2 * t by omega, countdown_add _ (by omega)]
    omega
  rw [countdown, if_pos ends]

/-- Countdowns begin as late as you like, both at even times and at odd times. -/
theorem exists_countdown : ∀ n, ∃ t, countdown t = 2 * t ∧ n ≤ t ∧ t % 2 = n % 2
  | 0 => ⟨0, rfl, Nat.le_refl 0, rfl⟩
  | n + 1 =>
    have ⟨t, begins, _, _⟩ := exists_countdown n
    ⟨3 * t + 1, next_countdown begins, by omega, by omega⟩

theorem lineWithOneEnd_step {a b : Nat} : lineWithOneEnd.Step a b ↔ b = a + 1 ∨ a = b + 1 := by
  refine ⟨fun step => ?_, .inl⟩
  obtain edge | ⟨_, stays | stuck⟩ := step
  · exact edge
  · cases stays
  · exact absurd (.inl rfl) (stuck (a + 1))

theorem lineWithOneEnd_reach {walk : Nat → Nat} (legal : lineWithOneEnd.Walk walk) (t : Nat) :
    walk t ≤ walk 0 + t ∧ walk t % 2 = (walk 0 + t) % 2 := by
  induction t with
  | zero => omega
  | succ t ih =>
    have := lineWithOneEnd_step.1 (legal.2 t)
    omega

/-- A bunny that is an even distance below the check cannot get past it. -/
theorem countdown_traps {walk : Nat → Nat} (legal : lineWithOneEnd.Walk walk) {t : Nat}
    (below : walk t ≤ countdown t) (even : walk t % 2 = countdown t % 2) :
    ∃ s, walk s = countdown s := by
  induction left : countdown t generalizing t with
  | zero => exact ⟨t, by omega⟩
  | succ n ih =>
    by_cases met : walk t = countdown t
    · exact ⟨t, met⟩
    have step := lineWithOneEnd_step.1 (legal.2 t)
    have next := countdown_add (t := t) 1 (by omega)
    exact ih (t := t + 1) (by omega) (by omega) (by omega)

theorem countdown_meets {walk : Nat → Nat} (legal : lineWithOneEnd.Walk walk) :
    ∃ t, walk t = countdown t := by
  obtain ⟨t, begins, late, parity⟩ := exists_countdown (walk 0)
  have reach := lineWithOneEnd_reach legal t
  exact countdown_traps legal (t := t) (by omega) (by omega)

/-! ## The line that is endless both ways -/

theorem endlessLine_step {a b : Int} : endlessLine.Step a b ↔ b = a + 1 ∨ a = b + 1 := by
  refine ⟨fun step => ?_, .inl⟩
  obtain edge | ⟨_, stays | stuck⟩ := step
  · exact edge
  · cases stays
  · exact absurd (.inl rfl) (stuck (a + 1))

/-- The bunny's distance from hole 0 is a walk on the line with one end. -/
theorem endlessLine_fold {walk : Nat → Int} (legal : endlessLine.Walk walk) :
    lineWithOneEnd.Walk fun t => (walk t).natAbs := by
  refine ⟨trivial, fun t => lineWithOneEnd_step.2 ?_⟩
  have := endlessLine_step.1 (legal.2 t)
  dsimp only
  omega

/-- One check leaves a neighbour of every hole free. -/
theorem exists_free_neighbour {round : List Int} (single : round.length ≤ 1) (a : Int) :
    ∃ b, endlessLine.Step a b ∧ b ∉ round := by
  by_cases checked : a + 1 ∈ round
  · refine ⟨a - 1, endlessLine_step.2 (by omega), ?_⟩
    match round, single with
    | [hole], _ =>
      rw [List.mem_singleton] at checked ⊢
      omega
  · exact ⟨a + 1, endlessLine_step.2 (.inl rfl), checked⟩

/-! ## The results -/

/-- **On the line that is endless both ways, one check a round never suffices.** -/
theorem endless_line_one_check_fails :
    ¬ ∃ checks, ChecksAtMost 1 checks ∧ endlessLine.Catches checks := by
  intro ⟨checks, single, catches⟩
  have free (t : Nat) (a : Int) := exists_free_neighbour (single t) a
  let walk (t : Nat) : Int := t.rec (free 0 0).choose fun t a => (free (t + 1) a).choose
  obtain ⟨t, met⟩ := catches walk ⟨trivial, fun t => (free (t + 1) (walk t)).choose_spec.1⟩
  cases t with
  | zero => exact (free 0 0).choose_spec.2 met
  | succ t => exact (free (t + 1) (walk t)).choose_spec.2 met

/-- **On the line that is endless both ways, two checks a round suffice.** -/
theorem endless_line_two_checks_win :
    ∃ checks, ChecksAtMost 2 checks ∧ endlessLine.Catches checks := by
  refine ⟨fun t => [countdown t, -countdown t], fun _ => Nat.le_refl 2, fun walk legal => ?_⟩
  obtain ⟨t, met⟩ := countdown_meets (endlessLine_fold legal)
  refine ⟨t, ?_⟩
  simp only [List.mem_cons, List.not_mem_nil, or_false]
  omega

/-- **On the line with one end, one check a round suffices.** -/
theorem one_end_one_check_wins :
    ∃ checks, ChecksAtMost 1 checks ∧ lineWithOneEnd.Catches checks := by
  refine ⟨fun t => [countdown t], fun _ => Nat.le_refl 1, fun walk legal => ?_⟩
  obtain ⟨t, met⟩ := countdown_meets legal
  exact ⟨t, List.mem_singleton.2 met⟩

end Bunny
