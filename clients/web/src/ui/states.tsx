// What shows in place of data: while it loads, when it fails, and when there is none.
import type { UseQueryResult } from "@tanstack/react-query";
import { CloudOff, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";

import type { ApiError } from "../api/client";
import { useLanguage } from "../language/language";
import { Button } from "./buttons";
import { useCommonText } from "./text";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps) {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      {children && <p className="muted">{children}</p>}
      {action}
    </div>
  );
}

export function Loading() {
  return (
    <div className="skeleton" role="status" aria-label={useCommonText().loading}>
      <div />
      <div />
      <div />
    </div>
  );
}

/** What was loaded stays while Ocean is away, and goes when Ocean says that it is gone. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data, ApiError>;
  children: (data: Data) => ReactNode;
}) {
  const text = useCommonText();
  const { explain } = useLanguage();
  const { data, error } = query;
  const refused = error && error.status >= 400 && error.status < 500;
  if (data !== undefined && !refused) return children(data);
  if (!error) return <Loading />;
  const missing = error.status === 404;
  const retry = (
    <Button busy={query.isFetching} onClick={() => void query.refetch()}>
      {text.tryAgain}
    </Button>
  );
  return (
    <div role="alert">
      <Empty
        icon={missing ? SearchX : CloudOff}
        title={missing ? text.notFound : text.failed}
        action={!missing && retry}
      >
        {explain(error)}
      </Empty>
    </div>
  );
}
