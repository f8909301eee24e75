// What pages are laid out with.
import { ChevronLeft, CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useId } from "react";
import { Link, useLocation } from "wouter";

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Ocean`;
  }, [title]);
}

interface PageProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
  /** For forms, which read badly when wide. */
  narrow?: boolean;
  children: ReactNode;
}

export function Page({ title, description, actions, back, narrow, children }: PageProps) {
  useTitle(title);
  return (
    <div className={narrow ? "page narrow" : "page"}>
      <header className="page-header">
        <div>
          {back && (
            <Link href={back.href} className="back">
              <ChevronLeft />
              {back.label}
            </Link>
          )}
          <h1>{title}</h1>
          {description && <div className="muted">{description}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface CardProps {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding around the contents, for a table. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, description, actions, flush, children }: CardProps) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={title && id}>
      {title && (
        <header className="card-header">
          <div>
            <h2 id={id}>{title}</h2>
            {description && <p className="muted">{description}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </header>
      )}
      {flush ? children : <div className="card-body">{children}</div>}
    </section>
  );
}

const BANNER_ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Banner({ tone, children }: { tone: keyof typeof BANNER_ICONS; children: ReactNode }) {
  const Icon = BANNER_ICONS[tone];
  return (
    <div className={`banner ${tone}`} role={tone === "danger" ? "alert" : "status"}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export interface Tab {
  href: string;
  label: string;
  count?: number;
  /** Also current on the pages below it. */
  nested?: boolean;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  const [path] = useLocation();
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ href, label, count, nested }) => (
        <Link
          key={href}
          href={href}
          aria-current={path === href || (nested && path.startsWith(`${href}/`)) ? "page" : undefined}
        >
          {label}
          {!!count && <span className="count">{count}</span>}
        </Link>
      ))}
    </nav>
  );
}

/** Labels with their values. A falsy entry is left out. */
export function Facts({ facts }: { facts: ([string, ReactNode] | false | null | undefined | "")[] }) {
  return (
    <dl className="facts">
      {facts.map(
        (fact) =>
          fact && (
            <div key={fact[0]}>
              <dt>{fact[0]}</dt>
              <dd>{fact[1]}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Meter({ label, used, total, words }: { label: string; used: number; total: number; words: string }) {
  // Rounded, as a tiny number is written with an exponent, which ARIA does not read.
  const share = total ? Number(Math.min(used / total, 1).toFixed(4)) : Math.sign(used);
  return (
    <div className="meter">
      <span className="muted">{label}</span>
      <strong>{words}</strong>
      <div
        role="meter"
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={1}
        aria-valuenow={share}
        aria-valuetext={words}
      >
        <div style={{ width: `${share * 100}%` }} />
      </div>
    </div>
  );
}

export const Badge = ({ children }: { children: ReactNode }) => <span className="badge">{children}</span>;
