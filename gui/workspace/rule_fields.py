"""The inspector's field for a rule, made from the rule's record."""

from collections.abc import Iterable
from typing import Any, assert_never

from core.house_rules import set_by_house_rule
from core.rules import Amount, OneOf, Rule, Switch, Typed, WholeNumbers
from gui.kit.numbers import read_whole_numbers, write_numbers
from gui.kit.widgets import Number
from gui.workspace.form import Bind, Form


def add_rules(
    form: Form, rules: Iterable[Rule[Any]], section: str, as_house_rules: bool = False
) -> None:
    """Their fields change the board as printed, unless they are added `as_house_rules`."""
    for rule in rules:
        if rule.section == section:
            _add_rule(form, rule, as_house_rules)


def _add_rule(form: Form, rule: Rule[Any], as_house_rule: bool) -> None:
    """It is shown only on boards where the rule means something."""

    def put(board: Any, value: object) -> Any:
        if as_house_rule:
            return set_by_house_rule(board, rule.key, value)
        return rule.set_on(board, value)

    bind = Bind(rule.value_on, put, rule.matters_on)
    if isinstance(rule.values, OneOf):
        form.choice(rule.label, bind, rule.options_on, captioned=not rule.values.whole_phrases)
    else:
        add_field(form, rule.label, bind, rule.values)


def add_field(
    form: Form, label: str, bind: Bind, values: Switch | Amount | WholeNumbers | Typed
) -> None:
    match values:
        case Switch():
            form.flag(label, bind)
        case Amount():
            _add_amount(form, label, bind, values)
        case WholeNumbers():
            form.text(label, bind.through(write_numbers, read_whole_numbers), values.none)
        case Typed():
            form.text(label, bind.through(values.write, values.read), values.example)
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
