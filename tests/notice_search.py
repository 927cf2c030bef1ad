"""Find the notice codes that some Python source can give, without running it."""

import ast
import re

# Where a code enters: the class, and the position of `code` among its arguments. A reader's
# `Remark` becomes a notice later.
_CLASSES = {("Notice", 0), ("Remark", 4)}
# Codes that are put together from a word, by their fixed part. A new one must be listed here.
_BUILT = {
    "needs_": ["needs_prizes", "needs_field"],
    "_assumed": ["prizes_assumed", "field_assumed", "bounties_assumed"],
}


def codes_given(sources):
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    # A function that passes its `code` on to a notice takes codes too, and so do its callers.
    helpers = [
        (node.name, _parameters(node).index("code"), list(ast.walk(node)))
        for node in nodes
        if isinstance(node, ast.FunctionDef) and "code" in _parameters(node)
    ]
    takers, found = set(), _CLASSES
    while found != takers:
        takers = found
        found = takers | {
            (name, position)
            for name, position, body in helpers
            if any(ast.unparse(argument) == "code" for argument in _code_arguments(body, takers))
        }

    codes, names = set(), set()
    for argument in _code_arguments(nodes, takers):
        match argument:
            case ast.Constant(value=str(code)):
                codes.add(code)
            case ast.Name(id=name) if name.isupper():
                names.add(name)
            case ast.JoinedStr(values=parts):
                fixed = "".join(part.value for part in parts if isinstance(part, ast.Constant))
                # A sentence is the argument of another method that has the same name.
                if " " not in fixed:
                    codes.update(_BUILT[fixed])
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant()) if name in names:
                codes.add(node.value.value)
            case ast.For(target=ast.Tuple(elts=[ast.Name(id="code"), *_]), iter=ast.Tuple()):
                codes.update(row.elts[0].value for row in node.iter.elts)
    return {code for code in codes if re.fullmatch(r"\w+", code)}


def _parameters(function):
    return [argument.arg for argument in function.args.args if argument.arg != "self"]


def _code_arguments(nodes, takers):
    for call in nodes:
        if isinstance(call, ast.Call):
            called = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            for name, position in takers:
                if name == called:
                    yield from call.args[position : position + 1]
                    yield from (keyword.value for keyword in call.keywords if keyword.arg == "code")
