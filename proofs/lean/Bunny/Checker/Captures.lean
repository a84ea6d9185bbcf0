import Bunny.Checker.Rounds

/-!
# Captures

The reachable set is followed round by round. A round costs what changes, not the size of the
board: the new set is the one of two rounds ago, looked at again only where it may differ.
-/

namespace Bunny.Checker

variable {game : Variant Nat} (board : Board game)

/-- Give the suspects their `value`, and add those that change to `changed`. -/
@[specialize] def update (value : Nat → Bool) :
    (suspects : List Nat) → Array Bool → (changed : List Nat) → Array Bool × List Nat
  | [], set, changed => (set, changed)
  | b :: suspects, set, changed =>
    let new := value b
    if set.getD b false == new then update value suspects set changed
    else update value suspects (set.setIfInBounds b new) (b :: changed)

theorem update_spec (value : Nat → Bool) (suspects : List Nat) (set : Array Bool)
    (changed : List Nat) : (update value suspects set changed).1.size = set.size ∧
      ∀ b, b < set.size →
        (update value suspects set changed).1.getD b false =
          (if b ∈ suspects then value b else set.getD b false) ∧
        (b ∈ changed ∨ (update value suspects set changed).1.getD b false ≠ set.getD b false →
          b ∈ (update value suspects set changed).2) := by
  fun_induction update value suspects set changed <;>
    simp only [Array.getD_eq_getD_getElem?] at * <;> grind

/-- The hunt after some rounds. -/
structure Hunt where
  now : Array Bool
  /-- The reachable set one round earlier. -/
  before : Array Bool
  /-- Every state in which `now` differs from the set two rounds earlier. -/
  changed : List Nat
  last : Array Nat

/-- The states where the set after round `t` may differ from the set after round `t - 2`. -/
def suspects (checks : Sequence Nat) (t : Nat) (changed : List Nat) : List Nat :=
  if game.flees || t < 2 then List.range board.size
  else
    let checked (s : Nat) := (checks s).flatMap board.states
    let poisoned :=
      if game.poison = 0 then []
      else [t, t - 1, t - game.poison, t - 1 - game.poison].flatMap checked
    distinct (poisoned ++ (checked t ++ checked (t - 2) ++ changed).flatMap board.moves)

theorem reachable_of_not_suspect {checks : Sequence Nat} {t b : Nat} {changed : List Nat}
    (onBoard : ∀ t, ∀ hole ∈ checks t, hole < board.holes) (inside : b < board.size)
    (tracked : 2 ≤ t → ∀ a, a < board.size → a ∉ changed →
      (game.Reachable checks t a ↔ game.Reachable checks (t - 2) a))
    (innocent : b ∉ suspects board checks t changed) :
    2 ≤ t ∧ (game.Reachable checks (t + 1) b ↔ game.Reachable checks (t - 1) b) := by
  have checked {s a : Nat} (inside : a < board.size) :
      a ∈ (checks s).flatMap board.states ↔ game.In a (checks s) := by
    simp only [List.mem_flatMap, board.mem_states, Variant.In]
    grind
  unfold suspects at innocent
  split at innocent
  · simp [inside] at innocent
  obtain ⟨calm, late⟩ : game.flees = false ∧ 2 ≤ t := by
    simpa using ‹¬ (game.flees || t < 2) = true›
  obtain ⟨t, rfl⟩ := Nat.exists_eq_add_of_le' late
  obtain ⟨samePoison, sameSources⟩ := not_or.1 (mt (mem_distinct.2 ∘ List.mem_append.2) innocent)
  refine ⟨late, and_congr (exists_congr fun a => ?_) (not_congr ?_)⟩
  · simp only [Variant.step_iff_move calm]
    by_cases source : a < board.size ∧ game.Move a b
    · have unchanged :=
        mt (List.mem_flatMap_of_mem (f := board.moves) · (board.mem_moves.2 source.2)) sameSources
      simp only [List.mem_append, not_or, checked source.1, Nat.add_sub_cancel] at unchanged
      simp [Variant.Found, unchanged, tracked late a source.1 unchanged.2]
    · exact iff_of_false (fun h => source ⟨board.reachable_lt h.1, h.2.2⟩)
        fun h => source ⟨board.reachable_lt h.1, h.2.2⟩
  · by_cases clean : game.poison = 0
    · simp [Variant.not_poisoned clean]
    simp only [clean, if_false, List.flatMap_cons, List.flatMap_nil, List.append_nil,
      List.mem_append, not_or, checked inside] at samePoison
    refine exists_congr fun s => ?_
    by_cases there : game.In b (checks s)
    · have : s ≠ t + 2 ∧ s ≠ t + 2 - 1 ∧ s ≠ t + 2 - game.poison ∧ s ≠ t + 2 - 1 - game.poison := by
        grind
      simp only [there, and_true]
      omega
    · simp [there]

def Hunt.round (checks : Sequence Nat) (flight : Flight) (t : Nat) : Hunt → Hunt
  | ⟨now, before, changed, last⟩ =>
    let last := record last t (checks t)
    let reachable (b : Nat) :=
      (board.sources b).any (fun a =>
        now.getD a false && !checkedSince game last t a && flight.allows a b &&
          !board.trapped a) &&
      !checkedSince game last (t + 1 - game.poison) b
    let updated := update reachable (suspects board checks t changed) before []
    ⟨updated.1, now, updated.2, last⟩

