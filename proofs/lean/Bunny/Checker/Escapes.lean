import Bunny.Checker.Rounds

/-!
# Escapes

The walk is followed to the end of the sequence, or until both repeat in step.
-/

namespace Bunny.Checker

variable {game : Variant Nat} (board : Board game)

/-- Without poison, a finite walk does not say where the bunny lands last. Any step will do. -/
def withLanding (play : Play) (walk : Looped Nat) : Looped Nat :=
  if play.cycle.isEmpty && game.poison == 0 then
    let t := play.first.length - 1
    let flight := board.flight (play.checks t)
    let landing := (board.moves (walk.at t)).find? (flight.allows (walk.at t))
    { walk with first := walk.first.push (landing.getD 0) }
  else walk

/-- The walk is legal, and no check and no poison meets it. -/
def checkEscapes (k : Nat) (play : Play) (evidence : Json) : Result Unit := do
  checkAllowed board k play evidence
  let states ← given (holes? board.size (evidence.get "walk"))
  let length := if game.poison = 0 then play.first.length else play.first.length + 1
  let listed ← given (beside? play length states (evidence.get "loop_start")) "walk-length"
  let walk := withLanding board play listed
  let checks := loop play
  let flights := flights board play
  require (board.isStart (walk.at 0)) "walk-legal"
  let _ ← follow (count := horizon play walk game.poison) (t := 0) (round := fun t last => do
    let last := record last t (checks.at t)
    let here := walk.at t
    let next := walk.at (t + 1)
    require (!checkedSince game last t here && !board.trapped here) "walk-unchecked"
    require (here < board.size && (board.moves here).contains next &&
      (flights.get (checks.at t)).allows here next) "walk-legal"
    require (!checkedSince game last (t + 1 - game.poison) next) "walk-unchecked"
    return last) (.replicate board.holes 0)

theorem checkEscapes_sound {k : Nat} {play : Play} {evidence : Json}
    (accepted : checkEscapes board k play evidence = .ok ()) :
    (Kind.escapes play).Holds game k := by
  simp only [checkEscapes, bind_eq_ok, require_eq_ok, given_eq_ok, exists_unit, loop_at,
    Table.get_eq, board.isStart_iff] at accepted
  obtain ⟨allowed, states, _, listed, read, start, _, followed, _⟩ := accepted
  obtain ⟨allowed, onBoard⟩ := checkAllowed_sound board allowed
  have loops (repeats : play.cycle ≠ []) : (withLanding board play listed).cycle.size ≠ 0 := by
    simpa only [withLanding, List.isEmpty_eq_false_iff.2 repeats, Bool.false_and,
      Bool.false_eq_true, if_false] using beside?_loops read repeats
  generalize withLanding board play listed = walk at loops start followed
  let Good (t : Nat) :=
    game.Step (play.checks t) (walk.at t) (walk.at (t + 1)) ∧ ¬ game.Caught play.checks walk.at t
  have early := follow_sound followed
    (fun n last => Recent play.checks board.holes n last ∧ ∀ t, t < n → Good t) ⟨.zero .., nofun⟩
    fun t last next ⟨recent, before⟩ round => by
      have recent := recent.record (onBoard t)
      simp only [bind_eq_ok, require_eq_ok, pure_eq_ok, exists_unit, Bool.not_eq_true',
        Bool.eq_false_iff, ne_eq, recent.checked, recent.poisoned, Bool.and_eq_true,
        decide_eq_true_eq, List.contains_iff_mem, board.mem_moves, board.trapped_iff] at round
      obtain ⟨unchecked, ⟨⟨inside, move⟩, far⟩, clean, rfl⟩ := round
      exact ⟨recent, Nat.forall_lt_succ_right.2
        ⟨before, (board.step_iff inside).2 ⟨move, far⟩, not_or.2 ⟨not_or.2 unchecked, clean⟩⟩⟩
  have good := forall_of_horizon loops early.2 fun t period _ _ same good => by
    simp only [Good, Variant.Caught, Nat.add_right_comm t period 1, same t (by omega),
      same (t + 1) (by omega)]
    refine ⟨good.1, mt (Or.imp_right fun ⟨s, _, _, there⟩ => ?_) good.2⟩
    by_cases old : s ≤ t
    · exact ⟨s, old, by omega, there⟩
    obtain ⟨s, rfl⟩ := Nat.exists_eq_add_of_le' (show period ≤ s by omega)
    exact ⟨s, by omega, by omega, (same s (by omega)).1 ▸ there⟩
  refine ⟨allowed, ?_⟩
  by_cases finite : play.cycle = []
  · obtain ⟨endless, legal, agree⟩ := Variant.extend_walk board.few play.first.length start
      fun t lt => (good t fun _ => lt).1
    refine ⟨endless, legal, fun t played => ?_⟩
    have lt := played finite
    rw [Variant.Caught, agree t (by omega), agree (t + 1) lt]
    exact (good t played).2
  · exact ⟨walk.at, ⟨start, fun t => (good t (absurd · finite)).1⟩, fun t played =>
      (good t played).2⟩

end Bunny.Checker
