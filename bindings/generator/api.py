"""The C API as data. Clang reads the declarations, and a probe gives values and layouts."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CLANG = ["clang", "-std=c11", f"-I{ROOT / 'include'}"]
NOT_CONSTANTS = re.compile(r"ARNET_API|ARNET_\w+_H")

Node = dict[str, Any]


@dataclass(frozen=True)
class Type:
    """`base`, behind `pointers` stars, and `count` times if it is an array."""

    base: str  # "callback" for any pointer to a function
    pointers: int = 0
    count: int = 0
    const: bool = False
    spelling: str = field(default="", compare=False)  # in C, with a callback's whole signature

    @property
    def is_address(self) -> bool:
        return self.pointers > 0 or self.base == "callback"


@dataclass(frozen=True)
class Constant:
    name: str
    type: str  # int32_t, uint32_t, uint64_t or text
    value: int | str


@dataclass(frozen=True)
class Member:
    name: str
    type: Type
    offset: int
    size: int


@dataclass(frozen=True)
class Struct:
    """Laid out as on any 64-bit platform."""

    name: str
    size: int
    members: list[Member]


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: list[tuple[str, Type]]


@dataclass(frozen=True)
class Api:
    constants: list[Constant]
    structs: list[Struct]
    handles: list[str]  # the structs whose members are hidden
    functions: list[Function]


def read(header: str = "arnet/arnet.h") -> Api:
    tree = json.loads(_on_header(header, "-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]
    ours = [node for node in tree if node.get("name", "").startswith("arnet_")]
    records = [node for node in ours if node["kind"] == "RecordDecl"]
    members = {
        node["name"]: _children(node, "FieldDecl")
        for node in records
        if node.get("completeDefinition")
    }
    constants = _constant_names(header, tree)
    facts = _probe(header, constants, members)
    return Api(
        constants=[Constant(name, *facts[name]) for name in constants],
        structs=[_struct(name, fields, facts) for name, fields in members.items()],
        handles=sorted({node["name"] for node in records} - set(members)),
        functions=[_function(node) for node in ours if node["kind"] == "FunctionDecl"],
    )


def _output(*command: str, given: str = "") -> str:
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def _on_header(header: str, *flags: str) -> str:
    return _output(*CLANG, *flags, "-xc", "-", given=f"#include <{header}>")


def _children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def _constant_names(header: str, tree: list[Node]) -> list[str]:
    enums = [node for node in tree if node["kind"] == "EnumDecl"]
    enumerators = [each["name"] for enum in enums for each in _children(enum, "EnumConstantDecl")]
    macros = re.findall(r"^#define (ARNET_\w+)", _on_header(header, "-E", "-dD"), re.MULTILINE)
    return enumerators + [name for name in macros if not NOT_CONSTANTS.fullmatch(name)]


def _parse_type(spelling: str) -> Type:
    match = re.fullmatch(r"(const )?(\w+) ?(\**)(?:\[(\d+)\])?", spelling)
    if not match:
        raise ValueError(f"no binding can express the type {spelling}")
    const, base, stars, count = match.groups()
    return Type(base, len(stars), int(count or 0), bool(const), spelling)


def _type_of(node: Node) -> Type:
    spellings = node["type"]
    plain = spellings.get("desugaredQualType", spellings["qualType"])
    if "(*)" in plain:
        return Type("callback", spelling=plain)
    return _parse_type(spellings["qualType"])


def _function(node: Node) -> Function:
    result = _parse_type(node["type"]["qualType"].split("(")[0].strip())
    parameters = [(each["name"], _type_of(each)) for each in _children(node, "ParmVarDecl")]
    return Function(node["name"], result, parameters)


def _struct(name: str, fields: list[Node], facts: dict[str, Any]) -> Struct:
    members = [Member(f["name"], _type_of(f), *facts[f"{name}.{f['name']}"]) for f in fields]
    return Struct(name, facts[name], members)


PROBE = r"""
#include <%s>
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
_Static_assert(sizeof(void *) == 8, "the raw layers are generated on a 64-bit machine");
#define CONSTANT(c) printf(_Generic(c,                          \
    int32_t: "\"%%s\": [\"int32_t\", %%" PRId32 "],",           \
    uint32_t: "\"%%s\": [\"uint32_t\", %%" PRIu32 "],",         \
    uint64_t: "\"%%s\": [\"uint64_t\", %%" PRIu64 "],",         \
    char *: "\"%%s\": [\"text\", \"%%s\"],"), #c, c);
#define STRUCT(s) printf("\"%%s\": %%zu,", #s, sizeof(s));
#define MEMBER(s, m) printf("\"%%s.%%s\": [%%zu, %%zu],", #s, #m, offsetof(s, m), sizeof(s){0}.m);
int main(void) { puts("{"); %s puts("\"\": 0}"); }
"""


def _probe(header: str, constants: list[str], members: dict[str, list[Node]]) -> dict[str, Any]:
    questions = [f"CONSTANT({name})" for name in constants]
    for struct, fields in members.items():
        questions.append(f"STRUCT({struct})")
        questions += [f"MEMBER({struct}, {each['name']})" for each in fields]
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/probe"
        _output(
            *CLANG, "-w", "-xc", "-o", program, "-", given=PROBE % (header, "\n".join(questions))
        )
        facts: dict[str, Any] = json.loads(_output(program))
    return facts
