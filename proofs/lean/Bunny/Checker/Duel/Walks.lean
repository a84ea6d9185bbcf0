import Bunny.Checker.Duel.Goals

/-!
# The rule `walks`

The bunny draws one of the listed walks. A search through the hunter's replies shows that each of
them has a high enough *score*: the weight that is free at the end, plus `rate` times the weight
that is free before each round. A floor under the score cuts the search short.
-/

namespace Bunny.Checker.Walks

structure Walker where
  weight : Nat
  states : Array Nat

def Walker.state (walker : Walker) (t : Nat) : Nat := walker.states.getD t 0

def weightOf (free : List Walker) : Nat := total free (·.weight)

theorem weightOf_mono {few many : List Walker} (among : few.Sublist many) :
    weightOf few ≤ weightOf many := by
  induction among <;> simp only [weightOf, total_cons] at * <;> omega

/-- The most that `k` of the numbers add up to. One needs no sorting. -/
def heaviest (k : Nat) (numbers : List Nat) : Nat :=
  if k = 1 then largest numbers id else ((descending numbers).take k).sum

theorem sum_le_heaviest {chosen all : List Nat} {k : Nat} (among : chosen.Sublist all)
    (few : chosen.length ≤ k) : chosen.sum ≤ heaviest k all := by
  unfold heaviest
  split
  · match chosen with
    | [] => simp
    | [one] => simpa using le_largest id (among.subset (.head _))
    | _ :: _ :: _ => simp at few; omega
  · exact sum_le_take_descending among few

structure Search where
  holes : Nat
  /-- The hole of each state. -/
  homes : Array Nat
  real : ∀ state, homes.getD state 0 < holes
  k : Nat
  rate : Nat

namespace Search
variable (search : Search)

@[inline] def hole (walker : Walker) (t : Nat) : Nat := search.homes.getD (walker.state t) 0

/-- The weight in each hole. -/
def loads (t : Nat) (free : List Walker) : Array Nat :=
  free.foldl (init := .replicate search.holes 0) fun loads walker =>
    loads.modify (search.hole walker t) (· + walker.weight)

/-- Whether the score is at least `need` even if each round takes the fullest holes, and takes no
walk twice. `left` is the weight that such rounds have left. -/
def floorReaches (free : List Walker) : (rounds t left need : Nat) → Bool
  | 0, _, left, need => need ≤ left
  | rounds + 1, t, left, need =>
    need ≤ search.rate * left || (left != 0 &&
      floorReaches free rounds (t + 1) (left - heaviest search.k (search.loads t free).toList)
        (need - search.rate * left))

/-- Whether the test holds of what is left after each choice of `k` of the holes, or of all. -/
def everyChoice (t : Nat) (test : List Walker → Bool) : (k : Nat) → List Nat → List Walker → Bool
  | 0, _, free | _ + 1, [], free => test free
  | k + 1, hole :: holes, free =>
    everyChoice t test k holes (free.filter (search.hole · t != hole)) &&
      (holes.length ≤ k || everyChoice t test (k + 1) holes free)

/-- Whether every way to play so many more rounds scores at least `need`. -/
def holds (rounds t : Nat) (free : List Walker) (need : Nat) : Bool :=
  let weight := weightOf free
  search.floorReaches free rounds t weight need ||
    match rounds with
    | 0 => false
    | rounds + 1 =>
      let occupied := members (unionOf free fun walker => single (search.hole walker t))
      !free.isEmpty && search.everyChoice t
        (fun rest => holds rounds (t + 1) rest (need - search.rate * weight)) search.k occupied free

def missed (t : Nat) (round : List Nat) (free : List Walker) : List Walker :=
  free.filter (search.hole · t ∉ round)

def score (checks : Sequence Nat) : (rounds t : Nat) → List Walker → Nat
  | 0, _, free => weightOf free
  | rounds + 1, t, free =>
    search.rate * weightOf free + score checks rounds (t + 1) (search.missed t (checks t) free)

theorem loads_eq (t : Nat) (free : List Walker) : (search.loads t free).toList =
    (List.range search.holes).map fun hole => weightOf (free.filter (search.hole · t = hole)) := by
  have general (first : Array Nat) (hole : Nat) :
      (free.foldl (fun loads walker => loads.modify (search.hole walker t) (· + walker.weight))
        first)[hole]? = first[hole]?.map (· + weightOf (free.filter (search.hole · t = hole))) := by
    induction free generalizing first with
    | nil => simp [weightOf]
    | cons walker free ih =>
      rw [List.foldl_cons, ih, Array.getElem?_modify]
      by_cases same : search.hole walker t = hole <;> cases first[hole]? <;>
        simp [same, weightOf, Nat.add_assoc]
  refine List.ext_getElem? fun hole => ?_
  rw [Array.getElem?_toList, loads, general]
  by_cases real : hole < search.holes <;> simp [real]

