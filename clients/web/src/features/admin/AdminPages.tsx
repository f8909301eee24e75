// The admin's pages and the tabs between them.
import { Route, Switch, useLocation } from "wouter";

import { useInbox } from "../../api/lab";
import { NoSuchPage } from "../../app/failures";
import { Tabs } from "../../ui/surfaces";
import styles from "./admin.module.css";
import { AuditLog } from "./audit/AuditLog";
import { Decided } from "./inbox/Decided";
import { Inbox } from "./inbox/Inbox";
import { Images } from "./offer/Images";
import { InstanceTypes } from "./offer/InstanceTypes";
import { Settings } from "./settings/Settings";
import { useAdminText } from "./text";
import { Users } from "./users/Users";
import { AllVolumes, AllWorkloads } from "./workloads/Workloads";

export function AdminPages() {
  const text = useAdminText();
  const inbox = useInbox().data;
  const [path] = useLocation();
  const count = inbox && inbox.users.length + inbox.requests.length;
  const tabs = [
    { href: path === "/admin/decided" ? path : "/admin", label: text.inbox, count },
    { href: "/admin/users", label: text.users },
    { href: "/admin/workloads", label: text.workloads, nested: true },
    { href: "/admin/instance-types", label: text.types },
    { href: "/admin/images", label: text.images },
    { href: "/admin/settings", label: text.settings },
    { href: "/admin/audit", label: text.audit },
  ];
  return (
    <div className="stack">
      <div className={styles.sections}>
        <Tabs label={text.sections} tabs={tabs} />
      </div>
      <Switch>
        <Route path="/admin" component={Inbox} />
        <Route path="/admin/decided" component={Decided} />
        <Route path="/admin/users" component={Users} />
        <Route path="/admin/workloads">
          <AllWorkloads key="instances" kind="instances" />
        </Route>
        <Route path="/admin/workloads/jobs">
          <AllWorkloads key="jobs" kind="jobs" />
        </Route>
        <Route path="/admin/workloads/volumes" component={AllVolumes} />
        <Route path="/admin/instance-types" component={InstanceTypes} />
        <Route path="/admin/images" component={Images} />
        <Route path="/admin/settings" component={Settings} />
        <Route path="/admin/audit" component={AuditLog} />
        <Route component={NoSuchPage} />
      </Switch>
    </div>
  );
}
