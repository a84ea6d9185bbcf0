import Bunny.Checker.Duel.Pattern

/-!
# The rule `patches`

The bunny picks one of many patches that lie apart, so a round touches at most one of them. Each
touch takes at most one *drop* from the weight that is sure to be left, and `t` rounds take no more
than the `t` largest drops.
-/

namespace Bunny.Checker.Patches

variable {game : Variant Nat} (board : Board game) {patches : List Patch} {checks : Sequence Nat}

def Pattern.drops (pattern : Pattern) : List Nat :=
  (List.range pattern.lefts.size).map fun j => pattern.left j - pattern.left (j + 1)

theorem Pattern.Shaped.sum_drops {pattern : Pattern} (shaped : pattern.Shaped) (touches : Nat) :
    pattern.drops.sum = (pattern.drops.take touches).sum + pattern.left touches := by
  have past (j : Nat) (le : pattern.lefts.size ≤ j) : pattern.left j = 0 := by
    simp [Pattern.left, Array.getElem?_eq_none le]
  have first (n : Nat) : (pattern.drops.take n).sum + pattern.left n = pattern.left 0 := by
    induction n with
    | zero => simp
    | succ n ih =>
      rw [List.take_add_one, List.sum_append_nat, ← ih]
      by_cases early : n < pattern.lefts.size
      · have := shaped.2.2.2.1 n (List.mem_range.2 early)
        simp [Pattern.drops, early]
        omega
      · simp [Pattern.drops, early, past n (by omega), past (n + 1) (by omega)]
  rw [first, ← first pattern.lefts.size, past _ (Nat.le_refl _),
    List.take_of_length_le (by simp [Pattern.drops]), Nat.add_zero]

/-- The drops of all patches, largest first. -/
def allDrops (patches : List Patch) : List Nat := descending (patches.flatMap (·.pattern.drops))

theorem rest_le (shaped : ∀ patch ∈ patches, patch.pattern.Shaped) (touches : Patch → Nat) {t : Nat}
    (few : total patches touches ≤ t) :
    ((allDrops patches).drop t).sum ≤
      total patches fun patch => patch.pattern.left (touches patch) := by
  have parts : ∃ taken : List Nat, taken.Sublist (patches.flatMap (·.pattern.drops)) ∧
      taken.length ≤ total patches touches ∧ (patches.flatMap (·.pattern.drops)).sum =
        taken.sum + total patches fun patch => patch.pattern.left (touches patch) := by
    clear few
    induction patches with
    | nil => exact ⟨[], .refl _, Nat.le_refl _, rfl⟩
    | cons patch patches ih =>
      obtain ⟨taken, among, short, sum⟩ := ih fun _ h => shaped _ (.tail _ h)
      have := (shaped patch (.head _)).sum_drops (touches patch)
      refine ⟨patch.pattern.drops.take (touches patch) ++ taken,
        (List.take_sublist ..).append among, ?_, ?_⟩
      · simp only [List.length_append, List.length_take, total_cons]
        omega
      · simp only [List.flatMap_cons, List.sum_append_nat, total_cons]
        omega
  obtain ⟨taken, among, short, sum⟩ := parts
  have most : _ ≤ ((allDrops patches).take t).sum :=
    sum_le_take_descending among (Nat.le_trans short few)
  have whole : (allDrops patches).sum = _ := (List.mergeSort_perm ..).sum_nat
  rw [← List.take_append_drop t (allDrops patches), List.sum_append_nat] at whole
  omega

/-- The sum of the numbers, and that of what is left of them without the first 0, 1, 2, …. -/
def sumAndRests (numbers : List Nat) : Nat × Nat :=
  numbers.foldr (init := (0, 0)) fun number (sum, rests) => (number + sum, number + sum + rests)

theorem sumAndRests_eq (numbers : List Nat) : (sumAndRests numbers).1 = numbers.sum ∧
    (sumAndRests numbers).2 = sumOf (List.range numbers.length) fun t => (numbers.drop t).sum := by
  induction numbers with
  | nil => exact ⟨rfl, rfl⟩
  | cons number numbers ih =>
    simp only [sumAndRests] at ih
    simp [sumAndRests, sumOf_range_shift, ih]

def holesAt (game : Variant Nat) (patches : List Patch) (t : Nat) : List Nat :=
  patches.flatMap fun patch => patch.pattern.nodes.map fun u => holeAt game (patch.state t u)

def allDifferent (holes : List Nat) : Bool := (distinct holes).mergeSort == holes.mergeSort

theorem nodup_of_allDifferent {holes : List Nat} (different : allDifferent holes) : holes.Nodup :=
  ((List.mergeSort_perm ..).symm.trans
    (eq_of_beq different ▸ List.mergeSort_perm holes _)).nodup (nodup_distinct holes)

