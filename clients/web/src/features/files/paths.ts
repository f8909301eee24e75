// Paths in a Volume, and their addresses.
export const partsOf = (path: string) => path.split("/").filter((part) => part && part !== ".");

export const join = (...paths: string[]) => paths.flatMap(partsOf).join("/");

export const folderAddress = (volumeId: string, path: string) =>
  `/volumes/${volumeId}${path && `?path=${encodeURIComponent(path).replaceAll("%2F", "/")}`}`;
