"""`ocean admin`."""

from ocean.cli.admin import bus, lab, offer, requests, users
from ocean.cli.options import group

app = group("Users, quota requests, what the lab offers, and the audit log.")
app.add_typer(users.app, name="user")
app.add_typer(requests.app, name="request")
app.add_typer(offer.types, name="type")
app.add_typer(offer.images, name="image")
app.add_typer(bus.parked, name="parked")
app.command()(offer.limits)
app.command()(lab.notice)
app.command()(lab.names)
app.command()(lab.audit)
app.command()(bus.bus_credentials)