theorem one_touch (housed : board.Housed) (placed : ∀ patch ∈ patches, patch.Shaped board) {k : Nat}
    (one : min k board.holes = 1) (narrow : ChecksAtMost k checks)
    (apart : ∀ t ∈ [0, 1], allDifferent (holesAt game patches t)) (t : Nat) :
    total patches (fun patch => (patch.touched game checks t).length) ≤ 1 := by
  have once : (holesAt game patches t).Nodup := by
    simpa only [holesAt, Patch.state_mod] using
      nodup_of_allDifferent (apart (t % 2) (by simp; omega))
  have once := once.filter (· ∈ checks t)
  have checked := length_le_of_subset (large := checks t) once (by simp)
  have real := length_le_of_subset (large := List.range board.holes) once fun hole listed => by
    obtain ⟨patch, among, listed⟩ := List.mem_flatMap.1 (List.mem_filter.1 listed).1
    obtain ⟨u, node, rfl⟩ := List.mem_map.1 listed
    exact List.mem_range.2 (housed.holeAt_spec ((placed patch among).inside t node)).1
  have same : total patches (fun patch => (patch.touched game checks t).length) =
      ((holesAt game patches t).filter (· ∈ checks t)).length := by
    simp [total_eq, holesAt, Patch.touched, List.filter_flatMap, List.filter_map, Function.comp_def]
  have := narrow t
  rw [List.length_range] at real
  omega

theorem total_touches
    (single : ∀ t, total patches (fun patch => (patch.touched game checks t).length) ≤ 1)
    (rounds t : Nat) : total patches (·.touches game checks rounds t) ≤ rounds := by
  induction rounds generalizing t with
  | zero => clear single; induction patches <;> simp_all [Patch.touches]
  | succ rounds ih =>
    have split : total patches (·.touches game checks (rounds + 1) t) =
        total patches (fun patch => (patch.touched game checks t).length) +
          total patches (·.touches game checks rounds (t + 1)) :=
      Rat.natCast_inj.1 (by simp [cast_total, Patch.touches, sumOf_add])
    have := single t
    have := ih (t + 1)
    omega

def weightOf (patches : List Patch) : Nat :=
  total patches fun patch => total patch.pattern.nodes patch.start

/-- Every way to begin in a patch and make so many hops, with its weight. -/
def allPaths (patches : List Patch) (hops : Nat) : List (Rat × (Nat → Nat)) :=
  patches.flatMap fun patch => patch.pattern.nodes.flatMap fun u =>
    (patch.paths hops 0 u).map fun path => (patch.start u * path.1, path.2)

theorem sum_allPaths (shaped : ∀ patch ∈ patches, patch.pattern.Shaped) {hops t : Nat}
    (early : t ≤ hops) (checks : Sequence Nat) :
    sumOf (allPaths patches hops) (fun path => path.1 * ind (game.Free checks path.2 t)) =
      sumOf patches fun patch =>
        sumOf patch.pattern.nodes fun u => patch.start u * patch.alive game checks t 0 u := by
  simp only [allPaths, sumOf_flatMap, sumOf_map]
  refine sumOf_congr fun patch listed => sumOf_congr fun u real => ?_
  rw [← Patch.sum_paths (shaped patch listed).1 real early, mul_sumOf]
  simp [Variant.Free, Rat.mul_assoc]

def copy? (json : Json) : Option (Array Nat × Array Nat) :=
  pair? (array? number?) (array? number?) json

def entry? (json : Json) : Option Entry :=
  (pair? (array? number?) (array? (some? (pair? number? weight?))) json).map
    fun (vector, blends) => { vector, blends }

def pattern? (json : Json) : Option (Pattern × List (Array Nat × Array Nat)) := do
  guard (json.hasOnly ["hops", "copies", "layers", "left"])
  let hops ← array? (array? number?) (json.get "hops")
  let layers ← array? (array? entry?) (json.get "layers")
  let lefts ← array? number? (json.get "left")
  return ({ hops, layers, lefts }, ← some? copy? (json.get "copies"))

def enough (drops : List Nat) (weight : Nat) : Goal → Bool
  | .mean least => least ≤ ((sumAndRests drops).2 : Rat) / weight
  | .chance round most => 1 - most ≤ ((sumAndRests (drops.drop round)).1 : Rat) / weight

