import Bunny.Statement.Soundness

/-!
# The program

`checker FILE...` prints a verdict for each file. Its exit code is that of `bunny check`.

With no files it answers requests until its input ends. A request is a line with a number, and then
a proof of so many bytes. The answer is a line: the verdict, a space, and the cause.
-/

open Bunny

/-- Read a proof file, and check it. `.ok` means that the claim that was read holds. -/
def checkBytes (bytes : ByteArray) : Result Unit := do
  let file ← readProof bytes
  check file.game file.claim file.evidence file.version

def verdict : Result Unit → String
  | .ok () => "proved "
  | .error (.refuted obligation) => s!"refuted {obligation}"
  | .error (.malformed cause) => s!"malformed {cause}"
  | .error (.unknown cause) => s!"unknown {cause}"

/-- For several files, a malformed one counts first, then a refuted one, then an unknown one. -/
def exitCode (results : List (Result Unit)) : UInt32 :=
  if results.any (· matches .error (.malformed _)) then 2
  else if results.any (· matches .error (.refuted _)) then 1
  else if results.any (· matches .error (.unknown _)) then 3
  else 0

def answerRequests : IO Unit := do
  let input ← IO.getStdin
  let output ← IO.getStdout
  repeat
    let some size := (← input.getLine).trimAscii.toNat? | return
    let bytes ← if size = 0 then pure .empty else input.read size.toUSize
    output.putStrLn (verdict (checkBytes bytes))
    output.flush

def main (paths : List String) : IO UInt32 := do
  if paths.isEmpty then answerRequests
  let results ← paths.mapM fun (path : String) => do
    let result ← try checkBytes <$> IO.FS.readBinFile path
      catch _ => pure (.error (.malformed "it cannot be read"))
    IO.println s!"{path.quote}: {verdict result}"
    return result
  return exitCode results
