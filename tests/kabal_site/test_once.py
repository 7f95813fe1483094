from itertools import count

import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.utils import translation
from django.utils.safestring import mark_safe

from kabal_site.templatetags.once import MOST_KEPT
from tests.support.client import Visitor, guest


def test_a_part_is_rendered_once_for_each_value():
    part, renderings = Template("{% once a=a tick=tick.0 %}{{ a }}{{ tick.next }}{% endonce %}"), count()
    tick = [type("Tick", (), {"next": lambda self: next(renderings)})()]
    assert [part.render(Context({"a": a, "tick": tick})) for a in "xyx"] == ["x0", "y1", "x0"]


def test_a_part_sees_nothing_that_it_was_not_given():
    assert Template("{% once %}[{{ secret }}]{% endonce %}").render(Context({"secret": "x"})) == "[]"


def test_each_language_has_its_own_part():
    part = Template("{% once %}{% translate 'Rules' %}{% endonce %}")
    for language, text in (("en", "Rules"), ("nb", "Regler"), ("en", "Rules")):
        with translation.override(language):
            assert part.render(Context()) == text


def test_typed_text_is_escaped_after_the_same_text_came_as_safe():
    part = Template("{% once a=a %}{{ a }}{% endonce %}")
    part.render(Context({"a": mark_safe("<b>")}))
    assert part.render(Context({"a": "<b>"})) == "&lt;b&gt;"


def test_only_so_many_renderings_are_kept():
    part = Template("{% once a=a %}{{ a }}{% endonce %}")
    for a in range(2 * MOST_KEPT):
        part.render(Context({"a": a}))
    assert len(part.nodelist[0].kept) <= MOST_KEPT


def test_a_value_needs_a_name():
    with pytest.raises(TemplateSyntaxError, match="name=value"):
        Template("{% once rules %}{% endonce %}")


def test_the_menu_marks_the_section_of_each_page(db):
    for path, address in (("/practice", "/practice"), ("/", "/"), ("/practice/archive", "/practice")):
        page = Visitor().page(path).text
        assert f'<a href="{address}" aria-current="page">' in page
        assert page.count('" aria-current="page">') == 1


def test_each_visitor_sees_their_own_name(db):
    for name in ("Åse", "Per"):
        assert f"<bdi>{name}</bdi>" in guest(name).page("/practice").text
