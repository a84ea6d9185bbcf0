import Std.Data.HashSet.Basic

/-!
# Reading JSON

This reader is trusted: nothing is proved about it. It is strict where a lax reader could see
another game than you do. No object has a key twice, and `1.0` is not `1`.
-/

namespace Bunny

inductive Json where
  | null
  | bool (value : Bool)
  | integer (value : Int)
  /-- A number with a point or an exponent. No part of a proof is one, so its value is dropped. -/
  | fraction
  | string (text : String)
  | array (items : List Json)
  | object (fields : List (String × Json))

namespace Json

/-- A reader starts at a place in the bytes. It gives what it read, and the place after that. -/
abbrev Reader (α : Type) := Nat → Except String (α × Nat)

/-- Python refuses a number with more digits than this, and both checkers must agree. -/
def maxDigits := 4300

/-- How deep lists and objects may nest. A proof needs far less. -/
def maxDepth := 100

variable (bytes : ByteArray)

/-- The byte at this place, as a character. Past the end it is NUL, which JSON allows nowhere. -/
@[inline] def charAt (place : Nat) : Char :=
  if inside : place < bytes.size then Char.ofUInt8 bytes[place] else '\x00'

/-- The first place, from this one on, whose byte fails the test. -/
@[specialize] def skip (test : Char → Bool) (place : Nat) : Nat :=
  if place < bytes.size ∧ test (charAt bytes place) then skip test (place + 1) else place
termination_by bytes.size - place

def skipSpace := skip bytes Char.isWhitespace

def unexpected {α : Type} (place : Nat) : Except String α :=
  throw s!"it cannot go on as it does at byte {place}"

/-- One digit or more, as a number. 48 is the code of the digit `0`. -/
def readDigits : Reader Nat := fun start =>
  let stop := skip bytes Char.isDigit start
  if stop = start then unexpected start
  else if stop - start > maxDigits then throw s!"a number has more than {maxDigits} digits"
  else pure (bytes.foldl (fun value digit => 10 * value + (digit.toNat - 48)) 0 start stop, stop)

def readNumber : Reader Json := fun start => do
  let negative := charAt bytes start == '-'
  let firstDigit := if negative then start + 1 else start
  let (size, afterWhole) ← readDigits bytes firstDigit
  if charAt bytes firstDigit == '0' && afterWhole > firstDigit + 1 then unexpected firstDigit
  let mut place := afterWhole
  if charAt bytes place == '.' then
    place := (← readDigits bytes (place + 1)).2
  if charAt bytes place == 'e' || charAt bytes place == 'E' then
    let signed := charAt bytes (place + 1) == '+' || charAt bytes (place + 1) == '-'
    place := (← readDigits bytes (if signed then place + 2 else place + 1)).2
  if place > afterWhole then return (fraction, place)
  return (integer (if negative then -size else size), place)

/-- The value of `0` to `9` or of `a` to `f`. -/
def hexDigit? (digit : Char) : Option Nat :=
  if digit.isDigit then some (digit.toNat - '0'.toNat)
  else if 'a' ≤ digit ∧ digit ≤ 'f' then some (digit.toNat - 'a'.toNat + 10)
  else none

/-- The number in a `\uXXXX` that begins at this place. -/
def codeUnit? (place : Nat) : Option Nat := do
  guard (charAt bytes place == '\\' && charAt bytes (place + 1) == 'u')
  [2, 3, 4, 5].foldlM (init := 0) fun value offset =>
    return 16 * value + (← hexDigit? (charAt bytes (place + offset)).toLower)

/-- What the escape at this place stands for.

JSON writes a character above 0xFFFF as two escapes from 0xD800 to 0xDFFF, a surrogate pair. A Lean
string cannot hold one half of a pair alone, so such a half becomes a backslash and its number.
A real backslash becomes two backslashes, so that different strings stay different. -/
def readEscape : Reader String := fun place => do
  if let some unit := codeUnit? bytes place then
    let next := (codeUnit? bytes (place + 6)).getD 0
    if 0xD800 ≤ unit ∧ unit < 0xDC00 ∧ 0xDC00 ≤ next ∧ next < 0xE000 then
      let code := 0x10000 + (unit - 0xD800) * 0x400 + (next - 0xDC00)
      return ((Char.ofNat code).toString, place + 12)
    if 0xD800 ≤ unit ∧ unit < 0xE000 then return (s!"\\{unit}", place + 6)
    if unit = '\\'.toNat then return ("\\\\", place + 6)
    return ((Char.ofNat unit).toString, place + 6)
  let meanings := [('"', "\""), ('\\', "\\\\"), ('/', "/"), ('b', "\x08"), ('f', "\x0c"),
    ('n', "\n"), ('r', "\r"), ('t', "\t")]
  let some text := meanings.lookup (charAt bytes (place + 1)) | unexpected place
  return (text, place + 2)

