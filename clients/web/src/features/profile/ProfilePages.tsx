// The profile's tabs, and what a user is told about their approval.
import { lazy, Suspense, useState } from "react";
import { Link, Redirect, Route, Switch } from "wouter";

import { NoSuchPage } from "../../app/failures";
import { useMe } from "../../app/me";
import { useLanguage } from "../../language/language";
import { Loading } from "../../ui/states";
import { Banner, Page, Tabs } from "../../ui/surfaces";
import { Account } from "./Account";
import styles from "./profile.module.css";
import { SshKeys } from "./SshKeys";
import { useText } from "./text";
import { Tokens } from "./Tokens";

const QuotaPage = lazy(() => import("./quota/QuotaPage"));
const SecretsPage = lazy(() => import("../secrets/SecretsPage"));

export function ProfilePages() {
  const text = useText();
  const approved = useMe().status === "active";
  const tabs = [
    { href: "/profile", label: text.account },
    { href: "/profile/keys", label: text.keys },
    { href: "/profile/tokens", label: approved ? text.tokens : text.signIns },
    ...(approved
      ? [
          { href: "/profile/secrets", label: text.secrets },
          { href: "/profile/quota", label: text.quota, nested: true },
        ]
      : []),
  ];
  return (
    <div className={styles.profile}>
      <Page title={text.profile}>
        <Approval />
        <Tabs label={text.profile} tabs={tabs} />
        <Switch>
          <Route path="/profile" component={Account} />
          <Route path="/profile/keys" component={SshKeys} />
          <Route path="/profile/tokens" component={Tokens} />
          {approved && (
            <Route path="/profile/secrets">
              <Suspense fallback={<Loading />}>
                <SecretsPage />
              </Suspense>
            </Route>
          )}
          {approved && (
            <Route path={/^\/profile\/quota(\/new)?\/?$/}>
              <Suspense fallback={<Loading />}>
                <QuotaPage />
              </Suspense>
            </Route>
          )}
          {approved ? <Route component={NoSuchPage} /> : <Redirect to="/profile" replace />}
        </Switch>
      </Page>
    </div>
  );
}

function Approval() {
  const text = useText();
  const { say } = useLanguage();
  const { status, notice } = useMe();
  const [waited] = useState(status !== "active");
  if (status !== "active") return notice && <Banner tone="warning">{say(notice)}</Banner>;
  return (
    waited && (
      <Banner tone="good">
        {text.welcome} <Link href="/">{text.goHome}</Link>
      </Banner>
    )
  );
}
