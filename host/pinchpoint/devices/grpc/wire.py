"""Turns plain data into the Protobuf messages of `proto/` and back, with no generated code."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from google.protobuf import descriptor_pb2, descriptor_pool, message, message_factory
from google.protobuf.descriptor import MethodDescriptor

from pinchpoint.devices.grpc.messages import ORDERED_OPTIONS, Order
from pinchpoint.toolchain.built import built

T = TypeVar("T")

LEASE_KEY = "pinchpoint-lease"
PROBES_KEY = "pinchpoint-probes"

CHUNK_BYTES = 1 << 20
MAX_UPLOAD_BYTES = 2 << 30
UPLOAD_DEADLINE_S = 1800
MAX_REQUEST_BYTES = 4 << 20
MAX_RESPONSE_BYTES = 32 << 20
# An empty message takes two bytes on the wire and hundreds in memory.
_MAX_LIST_ITEMS = 200_000
_MAX_STRUCTURED_BYTES = 12 << 20

POOL = descriptor_pool.DescriptorPool()
for _file in descriptor_pb2.FileDescriptorSet.FromString(built("proto.pb").read_bytes()).file:
    POOL.Add(_file)

DEVICE = POOL.FindServiceByName("pinchpoint.v1.Device")
LENDER = POOL.FindServiceByName("pinchpoint.v1.Lender")
_ORDER = POOL.FindMessageTypeByName("pinchpoint.v1.Order")
RPCS: dict[str, MethodDescriptor] = {rpc.name: rpc for rpc in (*DEVICE.methods, *LENDER.methods)}


class WireError(ValueError):
    """A message is malformed, or data does not fit its message."""


def encode(data: object, descriptor: Any) -> bytes:
    """`data` is a struct or a dict with the message's field names."""
    fields = msgspec.to_builtins(data, builtin_types=[bytes])
    if "order" in fields:
        fields["order"] = _spread(fields["order"])
    try:
        return message_factory.GetMessageClass(descriptor)(**fields).SerializeToString()
    except ValueError as error:
        raise WireError(str(error)) from error


def decode(raw: bytes, descriptor: Any, shape: type[T]) -> T:
    is_flat = not any(field.message_type for field in descriptor.fields)
    if len(raw) > _MAX_STRUCTURED_BYTES and not is_flat:
        raise WireError(f"it is over {_MAX_STRUCTURED_BYTES >> 20} MiB")
    try:
        parsed = message_factory.GetMessageClass(descriptor).FromString(raw)
        fields = _reader(descriptor)(parsed, _Allowance())
        if "order" in fields:
            fields["order"] = _gathered(fields["order"])
        return msgspec.convert(fields, shape)
    except (message.DecodeError, msgspec.DecodeError, RecursionError) as error:
        raise WireError(str(error)) from error


def more_options(options: dict[str, Any]) -> dict[str, str]:
    """Those that have no field in an order. A default is left out, for an older server's sake."""
    defaults = {key: each.default for key, each in ORDERED_OPTIONS.items()}
    return {
        key: msgspec.json.encode(value).decode()
        for key, value in options.items()
        if key not in _ORDER.fields_by_name and value != defaults.get(key)
    }


def _spread(order: dict[str, Any]) -> dict[str, Any]:
    options = order.pop("options", {})
    with_field = {key: value for key, value in options.items() if key in _ORDER.fields_by_name}
    return order | with_field | {"more_options": more_options(options)}


def _gathered(fields: dict[str, Any]) -> dict[str, Any]:
    order = {key: fields.pop(key) for key in Order.__struct_fields__ if key in fields}
    more = {key: msgspec.json.decode(text) for key, text in fields.pop("more_options", {}).items()}
    fields["hooks"] = fields["hooks"] or None
    return order | {"options": fields | more}


class _Allowance:
    def __init__(self) -> None:
        self._left = _MAX_LIST_ITEMS

    def spend(self, items: int) -> None:
        self._left -= items
        if self._left < 0:
            raise WireError(f"it lists more than {_MAX_LIST_ITEMS:,} items")


_Reader = Callable[[Any, _Allowance], Any]


@cache
def _reader(descriptor: Any) -> _Reader:
    """Reads a message into a dict, several times faster than `json_format` would."""
    plain = [field for field in descriptor.fields if not field.is_repeated]
    # A zero is not sent, and a struct's default need not be zero.
    zeros = {field.name: field.default_value for field in plain if not field.has_presence}
    zeros |= {field.name: () for field in descriptor.fields if _is_list(field)}
    readers = {field: (field.name, _field_reader(field)) for field in descriptor.fields}

    def read(parsed: message.Message, allowance: _Allowance) -> dict[str, Any]:
        fields = zeros.copy()
        for field, value in parsed.ListFields():
            name, convert = readers[field]
            fields[name] = value if convert is None else convert(value, allowance)
        return fields

    return read


def _field_reader(field: Any) -> _Reader | None:
    if not field.is_repeated:
        return _reader(field.message_type) if field.message_type else None
    collect = list if _is_list(field) else dict
    read_item = _reader(field.message_type) if field.message_type and _is_list(field) else None

    def read(items: Any, allowance: _Allowance) -> object:
        allowance.spend(len(items))
        return [read_item(item, allowance) for item in items] if read_item else collect(items)

    return read


def _is_list(field: Any) -> bool:
    is_map = field.message_type and field.message_type.GetOptions().map_entry
    return bool(field.is_repeated and not is_map)
