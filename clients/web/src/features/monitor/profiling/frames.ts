// Folded stacks as a tree, and the part of it that a flame graph shows.
export interface Frame {
  name: string;
  samples: number;
  depth: number;
  parent?: Frame;
  children: Map<string, Frame>;
}

interface Box {
  frame: Frame;
  /** Shares of the graph's width. */
  left: number;
  width: number;
}

/** Narrower frames show when one above them is zoomed. */
const NARROWEST = 0.003;

export function treeOf(folded: Record<string, number>) {
  const root: Frame = { name: "", samples: 0, depth: 0, children: new Map() };
  for (const [stack, samples] of Object.entries(folded)) {
    let frame = root;
    root.samples += samples;
    for (const name of stack.split(";")) {
      const parent = frame;
      frame = parent.children.get(name) ?? { name, samples: 0, depth: parent.depth + 1, parent, children: new Map() };
      parent.children.set(name, frame);
      frame.samples += samples;
    }
  }
  return root;
}

/** `zoomed` and its callers at full width, then what it calls: row by row, the widest first. */
export function boxesOf(zoomed: Frame) {
  const callers: Box[] = [];
  for (let frame = zoomed.parent; frame; frame = frame.parent) callers.unshift({ frame, left: 0, width: 1 });
  const boxes: Box[] = [{ frame: zoomed, left: 0, width: 1 }];
  for (const box of boxes) {
    let { left } = box;
    for (const frame of [...box.frame.children.values()].sort((a, b) => b.samples - a.samples)) {
      const width = frame.samples / zoomed.samples;
      if (width >= NARROWEST) boxes.push({ frame, left, width });
      left += width;
    }
  }
  return [...callers, ...boxes];
}