theorem weight_le_missed {t : Nat} {round : List Nat} {few free : List Walker}
    (among : few.Sublist free) (narrow : round.length ≤ search.k) : weightOf few ≤
      weightOf (search.missed t round few) + heaviest search.k (search.loads t free).toList := by
  let checked := (List.range search.holes).filter (· ∈ round)
  have taken (holes : List Nat) : weightOf few ≤ weightOf (search.missed t holes few) +
      (holes.map fun hole => weightOf (free.filter (search.hole · t = hole))).sum := by
    induction holes with
    | nil => simp [missed, List.filter_eq_self.2]
    | cons hole holes ih =>
      have one (few : List Walker) : weightOf (search.missed t holes few) ≤
          weightOf (search.missed t (hole :: holes) few) +
            weightOf (few.filter (search.hole · t = hole)) := by
        induction few <;> grind [missed, weightOf, total_cons]
      have := one few
      have := weightOf_mono (among.filter (search.hole · t = hole))
      simp only [List.map_cons, List.sum_cons]
      omega
  have same : search.missed t checked few = search.missed t round few :=
    List.filter_congr fun walker _ => by
      have : search.hole walker t < search.holes := search.real _
      simp [checked, this]
  have few : checked.length ≤ round.length :=
    length_le_of_subset (List.nodup_range.filter _) (by simp [checked])
  refine Nat.le_trans (same ▸ taken checked) (Nat.add_le_add_left ?_ _)
  rw [loads_eq]
  exact sum_le_heaviest (List.filter_sublist.map _) (by rw [List.length_map]; omega)

variable {checks : Sequence Nat}

