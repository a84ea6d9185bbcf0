import Bunny.Checker.Layers
import Bunny.Checker.Lasting
import Bunny.Checker.Survival

/-!
# The rule `positions`, for any game

Every round is tried from every listed position. The rule `sets` against a bunny that flees is the
same, with no poison and a free hunter.
-/

namespace Bunny.Checker

structure Position where
  set : Nat
  /-- Entry `j` is where earlier checks kill a bunny that lands `j` rounds after the coming one. -/
  poisoned : List Nat
  /-- Where the walking hunters are, ascending. `none` lets the next round be anywhere. -/
  hunters : Option (List Nat)
deriving DecidableEq, Hashable

def Position.covers (listed other : Position) : Bool :=
  Inside listed.set other.set && (listed.hunters == none || listed.hunters == other.hunters) &&
    listed.poisoned.length == other.poisoned.length &&
    (listed.poisoned.zip other.poisoned).all fun (more, less) => Inside less more

/-! ## The rounds to try -/

/-- The sublists with at most `k` items. -/
def sublistsUpTo : (k : Nat) → List Nat → List (List Nat)
  | _, [] | 0, _ => [[]]
  | k + 1, hole :: holes => (sublistsUpTo k holes).map (hole :: ·) ++ sublistsUpTo (k + 1) holes

theorem mem_sublistsUpTo {k : Nat} {round holes : List Nat} (sublist : round.Sublist holes)
    (narrow : round.length ≤ k) : round ∈ sublistsUpTo k holes := by
  induction sublist generalizing k <;> cases k <;> simp_all [sublistsUpTo]

def insertSorted (hole : Nat) : List Nat → List Nat
  | [] => [hole]
  | other :: rest => if hole ≤ other then hole :: other :: rest else other :: insertSorted hole rest

/-- Every way to pick one hole from each list, ascending. -/
def placings : List (List Nat) → List (List Nat)
  | [] => [[]]
  | options :: others =>
    distinct ((placings others).flatMap fun placing => options.map (insertSorted · placing))

theorem exists_placing {ι : Type} {options : ι → List Nat} {pick : ι → Nat}
    (allowed : ∀ j, pick j ∈ options j) (hunters : List ι) :
    ∃ sorted : List ι, (∀ j, j ∈ sorted ↔ j ∈ hunters) ∧
      sorted.map pick ∈ placings (hunters.map options) := by
  have insert (j : ι) (others : List ι) :
    ∃ sorted : List ι, (∀ i, i ∈ sorted ↔ i = j ∨ i ∈ others) ∧
      sorted.map pick = insertSorted (pick j) (others.map pick) := by
    induction others with
    | nil => exact ⟨[j], by simp, rfl⟩
    | cons other others ih =>
      obtain ⟨sorted, same, inserted⟩ := ih
      by_cases first : pick j ≤ pick other
      · exact ⟨j :: other :: others, by simp, by simp [insertSorted, first]⟩
      · exact ⟨other :: sorted, by grind, by simp [insertSorted, first, inserted]⟩
  induction hunters with
  | nil => exact ⟨[], by simp, by simp [placings]⟩
  | cons j hunters ih =>
    obtain ⟨others, same, listed⟩ := ih
    obtain ⟨sorted, members, inserted⟩ := insert j others
    exact ⟨sorted, by grind, mem_distinct.2 <|
      List.mem_flatMap.2 ⟨_, listed, List.mem_map.2 ⟨_, allowed j, inserted.symm⟩⟩⟩

variable {game : Variant Nat} (board : Board game)

def nextRounds (walks : Bool) (k : Nat) : (hunters : Option (List Nat)) → List (List Nat)
  | none =>
    if walks then placings (.replicate k (.range board.holes))
    else sublistsUpTo k (.range board.holes)
  | some hunters => placings (hunters.map fun hole => hole :: board.arcs hole)

/-- About how many rounds there are: the ways to choose `k` of so many things. -/
def roundCount (things k : Nat) : Nat :=
  (List.range (min k (things / 2))).foldl (init := 1) fun count i =>
    min maxCells (count * (things - i) / (i + 1))

/-! ## One round -/

/-- The states in these holes. -/
def statesIn (holes : Nat) : Nat :=
  if board.hidden then unionOf (members holes) fun hole => maskOf (board.states hole) else holes

