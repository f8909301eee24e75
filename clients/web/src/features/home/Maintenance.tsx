// Maintenance that is under way or to come.
import { useWindows } from "../../api/lab";
import { shortMoment } from "../../language/formats";
import { useLanguage } from "../../language/language";
import { Banner } from "../../ui/surfaces";
import { useNow } from "../../ui/values";
import { useText } from "./text";

const SHOWN = 5;

export function Maintenance() {
  const text = useText();
  const { language } = useLanguage();
  const now = useNow(20_000);
  const windows = (useWindows("maintenance").data ?? [])
    .filter(({ end }) => Date.parse(end) > now)
    .sort((a, b) => Date.parse(a.start) - Date.parse(b.start));
  if (!windows.length) return null;
  return (
    <Banner tone="warning">
      {windows.slice(0, SHOWN).map(({ id, node, start, end, reason }) => (
        <p key={id}>
          <strong>{text.maintenance(node, shortMoment(start, language), shortMoment(end, language))}</strong> {reason}
        </p>
      ))}
      {windows.length > SHOWN && <p>{text.moreMaintenance(windows.length - SHOWN)}</p>}
      <p className="small">{text.maintenanceHint}</p>
    </Banner>
  );
}
