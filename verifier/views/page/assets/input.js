// Buttons and keys. One gesture does one thing, however long it is held or often it is reported.

// Unlike `disabled`, this leaves the keyboard's focus where it is.
function enable(id, enabled) {
  $(id).setAttribute("aria-disabled", !enabled);
}

function onPress(id, action) {
  $(id).addEventListener("click", (event) => {
    if ($(id).getAttribute("aria-disabled") !== "true") action(event);
  });
}

// `actions` has a function for each key. A letter is named in lower case.
function onKey(target, actions) {
  target.addEventListener("keydown", (event) => {
    const isLetter = event.key.length === 1;
    const action = actions[isLetter ? event.key.toLowerCase() : event.key];
    // These elements need the keys for themselves, to scroll or to choose.
    const isForTheElement = event.target.matches("textarea, select, code, #board-frame");
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || event.defaultPrevented || isForTheElement || isShortcut) return;
    event.preventDefault();
    // A held arrow goes on moving, but a held letter must not play or undo round after round.
    if (!(isLetter && event.repeat)) action();
  });
}

// A held Enter would press the focused button again and again.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});

// Safari says of every click that a mouse made it, so the press before the click is asked.
let isUsingMouse = false;
addEventListener("pointerdown", (event) => (isUsingMouse = event.pointerType === "mouse"));

// The button that the last click was on, and whether the click before it was on that button too.
let lastClicked = null;
let isSameButton = false;

// The first half of a double click may move the page, and put something else under the pointer.
// Quick taps on two holes are reported as a double click too, but both are meant.
function dropStrayClick(event) {
  const button = event.target.closest("button");
  isSameButton = button === lastClicked;
  const isFromHoleToHole = [button, lastClicked].every((each) => each?.matches(".hole"));
  if (event.detail > 1 && !isSameButton && !isFromHoleToHole) {
    event.stopPropagation();
    event.preventDefault();
  } else {
    lastClicked = button;
  }
}
addEventListener("click", dropStrayClick, { capture: true });

// Many people double-click whatever they click, but nobody taps twice by habit.
const isDoubleClick = (event) => event.detail === 2 && isSameButton && isUsingMouse;
