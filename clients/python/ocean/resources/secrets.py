"""Your secrets and registry logins. They go in, and no call gives one back."""

from collections.abc import Iterator

from ocean import lookup
from ocean.models import RegistryLogin, Secret
from ocean.resources import Resource
from ocean.transport import segment
from ocean_shared.contracts.secrets import registry_of


class Secrets(Resource):
    def set(self, name: str, value: str) -> Secret:
        """Your workloads get it as a variable from their next start on. One of the same name is replaced."""
        return self._http.post(Secret, "/me/secrets", {"name": name, "value": value})

    def list(self) -> Iterator[Secret]:
        return self._http.pages(Secret, "/me/secrets")

    def find(self, name_or_id: str) -> Secret:
        return lookup.among(name_or_id, "secret", self.list())

    def delete(self, id: str) -> None:
        self._http.act("DELETE", f"/me/secrets/{segment(id)}")


class RegistryLogins(Resource):
    def set(self, registry: str, username: str, password: str) -> RegistryLogin:
        """For pulling your private images. A login for the same registry is replaced."""
        body = {"registry": registry, "username": username, "password": password}
        return self._http.post(RegistryLogin, "/me/registry-logins", body)

    def list(self) -> Iterator[RegistryLogin]:
        return self._http.pages(RegistryLogin, "/me/registry-logins")

    def find(self, registry_or_id: str) -> RegistryLogin:
        host = registry_or_id.lower().rpartition("://")[2].partition("/")[0]
        try:
            host = registry_of(f"{host}/") if "." in host else host
        except ValueError:
            host = ""
        for login in self.list():
            if login.id == registry_or_id or login.registry == host:
                return login
        raise lookup.missing("registry login", registry_or_id)

    def delete(self, id: str) -> None:
        self._http.act("DELETE", f"/me/registry-logins/{segment(id)}")