theorem in_of_statesIn {holes a : Nat} {round : List Nat} (inside : a < board.size)
    (onBoard : ∀ hole ∈ round, hole < board.holes) (included : ∀ hole ∈ round, holes.testBit hole)
    (there : game.In a round) : (statesIn board holes).testBit a := by
  obtain ⟨hole, checked, own⟩ := there
  unfold statesIn
  split
  · refine testBit_unionOf.2 ⟨hole, mem_members.2 (included hole checked), ?_⟩
    simpa using board.mem_states.2 ⟨onBoard hole checked, inside, own⟩
  · rw [(board.visible (Bool.eq_false_iff.2 ‹_›)).1] at own
    exact Option.some.inj own ▸ included hole checked

/-- For each state, the mask of its steps after this round. A trapped bunny takes none. -/
def stepMasks (round : List Nat) : Array Nat :=
  let flight := board.flight round
  tabulate board.size fun a =>
    if board.trapped a then 0 else maskOf ((board.moves a).filter (flight.allows a))

theorem step_of_stepMasks {round : List Nat} {a b : Nat}
    (h : ((stepMasks board round).getD a 0).testBit b) :
    game.Step round a b ∧ ¬ game.Trapped a := by
  rw [stepMasks, getD_tabulate] at h
  by_cases free : a < board.size ∧ ¬ board.trapped a
  · rw [if_pos free.1, if_neg free.2] at h
    exact ⟨(board.step_iff free.1).2 (by simpa [board.mem_moves] using h),
      mt board.trapped_iff.2 free.2⟩
  · grind

/-- A round, made ready to be played from many positions. -/
structure Turn where
  checks : Nat
  /-- The states that the checks catch. -/
  caught : Nat
  steps : Array Nat
  hunters : Option (List Nat)

def Turn.of (walks : Bool) (calmSteps : Array Nat) (round : List Nat) : Turn :=
  { checks := maskOf round
    caught := statesIn board (maskOf round)
    steps := if game.flees then stepMasks board round else calmSteps
    hunters := if walks then some round else none }

def Turn.play (turn : Turn) (position : Position) : Position :=
  let moved := spread turn.steps (without position.set turn.caught)
  if game.poison = 0 then ⟨moved, [], turn.hunters⟩
  else
    let deadly := statesIn board (turn.checks ||| position.poisoned.getD 0 0)
    let poisoned :=
      (List.range (game.poison - 1)).map fun j => turn.checks ||| position.poisoned.getD (j + 1) 0
    ⟨without moved deadly, poisoned, turn.hunters⟩

/-- After `t` rounds, the bunny is at least as well off as in this position, hunters aside. -/
structure Position.Understates (game : Variant Nat) (position : Position) (checks : Sequence Nat)
    (t : Nat) : Prop where
  set : ∀ a, position.set.testBit a → game.Reachable checks t a
  poisoned : ∀ j s, s < t → t + j < s + game.poison → ∀ hole ∈ checks s,
    (position.poisoned.getD j 0).testBit hole

