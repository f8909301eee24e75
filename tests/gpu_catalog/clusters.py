"""The gpu-catalog service on its real database, with a cluster "cedar" and makers of its files."""

from datetime import UTC, datetime

from ocean_gpu_catalog import app, clusters, days
from ocean_gpu_catalog.audit import conflicts, unknown
from ocean_gpu_catalog.imports import importer, receiving, records
from ocean_gpu_catalog.report import imported, sums
from ocean_gpu_catalog.rules import handlers, naming
from ocean_gpu_catalog.settings import Settings
from ocean_shared.contracts.gpu_imports import NewImport, Piece
from ocean_shared.contracts.gpu_names import Names
from ocean_shared.contracts.gpu_sites import ConflictFilter, NewSiteRule, ReportQuery, RuleFilter
from ocean_shared.contracts.messages import Caller, Paging, Ref
from tests.lab.stores import open_migrated

ADMIN = Caller(id="usr-0", name="Admin", approved=True, admin=True)


def job(id, start, hours=1, nodes="n1", gpus="v100=1", user="ada", running=False):
    """A row of sacct. `gpus` is like `v100=2,t4=1`, or a bare number for untyped ones."""
    began = datetime.fromisoformat(start).replace(tzinfo=UTC).timestamp()
    first, last = (f"{datetime.fromtimestamp(each, UTC):%Y-%m-%dT%H:%M:%S}" for each in (began, began + hours * 3600))
    tres = ",".join(f"gres/gpu:{each}" if "=" in each else f"gres/gpu={each}" for each in gpus.split(","))
    return f"{id}|{user}|{first}|{'Unknown' if running else last}|{round(hours * 3600)}|{nodes}|{tres}\n"


def sacct(*jobs):
    return "JobID|User|Start|End|ElapsedRaw|NodeList|AllocTRES\n" + "".join(jobs)


class Clusters:
    def __init__(self, folder):
        self.settings = Settings(data=folder, nats_url="nats://unused", nats_password="", timezone="UTC")
        self.spool = folder / "gpu-catalog/imports"
        self.start()

    def start(self):
        self.db = app.build(self.settings).db
        self.db.listeners.clear()  # the tests do its background work themselves
        open_migrated(self.db)

    async def begin(self, size, cluster="cedar", **fields):
        new = NewImport(cluster=cluster, file_name="saved", size=size, **fields)
        return await self.db.write(lambda tx: receiving.begin(self.spool, self.settings.timezone, tx, ADMIN, new))

    async def sends(self, text, **fields):
        begun = await self.begin(len(text.encode()), **fields)
        piece = Piece(id=begun.id, offset=0, data=text.encode())
        return await self.db.write(lambda tx: receiving.take(self.spool, tx, ADMIN, piece))

    async def look(self, begun):
        return await self.db.read(records.get, ADMIN, Ref(id=begun.id))

    async def cancel(self, begun):
        return await self.db.write(receiving.cancel, ADMIN, Ref(id=begun.id))

    async def names(self):
        return await self.db.read(clusters.names)

    async def imports(self, text, **fields):
        begun = await self.sends(text, **fields)
        await importer.read_all(self.db, self.spool)
        return await self.look(begun)

    async def jobs(self, *jobs, **fields):
        done = await self.imports(sacct(*jobs), **fields)
        assert (done.status, done.first_bad_lines) == ("done", []), done.reason
        return done

    async def driver(self, day, *cards, node="n1"):
        lines = "".join(f"{index}, {card}\n" for index, card in enumerate(cards))
        assert (await self.imports(f"index, name\n{lines}", node=node, saved_at=f"{day}T12:00Z")).status == "done"

    async def configured(self, day, gres, nodes="n1"):
        assert (await self.imports(f"NodeName={nodes} Gres={gres}\n", saved_at=f"{day}T12:00Z")).status == "done"

    async def rule(self, card, cluster="cedar", **fields):
        new = NewSiteRule(cluster=cluster, card=card, **fields)
        return await self.db.write(lambda tx: handlers.add(self.settings.timezone, tx, ADMIN, new))

    async def proposed(self):
        return (await self.db.read(handlers.list_all, ADMIN, RuleFilter(status="proposed"))).items

    async def resolve(self, name, node=None, day=None):
        asked = Names(names=[name], cluster="cedar", node=node, day=day)
        return (await self.db.read(naming.resolve_all, ADMIN, asked)).items[0]

    async def report(self, **fields):
        query = ReportQuery(**fields)
        return sums.table(await self.db.read(imported.uses, query, *days.bounds(query.start, query.end, UTC)), query.by)

    async def hours(self, **fields):
        return {line.model: round(line.gpu_hours, 6) for line in (await self.report(**fields)).items}

    async def audit(self, reports=(), **fields):
        return await self.db.read(conflicts.list_all, ConflictFilter(**fields), reports)

    async def unknown(self):
        return (await self.db.read(unknown.list_all, Paging())).items
