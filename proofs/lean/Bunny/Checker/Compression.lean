import Bunny.Checker.Compression.Widening
import Bunny.Checker.Counting.LeastSpread

/-!
# Compression

This file checks each partition's obligations. If they hold, the game is exactly as long under the
widened moves, where far fewer sets arise.
-/

namespace Bunny.Checker.Compression

variable {moves : Array Nat} {place : Nat → Nat}

/-- Check each item in turn, and stop at the first that fails. -/
def checkEach {α : Type} (check : α → Result Unit) : List α → Result Unit
  | [] => pure ()
  | item :: items => do check item; checkEach check items

@[simp] theorem checkEach_eq_ok {α : Type} {check : α → Result Unit} {items : List α} {done : Unit} :
    checkEach check items = .ok done ↔ ∀ item ∈ items, check item = .ok () := by
  induction items <;> simp [checkEach, *]

/-- The size of every subset of the chain, and where that subset moves to. -/
def subsets (moves : Array Nat) : Chain → List (Nat × Nat)
  | [] => [(0, 0)]
  | hole :: chain =>
    let rest := subsets moves chain
    rest.map (fun (size, reached) => (size + 1, moves.getD hole 0 ||| reached)) ++ rest

theorem mem_subsets {chosen chain : Chain} (among : chosen.Sublist chain) :
    (chosen.length, targets moves chosen) ∈ subsets moves chain := by
  induction among with
  | slnil => exact .head _
  | cons _ _ ih => exact List.mem_append_right _ ih
  | @cons_cons chosen _ hole _ ih =>
    have added : targets moves (hole :: chosen) = moves.getD hole 0 ||| targets moves chosen :=
      Nat.eq_of_testBit_eq fun b => Bool.eq_iff_iff.2 (by simp [targets])
    exact List.mem_append_left _ (List.mem_map.2 ⟨_, ih, by simp [added]⟩)

/-- Where each front of the chain moves to, by its size. -/
def frontTargets (moves : Array Nat) (chain : Chain) : List Nat :=
  (List.range (chain.length + 1)).map fun size => targets moves (chain.take size)

def checkTarget (fronts : List Nat) (subsets : List (Nat × Nat)) (target : Chain) : Result Unit := do
  require (fronts.all (IsFront target ·)) "chains-fronts"
  let least := (fronts.map (share target)).toArray
  require (subsets.all fun (size, reached) => least.getD size 0 ≤ share target reached) "chains-least"

theorem checkTarget_sound {source target : Chain}
    (accepted : checkTarget (frontTargets moves source) (subsets moves source) target = .ok ()) :
    FrontsMoveLeast moves source target := by
  simp only [checkTarget, bind_eq_ok, require_eq_ok, exists_unit, List.all_eq_true,
    decide_eq_true_eq] at accepted
  refine ⟨fun size short => accepted.1 _ (List.mem_map_of_mem (List.mem_range.2 (by omega))),
    fun chosen among => ?_⟩
  simpa [frontTargets, Nat.lt_succ_of_le among.length_le] using accepted.2 _ (mem_subsets among)

/-- A long chain has too many subsets to list. Counting finds the least that those of each size
reach, if every hole weighs 1 and only the moves into the target are kept. -/
def checkTargetByCounting (moves : Array Nat) (source target : Chain) : Result Unit := do
  let ones := Array.replicate moves.size 1
  require (source.Nodup ∧ target.Nodup ∧ ∀ a ∈ source ++ target, ones.getD a 0 = 1) "chains-ordered"
  require ((frontTargets moves source).all (IsFront target ·)) "chains-fronts"
  let inTarget := maskOf target
  let least ← Counting.leastSpread ones (moves.map (· &&& inTarget)) source
  require ((List.range (source.length + 1)).all fun size =>
    share target (targets moves (source.take size)) ≤ least.getD size 0) "chains-least"

