"""From a script's text to its rules, or to a list of all its mistakes. Nothing is evaluated."""

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, cast

from lark import Lark, Token, Tree, UnexpectedToken

from rocketlab.control.script.language import (
    ACTIONS,
    COMPARISONS,
    UNITS,
    VARIABLES,
    Action,
    Clause,
    Rule,
    Test,
)
from rocketlab.control.script.problems import Problem, ScriptError, instead_of, nearest, one_of

MOST_RULES = 1000
MOST_CHARACTERS = 1_000_000
LONGEST_RULE = 500  # characters
DEEPEST = 20  # brackets within brackets
MOST_BARE_KPA = 1000

KEYWORDS = ("WHEN", "THEN", "AND", "OR")
_ACTION_WORDS = [word for words in ACTIONS.values() for word in words]
_UNIT_NAMES = [unit.upper() for units in UNITS.values() for unit in units]
_VOCABULARY = (*KEYWORDS, *VARIABLES, *ACTIONS, *_ACTION_WORDS, *_UNIT_NAMES)
_SHAPE = "A rule reads like this: WHEN ALTITUDE > 1000 THEN PITCH 80"


class Reading(NamedTuple):
    rules: tuple[Rule, ...]
    problems: tuple[Problem, ...]


@cache
def _grammar() -> Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", lexer="basic", start=["rule", "condition", "action", "stray"])


def _code_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        if code := line.partition("#")[0].partition("//")[0].rstrip():
            yield number, code


@lru_cache(maxsize=32)
def read(text: str) -> Reading:
    """The rules that make sense, and what is wrong with the rest."""
    if len(text) > MOST_CHARACTERS:
        too_long = f"The script is over the limit of {MOST_CHARACTERS:,} characters."
        return Reading((), (Problem(1, 1, too_long, "Is it the right file?"),))
    lines = list(_code_lines(text))
    if len(lines) > MOST_RULES:
        too_many = f"The script has {len(lines):,} rules, and the limit is {MOST_RULES:,}."
        return Reading((), (Problem(lines[MOST_RULES][0], 1, too_many, "Shorten it."),))
    readers = [_Line(number, code) for number, code in lines]
    rules = tuple(rule for reader in readers if (rule := reader.rule()))
    return Reading(rules, tuple(p for reader in readers for p in sorted(set(reader.problems))))


def read_condition(text: str) -> Test:
    """What stands between WHEN and THEN. It may keep its WHEN."""
    lines = list(_code_lines(text[:MOST_CHARACTERS]))
    if len(lines) != 1:
        problem = Problem(1, 1, "A condition is one line.", "For example: ALTITUDE > 10 km")
        raise ScriptError([problem], "condition")
    reader = _Line(*lines[0])
    if (test := reader.condition()) is None or reader.problems:
        raise ScriptError(sorted(set(reader.problems)), "condition")
    return test


def quoted(typed: str) -> str:
    return repr(str(typed) if len(typed) <= 30 else f"{typed[:29]}…")


def _column(token: Token) -> int:
    return (token.start_pos or 0) + 1


