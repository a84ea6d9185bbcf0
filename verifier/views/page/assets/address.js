// Keeps the page's state in its address, after the #. Reload, Back and a link then all restore it.

const MILLISECONDS_BEFORE_RETRY = 500;

class Address {
  // `describe` returns the page's state as an object of texts, in which an empty or false value is
  // left out of the address. `restore` is given that state back, as URLSearchParams.
  constructor(describe, restore) {
    this.describe = describe;
    this.restore = restore;
    // Whether `save` has asked for a write that has not happened yet.
    this.isDue = false;
    // Whether the next write adds an entry to the history, instead of replacing the current one.
    this.startsEntry = false;
    addEventListener("popstate", () => this.read());
  }

  read() {
    this.restore(new URLSearchParams(location.hash.slice(1)));
  }

  // Write the state once the changes under way are all made.
  save() {
    if (this.isDue) return;
    this.isDue = true;
    queueMicrotask(() => {
      if (this.isDue) this.write();
    });
  }

  // Cancel the write that is due. When the state next changes, Back will return to this address.
  leaveAlone() {
    this.isDue = false;
    this.startsEntry = true;
  }

  // The next state gets an entry of its own in the history, so that Back returns to this one.
  keep() {
    this.write();
    this.startsEntry = true;
  }

  write() {
    const entries = Object.entries(this.describe()).filter(([, value]) => value);
    const state = entries.map((entry) => entry.join("=")).join("&");
    const isWritten = () => state === location.hash.slice(1);
    const method = this.startsEntry ? "pushState" : "replaceState";
    this.isDue = false;
    this.startsEntry = false;
    if (isWritten()) return;
    try {
      history[method](null, "", `#${state}`);
    } catch {
      // A page in a sandboxed frame has no address to write to.
      const isInAFrame = parent !== self;
      if (isInAFrame) return;
    }
    // Browsers drop changes that come too fast, as from a slider, so the write is tried again.
    clearTimeout(this.retry);
    if (!isWritten()) this.retry = setTimeout(() => this.write(), MILLISECONDS_BEFORE_RETRY);
  }
}