theorem Position.Understates.play {position : Position} {checks : Sequence Nat} {t : Nat}
    (before : position.Understates game checks t) (walks : Bool) {round : List Nat}
    (same : ∀ hole, hole ∈ round ↔ hole ∈ checks t)
    (onBoard : ∀ s, s ≤ t → ∀ hole ∈ checks s, hole < board.holes) :
    ((Turn.of board walks (stepMasks board []) round).play board position).Understates game checks
      (t + 1) := by
  generalize made : Turn.of board walks (stepMasks board []) round = turn
  have checked (hole : Nat) (h : hole ∈ checks t) : turn.checks.testBit hole := by
    simp [← made, Turn.of, same, h]
  have moved (b : Nat) (h : (spread turn.steps (without position.set turn.caught)).testBit b) :
      ∃ a, game.Reachable checks t a ∧ ¬ game.Found a (checks t) ∧ game.Step (checks t) a b := by
    obtain ⟨a, free, step⟩ := testBit_spread.1 h
    simp only [testBit_without, Bool.and_eq_true, Bool.not_eq_true', Bool.eq_false_iff] at free
    have there := before.set a free.1
    subst made
    have missed := mt (in_of_statesIn board (board.reachable_lt there)
      (onBoard t (Nat.le_refl t)) checked) free.2
    simp only [Turn.of] at step
    split at step
    all_goals
      obtain ⟨step, untrapped⟩ := step_of_stepMasks board step
      refine ⟨a, there, not_or.2 ⟨missed, untrapped⟩, ?_⟩
    · simpa only [Variant.Step, Variant.Near, same] using step
    · exact ⟨step.1, fun flees => absurd flees ‹_›⟩
  have lingers (j s : Nat) (le : s ≤ t) (active : t + j < s + game.poison) (hole : Nat)
      (h : hole ∈ checks s) : (turn.checks ||| position.poisoned.getD j 0).testBit hole := by
    rw [Nat.testBit_or, Bool.or_eq_true]
    exact if now : s = t then .inl (checked hole (now ▸ h))
      else .inr (before.poisoned j s (by omega) active hole h)
  simp only [Turn.play]
  split
  · exact ⟨fun b h => ⟨moved b h, Variant.not_poisoned ‹_›⟩, by omega⟩
  · refine ⟨fun b h => ?_, fun j s _ _ hole h => ?_⟩
    · simp only [testBit_without, Bool.and_eq_true, Bool.not_eq_true', Bool.eq_false_iff] at h
      obtain ⟨a, there, _, step⟩ := moved b h.1
      exact ⟨moved b h.1, fun ⟨s, le, active, poisoned⟩ => h.2 <| in_of_statesIn board
        (board.move_lt (board.reachable_lt there) step.1) (onBoard s le)
        (lingers 0 s le active) poisoned⟩
    · simpa [show j < game.poison - 1 by omega] using lingers (j + 1) s (by omega) (by omega) hole h

theorem Position.Understates.covered {listed position : Position} {checks : Sequence Nat} {t : Nat}
    (known : position.Understates game checks t) (covers : listed.covers position) :
    listed.Understates game checks t ∧
      (listed.hunters = none ∨ listed.hunters = position.hunters) := by
  simp only [Position.covers, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, beq_iff_eq,
    List.all_eq_true] at covers
  obtain ⟨⟨⟨inside, hunters⟩, length⟩, poisoned⟩ := covers
  refine ⟨⟨fun a h => known.set a (inside a h), fun j s lt active hole checked => ?_⟩, hunters⟩
  have marked := known.poisoned j s lt active hole checked
  by_cases short : j < position.poisoned.length
  · have more := poisoned _ (List.getElem_mem (n := j) (by simpa [length] using short)) hole
    simp_all
  · simp [short] at marked

/-- The hunters of a position fit the sequence: its next round is among those tried. -/
theorem exists_fitting {walks : Bool} {k n : Nat} {checks : Sequence Nat}
    (really : walks → game.huntersWalk) (allowed : game.Allows k checks n) :
    ∃ Fits : Nat → Option (List Nat) → Prop, (∀ t, Fits t none) ∧ ∀ t hunters, t < n →
      Fits t hunters →
      ∃ round ∈ nextRounds board walks k hunters, (∀ hole, hole ∈ round ↔ hole ∈ checks t) ∧
        Fits (t + 1) (if walks then some round else none) := by
  have onBoard (t : Nat) (lt : t < n) (hole : Nat) (checked : hole ∈ checks t) :
      hole ∈ List.range board.holes :=
    List.mem_range.2 (board.isHole_iff.1 ((allowed.1 t lt).2 hole checked))
  cases walks with
  | false =>
    refine ⟨fun _ hunters => hunters = none, fun _ => rfl, ?_⟩
    rintro t _ lt rfl
    refine ⟨(List.range board.holes).filter (· ∈ checks t), mem_sublistsUpTo List.filter_sublist ?_,
      fun hole => by simpa [-List.mem_range] using onBoard t lt hole, rfl⟩
    exact Nat.le_trans (length_le_of_subset (List.nodup_range.filter _) (by simp))
      (allowed.1 t lt).1
  | true =>
    obtain ⟨hunter, placed, steps⟩ := allowed.2 (really rfl)
    refine ⟨fun t hunters => hunters = none ∨ ∃ (s : Nat) (order : List (Fin k)),
      t = s + 1 ∧ (∀ j, j ∈ order) ∧ hunters = some (order.map (hunter · s)), fun _ => .inl rfl, ?_⟩
    intro t hunters lt fits
    obtain ⟨order, options, all, picks, tried⟩ :
      ∃ (order : List (Fin k)) (options : Fin k → List Nat),
        (∀ j, j ∈ order) ∧ (∀ j, hunter j t ∈ options j) ∧
        nextRounds board true k hunters = placings (order.map options) := by
      obtain rfl | ⟨s, order, rfl, all, rfl⟩ := fits
      · exact ⟨.finRange k, fun _ => .range board.holes, List.mem_finRange,
          fun j => onBoard t lt _ ((placed t lt _).2 ⟨j, rfl⟩), by
            simp [nextRounds, List.map_const']⟩
      · refine ⟨order, fun j => hunter j s :: board.arcs (hunter j s), all, fun j => ?_,
          by simp [nextRounds, Function.comp_def]⟩
        exact List.mem_cons.2 ((steps s lt j).imp Eq.symm board.mem_arcs.2)
    obtain ⟨sorted, same, listed⟩ := exists_placing picks order
    exact ⟨_, tried ▸ listed, by simp [placed t lt, same, all],
      .inr ⟨t, sorted, rfl, by simp [same, all], rfl⟩⟩

/-! ## The rule -/

/-- A mask that is inside another position's if this position covers it, hunters aside. -/
def Position.key (position : Position) : Nat :=
  let scale := single board.holes
  position.poisoned.foldl
    (fun key poisoned => key * scale + without (scale - 1) poisoned) position.set

/-- An index for each placing of the hunters. -/
def indexByHunters (listed : Array (Position × Nat)) :
    Std.HashMap (Option (List Nat)) (Index (Position × Nat)) :=
  (listed.groupByKey (·.1.hunters)).map fun _ group => .of group.toList (·.1.key board)

def checkPositionLayers (walks : Bool) (k : Nat) (rounds : Rounds) (layers : List (List Position)) :
    Result Unit := do
  let listed := numbered layers
  let allStates := everything board.size
  let allHoles := everything board.holes
  require (listed.all fun (position, _) => position.set ≠ 0 ∧ Inside position.set allStates ∧
    ∀ poisoned ∈ position.poisoned, Inside poisoned allHoles) "layers-nonempty"
  afford (game.poison + if walks then k else 0)
  afford (4 * roundCount (if walks then board.holes + k - 1 else board.holes) k)
  let placed := distinct (listed.map (·.1.hunters))
  let tried := Table.of (nextRounds board walks k) placed
  let turn := Table.of (Turn.of board walks (stepMasks board [])) (placed.flatMap tried.get)
  let turns := Table.of (fun hunters => (tried.get hunters).map turn.get) placed
  let successors (position : Position) := (turns.get position.hunters).map (·.play board position)
  let indexes := indexByHunters board listed.toArray
  let layerOf := setOf listed
  let covered (t : Nat) (position : Position) :=
    let coveredWith (hunters : Option (List Nat)) :=
      (indexes[hunters]?.bind (·.find? (position.key board))).any fun entry =>
        entry.2 ≤ t && entry.1.covers position && entry ∈ layerOf
    enough rounds t (obviously position.set) || coveredWith position.hunters || coveredWith none
  checkLayers (fun _ => successors) covered
    ⟨maskOf board.start, .replicate (game.poison - 1) 0, none⟩ layers

theorem checkPositionLayers_sound {walks : Bool} {k : Nat} {rounds : Rounds}
    {layers : List (List Position)} (really : walks → game.huntersWalk)
    (accepted : checkPositionLayers board walks k rounds layers = .ok ()) :
    Bound game k rounds := by
  simp only [checkPositionLayers, bind_eq_ok, require_eq_ok, exists_unit, Table.get_eq] at accepted
  obtain ⟨nonempty, _, _, closed⟩ := accepted
  intro n fewer checks allowed
  obtain ⟨Fits, fitsNone, onward⟩ := exists_fitting board really allowed
  let Describes (t : Nat) (p : Position) := p.Understates game checks t ∧ Fits t p.hunters
  let Covered (t : Nat) (p : Position) := ∀ now, t ≤ now → now ≤ n → Describes now p →
    (now = n ∧ p.set ≠ 0) ∨ ∃ entry ∈ numbered layers, entry.2 ≤ now ∧ Describes now entry.1
  obtain ⟨startCovered, closed⟩ := checkLayers_sound closed Covered
    (fun t p covered now le early describes => by
      simp only [Bool.or_eq_true, Option.any_eq_true, Bool.and_eq_true, decide_eq_true_eq,
        mem_setOf, or_assoc] at covered
      obtain obvious | ⟨entry, _, ⟨_, covers⟩, listed⟩ | ⟨entry, _, ⟨_, covers⟩, listed⟩ := covered
      · have := of_fewer_obviously <| fewer_of_enough (n := n - t) obvious
          (by rwa [show t + (n - t) = n by omega])
        exact .inl ⟨by omega, this.2⟩
      all_goals
        obtain ⟨understates, hunters⟩ := describes.1.covered covers
        exact .inr ⟨entry, listed, by omega, understates,
          hunters.elim (· ▸ fitsNone now) (· ▸ describes.2)⟩)
    fun p s t listed _ now _ _ describes => .inr ⟨_, listed, by omega, describes⟩
  have always (t : Nat) (le : t ≤ n) : ∃ p s, s ≤ t ∧ Covered s p ∧ Describes t p := by
    induction t with
    | zero =>
      exact ⟨_, 0, Nat.le_refl 0, startCovered,
        ⟨fun a h => board.mem_start.1 (by simpa using h), nofun⟩, fitsNone 0⟩
    | succ t ih =>
      obtain ⟨p, s, early, covered, describes⟩ := ih (by omega)
      obtain ⟨_, _⟩ | ⟨⟨p, s⟩, listed, early, understates, fits⟩ :=
        covered t early (by omega) describes
      · omega
      obtain ⟨round, tried, same, fits⟩ := onward t p.hunters le fits
      refine ⟨_, s + 1, Nat.succ_le_succ early,
        closed p s listed _ (List.mem_map_of_mem (List.mem_map_of_mem tried)),
        understates.play board walks same fun s _ hole checked => ?_, ?_⟩
      · exact board.isHole_iff.1 ((allowed.1 s (by omega)).2 hole checked)
      · simp only [Turn.play]
        split <;> exact fits
  obtain ⟨p, s, early, covered, describes⟩ := always n (Nat.le_refl n)
  obtain ⟨_, some⟩ | ⟨entry, listed, _, describes⟩ := covered n early (Nat.le_refl n) describes
  · exact (ne_zero_iff.1 some).imp describes.1.set
  · exact (ne_zero_iff.1 (of_decide_eq_true (List.all_eq_true.1 nonempty entry listed)).1).imp
      describes.1.set

def position? (k : Nat) : Json → Option Position
  | .array [set, poisoned, hunters] => do
    let poisoned ← poisoned.list? mask?
    guard (poisoned.length == game.poison - 1)
    let hunters ← hunters.orNull? (holes? board.holes)
    guard (hunters.all fun holes =>
      game.huntersWalk && holes.length == k && holes.mergeSort == holes)
    return ⟨← mask? set, poisoned, hunters⟩
  | _ => none

def checkPositions (k : Nat) (rounds : Rounds) (evidence : Json) : Result Unit := do
  requireFields evidence ["rule", "layers"]
  affordMasks board
  -- A position lists at most one hunter for each hole. So many win in one round, so further
  -- hunters matter only to a bound that is obvious.
  let listed := if game.huntersWalk then min k board.holes else k
  let layers ← given ((evidence.get "layers").list? (Json.list? (position? board listed)))
  checkPositionLayers board game.huntersWalk listed rounds layers
  require (listed == k || rounds.any (· ≤ 1)) "layers-closed"

theorem checkPositions_sound {k : Nat} {rounds : Rounds} {evidence : Json}
    (accepted : checkPositions board k rounds evidence = .ok ()) : Bound game k rounds := by
  simp only [checkPositions, bind_eq_ok, require_eq_ok, exists_unit, Bool.or_eq_true, beq_iff_eq]
    at accepted
  obtain ⟨_, _, _, _, closed, same | short⟩ := accepted
  · exact same ▸ checkPositionLayers_sound board id closed
  · exact bound_of_one_round board short

end Bunny.Checker