structure Hunt.Right (hunt : Hunt) (checks : Sequence Nat) (t : Nat) : Prop where
  sizes : hunt.now.size = board.size ∧ hunt.before.size = board.size
  now : ∀ a, a < board.size → (hunt.now.getD a false ↔ game.Reachable checks t a)
  before : 1 ≤ t → ∀ a, a < board.size →
    (hunt.before.getD a false ↔ game.Reachable checks (t - 1) a)
  changed : 2 ≤ t → ∀ a, a < board.size → a ∉ hunt.changed →
    (game.Reachable checks t a ↔ game.Reachable checks (t - 2) a)
  last : Recent checks board.holes t hunt.last

theorem Hunt.Right.round {hunt : Hunt} {checks : Sequence Nat} {t : Nat}
    (right : hunt.Right board checks t) (onBoard : ∀ t, ∀ hole ∈ checks t, hole < board.holes) :
    (hunt.round board checks (board.flight (checks t)) t).Right board checks (t + 1) := by
  have recent := right.last.record (onBoard t)
  generalize made : hunt.round board checks (board.flight (checks t)) t = next
  obtain ⟨value, correct, rfl⟩ : ∃ value : Nat → Bool,
      (∀ b, value b ↔ game.Reachable checks (t + 1) b) ∧
      next = ⟨(update value (suspects board checks t hunt.changed) hunt.before []).1, hunt.now,
        (update value (suspects board checks t hunt.changed) hunt.before []).2,
        record hunt.last t (checks t)⟩ := by
    refine ⟨_, fun b => ?_, made.symm⟩
    simp only [Bool.and_eq_true, List.any_eq_true, Bool.not_eq_true', Bool.eq_false_iff, ne_eq,
      recent.checked, recent.poisoned, board.mem_sources, board.trapped_iff]
    refine and_congr_left fun _ => exists_congr fun a => ?_
    by_cases inside : a < board.size
    · rw [right.now a inside, board.step_iff inside, Variant.Found]
      grind
    · exact iff_of_false (inside ·.1.1) (inside <| board.reachable_lt ·.1)
  obtain ⟨size, spec⟩ := update_spec value (suspects board checks t hunt.changed) hunt.before []
  rw [right.sizes.2] at size spec
  have now (b : Nat) (inside : b < board.size) :
      (update value (suspects board checks t hunt.changed) hunt.before []).1.getD b false ↔
        game.Reachable checks (t + 1) b := by
    rw [(spec b inside).1]
    split
    · exact correct b
    · obtain ⟨late, same⟩ := reachable_of_not_suspect board onBoard inside right.changed ‹_›
      rw [same, right.before (by omega) b inside]
  refine ⟨⟨size, right.sizes.1⟩, now, fun _ => right.now, fun late b inside unchanged => ?_, recent⟩
  rw [← now b inside, Decidable.not_not.1 (mt (.inr · |> (spec b inside).2) unchanged)]
  exact right.before (by omega) b inside

/-- Some bunny is free after each round before the last, and none after the last. -/
def checkCaptures (k : Nat) (play : Play) (rounds : Nat) (evidence : Json) : Result Unit := do
  checkAllowed board k play evidence
  require (0 < rounds && (!play.cycle.isEmpty || rounds ≤ play.first.length)) "capture"
  let checks := loop play
  let flights := flights board play
  let start : Hunt :=
    ⟨tabulate board.size board.isStart, .replicate board.size false, [], .replicate board.holes 0⟩
  let hunt ← follow (count := rounds) (t := 0) (round := fun t hunt => do
    -- Looking now and then is enough to stop a hunt that has long been won.
    require (t % 1024 != 0 || hunt.now.any id) "worst-case"
    return hunt.round board checks.at (flights.get (checks.at t)) t) start
  require ((List.range board.size).any (hunt.before.getD · false)) "worst-case"
  require ((List.range board.size).all (!hunt.now.getD · false)) "capture"

theorem checkCaptures_sound {k rounds : Nat} {play : Play} {evidence : Json}
    (accepted : checkCaptures board k play rounds evidence = .ok ()) :
    (Kind.captures play rounds).Holds game k := by
  simp only [checkCaptures, bind_eq_ok, require_eq_ok, exists_unit, loop_at, Table.get_eq,
    Bool.and_eq_true, decide_eq_true_eq] at accepted
  obtain ⟨allowed, ⟨positive, long⟩, hunt, followed, free, caught⟩ := accepted
  obtain ⟨allowed, onBoard⟩ := checkAllowed_sound board allowed
  have right := follow_sound followed (fun t hunt => hunt.Right board play.checks t)
    ⟨by simp, fun a inside => by simp only [getD_tabulate, if_pos inside]; exact board.isStart_iff,
      nofun, nofun, .zero ..⟩
    fun t hunt next right round => by
      simp only [bind_eq_ok, pure_eq_ok] at round
      obtain ⟨_, _, rfl⟩ := round
      exact right.round board onBoard
  refine ⟨allowed, fun finite => by simpa [finite] using long, ?_, fun fewer lt catches => ?_⟩
  · refine (Variant.catchesWithin_iff_empty board.few).2 fun b reachable => ?_
    have inside := board.reachable_lt reachable
    have absent := List.all_eq_true.1 caught b (List.mem_range.2 inside)
    rw [(right.now b inside).2 reachable] at absent
    cases absent
  · obtain ⟨b, inside, there⟩ := List.any_eq_true.1 free
    exact (Variant.catchesWithin_iff_empty board.few).1 (catches.mono (Nat.le_sub_one_of_lt lt)) b
      ((right.before positive b (List.mem_range.1 inside)).1 there)

end Bunny.Checker
