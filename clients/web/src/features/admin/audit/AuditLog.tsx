// Who did what and when.
import { ScrollText, X } from "lucide-react";
import { Link } from "wouter";

import { api, call } from "../../../api/client";
import { useList } from "../../../api/lists";
import type { AuditEntry } from "../../../api/schema";
import { moment } from "../../../language/formats";
import { useLanguage } from "../../../language/language";
import { Button } from "../../../ui/buttons";
import { ListView } from "../../../ui/ListView";
import { Empty } from "../../../ui/states";
import { Page } from "../../../ui/surfaces";
import type { Column } from "../../../ui/Table";
import styles from "../admin.module.css";
import { Prose } from "../Prose";
import { useAdminText } from "../text";
import { useActionWords } from "./actions";
import { useDetail } from "./detail";
import { useText } from "./text";

export function AuditLog() {
  const text = useText();
  const admin = useAdminText();
  const actions = useActionWords();
  const detail = useDetail();
  const { language } = useLanguage();
  const list = useList(["audit"], "audit", (page, filter) =>
    call(api.GET("/api/v1/audit", { params: { query: { ...page, actor: filter("actor") } } })),
  );
  const columns: Column<AuditEntry>[] = [
    {
      title: text.who,
      cell: ({ actor: { id, name } }) => (
        <Link href={`/admin/audit?actor=${encodeURIComponent(id)}`} title={text.onlyBy(name)}>
          {name}
        </Link>
      ),
    },
    { title: text.what, cell: ({ action }) => actions[action] },
    { title: text.object, cell: subject },
    { title: text.detail, cell: (entry) => entry.detail && <Prose>{detail(entry)}</Prose> },
    {
      title: text.when,
      cell: ({ at }) => (
        <time className="nowrap muted" dateTime={at}>
          {moment(at, language)}
        </time>
      ),
    },
  ];
  const everyone = list.filter("actor") && (
    <Button icon={X} onClick={() => list.setFilter("actor", "")}>
      {text.everyone}
    </Button>
  );
  return (
    <Page title={admin.audit} description={text.lead} actions={everyone}>
      <ListView
        list={list}
        label={admin.audit}
        // The server searches an action by its code, which the choice fills in.
        filters={[{ name: "q", label: text.what, choices: { "": text.anyAction, ...actions } }]}
        columns={columns}
        empty={
          <Empty icon={ScrollText} title={text.empty}>
            {text.emptyHint}
          </Empty>
        }
      />
    </Page>
  );
}

/** The object and its owner, leaving out whichever only repeats who did it. */
function subject({ actor, object_id, object_name, owner }: AuditEntry) {
  const object = object_id === actor.id ? "" : object_name;
  const other = owner && owner.id !== actor.id && owner.id !== object_id ? owner.name : "";
  return (
    (object || other) && (
      <div className={styles.loose}>
        {object || other}
        {object && other && <div className="small muted">{other}</div>}
      </div>
    )
  );
}
