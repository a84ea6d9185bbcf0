import Bunny.Checker.Positions
import Bunny.Checker.Sets

/-!
# Choosing the rule for a bound, and the rule `confined`
-/

namespace Bunny.Checker

variable {game : Variant Nat} (board : Board game) {k : Nat} {rounds : Rounds} {evidence : Json}

/-- The rule `sets`. Any check may herd a bunny that flees, so against it every round is tried. -/
def checkAnySets (k : Nat) (rounds : Rounds) (evidence : Json) : Result Unit := do
  requireFields evidence ["rule", "layers"] ["side", "counting", "compression", "costs"]
  require (!game.flees || evidence.hasOnly ["rule", "layers"]) "not-fleeing"
  require (game.poison == 0) "no-poison"
  require (!board.hidden) "no-hidden-states"
  require (!game.deadEndsCatch) "no-dead-ends"
  affordMasks board
  let layers ← given ((evidence.get "layers").list? (Json.list? mask?))
  let all := everything board.size
  require (layers.all (·.all fun set => set ≠ 0 ∧ Inside set all)) "layers-nonempty"
  if game.flees then checkPositionLayers board false k rounds (layers.map (·.map (⟨·, [], none⟩)))
  else checkSets board k rounds layers evidence

theorem checkAnySets_sound (accepted : checkAnySets board k rounds evidence = .ok ()) :
    Bound game k rounds := by
  simp only [checkAnySets, bind_eq_ok, exists_unit] at accepted
  obtain ⟨_, _, _, _, _, _, _, _, _, closed⟩ := accepted
  split at closed
  · exact checkPositionLayers_sound board (walks := false) nofun closed
  · exact checkSets_sound board closed

/-- Any rule but `confined`. -/
def checkRule (k : Nat) (rounds : Rounds) (evidence : Json) : Result Unit :=
  match (evidence.get "rule").string? with
  | some "refuge" => checkRefuge board k evidence
  | some "visits" => checkVisits board k rounds evidence
  | some "hideouts" => checkHideouts board k rounds evidence
  | some "positions" => checkPositions board k rounds evidence
  | some "sets" => checkAnySets board k rounds evidence
  | _ => .error (.refuted "evidence")

theorem checkRule_sound (accepted : checkRule board k rounds evidence = .ok ()) :
    Bound game k rounds := by
  unfold checkRule at accepted
  split at accepted
  · exact checkRefuge_sound board accepted
  · exact checkVisits_sound board accepted
  · exact checkHideouts_sound board accepted
  · exact checkPositions_sound board accepted
  · exact checkAnySets_sound board accepted
  · cases accepted

/-- There is always a bunny and it always has a step. So a bound of one round needs no evidence,
and nor does one for no checks, unless dead ends catch. -/
@[inline] def unlessObvious (game : Variant Nat) (k : Nat) (rounds : Rounds) (evidence : Json)
    (rule : Unit → Result Unit) : Result Unit :=
  if ((k = 0 ∧ game.deadEndsCatch = false) ∨ rounds.any (· ≤ 1)) ∧ evidence.hasOnly [] then .ok ()
  else require (k > 0) "evidence" >>= rule

include board in
theorem unlessObvious_sound {rule : Unit → Result Unit}
    (accepted : unlessObvious game k rounds evidence rule = .ok ())
    (sound : rule () = .ok () → Bound game k rounds) : Bound game k rounds := by
  unfold unlessObvious at accepted
  split at accepted
  · rename_i obvious
    obtain ⟨rfl, noTraps⟩ | short := obvious.1
    · exact fun _ _ => survives_no_checks board noTraps
    · exact bound_of_one_round board short
  · exact (bind_eq_ok.1 accepted).elim fun _ h => sound h.2

/-! ## Confined -/

/-- The game on these holes alone. `place` gives a hole's place among them. -/
def confine (holes : Array Nat) (place : Nat → Option Nat) (k : Nat) : GameFile where
  holes := holes.size
  arcs := tabulate holes.size fun i => (board.moves (holes.getD i 0)).filterMap place
  start := board.start.filterMap place
  checks := k
  bunny := .move

