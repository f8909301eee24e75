// What moves a Job in the queue, or brings it back there.
import { ArrowUpToLine, ChevronsUp, type LucideIcon, Pause, Play, Redo2 } from "lucide-react";

import { useAction } from "../../api/actions";
import { api, byId, call } from "../../api/client";
import type { Job } from "../../api/schema";
import { useMe } from "../../app/me";
import { Button } from "../../ui/buttons";
import { MenuItem } from "../../ui/menus";
import { toast } from "../../ui/toasts";
import { useText } from "./text";

type Move = "first" | "hold" | "release" | "bump" | "retry";
const ICONS: Record<Move, LucideIcon> = {
  first: ArrowUpToLine,
  hold: Pause,
  release: Play,
  bump: ChevronsUp,
  retry: Redo2,
};

type Movable = Pick<Job, "id" | "name" | "owner" | "status" | "gate">;

/** A page calls this, not a row: a held Job's row may go before the answer comes. */
export function useMoves() {
  const text = useText();
  const me = useMe();
  const action = useAction(
    ({ job, move }: { job: Movable; move: Move }) => call(api.POST(`/api/v1/jobs/{id}/${move}`, byId(job.id))),
    (_, { job, move }) => toast(text.moved[move](job.name)),
  );

  function open({ owner, status, gate }: Movable): Move[] {
    const mine = owner.id === me.id;
    if (status !== "queued") return mine && (status === "failed" || status === "cancelled") ? ["retry"] : [];
    if (gate === "held" || gate === "fence") return ["release"];
    return [...(mine ? (["first"] as const) : []), "hold", ...(me.role === "admin" ? (["bump"] as const) : [])];
  }

  return {
    items: (job: Movable) =>
      open(job).map((move) => (
        <MenuItem key={move} icon={ICONS[move]} onSelect={() => action.mutate({ job, move })}>
          {text.moves[move]}
        </MenuItem>
      )),
    buttons: (job: Movable) =>
      open(job).map((move) => (
        <Button
          // Hold and Release are one button, which keeps the keyboard's place.
          key={move === "release" ? "hold" : move}
          icon={ICONS[move]}
          title={text.moveHints[move]}
          busy={action.isPending && action.variables.move === move}
          onClick={() => action.mutate({ job, move })}
        >
          {text.moves[move]}
        </Button>
      )),
  };
}
