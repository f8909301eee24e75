// A button that asks for files of this computer.
import { type ComponentProps, useRef } from "react";

import { Button } from "./buttons";

interface Props extends ComponentProps<typeof Button> {
  picks: "file" | "files" | "folder";
  accept?: string;
  onPick: (files: File[]) => void;
}

export function FileButton({ picks, accept, onPick, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={picks === "files"}
        {...(picks === "folder" && { webkitdirectory: "" })}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          target.value = ""; // else the same choice again would be no change
          if (files.length) onPick(files);
        }}
      />
    </>
  );
}