/-- A bunny that keeps to some of the holes is a bunny of the whole game. -/
theorem Bound.of_confined {holes : Array Nat} {place : Nat → Option Nat} (plain : game.Plain)
    (right : ∀ a i, place a = some i → i < holes.size ∧ holes.getD i 0 = a)
    (closed : ∀ i, i < holes.size → (confine board holes place k).arcs.getD i [] ≠ [])
    (bound : Bound (confine board holes place k).variant k rounds) : Bound game k rounds := by
  intro n fewer checks allowed
  let inside (t : Nat) := (checks t).filterMap place
  have lifts (t i : Nat) (there : (confine board holes place k).variant.Reachable inside t i) :
      ∃ a, place a = some i ∧ game.Reachable checks t a := by
    induction t generalizing i with
    | zero =>
      obtain ⟨a, start, placed⟩ := List.mem_filterMap.1 there
      exact ⟨a, placed, board.mem_start.1 start⟩
    | succ t ih =>
      obtain ⟨j, before, unchecked, move⟩ := (reachable_succ ⟨rfl, rfl, rfl, rfl⟩).1 there
      obtain ⟨a, placed, before⟩ := ih j before
      obtain ⟨lt, same⟩ := right a j placed
      have arc : i ∈ (confine board holes place k).arcs.getD j [] := by
        obtain arc | ⟨_, stays | ⟨_, listed, _⟩ | stuck⟩ := move
        · exact arc
        · cases stays
        · cases listed
        · exact absurd (List.eq_nil_iff_forall_not_mem.2 stuck) (closed j lt)
      simp only [confine, getD_tabulate, if_pos lt, same, List.mem_filterMap, board.mem_moves]
        at arc
      obtain ⟨b, move, landed⟩ := arc
      exact ⟨b, landed, (reachable_succ plain).2
        ⟨a, before, fun checked => unchecked (List.mem_filterMap.2 ⟨a, checked, placed⟩), move⟩⟩
  obtain ⟨i, there⟩ := bound n fewer inside ⟨fun t lt =>
    ⟨Nat.le_trans (List.length_filterMap_le ..) (allowed.1 t lt).1,
      fun i checked => (List.mem_filterMap.1 checked).elim fun a h => (right a i h.2).1⟩, nofun⟩
  exact (lifts n i there).imp fun _ => And.right

def checkConfined (k : Nat) (rounds : Rounds) (evidence : Json) : Result Unit := do
  board.requirePlain
  requireFields evidence ["rule", "holes", "bound"]
  let listed ← given (holes? board.size (evidence.get "holes"))
  let places := Std.HashMap.ofList listed.zipIdx
  require (places.size == listed.length) "evidence"
  let inner := evidence.get "bound"
  require ((inner matches .object _) && (inner.get "rule").string? != some "confined") "evidence"
  let holes := listed.toArray
  let place (a : Nat) := places[a]?.filter fun i => i < holes.size ∧ holes.getD i 0 = a
  let smaller := confine board holes place k
  require (smaller.start ≠ [] ∧ ∀ i ∈ List.range holes.size, smaller.arcs.getD i [] ≠ [])
    "confined-closed"
  let small ← boardOf smaller
  unlessObvious smaller.variant k rounds inner fun _ => checkRule small k rounds inner

theorem checkConfined_sound (accepted : checkConfined board k rounds evidence = .ok ()) :
    Bound game k rounds := by
  simp only [checkConfined, bind_eq_ok, require_eq_ok, exists_unit, board.requirePlain_eq_ok]
    at accepted
  obtain ⟨⟨plain, _⟩, _, listed, _, _, _, closed, small, _, bound⟩ := accepted
  exact .of_confined board plain
    (fun _ _ placed => of_decide_eq_true (Option.filter_eq_some_iff.1 placed).2)
    (fun i lt => (of_decide_eq_true closed).2 i (List.mem_range.2 lt))
    (unlessObvious_sound small bound (checkRule_sound small))

/-- With `k` checks a round, no sequence wins in fewer than these rounds. -/
def checkBound (version k : Nat) (rounds : Rounds) (evidence : Json) : Result Unit :=
  unlessObvious game k rounds evidence fun _ => do
    let rule := (evidence.get "rule").string?.getD ""
    let inFormatOne :=
      ["refuge", "visits", "sets"].contains rule && (evidence.field? "costs").isNone
    require (version > 1 || inFormatOne) "evidence"
    if rule = "confined" then checkConfined board k rounds evidence
    else checkRule board k rounds evidence

theorem checkBound_sound {version : Nat}
    (accepted : checkBound board version k rounds evidence = .ok ()) :
    Bound game k rounds :=
  unlessObvious_sound board accepted fun accepted => by
    obtain ⟨_, _, accepted⟩ := bind_eq_ok.1 accepted
    split at accepted
    · exact checkConfined_sound board accepted
    · exact checkRule_sound board accepted

end Bunny.Checker
