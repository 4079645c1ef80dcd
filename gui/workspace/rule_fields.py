"""The inspector's field for a rule, made from the rule's record."""

from collections.abc import Iterable
from typing import Any, assert_never

from core.rules import Amount, OneOf, Rule, Switch, Typed, WholeNumbers, with_values
from gui.kit.numbers import read_whole_numbers, write_numbers
from gui.kit.widgets import Number
from gui.workspace.form import Bind, Form


def add_rules(form: Form, rules: Iterable[Rule[Any]], section: str) -> None:
    for rule in rules:
        if rule.section == section:
            add_rule(form, rule)


def add_rule(form: Form, rule: Rule[Any]) -> None:
    """It is shown only on boards where the rule means something."""
    bind = Bind(
        rule.value_on, lambda board, value: with_values(board, {rule.key: value}), rule.matters_on
    )
    match values := rule.values:
        case Switch():
            form.flag(rule.label, bind)
        case OneOf():
            form.choice(rule.label, bind, rule.options_on)
        case Amount():
            _add_amount(form, rule.label, bind, values)
        case WholeNumbers():
            form.text(rule.label, bind.through(write_numbers, read_whole_numbers), values.none)
        case Typed():
            form.text(rule.label, bind.through(values.write, values.read), values.example)
        case _:
            assert_never(values)


def _add_amount(form: Form, label: str, bind: Bind, amount: Amount) -> None:
    """None, where it is allowed, is shown in place of 0."""
    if amount.none:
        bind = bind.through(lambda value: value or 0, lambda value: value or None)
    box: Number = Number(
        label,
        0 if amount.none else amount.low,
        amount.high,
        changed=lambda: form.commit(label, box, bind, box.number()),
        decimals=amount.decimals,
        step=amount.step,
        suffix=amount.suffix,
    )
    box.setSpecialValueText(amount.none)
    form.add(label, box, bind, box.show_value)