theorem floorReaches_sound (narrow : ChecksAtMost search.k checks) {free few : List Walker}
    {rounds t left need : Nat} (among : few.Sublist free) (enough : left ≤ weightOf few)
    (reaches : search.floorReaches free rounds t left need) :
    need ≤ search.score checks rounds t few := by
  induction rounds generalizing t left need few with
  | zero => exact Nat.le_trans (of_decide_eq_true reaches) enough
  | succ rounds ih =>
    simp only [floorReaches, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at reaches
    have now := Nat.mul_le_mul_left search.rate enough
    have kept := search.weight_le_missed (t := t) among (narrow t)
    rw [score]
    rcases reaches with _ | ⟨_, later⟩
    · omega
    · have := ih (few := search.missed t (checks t) few) (List.filter_sublist.trans among)
        (by omega) later
      omega

theorem everyChoice_sound {t k : Nat} {test : List Walker → Bool} {holes round : List Nat}
    {free : List Walker} (all : search.everyChoice t test k holes free)
    (narrow : (holes.filter (· ∈ round)).length ≤ k) :
    ∃ rest, test rest ∧ rest.Sublist free ∧
      ∀ walker ∈ rest, search.hole walker t ∈ holes → search.hole walker t ∉ round := by
  fun_induction everyChoice search t test k holes free with
  | case1 holes free => exact ⟨free, all, .refl _, by simp at narrow; grind⟩
  | case2 _ free => exact ⟨free, all, .refl _, by simp⟩
  | case3 k hole holes free taking leaving =>
    simp only [Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at all
    have := List.length_filter_le (· ∈ round) holes
    by_cases takes : (holes.filter (· ∈ round)).length ≤ k
    · obtain ⟨rest, passes, among, safe⟩ := taking all.1 takes
      refine ⟨rest, passes, among.trans List.filter_sublist, fun walker listed => ?_⟩
      have := among.subset listed
      grind
    · have unchecked : hole ∉ round := by grind
      obtain ⟨rest, passes, among, safe⟩ := leaving (all.2.resolve_left (by omega)) (by grind)
      exact ⟨rest, passes, among, by grind⟩

theorem score_mono {few many : List Walker} (among : few.Sublist many) (rounds t : Nat) :
    search.score checks rounds t few ≤ search.score checks rounds t many := by
  induction rounds generalizing t few many with
  | zero => exact weightOf_mono among
  | succ rounds ih =>
    exact Nat.add_le_add (Nat.mul_le_mul_left _ (weightOf_mono among)) (ih (among.filter _) _)

theorem holds_sound (narrow : ChecksAtMost search.k checks) {free : List Walker}
    {rounds t need : Nat} (holds : search.holds rounds t free need) :
    need ≤ search.score checks rounds t free := by
  induction rounds generalizing t free need with
  | zero =>
    exact search.floorReaches_sound narrow (.refl _) (Nat.le_refl _) (by simpa [Search.holds] using holds)
  | succ rounds ih =>
    simp only [Search.holds, Bool.or_eq_true, Bool.and_eq_true] at holds
    rcases holds with floor | ⟨_, all⟩
    · exact search.floorReaches_sound narrow (.refl _) (Nat.le_refl _) floor
    obtain ⟨rest, passes, among, safe⟩ := search.everyChoice_sound (round := checks t) all
      (Nat.le_trans (length_le_of_subset ((nodup_members _).filter _) (by simp)) (narrow t))
    have same : search.missed t (checks t) rest = rest := List.filter_eq_self.2 fun walker listed =>
      decide_eq_true (safe walker listed (by simpa using ⟨walker, among.subset listed, rfl⟩))
    have more := search.score_mono (checks := checks) (many := search.missed t (checks t) free)
      (same ▸ among.filter _ : rest.Sublist _) rounds (t + 1)
    have := ih passes
    rw [score]
    omega

/-- The walks that are free after `t` rounds. -/
def freeAfter (checks : Sequence Nat) (walkers : List Walker) (t : Nat) : List Walker :=
  walkers.filter fun walker => (List.range t).all fun s => search.hole walker s ∉ checks s

theorem score_eq (walkers : List Walker) (rounds t : Nat) :
    (search.score checks rounds t (search.freeAfter checks walkers t) : Rat) =
      search.rate * sumOf (List.range rounds)
        (fun j => weightOf (search.freeAfter checks walkers (t + j))) +
      weightOf (search.freeAfter checks walkers (t + rounds)) := by
  induction rounds generalizing t with
  | zero => simp [score, Rat.zero_add]
  | succ rounds ih =>
    have next : search.missed t (checks t) (search.freeAfter checks walkers t) =
        search.freeAfter checks walkers (t + 1) := by
      simp [missed, freeAfter, List.range_succ, Bool.and_comm]
    rw [score, next, Rat.natCast_add, ih, sumOf_range_shift, Rat.natCast_mul]
    simp only [Nat.add_assoc, Nat.add_comm 1, Nat.add_zero]
    grind

end Search

variable {game : Variant Nat} (board : Board game)

def searchOn (housed : board.Housed) (k rate : Nat) : Search where
  holes := board.holes
  homes := tabulate board.size (holeAt game)
  real state := by
    rw [getD_tabulate]
    split
    · exact (housed.holeAt_spec ‹_›).1
    · exact board.some_hole
  k := k
  rate := rate

def Walker.Legal (walker : Walker) (rounds : Nat) : Prop :=
  board.isStart (walker.state 0) ∧
    ∀ t ∈ List.range (rounds - 1), walker.state (t + 1) ∈ board.moves (walker.state t)
deriving Decidable

/-- The `rate` of the score, and the share of the whole weight that the score must reach. -/
def target : Goal → Nat × Rat
  | .mean least => (1, least)
  | .chance _ most => (0, 1 - most)

def fits (rounds : Nat) : Goal → Bool
  | .mean _ => true
  | .chance round _ => rounds = round

def check (housed : board.Housed) (k : Nat) (goal : Goal) (evidence : Json) : Result Unit := do
  requireFields evidence ["rule", "walks"]
  let walks ← given (some? (pair? weight? (array? (Json.index? board.size))) (evidence.get "walks"))
  let walkers := walks.map fun (weight, states) => Walker.mk weight states
  let rounds := largest walkers (·.states.size)
  require (0 < weightOf walkers ∧ fits rounds goal ∧ walkers.all (·.states.size = rounds))
    "evidence"
  require (∀ walker ∈ walkers, walker.Legal board rounds) "walk-legal"
  let need := ((target goal).2 * weightOf walkers).ceil.toNat
  require ((searchOn board housed k (target goal).1).holds rounds 0 walkers need) "hunter-reply"

theorem weight_free (housed : board.Housed) {k rate rounds t : Nat} {checks : Sequence Nat}
    {walkers : List Walker} (legal : ∀ walker ∈ walkers, walker.Legal board rounds)
    (early : t ≤ rounds) :
    sumOf walkers (fun walker => walker.weight * ind (game.Free checks walker.state t)) =
      weightOf ((searchOn board housed k rate).freeAfter checks walkers t) := by
  induction walkers with
  | nil => rfl
  | cons walker walkers ih =>
    obtain ⟨⟨start, steps⟩, others⟩ := List.forall_mem_cons.1 legal
    have inside (s : Nat) (lt : s < t) : walker.state s < board.size := by
      induction s with
      | zero => exact board.start_lt (board.isStart_iff.1 start)
      | succ s ih => exact board.move_lt (ih (by omega)) (board.mem_moves.1 (steps s (by grind)))
    have same :
        ((List.range t).all fun s => (searchOn board housed k rate).hole walker s ∉ checks s) ↔
        game.Free checks walker.state t := by
      simp only [List.all_eq_true, List.mem_range, decide_eq_true_eq]
      refine forall_congr' fun s => forall_congr' fun lt => ?_
      rw [(housed.holeAt_spec (inside s lt)).2, Search.hole, searchOn, getD_tabulate,
        if_pos (inside s lt)]
    rw [sumOf_cons, ih others]
    simp only [Search.freeAfter, List.filter_cons]
    by_cases free : game.Free checks walker.state t
    · rw [if_pos (same.2 free), ind_pos free]
      simp [weightOf]
    · rw [if_neg (mt same.1 free), ind_neg free, Rat.mul_zero, Rat.zero_add]

theorem check_sound {housed : board.Housed} {k : Nat} {goal : Goal} {evidence : Json}
    (accepted : check board housed k goal evidence = .ok ()) :
    ∃ terms, game.BunnyEnsures k (goal.ofBunny terms) := by
  simp only [check, bind_eq_ok, exists_unit, require_eq_ok, decide_eq_true_eq] at accepted
  obtain ⟨_, walks, _, accepted⟩ := accepted
  generalize walks.map _ = walkers at accepted
  generalize largest walkers _ = rounds at accepted
  obtain ⟨⟨heavy, fitting, _⟩, legal, holds⟩ := accepted
  have heavy := Rat.natCast_pos.2 heavy
  have whole : sumOf walkers (fun walker => walker.weight) = weightOf walkers := cast_total.symm
  refine ⟨rounds + 1, ?_⟩
  refine board.bunnyEnsures walkers (·.weight) Walker.state (rounds - 1) (whole ▸ heavy)
    (fun walker listed => ⟨Rat.natCast_nonneg, fun _ =>
      ⟨board.isStart_iff.1 (legal walker listed).1,
      fun t lt => board.mem_moves.1 ((legal walker listed).2 t (List.mem_range.2 lt))⟩⟩)
    fun checks narrow free chances => ?_
  let search := searchOn board housed k (target goal).1
  have weights (t : Nat) (le : t ≤ rounds) :
      weightOf (search.freeAfter checks walkers t) = free t * weightOf walkers := by
    rw [chances t (by omega), whole, Rat.div_mul_cancel (by grind),
      weight_free board housed legal le]
  have reached : (target goal).2 * weightOf walkers ≤ search.score checks rounds 0 walkers := by
    rw [← Rat.intCast_natCast (search.score ..), ← Rat.ceil_le_iff]
    exact Int.toNat_le.1 (search.holds_sound narrow holds)
  have score := search.score_eq (checks := checks) walkers rounds 0
  simp only [Nat.zero_add] at score
  rw [show search.freeAfter checks walkers 0 = walkers by simp [Search.freeAfter],
    weights _ (Nat.le_refl _), sumOf_congr fun t listed => weights t (by grind), ← sumOf_mul,
    show search.rate = (target goal).1 from rfl] at score
  have reached : (target goal).2 ≤ (target goal).1 * sumOf (List.range rounds) free + free rounds :=
    Rat.le_of_mul_le_mul_right (by grind) heavy
  cases goal with
  | mean least => simpa [Goal.ofBunny, meanUpTo_eq, sumOf_range_succ, target] using reached
  | chance round most =>
    obtain rfl : rounds = round := of_decide_eq_true fitting
    have : 1 - most ≤ free rounds := by simpa [target, Rat.zero_add] using reached
    show 1 - _ ≤ most
    grind

end Bunny.Checker.Walks
