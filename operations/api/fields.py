"""What the schemas of all subjects share. Every schema is public: add to it, and change nothing."""

from types import SimpleNamespace
from typing import Annotated, Any, Literal, Self

from ninja import Field, Schema
from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict

from operations.models.orders import MAX_NOTE
from tribes.names import local

Count = Annotated[int, Field(ge=0, le=2**31 - 1)]
Name = Annotated[str, Field(max_length=100)]
Note = Annotated[str, Field(max_length=MAX_NOTE, pattern=r"^[^\x00]*$")]
Room = Literal["all", "players", "gm"]
# In an answer, a default name is translated, and cells are named by the `names` that `Shown.of` was given.
Local = Annotated[str, BeforeValidator(local)]
CellNames = Annotated[list[str], BeforeValidator(lambda keys, info: map(info.context["names"].cell, keys))]


def examples(*bodies: dict[str, Any]) -> ConfigDict:
    """Without examples, the docs page makes up a body with every field filled, which no call accepts."""
    return ConfigDict(json_schema_extra={"examples": list(bodies)})


class Sent(Schema):
    """A misspelt field is refused, since ignoring it could change what the call does."""

    model_config = ConfigDict(extra="forbid")


class Shown(BaseModel):
    """An answer reads each field from the attribute of the same name, or else from the field's `source`."""

    model_config = ConfigDict(from_attributes=True)

    @classmethod
    def of(cls, **parts: object) -> Self:
        """The parts are fields of the answer, and the read models at which its paths begin."""
        return cls.model_validate(SimpleNamespace(**parts), context=parts)


def source(path: str, **options: Any) -> Any:
    return Field(validation_alias=AliasPath(*path.split(".")), **options)
