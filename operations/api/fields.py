"""What the schemas of all subjects share. Every schema is public: add to it, and change nothing."""

from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import ConfigDict

from operations.models.orders import MAX_NOTE

Count = Annotated[int, Field(ge=0, le=2**31 - 1)]
Name = Annotated[str, Field(max_length=100)]
Note = Annotated[str, Field(max_length=MAX_NOTE, pattern=r"^[^\x00]*$")]
Room = Literal["all", "players", "gm"]


def examples(*bodies: dict[str, Any]) -> ConfigDict:
    """Without examples, the docs page makes up a body with every field filled, which no call accepts."""
    return ConfigDict(json_schema_extra={"examples": list(bodies)})


class Sent(Schema):
    """A misspelt field is refused, since ignoring it could change what the call does."""

    model_config = ConfigDict(extra="forbid")
