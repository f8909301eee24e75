// What was chosen or dropped, as a flat list.
export interface Picked {
  path: string;
  /** An empty folder has none. */
  file?: File;
}

export const chosen = (files: Iterable<File>): Picked[] =>
  [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

export async function dropped({ items }: DataTransfer) {
  // The browser empties the list as soon as the event's handler returns or waits.
  const tops = [...items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const found: Picked[] = [];
  for (const top of tops) {
    if (top instanceof File) found.push(...chosen([top]));
    else if (top) await walk(top, top.name, found);
  }
  return found;
}

async function walk(entry: FileSystemEntry, path: string, found: Picked[]) {
  if (entry.isFile) {
    found.push({ path, file: await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)) });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const before = found.length;
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!some.length) break;
    for (const child of some) await walk(child, `${path}/${child.name}`, found);
  }
  if (found.length === before) found.push({ path });
}