theorem weigh_eq_length {weights : Array Nat} {set : Nat} {holes : List Nat} (once : holes.Nodup)
    (same : ∀ a, a ∈ holes ↔ set.testBit a) (light : ∀ a ∈ holes, weights.getD a 0 = 1) :
    Counting.weigh weights set = holes.length := by
  rw [Counting.weigh_eq_sum once same, List.map_congr_left light]
  simp [List.map_const']

theorem checkTargetByCounting_sound {source target : Chain}
    (accepted : checkTargetByCounting moves source target = .ok ()) :
    FrontsMoveLeast moves source target := by
  simp only [checkTargetByCounting, bind_eq_ok, require_eq_ok, exists_unit, List.all_eq_true,
    decide_eq_true_eq] at accepted
  obtain ⟨⟨sourceOnce, targetOnce, light⟩, fronts, least, done, reachLeast⟩ := accepted
  refine ⟨fun size short => fronts _ (List.mem_map_of_mem (List.mem_range.2 (by omega))),
    fun chosen among => ?_⟩
  have taken := weigh_eq_length (set := maskOf chosen) (sourceOnce.sublist among) (by simp)
    fun a inside => light a (List.mem_append_left _ (among.subset inside))
  have kept (a : Nat) :
      (moves.map (· &&& maskOf target)).getD a 0 = moves.getD a 0 &&& maskOf target := by
    simp only [Array.getD_eq_getD_getElem?, Array.getElem?_map]
    cases moves[a]? <;> simp
  have reached := weigh_eq_length
    (set := spread (moves.map (· &&& maskOf target)) (maskOf chosen))
    (holes := part target (targets moves chosen)) (targetOnce.sublist List.filter_sublist)
    (fun b => by
      simp only [part, List.mem_filter, targets, testBit_unionOf, testBit_spread, kept,
        Nat.testBit_and, testBit_maskOf, Bool.and_eq_true, decide_eq_true_eq]
      grind)
    fun a inside => light a (List.mem_append_right _ (List.mem_filter.1 inside).1)
  have low := Counting.leastSpread_le (part := maskOf chosen) done sourceOnce
    (fun a inside => among.subset (by simpa using inside)) (Nat.le_of_eq taken.symm)
  rw [reached] at low
  exact Nat.le_trans (reachLeast _ (List.mem_range.2 (Nat.lt_succ_of_le among.length_le))) low

/-- Most chains have no move to most others, and then there is nothing to check. -/
theorem frontsMoveLeast_of_apart {source target : Chain}
    (apart : targets moves source &&& maskOf target = 0) : FrontsMoveLeast moves source target := by
  have nothing (size : Nat) : part target (targets moves (source.take size)) = [] := by
    refine List.filter_eq_nil_iff.2 fun b inTarget reached => ?_
    have fromSource : (targets moves source).testBit b :=
      testBit_unionOf.2 ((testBit_unionOf.1 reached).imp fun _ => And.imp_left List.mem_of_mem_take)
    simpa [fromSource, inTarget] using congrArg (·.testBit b) apart
  exact ⟨fun size _ => by simp [isFront_iff_prefix, nothing], fun _ _ => by simp [share, nothing]⟩

/-- Check the moves from one chain to each of the chains, which come with their masks. -/
def checkSource (moves : Array Nat) (chains : List (Chain × Nat)) (source : Chain) : Result Unit := do
  let reached := targets moves source
  let met := (chains.filter fun (_, mask) => reached &&& mask ≠ 0).map (·.1)
  if source.length ≤ 8 then
    checkEach (checkTarget (frontTargets moves source) (subsets moves source)) met
  else checkEach (checkTargetByCounting moves source) met

theorem checkSource_sound {chains : List Chain} {source target : Chain} (among : target ∈ chains)
    (accepted : checkSource moves (chains.map fun chain => (chain, maskOf chain)) source = .ok ()) :
    FrontsMoveLeast moves source target := by
  by_cases apart : targets moves source &&& maskOf target = 0
  · exact frontsMoveLeast_of_apart apart
  simp only [checkSource] at accepted
  split at accepted <;> have checked := checkEach_eq_ok.1 accepted target
    (List.mem_map.2 ⟨_, List.mem_filter.2 ⟨List.mem_map_of_mem among, decide_eq_true apart⟩, rfl⟩)
  · exact checkTarget_sound checked
  · exact checkTargetByCounting_sound checked

/-- A hole in no chain is a chain by itself. -/
def completed (size : Nat) (chains : List Chain) : List Chain :=
  chains ++ (members (without (everything size) (maskOf chains.flatten))).map ([·])

def checkPartition (moves : Array Nat) (place : Nat → Nat) (start : Nat) (chains : List Chain) :
    Result Unit := do
  require (chains.flatten.mergeSort == List.range moves.size) "chains-ordered"
  require (∀ chain ∈ chains, chain.Pairwise (place · < place ·)) "chains-ordered"
  require (∀ chain ∈ chains, IsFront chain start) "chains-start"
  checkEach (checkSource moves (chains.map fun chain => (chain, maskOf chain))) chains

theorem checkPartition_sound {start : Nat} {chains : List Chain}
    (accepted : checkPartition moves place start chains = .ok ()) :
    Partition moves place chains ∧ ∀ chain ∈ chains, IsFront chain start := by
  simp only [checkPartition, bind_eq_ok, require_eq_ok, exists_unit, checkEach_eq_ok,
    decide_eq_true_eq, beq_iff_eq] at accepted
  obtain ⟨sorted, ascends, startFronts, sources⟩ := accepted
  refine ⟨⟨sorted ▸ (List.mergeSort_perm ..).symm, ascends, fun source listed target among => ?_⟩,
    startFronts⟩
  exact checkSource_sound among (sources source listed)

/-- Each hole's place in the order. -/
def placesIn (order : List Nat) : Array Nat :=
  order.zipIdx.foldl (init := .replicate order.length 0) fun places (hole, place) =>
    places.setIfInBounds hole place

end Compression

open Compression

/-- The widened moves, if the evidence meets the obligations of compression. -/
def compress (moves : Array Nat) (start : Nat) (evidence : Json) : Result (Array Nat) := do
  let order ← given (order? moves.size (evidence.get "order"))
  let listed ← given ((evidence.get "partitions").list? (Json.list? (holes? moves.size)))
  let places := placesIn order
  let partitions := listed.map (completed moves.size)
  checkEach (checkPartition moves (places.getD · 0) start) partitions
  return widened moves (places.getD · 0) partitions

theorem compress_sound {moves wide : Array Nat} {start : Nat} {evidence : Json}
    (onBoard : OnBoard moves) (_startOnBoard : Inside start (everything moves.size))
    (accepted : compress moves start evidence = .ok wide) :
    wide.size = moves.size ∧ OnBoard wide ∧ Wider moves wide ∧
      ∀ k n, Lasts wide k n start → Lasts moves k n start := by
  simp only [compress, bind_eq_ok, pure_eq_ok, exists_unit, checkEach_eq_ok] at accepted
  obtain ⟨order, _, listed, _, checked, made⟩ := accepted
  have harmless : Harmless moves (listed.map (completed moves.size)) wide :=
    made ▸ harmless_widened onBoard
  have sound (chains) (among) := checkPartition_sound (checked chains among)
  exact ⟨harmless.size, harmless.onBoard, harmless.wider, fun k n =>
    harmless.lasts onBoard (fun chains among => (sound chains among).1)
      fun chains among => (sound chains among).2⟩

end Bunny.Checker