/-- A string, from its opening quote. -/
def readString : Reader String := fun start => do
  if charAt bytes start != '"' then unexpected start
  let mut text := ""
  let mut place := start + 1
  for _ in [:bytes.size] do
    let stop := skip bytes (fun char => char ≥ ' ' && char != '"' && char != '\\') place
    let some plain := String.fromUTF8? (bytes.extract place stop) | throw "a string is not UTF-8"
    text := text ++ plain
    if charAt bytes stop == '"' then return (text, stop + 1)
    if charAt bytes stop != '\\' then unexpected stop
    let (escaped, next) ← readEscape bytes stop
    text := text ++ escaped
    place := next
  unexpected place

/-- Items with commas between them, from an opening bracket to the `closing` one. -/
@[inline] def readItems {α : Type} (readItem : Reader α) (closing : Char) : Reader (List α) :=
  fun start => do
    let mut items := #[]
    let mut place := skipSpace bytes (start + 1)
    if charAt bytes place == closing then return ([], place + 1)
    for _ in [:bytes.size] do
      let (item, next) ← readItem place
      items := items.push item
      place := skipSpace bytes next
      if charAt bytes place == closing then return (items.toList, place + 1)
      if charAt bytes place != ',' then unexpected place
      place := skipSpace bytes (place + 1)
    unexpected place

/-- A key, a colon and a value. -/
@[inline] def readField (readValue : Reader Json) : Reader (String × Json) := fun start => do
  let (key, afterKey) ← readString bytes start
  let colon := skipSpace bytes afterKey
  if charAt bytes colon != ':' then unexpected colon
  let (value, next) ← readValue (skipSpace bytes (colon + 1))
  return ((key, value), next)

/-- Exactly this word, such as `true`, which stands for this value. -/
def readWord (word : String) (value : Json) : Reader Json := fun start =>
  let stop := start + word.utf8ByteSize
  if bytes.extract start stop == word.toUTF8 then pure (value, stop) else unexpected start

/-- Any value that nests less than `depth` deep. -/
def readValue : (depth : Nat) → Reader Json
  | 0, _ => throw s!"it nests more than {maxDepth} deep"
  | depth + 1, start =>
    match charAt bytes start with
    | 'n' => readWord bytes "null" null start
    | 't' => readWord bytes "true" (bool true) start
    | 'f' => readWord bytes "false" (bool false) start
    | '"' => do
      let (text, next) ← readString bytes start
      return (string text, next)
    | '[' => do
      let (items, next) ← readItems bytes (readValue depth) ']' start
      return (array items, next)
    | '{' => do
      let (fields, next) ← readItems bytes (readField bytes (readValue depth)) '}' start
      let keys := Std.HashSet.ofList (fields.map (·.1))
      if keys.size < fields.length then throw "an object has one key twice"
      return (object fields, next)
    | _ => readNumber bytes start

/-- The one value that the bytes hold. -/
def parse : Except String Json := do
  let (value, next) ← readValue bytes maxDepth (skipSpace bytes 0)
  let stop := skipSpace bytes next
  if stop < bytes.size then unexpected stop
  return value

/-! ## Taking values apart -/

def field? : Json → String → Option Json
  | object fields, key => fields.lookup key
  | _, _ => none

/-- The field, or `null` if there is none. -/
def get (json : Json) (key : String) : Json := (json.field? key).getD null

/-- Whether this is an object with no other keys than these. -/
def hasOnly : Json → List String → Bool
  | object fields, keys => fields.all fun (key, _) => keys.contains key
  | _, _ => false

def bool? : Json → Option Bool
  | bool value => some value
  | _ => none

def string? : Json → Option String
  | string text => some text
  | _ => none

/-- A whole number, at least 0. -/
def nat? : Json → Option Nat
  | integer value => value.toNat?
  | _ => none

/-- A whole number from `least` to `most`. -/
def between? (least most : Nat) (json : Json) : Option Nat :=
  json.nat?.filter fun value => least ≤ value ∧ value ≤ most

/-- An index into a list of this size. -/
def index? (size : Nat) (json : Json) : Option Nat := json.nat?.filter (· < size)

/-- A list, if every item can be read. -/
@[specialize] def list? {α : Type} (item? : Json → Option α) : Json → Option (List α)
  | array items => items.mapM item?
  | _ => none

/-- `null`, or a value that can be read. -/
def orNull? {α : Type} (value? : Json → Option α) : Json → Option (Option α)
  | null => some none
  | json => (value? json).map some

end Json

/-- Why a file is not accepted. -/
inductive Stop where
  /-- The file is no proof. -/
  | malformed (cause : String)
  /-- The evidence does not meet this obligation. -/
  | refuted (obligation : String)
  /-- Checking stopped at a limit. -/
  | unknown (cause : String)

/-- A value, or the reason why the file is not accepted. -/
abbrev Result := Except Stop

end Bunny
