// Hands what a page made to the browser as a download.

/** As plain bytes, so that no browser draws the file with Ocean's origin. */
export function save(name: string, parts: string[]) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
