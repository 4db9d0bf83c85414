"""Two checks that mypy lacks: the keywords of msgspec's `replace`, and multiplying by a truth value."""

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, ARG_POS
from mypy.plugin import FunctionSigContext, MethodContext, Plugin
from mypy.types import CallableType, FunctionLike, Instance, LiteralType, Type, get_proper_type

MULTIPLICATIONS = {
    f"builtins.{kind}.{method}"
    for kind in ("bool", "int", "float", "str", "list", "tuple")
    for method in ("__mul__", "__rmul__", "__imul__")
}


def _fields_as_keywords(context: FunctionSigContext) -> FunctionLike:
    """`replace(struct, ...)` takes what the struct's constructor takes, each as an optional keyword."""
    struct = get_proper_type(context.api.get_expression_type(context.args[0][0]))
    constructor = struct.type.get_method("__init__") if isinstance(struct, Instance) else None
    signature = get_proper_type(constructor.type) if constructor else None
    if not isinstance(signature, CallableType):
        return context.default_signature
    names, types = signature.arg_names[1:], signature.arg_types[1:]  # Without `self`.
    if not names or None in names or signature.is_kw_arg:
        return context.default_signature  # It is some struct or other, whose fields are not known.
    return context.default_signature.copy_modified(
        arg_names=[None, *names],
        arg_kinds=[ARG_POS, *(ARG_NAMED_OPT for _ in names)],
        arg_types=[struct, *types],
        ret_type=struct,
        variables=[],
    )


def _is_bool(operand: Type) -> bool:
    proper = get_proper_type(operand)
    instance = proper.fallback if isinstance(proper, LiteralType) else proper
    return isinstance(instance, Instance) and instance.type.fullname == "builtins.bool"


def _refuse_truth_values(context: MethodContext) -> Type:
    if any(map(_is_bool, (context.type, *context.arg_types[0]))):
        context.api.fail("Use an `if`, not multiplication by a truth value", context.context)
    return context.default_return_type


class ProjectPlugin(Plugin):
    def get_function_signature_hook(self, fullname: str) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return _fields_as_keywords if fullname == "msgspec.structs.replace" else None

    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        return _refuse_truth_values if fullname in MULTIPLICATIONS else None


def plugin(version: str) -> type[Plugin]:
    return ProjectPlugin
