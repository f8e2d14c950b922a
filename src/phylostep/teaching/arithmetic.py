"""Reading a typed answer as arithmetic. It is parsed, and never run."""

import ast
import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from phylostep.calculation.expression import ARITHMETIC
from phylostep.calculation.tiny import RAISED
from phylostep.data.exact import Number

LONGEST_ANSWER = 200
HOW_TO_WRITE = "Type a number such as 9.5 or −17, a fraction such as 4/3, or a sum such as (4+5)/2."
TOO_LONG = f"That is too long to read. {HOW_TO_WRITE}"
BY_ZERO = "That divides by zero, so it has no value. Check the sum."
NOT_LN = "Write ln(…) for the natural logarithm."
NOT_ARITHMETIC = f"I could not read that. {HOW_TO_WRITE}"
NUMBER = re.compile(r"(?:\d+[.,]?\d*|[.,]\d+)(?:e-[012]?\d{1,2}\b)?")
POWER_OF_TEN = r"10 *(?:\^|\*\*) *(?:(-\d+)|\((-\d+)\))"
SIGNS = str.maketrans("−–—×x·÷:\N{FRACTION SLASH}[]{}~\N{TILDE OPERATOR}", "---***///()()≈≈")
OPERATORS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "/"}


class Unreadable(Exception):
    """An answer that is not so much wrong as not understood. Its message says how to write one."""


class Typed(NamedTuple):
    value: Number
    places: int | None
    """The most decimal places in any number of it; None if it is exact as written."""
    is_one_number: bool


def _tidied(text: str) -> str:
    # Set apart, so that 1½ becomes "1 1/2" and not "11/2".
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = re.sub(f"[{RAISED}]+", r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(SIGNS)
    text = re.split("[=≈]", text.rstrip(" =≈."))[-1].strip()
    text = re.sub(rf"(?<=\d) *\* *{POWER_OF_TEN}", r"e\1\2", text)
    text = re.sub(rf"(?<![\d.,]){POWER_OF_TEN}", r"1e\1\2", text)
    # By now the x of exp has been taken for a times sign.
    text = re.sub(r"e(\*p|\^) *\(", "exp(", text)
    text = re.sub(r"(?<![\d.,/])(\d+) +(\d+/\d+)(?![\d.,])", r"(\1+\2)", text)
    text = re.sub(r"([\d)]) *(\(|ln|exp)", r"\1*\2", text)
    return text.replace("%", "/100")


def read_arithmetic(text: str) -> Typed:
    """
    >>> read_arithmetic("(4+5+10)/2").value, read_arithmetic("−1,5").value
    (Fraction(19, 2), Fraction(-3, 2))
    """
    if len(text) > LONGEST_ANSWER:
        raise Unreadable(TOO_LONG)
    if "log" in text.lower():
        raise Unreadable(NOT_LN)
    numbers: dict[str, str] = {}

    def set_aside(match: re.Match[str]) -> str:
        name = f"N{len(numbers)}"
        numbers[name] = match[0].replace(",", ".")
        return f" {name} "

    source = NUMBER.sub(set_aside, _tidied(text))
    try:
        if not re.fullmatch(r"(?: N\d+ |ln|exp|[-+*/() ])+", source):
            raise SyntaxError
        value = _value(ast.parse(source.strip(), mode="eval").body, numbers)
        if not math.isfinite(value):
            raise OverflowError
    except ZeroDivisionError:
        raise Unreadable(BY_ZERO) from None
    except (SyntaxError, ValueError, OverflowError):
        raise Unreadable(NOT_ARITHMETIC) from None
    places = max(len(written.partition(".")[2].partition("e")[0]) for written in numbers.values())
    return Typed(value, places if places or isinstance(value, float) else None, len(numbers) == 1)


def _value(node: ast.expr, numbers: dict[str, str]) -> Number:
    match node:
        case ast.Name(id=name) if name in numbers:
            return Fraction(numbers[name])
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return _value(operand, numbers) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in OPERATORS:
            apply = ARITHMETIC[OPERATORS[type(sign)]]
            result: Number = apply(_value(left, numbers), _value(right, numbers))
            return result
        case ast.Call(func=ast.Name(id="ln"), args=[argument], keywords=[]):
            return math.log(_value(argument, numbers))
        case ast.Call(func=ast.Name(id="exp"), args=[argument], keywords=[]):
            return math.exp(_value(argument, numbers))
    raise SyntaxError
