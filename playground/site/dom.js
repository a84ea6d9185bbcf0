export const $ = (id) => document.getElementById(id);

// A new element. Strings among its children become text, never markup.
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function download(name, content) {
  const link = element("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content]));
  link.click();
  // Some browsers read the file only once the visitor has said where to put it.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
