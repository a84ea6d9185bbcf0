import Bunny.AllLines

/-!
# The puzzle's answers

On a line the sweep wins in `2 * N - 4` rounds and nothing is faster. On a cycle nothing wins.
-/

namespace Bunny

/-- `2..N-1, N-1..2` -/
def thereAndBack (N : Nat) : Sequence Int := once (sweep 2 (N - 1) ++ sweep (N - 1) 2)

theorem sweep_one_check (N : Nat) : ChecksAtMost 1 (thereAndBack N) :=
  checksAtMost_repeating (by simp [sweep])

/-- **The sweep** catches every bunny within `2 * N - 4` rounds. -/
theorem sweep_catches {N : Nat} (three : 3 ≤ N) :
    (line N).CatchesWithin (thereAndBack N) (2 * N - 4) := by
  let plan : Plan := {
    base := 1, cycle := [], turns := 0, bound := ⟨2, -4⟩
    first := [.sweep (.fixed 2) (.fromN 1), .sweep (.fromN 1) (.fixed 2)] }
  rw [show thereAndBack N = plan.sequence N by
    simp [plan, thereAndBack, once, Plan.sequence, roundsOf, Leg.rounds, End.eval]]
  exact plan.catchesWithin [3, 4] (by decide +kernel) (by simp; omega)
    (by simp only [plan, Linear.eval]; omega)

variable {checks : Sequence Int}

/-- Of two holes, one that is not checked at time `t`. -/
def dodge (checks : Sequence Int) (t : Nat) (a b : Int) : Int := if a ∈ checks t then b else a

theorem dodge_eq (checks : Sequence Int) (t : Nat) (a b : Int) :
    dodge checks t a b = a ∨ dodge checks t a b = b := by
  unfold dodge
  split <;> simp

theorem ChecksAtMost.eq_singleton (one : ChecksAtMost 1 checks) {t : Nat} {a : Int}
    (checked : a ∈ checks t) : checks t = [a] :=
  match checks t, one t, checked with
  | [b], _, checked => by rw [List.mem_singleton.1 checked]

theorem dodge_missed (one : ChecksAtMost 1 checks) (t : Nat) {a b : Int} (differ : a ≠ b) :
    dodge checks t a b ∉ checks t := by
  unfold dodge
  split
  next checked => simp [one.eq_singleton checked, differ.symm]
  next missed => exact missed

/-- Each inner hole must be checked at an even time and at an odd time. Otherwise the bunny
returns to it every other round, by way of whichever neighbour is not checked. -/
theorem inner_hole_checked {N rounds : Nat} (one : ChecksAtMost 1 checks)
    (catches : (line N).CatchesWithin checks rounds) (hole : Int) (inner : 1 < hole ∧ hole < N)
    (phase : Nat) : ∃ t, t < rounds ∧ t % 2 = phase % 2 ∧ hole ∈ checks t := by
  let walk (t : Nat) := if t % 2 = phase % 2 then hole else dodge checks t (hole - 1) (hole + 1)
  have near t : (t % 2 = phase % 2 ∧ walk t = hole) ∨
      (t % 2 ≠ phase % 2 ∧ (walk t = hole - 1 ∨ walk t = hole + 1)) := by
    by_cases home : t % 2 = phase % 2
    · exact .inl ⟨home, if_pos home⟩
    · exact .inr ⟨home, by simpa only [walk, if_neg home] using dodge_eq ..⟩
  have legal : (line N).Walk walk := by
    refine ⟨by have := near 0; simp only [line]; omega, fun t => .inl ?_⟩
    have := near t
    have := near (t + 1)
    simp only [line]
    omega
  obtain ⟨t, early, caught⟩ := catches walk legal
  simp only [walk] at caught
  split at caught
  next home => exact ⟨t, early, home, caught⟩
  next => exact (dodge_missed one t (by omega) caught).elim

/-- **No strategy is faster**: with one check a round, capture takes `2 * N - 4` rounds or more. -/
theorem no_faster_strategy {N rounds : Nat} (one : ChecksAtMost 1 checks)
    (catches : (line N).CatchesWithin checks rounds) : 2 * N - 4 ≤ rounds := by
  -- Number the pairs of an inner hole and a phase from 0. Each round serves one pair at most.
  let served (t : Nat) : Nat := 2 * ((checks t).headD 0 - 2).toNat + t % 2
  have all : List.range (2 * N - 4) ⊆ (List.range rounds).map served := by
    intro pair listed
    rw [List.mem_range] at listed
    obtain ⟨t, early, phase, checked⟩ :=
      inner_hole_checked one catches (pair / 2 + 2) (by omega) pair
    refine List.mem_map.2 ⟨t, List.mem_range.2 early, ?_⟩
    simp only [served, one.eq_singleton checked, List.headD_cons]
    omega
  simpa using List.nodup_range.length_le_of_subset all

/-- On a cycle the bunny escapes one check a round: it always has two holes to choose from. -/
theorem cycle_escape {N : Nat} (three : 3 ≤ N) (one : ChecksAtMost 1 checks) :
    ∃ walk, (cycle N).Escape checks walk := by
  let left (a : Int) : Int := if a = 1 then N else a - 1
  let right (a : Int) : Int := if a = N then 1 else a + 1
  let walk (t : Nat) : Int :=
    t.rec (dodge checks 0 1 2) fun t a => dodge checks (t + 1) (left a) (right a)
  have moves t : walk (t + 1) = left (walk t) ∨ walk (t + 1) = right (walk t) := dodge_eq ..
  have inside t : 1 ≤ walk t ∧ walk t < 1 + N := by
    induction t with
    | zero => have : walk 0 = 1 ∨ walk 0 = 2 := dodge_eq ..; omega
    | succ t ih => have := moves t; simp only [left, right] at this; omega
  refine ⟨walk, ⟨inside 0, fun t => .inl ?_⟩, fun t => ?_⟩
  · have := inside t
    have := moves t
    simp only [cycle, line, left, right] at *
    omega
  · cases t with
    | zero => exact dodge_missed one 0 (by decide)
    | succ t =>
      have differ : left (walk t) ≠ right (walk t) := by simp only [left, right]; omega
      exact dodge_missed one (t + 1) differ

/-- **No number of rounds** lets one check a round win on a cycle. -/
theorem cycle_never_won {N : Nat} (three : 3 ≤ N) (one : ChecksAtMost 1 checks) (rounds : Nat) :
    ¬ (cycle N).CatchesWithin checks rounds :=
  fun catches => (cycle_escape three one).elim fun _ escape => escape.not_catches catches.catches

end Bunny
