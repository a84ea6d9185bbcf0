import Bunny.Checker.Claims

/-!
# The checker, and its one theorem

Nothing in the folder `Checker` needs to be read: Lean checks that it proves this theorem.
-/

namespace Bunny

/-- Accept the evidence, or say why not. The file's format `version` only limits which kinds of
evidence may be used. It does not change what the claim means. -/
def check (game : GameFile) (claim : Claim) (evidence : Json) (version := 3) : Result Unit := do
  Checker.checkClaim (← Checker.boardOf game) version claim evidence

/-- **If the checker accepts, the claim holds.** -/
theorem check_sound {game : GameFile} {claim : Claim} {evidence : Json} {version : Nat}
    (accepted : check game claim evidence version = .ok ()) : claim.Holds game :=
  (Checker.bind_eq_ok.1 accepted).elim fun board h => Checker.checkClaim_sound board h.2

-- The axioms are printed twice: first for the build's log, and then under a guard, which makes the
-- build fail if the theorem needs any but Lean's three standard axioms.
#print axioms check_sound

/-- info: 'Bunny.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms check_sound

end Bunny
