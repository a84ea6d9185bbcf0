import Bunny.Game

/-!
# Walks and sequences

A bunny is never without a step, so "every walk" is never an empty promise.
-/

namespace Bunny

variable {Hole α : Type} {game : Game Hole} {checks : Sequence Hole}

theorem Game.exists_step (game : Game Hole) (a : Hole) : ∃ b, game.Step a b := by
  by_cases way : ∃ b, game.edge a b
  · exact way.imp fun _ => .inl
  · exact ⟨a, .inr ⟨rfl, .inr fun b edge => way ⟨b, edge⟩⟩⟩

/-- A legal walk of `n` steps goes on for ever. -/
theorem Game.extend_walk {walk : Nat → Hole} (n : Nat) (start : game.start (walk 0))
    (steps : ∀ t, t < n → game.Step (walk t) (walk (t + 1))) :
    ∃ endless, game.Walk endless ∧ ∀ t, t ≤ n → endless t = walk t := by
  let endless (t : Nat) : Hole :=
    t.rec (walk 0) fun t a => if t < n then walk (t + 1) else (game.exists_step a).choose
  have agree : ∀ t, t ≤ n → endless t = walk t
    | 0, _ => rfl
    | _ + 1, early => if_pos early
  refine ⟨endless, ⟨start, fun t => ?_⟩, agree⟩
  by_cases early : t < n
  · rw [agree t (by omega), agree (t + 1) early]
    exact steps t early
  · rw [show endless (t + 1) = (game.exists_step (endless t)).choose from if_neg early]
    exact (game.exists_step _).choose_spec

/-- There is a walk from every hole where the bunny may start. -/
theorem Game.exists_walk {a : Hole} (start : game.start a) :
    ∃ walk, game.Walk walk ∧ walk 0 = a :=
  (extend_walk (walk := fun _ => a) 0 start nofun).imp fun _ h => ⟨h.1, h.2 0 (Nat.le_refl 0)⟩

theorem Game.catchesWithin_iff {rounds : Nat} : game.CatchesWithin checks rounds ↔
    ∀ walk, game.Walk walk → ¬ ∀ t, t < rounds → walk t ∉ checks t := by
  simp [CatchesWithin]

theorem Game.CatchesWithin.mono {rounds more : Nat} (h : game.CatchesWithin checks rounds)
    (le : rounds ≤ more) : game.CatchesWithin checks more :=
  fun walk legal => (h walk legal).imp fun _ h => ⟨Nat.lt_of_lt_of_le h.1 le, h.2⟩

theorem Game.CatchesWithin.catches {rounds : Nat} (h : game.CatchesWithin checks rounds) :
    game.Catches checks :=
  fun walk legal => (h walk legal).imp fun _ => And.right

theorem Game.Escape.not_catches {walk : Nat → Hole} (h : game.Escape checks walk) :
    ¬ game.Catches checks :=
  fun catches => (catches walk h.1).elim h.2

section
variable [Inhabited α] (first cycle : List α)

theorem repeating_cons_zero (a : α) : repeating (a :: first) cycle 0 = a := by
  simp [repeating]

theorem repeating_cons_succ (a : α) (t : Nat) :
    repeating (a :: first) cycle (t + 1) = repeating first cycle t := by
  simp [repeating]

/-- Spelling out one turn of the cycle changes nothing. -/
theorem repeating_unroll : repeating (first ++ cycle) cycle = repeating first cycle := by
  funext t
  simp only [repeating, List.length_append, List.getD_eq_getElem?_getD, List.getElem?_append]
  by_cases inFirst : t < first.length
  · simp [inFirst, show t < first.length + cycle.length by omega]
  · by_cases inTurn : t < first.length + cycle.length
    · simp [inFirst, inTurn, Nat.mod_eq_of_lt (show t - first.length < cycle.length by omega)]
    · simp [inFirst, inTurn, Nat.sub_sub,
        Nat.mod_eq_sub_mod (show t - first.length ≥ cycle.length by omega)]

theorem repeating_append (front : List α) (t : Nat) :
    repeating (front ++ first) cycle (front.length + t) = repeating first cycle t := by
  induction front with
  | nil => simp
  | cons a front ih => rwa [List.length_cons, Nat.add_right_comm, List.cons_append,
      repeating_cons_succ]

theorem repeating_periodic {period t : Nat} (whole : cycle.length ∣ period)
    (late : first.length ≤ t) : repeating first cycle (t + period) = repeating first cycle t := by
  obtain ⟨turns, rfl⟩ := whole
  simp [repeating, Nat.not_lt.2 late, Nat.sub_add_comm late,
    show ¬ t + cycle.length * turns < first.length by omega]

end

theorem checksAtMost_repeating {k : Nat} {first cycle : List (List Hole)}
    (narrow : (first ++ cycle).all (·.length ≤ k)) : ChecksAtMost k (repeating first cycle) := by
  have item (rounds : List (List Hole)) (h : rounds.all (·.length ≤ k)) (i : Nat) :
      (rounds.getD i []).length ≤ k := by
    by_cases inside : i < rounds.length
    · simpa [inside] using List.all_eq_true.1 h _ (List.getElem_mem inside)
    · simp [inside]
  rw [List.all_append, Bool.and_eq_true] at narrow
  intro t
  unfold repeating
  split
  · exact item _ narrow.1 _
  · exact item _ narrow.2 _

end Bunny
