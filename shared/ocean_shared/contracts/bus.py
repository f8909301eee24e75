"""What an operator sees of the bus itself."""

from datetime import datetime

from pydantic import BaseModel


class Parked(BaseModel):
    """An event that a consumer kept failing on."""

    consumer: str
    subject: str
    error: str
    at: datetime
    event: str


class ParkedEvent(Parked):
    id: str


class BusCredentials(BaseModel):
    """May subscribe to events, and nothing else."""

    url: str
    user: str
    password: str
    subjects: str = "ocean.events.>"
