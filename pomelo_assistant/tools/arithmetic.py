"""Arithmetic on fractions, so that 0.1 + 0.2 is 0.3. What can't be exact is marked with ≈."""

import ast
import decimal
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.tools.wording import one_line

LONGEST = 500  # characters
MOST_DIGITS = 1000  # before the point, or zeros after it
MOST_BITS = 20_000  # a fraction with longer terms is rounded
WORKING_DIGITS = 60

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?"
SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**"})
OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def worked_out(expression: str) -> str:
    """The sum and its answer, as in "12 × 34 = 408"."""
    if len(expression) > LONGEST:
        raise Failure(_("A sum can have {count} characters at most.").format(count=LONGEST))
    # Not NFKC as a whole, which would turn 2² into 22.
    text = re.sub("[！-～]", lambda wide: unicodedata.normalize("NFKC", wide[0]), expression)
    text = " ".join(text.translate(SIGNS).split())
    calculation = _Calculation()
    try:
        value = calculation.of_text(text)
    except ZeroDivisionError:
        raise Failure(_("Nothing can be divided by zero.")) from None
    except (SyntaxError, RecursionError, MemoryError):
        message = _("I can't read “{text}” as a sum. Use numbers, + - * / % ** and brackets.")
        raise Failure(message.format(text=one_line(expression))) from None
    shown = text.replace("**", "^").replace("*", "×").replace("/", "÷")
    return f"{shown} {_answer(value, calculation.exact)}"


class _Calculation:
    def __init__(self) -> None:
        self.exact = True
        self._numbers: list[str] = []

    def of_text(self, text: str) -> Fraction:
        if not re.fullmatch(r"[-+*/%() ]*", re.sub(NUMBER, "", text)):
            raise SyntaxError(text)
        # Python parses the shape only: it would read 0.1 as a float, and refuse 007.
        self._numbers = re.findall(NUMBER, text)
        places = iter(range(len(self._numbers)))
        shape = re.sub(NUMBER, lambda _number: f" {next(places)} ", text)
        return self._of(ast.parse(shape.strip(), mode="eval").body)

    def _of(self, node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(int(place)):
                value = Fraction(self._numbers[place])
            case ast.UnaryOp(sign, operand):
                value = self._of(operand) * (-1 if isinstance(sign, ast.USub) else 1)
            case ast.BinOp(left, ast.Pow(), right):
                value = self._power(self._of(left), self._of(right))
            case ast.BinOp(left, ast.Mod(), right):
                value = self._of(left) % self._of(right)
                if not self.exact:  # the digits that were rounded away may be all that is left
                    raise Failure(_("I can only take a remainder of exact numbers."))
            case ast.BinOp(left, binary, right) if type(binary) in OPERATORS:
                value = OPERATORS[type(binary)](self._of(left), self._of(right))
            case _:
                raise SyntaxError(node)
        if abs(_magnitude(value)) > MOST_DIGITS:
            raise _too_big()
        if _bits(value) > MOST_BITS:
            self.exact = False
            return Fraction(_rounded(value, WORKING_DIGITS))
        return value

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        if base < 0:
            if exponent.denominator % 2 == 0:
                raise Failure(_("That has no answer among the real numbers."))
            return self._power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
        if base in (0, 1):
            return base ** ((exponent > 0) - (exponent < 0))
        root = self._root(base, exponent.denominator)
        if root is not None and _bits(root) * abs(exponent.numerator) <= MOST_BITS:
            return root**exponent.numerator
        self.exact = False
        # A base very near 1 needs as many more digits as the exponent has, and each is slow.
        digits = WORKING_DIGITS + max(0, int(_magnitude(exponent)))
        if digits > 3 * WORKING_DIGITS:
            raise _too_big()
        context = decimal.Context(digits, traps=[])
        power = context.power(_rounded(base, digits), _rounded(exponent, digits))
        if not power.is_normal(context) or abs(power.adjusted()) > MOST_DIGITS:
            raise _too_big()
        return Fraction(power)

    @staticmethod
    def _root(base: Fraction, degree: int) -> Fraction | None:
        """The root, if it is a fraction."""
        if degree == 1:
            return base
        if degree > _bits(base):
            return None
        context = decimal.Context(WORKING_DIGITS)
        inverse = context.divide(1, degree)
        terms = map(context.create_decimal, base.as_integer_ratio())
        top, bottom = (round(context.power(term, inverse)) for term in terms)
        return Fraction(top, bottom) if Fraction(top, bottom) ** degree == base else None


def _too_big() -> Failure:
    message = _("That needs more than {count} digits, which is too many for me.")
    return Failure(message.format(count=MOST_DIGITS))


def _answer(value: Fraction, exact: bool) -> str:
    whole_digits = max(0, int(_magnitude(value)) + 1)
    full = _rounded(value, whole_digits + 30)
    if exact and full == value:
        return f"= {full:f}" if _magnitude(value) > -30 else f"= {full:e}"
    digits = max(12, whole_digits + 2) if whole_digits < 30 else 12
    near = _rounded(value, digits).normalize(decimal.Context(digits))
    return f"≈ {near:f}" if -12 < near.adjusted() < 30 else f"≈ {near:e}"


def _rounded(value: Fraction, digits: int) -> decimal.Decimal:
    return decimal.Context(digits).divide(value.numerator, value.denominator)


def _magnitude(value: Fraction) -> float:
    return math.log10(abs(value.numerator)) - math.log10(value.denominator) if value else 0


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
