"""The mail server's password and the webhook's URL, which are stored sealed."""

import json
from urllib.parse import urlsplit

from ocean_notifications.tables import LabRow
from ocean_shared.contracts.notifications import NewSmtp
from ocean_shared.sealing import WrongKey
from ocean_shared.store.transaction import Transaction

_PURPOSE = "channels"


def keep(tx: Transaction, lab: LabRow, smtp: NewSmtp | None, url: str | None) -> None:
    lab.sealed = tx.sealer.seal(json.dumps([smtp and smtp.password, url]), _PURPOSE)
    lab.smtp = smtp and smtp.model_copy(update={"password": None})
    lab.webhook_url = url and f"//{urlsplit(url).netloc.rpartition('@')[2]}"


def opened(tx: Transaction, lab: LabRow) -> tuple[NewSmtp | None, str | None]:
    """What another key sealed counts as not set, so the admins see that channel fail and enter it again."""
    try:
        password, url = json.loads(tx.sealer.open(lab.sealed, _PURPOSE)) if lab.sealed else (None, None)
    except WrongKey:
        password = url = None
    return lab.smtp and lab.smtp.model_copy(update={"password": password}), url
