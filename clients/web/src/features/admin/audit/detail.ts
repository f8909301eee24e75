// Words the values that the server puts in an entry's detail.
import type { AuditEntry } from "../../../api/schema";
import { period } from "../../../language/formats";
import { useLanguage } from "../../../language/language";
import { useText as useSettingsText } from "../settings/text";
import { useText } from "./text";

const TERMS = /^(\d+) GPUs?, (\d{4}-\d\d-\d\d) to (\d{4}-\d\d-\d\d)(: )?/;
const SIZE = /^([\d.]+) CPUs?, (\w+), (\d+) (?:(.+) )?GPUs?$/;

/** The action tells which part the server wrote, so a user's own words are never touched. */
export function useDetail() {
  const text = useText();
  const limitNames: Record<string, string> = useSettingsText().limitNames;
  const { language } = useLanguage();
  return ({ action, detail }: AuditEntry) => {
    if (action.startsWith("quota_request."))
      return detail.replace(
        TERMS,
        (_, gpus: string, start: string, end: string, more?: string) =>
          `${text.gpus(Number(gpus))}, ${period(start, end, language)}${more ? "\n" : ""}`,
      );
    if (action.startsWith("instance_type."))
      return detail.replace(SIZE, (_, cpus: string, memory: string, gpus: string, model?: string) =>
        text.size(Number(cpus), memory, text.gpus(Number(gpus)) + (model ? ` (${model})` : "")),
      );
    if (action === "limits.updated")
      return detail.replace(
        /(\w+) (\w+)(, )?/g,
        (_, name: string, value: string, more?: string) => `${limitNames[name] ?? name}: ${value}${more ? "\n" : ""}`,
      );
    return detail;
  };
}
