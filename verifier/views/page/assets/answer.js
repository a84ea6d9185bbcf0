// The words of the page: its heading, the rules, the facts of the answer and its explanation.

$("heading").textContent = data.heading;
$("rules").textContent = data.rules.join(" ");

data.facts.forEach(({ label, text, isForCopying }, at) => {
  const isRepeated = label === data.facts[at - 1]?.label;
  const shown = element(isForCopying ? "code" : "span", "text", text);
  const value = element("dd", "", shown);
  if (isForCopying) value.append(copyButton(shown));
  $("facts").append(element("dt", "", isRepeated ? "" : label), value);
});

for (const { heading, text } of data.explanation) {
  if (heading) $("explanation").append(element("h2", "", heading));
  $("explanation").append(element("p", "", text));
}
$("explanation").hidden = !data.explanation.length;

function copyButton(shown) {
  const button = element("button", "copy", "Copy");
  button.addEventListener("click", async () => {
    const isCopied = await copy(shown.textContent);
    if (!isCopied) getSelection().selectAllChildren(shown);
    button.textContent = isCopied ? "Copied" : "Selected";
  });
  return button;
}