def check (k : Nat) (goal : Goal) (evidence : Json) : Result Unit := do
  requireFields evidence ["rule", "patterns"]
  let copied ← given (some? pattern? (evidence.get "patterns"))
  let patterns := copied.map (·.1)
  let patches := copied.flatMap fun item => item.2.map fun copy => Patch.mk item.1 copy.1 copy.2
  require (∀ pattern ∈ patterns, pattern.Shaped) "evidence"
  require ((∀ patch ∈ patches, patch.Shaped board) ∧ 0 < weightOf patches) "evidence"
  require (min k board.holes = 1) "one-check"
  require (∀ patch ∈ patches, patch.Legal board) "patches-legal"
  require ([0, 1].all fun t => allDifferent (holesAt game patches t)) "patches-apart"
  require (∀ pattern ∈ patterns, pattern.Leaves) "patches-left"
  require (∀ pattern ∈ patterns, pattern.Each pattern.ClosedAt) "patches-closed"
  afford (total patches (·.pattern.lefts.size))
  require (enough (allDrops patches) (weightOf patches) goal) "patches"

theorem check_sound (housed : board.Housed) {k : Nat} {goal : Goal} {evidence : Json}
    (accepted : check board k goal evidence = .ok ()) :
    ∃ terms, game.BunnyEnsures k (goal.ofBunny terms) := by
  simp only [check, bind_eq_ok, exists_unit, require_eq_ok, decide_eq_true_eq] at accepted
  obtain ⟨_, copied, _, accepted⟩ := accepted
  generalize made : copied.flatMap _ = patches at accepted
  have known (patch : Patch) (listed : patch ∈ patches) : patch.pattern ∈ copied.map (·.1) := by
    obtain ⟨item, among, listed⟩ := List.mem_flatMap.1 (made ▸ listed)
    obtain ⟨_, _, rfl⟩ := List.mem_map.1 listed
    exact List.mem_map_of_mem among
  obtain ⟨shaped, ⟨placed, heavy⟩, one, legal, apart, leaves, closed, _, enough⟩ := accepted
  have shaped (patch : Patch) (listed : patch ∈ patches) := shaped _ (known patch listed)
  have heavy := Rat.natCast_pos.2 heavy
  obtain ⟨hops, long, far⟩ : ∃ hops, (allDrops patches).length ≤ hops ∧
      ∀ round most, goal = .chance round most → round ≤ hops := by
    cases goal with
    | mean => exact ⟨_, Nat.le_refl _, nofun⟩
    | chance round => exact ⟨(allDrops patches).length + round, by omega, by grind⟩
  have whole : sumOf (allPaths patches hops) (·.1) = weightOf patches := by
    simpa [Variant.Free, ind, Patch.alive, weightOf, cast_total] using
      sum_allPaths (game := game) shaped (Nat.zero_le hops) fun _ => []
  refine ⟨(allDrops patches).length, ?_⟩
  refine board.bunnyEnsures (allPaths patches hops) (·.1) (·.2) hops (whole ▸ heavy) ?_
    fun checks narrow free chances => ?_
  · refine List.forall_mem_flatMap.2 fun patch listed => List.forall_mem_flatMap.2 fun u real =>
      List.forall_mem_map.2 fun path among => ?_
    obtain ⟨nonneg, begins, moves⟩ :=
      Patch.paths_legal (shaped patch listed).1 (legal patch listed) real path among
    refine ⟨Rat.mul_nonneg Rat.natCast_nonneg nonneg, fun possible => ⟨?_, fun t early =>
      moves (fun zero => possible (by simp [zero])) t (Nat.zero_le _) (by omega)⟩⟩
    exact begins ▸ board.isStart_iff.1 ((legal patch listed u real).1
      (Nat.pos_of_ne_zero fun zero => possible (by simp [zero])))
  have single := one_touch board housed placed one narrow (List.all_eq_true.1 apart)
  have rest (t : Nat) (early : t ≤ hops) :
      (((allDrops patches).drop t).sum : Nat) / (weightOf patches : Rat) ≤ free t := by
    rw [chances t (by omega), whole, sum_allPaths shaped early]
    refine div_le_div (Rat.le_trans
      (Rat.natCast_le_natCast.2 (rest_le shaped _ (total_touches single t 0))) ?_) heavy
    rw [cast_total]
    refine sumOf_le fun patch listed => ?_
    have single (t : Nat) : (patch.touched game checks t).length ≤ 1 := by
      obtain ⟨before, after, rfl⟩ := List.append_of_mem listed
      have := single t
      simp [total_eq] at this
      omega
    simpa [Patch.start] using Patch.left_le_alive housed (placed patch listed) (shaped patch listed)
      (leaves _ (known patch listed)) (closed _ (known patch listed)) single t 0 0 0
      (shaped patch listed).2.2.1
  cases goal with
  | mean least =>
    refine Rat.le_trans (of_decide_eq_true enough) ?_
    rw [(sumAndRests_eq _).2, sumOf_div]
    exact sumOf_le fun t listed => rest t (by grind)
  | chance round most =>
    have := Rat.le_trans (of_decide_eq_true enough)
      ((sumAndRests_eq _).1 ▸ rest round (far _ _ rfl))
    show 1 - _ ≤ most
    grind

end Bunny.Checker.Patches
