"""The SDK's entry point."""

from typing import Self

from ocean import config
from ocean.errors import Unreachable
from ocean.models import Cluster, IssuedToken, Quota, Storage, User
from ocean.resources.accounts import SshKeys, Tokens, Users
from ocean.resources.bus import Bus
from ocean.resources.instances import Instances
from ocean.resources.jobs import Jobs, Sweeps
from ocean.resources.lab import Audit, LabNotice
from ocean.resources.offer import Images, InstanceTypes, LabLimits
from ocean.resources.quota import QuotaRequests
from ocean.resources.volumes import Volumes
from ocean.transport import Transport


class Ocean:
    """One user's connection to one Ocean.

    What is not given comes from OCEAN_URL and OCEAN_TOKEN, then from what `ocean login` saved.
    `patience` is how many seconds a call keeps trying while Ocean restarts.
    """

    def __init__(self, url: str | None = None, token: str | None = None, *, patience: float = 60) -> None:
        self.url = config.find_url(url)
        self._http = http = Transport(self.url, config.find_token(token, self.url), patience)
        self.volumes = Volumes(http)
        self.instances = Instances(http)
        self.jobs = Jobs(http)
        self.sweeps = Sweeps(http)
        self.quota_requests = QuotaRequests(http)
        self.instance_types = InstanceTypes(http)
        self.images = Images(http)
        self.limits = LabLimits(http)
        self.ssh_keys = SshKeys(http)
        self.tokens = Tokens(http)
        self.users = Users(http)
        self.notice = LabNotice(http)
        self.audit = Audit(http)
        self.bus = Bus(http)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def ready(self) -> bool:
        """Whether every service answers right now."""
        try:
            with self._http.open("GET", "/readyz"):
                return True
        except Unreachable:
            return False

    def sign_up(self, email: str, name: str, password: str) -> User:
        return self._http.post(User, "/users", {"email": email, "name": name, "password": password})

    def set_up(self, code: str, email: str, name: str, password: str) -> User:
        """Makes the first admin, with the code from the link that `ocean up` prints."""
        return self._http.post(User, "/setup", {"code": code, "email": email, "name": name, "password": password})

    def sign_in(self, email: str, password: str) -> IssuedToken:
        """This client uses the new session from here on. Nothing is saved."""
        session = self._http.post(IssuedToken, "/sessions", {"email": email, "password": password})
        self._http.token = session.token
        return session

    def sign_out(self) -> None:
        """Revokes the token in use."""
        self._http.act("DELETE", "/sessions/current")
        self._http.token = None

    def change_password(self, current: str, new: str) -> None:
        self._http.act("POST", "/me/password", {"current_password": current, "new_password": new})

    def reset_password(self, code: str, password: str) -> None:
        """With a code that an admin issued."""
        self._http.act("POST", "/password-resets", {"code": code, "password": password})

    def me(self) -> User:
        return self._http.get(User, "/me")

    def quota(self) -> Quota:
        return self._http.get(Quota, "/me/quota")

    def storage(self) -> Storage:
        return self._http.get(Storage, "/me/storage")

    def cluster(self) -> Cluster:
        return self._http.get(Cluster, "/cluster")

    def change_cluster(self, *, show_names: bool) -> Cluster:
        """For admins: whether researchers see who holds each GPU."""
        return self._http.write(Cluster, "PATCH", "/cluster", {"show_names": show_names})