class _Line:
    """Reads one line, noting each mistake and carrying on where it can."""

    def __init__(self, number: int, code: str) -> None:
        self.number, self.code = number, code
        self.problems: list[Problem] = []

    def rule(self) -> Rule | None:
        if not (tokens := self._tokens()):
            return None
        if tree := self._parse(tokens, "rule"):
            _, condition, _, action = tree.children
            rule = Rule(self.number, self.code.strip(), self._test(condition), self._action(action))
            return None if self.problems else rule
        self._check_what_is_left(tokens)
        return None

    def condition(self) -> Test | None:
        if tokens := self._tokens():
            has_when = tokens[0].type == "WHEN" and len(tokens) > 1
            if tree := self._parse(tokens[has_when:], "condition"):
                return self._test(tree)
        return None

    def _note(self, token: Token, message: str, suggestion: str) -> None:
        column, length = _column(token), max(len(token), 1)
        self.problems.append(Problem(self.number, column, message, suggestion, length))

    # The shape of the line

    def _tokens(self) -> list[Token]:
        if len(self.code) > LONGEST_RULE:
            too_long = f"The rule is over the limit of {LONGEST_RULE} characters."
            self._note(Token("", "", LONGEST_RULE), too_long, "Split it into several.")
            return []
        lexer = _grammar().parse_interactive(self.code, "rule").lexer_thread
        tokens, depth = list(lexer.lex(None)), 0
        for token in tokens:
            depth += (token == "(") - (token == ")")
            if depth > DEEPEST:
                self._note(token, f"Parentheses go more than {DEEPEST} deep.", "Use fewer.")
                return []
        return tokens

    def _parse(self, tokens: list[Token], start: str) -> Any:
        parser = _grammar().parse_interactive(start=start)
        end = Token("$END", "", len(self.code))
        for place, token in enumerate([*tokens, end]):
            if self._is_keyword_place(tokens, place, start):
                token = tokens[place] = self._as_keyword(token)
            try:
                tree = parser.feed_token(token)
            except UnexpectedToken:
                self._explain(token, tokens[:place], start)
                return None
        return tree

    @staticmethod
    def _is_keyword_place(tokens: list[Token], place: int, start: str) -> bool:
        if place == 0 or start == "action":
            return start == "rule"
        is_after_then = any(token.type == "THEN" for token in tokens[:place])
        ends_clause = tokens[place - 1].type in ("NUMBER", "WORD", "RPAR")
        return place < len(tokens) - 1 and ends_clause and not is_after_then

    def _as_keyword(self, token: Token) -> Token:
        """Take a misspelt keyword for what it was meant to be, to see the rest of the line."""
        if token.type not in ("WORD", "STRAY") or token.upper() in _VOCABULARY:
            return token
        if (meant := nearest(str(token), _VOCABULARY)) not in KEYWORDS:
            return token
        self._note(token, f"There is no keyword {quoted(token)}.", f"Did you mean {meant}?")
        return Token.new_borrow_pos(str(meant), str(token), token)

    def _explain(self, token: Token, before: list[Token], start: str) -> None:
        """Say what should have come, which depends on how far the line had got."""
        kinds = [earlier.type for earlier in before]
        found = quoted(token) if token else "the end of the line"
        last, unclosed = kinds[-1] if kinds else "", kinds.count("LPAR") - kinds.count("RPAR")
        if start == "rule" and not before:
            self._note(token, f"A rule starts with WHEN, not {found}.", _SHAPE)
        elif last == "THEN":
            self._note(token, f"Expected an action, not {found}.", f"Write {one_of(ACTIONS)}.")
        elif "THEN" in kinds or start == "action":
            advice = "A rule has one action: give another its own line, or start a comment with #."
            self._note(token, f"Expected the end of the rule, not {found}.", advice)
        elif last in ("", "WHEN", "AND", "OR", "LPAR"):
            advice = "Each comparison starts with one, as in ALTITUDE > 1000."
            self._note(token, f"Expected a variable, not {found}.", advice)
        elif last == "COMPARISON":
            advice = "A variable is compared with a number, as in ALTITUDE > 1000."
            self._note(token, f"Expected a number, not {found}.", advice)
        elif last == "WORD" and kinds[-2:-1] != ["NUMBER"]:
            joined = f"{before[-1]}_{token}"
            is_split = token.type == "WORD" and nearest(joined, tuple(VARIABLES))
            advice = instead_of(joined, VARIABLES) if is_split else f"Write {one_of(COMPARISONS)}."
            self._note(token, f"Expected a comparison, not {found}.", advice)
        elif token == ")":
            self._note(token, "This ) closes nothing.", "Remove it, or add a ( before it.")
        elif unclosed and token.type in ("THEN", "$END"):
            self._note(token, f"A ( is still open at {found}.", "Add a ) here.")
        elif start == "rule" and last == "WORD" and before[-1].upper() in ACTIONS:
            self._note(before[-1], "THEN is missing.", f"Write THEN {before[-1].upper()}.")
        elif start == "rule":
            advice = "Go on with AND or OR, or finish with THEN and an action."
            self._note(token, f"Expected THEN, not {found}.", advice)
        else:
            self._note(token, f"Expected AND or OR, not {found}.", "A condition has no action.")

    def _check_what_is_left(self, tokens: list[Token]) -> None:
        """A line of the wrong shape may have other mistakes, in its variables or its action."""
        then = next((place for place, t in enumerate(tokens) if t.type == "THEN"), len(tokens))
        if then < len(tokens) and self.problems[-1].column > _column(tokens[then]):
            self._test(self._parse(tokens[1:then], "condition"))
        for word, after in pairwise(tokens[:then]):
            is_explained = any(p.column == _column(word) for p in self.problems)
            if (word.type, after.type) == ("WORD", "COMPARISON") and not is_explained:
                self._variable(word)
        rest = tokens[then + 1 :]
        if rest and rest[0].type == "WORD" and (tree := self._parse(rest, "action")):
            self._action(tree)

    # Its meaning

    def _test(self, tree: Any) -> Test:
        joins = tree.children[1::2]
        if mixed := [join for join in joins if join.type != joins[0].type]:
            advice = "Add parentheses: (A AND B) OR C, or A AND (B OR C)."
            self._note(mixed[0], "AND mixed with OR is ambiguous.", advice)
        parts = tuple(
            self._clause(*part.children) if part.data == "clause" else self._test(part)
            for part in tree.children[::2]
        )
        return Test(any if joins and joins[0].type == "OR" else all, parts)

    def _variable(self, word: Token) -> str:
        if word.upper() not in VARIABLES:
            self._note(word, f"There is no variable {quoted(word)}.", instead_of(word, VARIABLES))
        return word.upper()

    def _clause(self, word: Token, comparison: Token, quantity: Any) -> Clause:
        name = self._variable(word)
        if comparison not in COMPARISONS:
            message = f"There is no comparison {quoted(comparison)}."
            self._note(comparison, message, instead_of(comparison, COMPARISONS))
        digits, *unit = quantity.children
        number = self._number(digits)
        if not (variable := VARIABLES.get(name)):
            return Clause(name, str(comparison), number)
        if unit:
            number = self._in_unit(digits, number, unit[0], name, variable.measures)
        elif variable.measures == "pressure" and number > MOST_BARE_KPA:
            message = f"A bare {name} is in kPa, and {number:,g} is a great many:"
            self._note(digits, message, f"did you mean Pa? Write {digits} Pa.")
        elif variable.measures == "fraction" and number > 1:
            advice = f"Did you mean {digits}%?" if number <= 100 else "Write 0.5 or 50% for half."
            self._note(digits, f"{name} runs from 0 to 1.", advice)
        else:
            number = self._scaled(digits, number, variable.bare)
        return Clause(name, str(comparison), number)

    def _number(self, digits: Token) -> float:
        if "," in digits:  # a thousands mark here, a decimal mark there
            is_decimal = re.fullmatch(r"\D?(0,\d+|\d+,(\d{1,2}|\d{4,}))", digits)
            advice = f"Did you mean {digits.replace(',', '.' if is_decimal else '')}?"
            self._note(digits, f"The comma in {quoted(digits)} is ambiguous.", advice)
            return 0.0
        return self._scaled(digits, float(digits.replace("−", "-")), 1.0)

    def _scaled(self, digits: Token, number: float, factor: float) -> float:
        scaled = float(f"{number * factor:.15g}")  # so that 70% is 0.7 exactly
        if not math.isfinite(scaled):
            self._note(digits, f"{quoted(digits)} is too large.", "Write a smaller number.")
            return 0.0
        return scaled

    def _in_unit(self, digits: Token, number: float, unit: Token, name: str, kind: str) -> float:
        units = UNITS[kind]
        for known, factor in units.items():
            if unit.lower() == known.lower():
                return self._scaled(digits, number, factor)
        advice = f"Write {one_of(units)}." if units else "It is a plain number: remove the unit."
        self._note(unit, f"{name} is not measured in {quoted(unit)}.", advice)
        return 0.0

    def _action(self, tree: Any) -> Action:
        word, *rest = tree.children
        verb, given = word.upper(), rest[0] if rest else None
        first: Any = given.children[0] if isinstance(given, Tree) else given
        if verb not in ACTIONS:
            owner = next((owner for owner, words in ACTIONS.items() if verb in words), None)
            advice = f"Did you mean {owner} {verb}?" if owner else instead_of(word, ACTIONS)
            self._note(word, f"There is no action {quoted(word)}.", advice)
        elif verb in ("PITCH", "THROTTLE"):
            if isinstance(given, Tree):
                quantity = cast(list[Token], given.children)
                return Action(verb, number=self._setting(verb, *quantity))
            self._note(first or word, f"{verb} needs a number.", f"For example: {verb} 80")
        elif not (words := ACTIONS[verb]):
            if first:
                self._note(first, f"{verb} takes nothing after it.", f"Write just {verb}.")
        elif not first:
            self._note(word, f"{verb} needs another word.", f"Add {one_of(words)}.")
        elif first.upper() not in words:
            self._note(first, f"There is no {verb} {quoted(first)}.", instead_of(first, words))
        else:
            return Action(verb, first.upper())
        return Action(verb)

    def _setting(self, verb: str, digits: Token, unit: Token | None = None) -> float:
        number = self._number(digits)
        if unit:
            kind = "angle" if verb == "PITCH" else "fraction"
            number = self._in_unit(digits, number, unit, verb, kind)
        elif verb == "THROTTLE" and number > 1:
            number = self._scaled(digits, number, 0.01)
        if verb == "PITCH" and abs(number) > 180:
            advice = "90 is straight up, 0 is level, and 180 is level and backwards."
            self._note(digits, "PITCH runs from -180 to 180 degrees.", advice)
        if verb == "THROTTLE" and not 0 <= number <= 1:
            self._note(digits, "THROTTLE runs from 0 to 100%.", "Write 0.7, 70 or 70%.")
        return number
