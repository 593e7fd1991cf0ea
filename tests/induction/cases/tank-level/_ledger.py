from dataclasses import dataclass
from enum import Enum
from typing import Annotated

from extract import Between


class Kind(Enum):
    IN = 1
    OUT = 2


@dataclass(frozen=True)
class Entry:
    kind: Kind
    amount: Annotated[int, Between(0, 50)]
