"""`ocean admin`."""

from ocean.cli.admin import bus, offer, requests, users
from ocean.cli.options import group

app = group("Users, quota requests, and what the lab offers.")
app.add_typer(users.app, name="user")
app.add_typer(requests.app, name="request")
app.add_typer(offer.types, name="type")
app.add_typer(offer.images, name="image")
app.add_typer(bus.parked, name="parked")
app.command()(offer.limits)
app.command()(bus.bus_credentials)
