"""Digests and encodings of bytes, which Prolog gives and takes as lists of integers."""

import base64
import hashlib
import hmac
import uuid

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Value

_ALGORITHMS = ("md5", "sha1", "sha224", "sha256", "sha384", "sha512")


def _bytes(term: Value) -> bytes:
    try:
        return checks.text(term).encode("latin-1")
    except UnicodeEncodeError:
        raise errors.representation_error("encoding") from None


@builtin("$digest", 3)
def _digest(engine: Context, algorithm: Value, data: Value, digest: Value) -> Answer:
    name = checks.one_of(algorithm, "algorithm", *_ALGORITHMS)
    return None, None, list(hashlib.new(name, _bytes(data), usedforsecurity=False).digest())


@builtin("$keyed_digest", 4)
def _keyed_digest(engine: Context, algorithm: Value, key: Value, data: Value, _: Value) -> Answer:
    name = checks.one_of(algorithm, "algorithm", *_ALGORITHMS)
    return None, None, None, list(hmac.new(_bytes(key), _bytes(data), name).digest())


@builtin("$to_base64", 3)
def _to_base64(engine: Context, data: Value, last_digits: Value, text: Value) -> Answer:
    return None, None, list(base64.b64encode(_bytes(data), _bytes(last_digits)).rstrip(b"="))


@builtin("$from_base64", 3)
def _from_base64(engine: Context, text: Value, last_digits: Value, data: Value) -> Answer:
    digits = _bytes(text).rstrip(b"=")
    try:
        padded = digits + b"=" * (-len(digits) % 4)
        return None, None, list(base64.b64decode(padded, _bytes(last_digits), validate=True))
    except ValueError:
        raise errors.syntax_error("base64_char") from None


@builtin("$uuid", 1)
def _uuid(engine: Context, text: Value) -> Answer:
    return (str(uuid.uuid4()),)
