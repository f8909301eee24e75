// What surrounds every page of a signed-in user.
import { LogOut, UserRound } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Link, useLocation } from "wouter";

import { useAction } from "../api/actions";
import { useChanges } from "../api/changes";
import { api, call } from "../api/client";
import { useInbox, useNotice } from "../api/lab";
import { keepPageKey } from "../api/pageKey";
import { useSetAside } from "../features/admin/nodes/Troubles";
import { useTroubledGpus } from "../features/monitor/queries";
import { Bell } from "../features/notifications/Bell";
import { initials } from "../language/formats";
import { Menu, MenuItem, MenuLine } from "../ui/menus";
import { Banner, type Tab, Tabs } from "../ui/surfaces";
import { DisplayMenu } from "./DisplayMenu";
import { Failsafe } from "./failures";
import styles from "./frame.module.css";
import { useMe } from "./me";
import { useText } from "./text";

export function Frame({ children }: { children: ReactNode }) {
  const text = useText();
  const me = useMe();
  const connected = useChanges();
  const notice = useNotice().data?.text;
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  useEffect(() => {
    // As after a real page load: at the top, and with the keyboard's place not lost with the link that was followed.
    if (document.activeElement === document.body && path !== shown.current) main.current?.focus();
    shown.current = path;
    scrollTo(0, 0);
  }, [path]);
  const tabs = [
    { href: "/", label: text.home },
    { href: "/volumes", label: text.volumes, nested: true },
    { href: "/instances", label: text.instances, nested: true },
    { href: "/jobs", label: text.jobs, nested: true },
    { href: "/queue", label: text.queue },
    { href: "/usage", label: text.usage },
  ];
  return (
    <>
      <header className={styles.header}>
        <a href="#main" className={`button ${styles.skip}`}>
          {text.skip}
        </a>
        <div className={styles.bar}>
          <Link href="/" className={styles.brand}>
            <img src="/ocean.svg" alt="" width={24} height={24} />
            Ocean
          </Link>
          {me.status === "active" &&
            (me.role === "admin" ? <AdminTabs tabs={tabs} /> : <Tabs label={text.main} tabs={tabs} />)}
          <div className={styles.menus}>
            {me.status === "active" && <Bell />}
            <DisplayMenu />
            <AccountMenu />
          </div>
        </div>
      </header>
      <main id="main" ref={main} tabIndex={-1} className={`stack ${styles.main}`}>
        {!connected && <Banner tone="warning">{text.offline}</Banner>}
        {notice && <Banner tone="info">{notice}</Banner>}
        <Failsafe place={path}>{children}</Failsafe>
      </main>
    </>
  );
}

function AdminTabs({ tabs }: { tabs: Tab[] }) {
  const text = useText();
  const inbox = useInbox().data;
  const setAside = useSetAside();
  const troubled = useTroubledGpus();
  const count = inbox && inbox.users.length + inbox.requests.length + setAside.length + troubled.length;
  return <Tabs label={text.main} tabs={[...tabs, { href: "/admin", label: text.admin, nested: true, count }]} />;
}

function AccountMenu() {
  const text = useText();
  const me = useMe();
  const [, navigate] = useLocation();
  // A real page load, so that nothing of this user stays in memory.
  const signOut = useAction(
    () => call(api.DELETE("/api/v1/browser-sessions/current")),
    () => {
      keepPageKey(null);
      location.assign("/sign-in");
    },
  );
  const avatar = (
    <button type="button" className={styles.avatar} aria-label={`${text.account}: ${initials(me.name)}`}>
      {initials(me.name)}
    </button>
  );
  return (
    <Menu trigger={avatar}>
      <div className="menu-label">{me.email}</div>
      <MenuItem icon={UserRound} onSelect={() => navigate("/profile")}>
        {text.profile}
      </MenuItem>
      <MenuLine />
      <MenuItem icon={LogOut} onSelect={() => signOut.mutate()}>
        {text.signOut}
      </MenuItem>
    </Menu>
  );
}
