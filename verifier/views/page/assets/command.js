// The player's sequence as a command for a POSIX shell.

const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function writtenRound(checks, isTheOnlyRound) {
  if (checks.length === 0) return data.command.wait;
  const names = checks.map((hole) => data.command.holes[hole]).join(", ");
  // Alone, a hole named sweep would be read as the strategy of that name.
  const needsBraces = checks.length > 1 || isTheOnlyRound;
  return needsBraces ? `{${names}}` : names;
}

function showCommand(rounds) {
  const { opening } = data.command;
  const text = rounds.map((checks) => writtenRound(checks, rounds.length === 1)).join(", ");
  // A sequence that begins with a negative number must not be taken for an option.
  const endOfOptions = text.startsWith("-") ? " --" : "";
  // A game that no command can name is copied as its bare sequence.
  const command = opening ? `${opening}${endOfOptions} ${shellQuoted(text)}` : text;
  $("command").value = rounds.length > 0 ? command : "";
  $("copied").textContent = "";
  enable("copy", rounds.length > 0);
}

onPress("copy", async () => {
  if (await copy($("command").value)) {
    $("copied").textContent = "Copied.";
  } else {
    $("command").select();
    $("copied").textContent = "The browser refused; the command is selected for you to copy.";
  }
});
