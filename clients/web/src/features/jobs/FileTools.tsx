// Fills the Job form from a YAML file, and saves it as one.
import { FileDown, FileUp } from "lucide-react";
import { useState } from "react";

import { Button } from "../../ui/buttons";
import { FileButton } from "../../ui/FileButton";
import { save } from "../../ui/save";
import { Banner } from "../../ui/surfaces";
import { useCodeText } from "./codeText";
import type { Draft } from "./draft";
import type { Mistake } from "./jobFile";

export interface Filled {
  draft: Draft;
  fileName: string;
  unfrozen: boolean;
}

export async function saveJobFile(draft: Draft) {
  const { writeJobFile } = await import("./jobFile");
  save(`${draft.name}.yaml`, [writeJobFile(draft, location.origin)]);
}

async function read(file: File) {
  const { MAX_FILE_BYTES, readJobFile } = await import("./jobFile");
  if (file.size > MAX_FILE_BYTES) return { mistake: { kind: "large" } } as const;
  return readJobFile(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
}

interface Props {
  filled?: Filled;
  onFill: (filled: Filled) => void;
  onSave: (form: HTMLFormElement) => void;
}

export function FileTools({ filled, onFill, onSave }: Props) {
  const text = useCodeText();
  const [refused, setRefused] = useState<{ fileName: string; mistake: Mistake }>();

  async function load(file: File) {
    const result = await read(file).catch(() => ({ mistake: { kind: "unreadable" } }) as const);
    if ("mistake" in result) setRefused({ ...result, fileName: file.name });
    else onFill({ ...result, fileName: file.name });
  }

  function words(mistake: Mistake) {
    if (mistake.kind === "syntax") return text.badYaml(mistake.line, mistake.said);
    if (mistake.kind === "unknown") return text.unknownKey(mistake.key);
    return mistake.kind === "wrong"
      ? text.wrongValue(mistake.key, text.expected[mistake.expected])
      : text[mistake.kind];
  }

  return (
    <>
      <div className="row end">
        <FileButton
          tone="quiet"
          icon={FileUp}
          picks="file"
          accept=".yaml,.yml,.json"
          onPick={([file]) => void load(file!)}
        >
          {text.load}
        </FileButton>
        <Button tone="quiet" icon={FileDown} onClick={({ currentTarget }) => onSave(currentTarget.form!)}>
          {text.save}
        </Button>
      </div>
      {refused ? (
        <Banner tone="danger">
          {text.notLoaded(refused.fileName)} {words(refused.mistake)}
        </Banner>
      ) : (
        filled && (
          <Banner tone={filled.unfrozen ? "warning" : "good"}>
            {text.loaded(filled.fileName)} {filled.unfrozen && text.unfrozen}
          </Banner>
        )
      )}
    </>
  );
}
